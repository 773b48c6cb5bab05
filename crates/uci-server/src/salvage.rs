//! Makes a search of a `go` that cannot be read whole, since the GUI waits for its `bestmove`.

use crate::{
    SearchLimits,
    protocol::{Dialect, UciCommand, UciMove},
};

const NUMBERED: [&str; 9] =
    ["wtime", "btime", "winc", "binc", "movestogo", "depth", "nodes", "mate", "movetime"];

/// The limits that can be read. Unknown words are skipped, and fractions are cut off.
pub(crate) fn salvage_go(line: &str, dialect: Dialect) -> SearchLimits {
    let mut kept = String::from("go");
    let mut words = line.split_ascii_whitespace().peekable();
    while let Some(word) = words.next() {
        if word == "ponder" || word == "infinite" {
            kept += &format!(" {word}");
        } else if word == "searchmoves" {
            kept += " searchmoves";
            while let Some(m) = words.next_if(|m| m.parse::<UciMove>().is_ok()) {
                kept += &format!(" {m}");
            }
        } else if NUMBERED.contains(&word)
            && let Some(Ok(number)) = words.peek().map(|number| number.parse::<f64>())
        {
            // The cast saturates, so the number fits every limit.
            kept += &format!(" {word} {}", number as u32);
        }
    }
    let limits = match UciCommand::parse(&kept, dialect) {
        Ok(UciCommand::Go(limits)) => limits,
        _ => SearchLimits::new(),
    };
    // A misspelt limit must not turn into an endless search.
    let is_timed = limits.wtime.or(limits.btime).or(limits.movetime).is_some();
    let is_counted = limits.depth.or(limits.mate).is_some() || limits.nodes.is_some();
    if is_timed || is_counted || limits.infinite { limits } else { limits.depth(1) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_can_be_read_is_kept() {
        for (line, kept) in [
            ("go joho depth 3", "go depth 3"),
            ("go wtime 1000.5 btime -3.5 winc x", "go wtime 1000 btime 0"),
            ("go depth 99999999999", "go depth 4294967295"),
            ("go searchmoves e2e4 castle nodes 1e3", "go nodes 1000 searchmoves e2e4"),
            ("go joho infinite", "go infinite"),
            ("go dept 5", "go depth 1"),
            ("go movetime", "go depth 1"),
        ] {
            assert_eq!(salvage_go(line, Dialect::default()).to_string(), kept);
        }
    }
}
