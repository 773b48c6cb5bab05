//! A game as one line of JSON.

use std::{collections::HashSet, io::Write, ops::Range, time::Duration};

use tabiya_pgn::{
    Clocks, Error, Eval, Game, GamePosition, Nag, Node, Ply, Record, Step, Tags, Warning,
    shakmaty::{Position, uci::UciMove},
};

use super::{float, integer, json, pgn, seconds, squares, write_uci};

/// About what a move's object takes, besides its comments.
const BYTES_PER_TOKEN: usize = 28;
/// With more tags than this, a set finds the repeats sooner than a search does.
const FEW_TAGS: usize = 40;

/// What follows the SAN of the two usual kinds of move, and where the blanks are.
const BARE: &[u8] = br#"","uci":"____"}"#;
const WITH_CLOCK: &[u8] = br#"","uci":"____","comments":["[%clk _:__:__]"],"clock":"#;
const SQUARES: Range<usize> = 9..13;
const COMMENT: Range<usize> = 28..42;

pub(crate) fn write(
    out: &mut Vec<u8>,
    record: &Record,
    max_plies: usize,
) -> Result<Vec<Warning>, Error> {
    out.reserve(record.text().len() + record.tokens().len() * BYTES_PER_TOKEN + 256);
    out.extend_from_slice(b"{\"game\":");
    integer(out, record.location().game);
    write_tags(out, record.tags());
    out.extend_from_slice(b",\"fen\":\"");

    // The walk has only the main line. Few games have more, and those are built as a tree.
    let write_moves = if record.has_variations() { from_tree } else { from_walk };
    let warnings = write_moves(out, record, max_plies)?;
    out.extend_from_slice(b"]}\n");
    Ok(warnings)
}

fn from_walk(out: &mut Vec<u8>, record: &Record, max_plies: usize) -> Result<Vec<Warning>, Error> {
    let mut clocks = Clocks::new(record.tags());
    record.for_each_ply(
        #[inline(always)]
        |ply| match ply.index() {
            0 => {
                ply.write_fen(out);
                open_moves(out, record, ply.comments());
            }
            index if index <= max_plies => write_ply(out, ply, &mut clocks),
            _ => {}
        },
    )
}

fn from_tree(out: &mut Vec<u8>, record: &Record, max_plies: usize) -> Result<Vec<Warning>, Error> {
    let mut game = record.to_game()?;
    pgn::cut(&mut game, max_plies);
    // Writing to memory cannot fail.
    _ = write!(out, "{}", game.start().fen());
    open_moves(out, record, game.root().comments());
    write_tree(out, &game);
    Ok(game.warnings().to_vec())
}

/// A repeated tag has its first value.
fn write_tags(out: &mut Vec<u8>, tags: Tags<'_>) {
    let (mut few, mut many) = (Vec::with_capacity(FEW_TAGS), HashSet::new());
    let firsts = tags.iter().filter(|&(name, _)| {
        if few.contains(&name) {
            false
        } else if few.len() < FEW_TAGS {
            few.push(name);
            true
        } else {
            many.insert(name)
        }
    });
    out.extend_from_slice(b",\"tags\":{");
    json::items(out, firsts, |out, (name, value)| {
        json::string(out, name);
        out.push(b':');
        json::string(out, value);
    });
    out.push(b'}');
}

/// All that stands between the FEN and the first move.
fn open_moves<'a>(out: &mut Vec<u8>, record: &Record, comments: impl Iterator<Item = &'a str>) {
    out.extend_from_slice(b"\",\"result\":");
    json::string(out, record.result().as_str());
    out.extend_from_slice(b",\"comments\":[");
    json::items(out, comments, json::string);
    out.extend_from_slice(b"],\"moves\":[");
}

#[inline(always)]
fn write_ply(out: &mut Vec<u8>, ply: &Ply<'_>, clocks: &mut Clocks<'_>) {
    if ply.index() > 1 {
        out.extend_from_slice(b",{\"san\":\"");
    } else {
        out.extend_from_slice(b"{\"san\":\"");
    }
    ply.write_san(out);
    // Nearly every move has no notes or only a clock, which needs no escapes and has no score.
    let UciMove::Normal { from, to, promotion: None } = ply.uci() else {
        return write_rest(out, ply, clocks);
    };
    match ply.only_comment() {
        Some("") => append(out, BARE)[SQUARES].copy_from_slice(&squares(from, to)),
        Some(comment) if let Some(clock) = clocks.lone_clock(comment) => {
            let form = append(out, WITH_CLOCK);
            form[SQUARES].copy_from_slice(&squares(from, to));
            form[COMMENT].copy_from_slice(comment.as_bytes());
            write_clock(out, clock.as_secs());
        }
        _ => write_rest(out, ply, clocks),
    }
}

/// Appends a form, and gives it to be filled in. That is quicker than appending each piece.
#[inline(always)]
fn append<'a>(out: &'a mut Vec<u8>, form: &[u8]) -> &'a mut [u8] {
    let start = out.len();
    out.extend_from_slice(form);
    &mut out[start..]
}

/// `180.0}`. Nearly every clock has at most four digits. All are written at once, less the zeros in
/// front.
#[inline(always)]
fn write_clock(out: &mut Vec<u8>, seconds: u64) {
    if !(1..10_000).contains(&seconds) {
        integer(out, seconds);
        return out.extend_from_slice(b".0}");
    }
    let digits = (seconds / 1000)
        | (seconds / 100 % 10) << 8
        | (seconds / 10 % 10) << 16
        | (seconds % 10) << 24;
    let zeros = digits.trailing_zeros() / u8::BITS;
    let text = (digits + u64::from_le_bytes(*b"0000.0} ")) >> (u8::BITS * zeros);
    out.extend_from_slice(&text.to_le_bytes());
    out.truncate(out.len() - " ".len() - zeros as usize);
}

/// All of a move's object after its SAN.
#[inline(never)]
fn write_rest(out: &mut Vec<u8>, ply: &Ply<'_>, clocks: &mut Clocks<'_>) {
    out.extend_from_slice(b"\",\"uci\":\"");
    write_uci(out, ply.uci());
    out.push(b'"');
    write_nags(out, ply.nags());
    if json::list_if_any(out, ",\"comments\":[", ply.comments(), json::string) {
        write_commands(out, ply.eval(), clocks.clock_after_ply(ply));
    }
    out.push(b'}');
}

/// A move's object, left open for its variations.
fn open_node(out: &mut Vec<u8>, node: Node<'_>, before: &GamePosition, clock: Option<Duration>) {
    let uci = node.mv().map_or(UciMove::Null, |mv| mv.to_uci(before.castles().mode()));
    out.extend_from_slice(b"{\"san\":\"");
    node.san().append_ascii_to(out);
    out.extend_from_slice(b"\",\"uci\":\"");
    write_uci(out, uci);
    out.push(b'"');
    write_nags(out, node.nags());
    json::list_if_any(out, ",\"comments\":[", node.comments(), json::string);
    json::list_if_any(out, ",\"comments_before\":[", node.comments_before(), json::string);
    write_commands(out, node.eval(), clock);
}

#[inline(always)]
fn write_nags(out: &mut Vec<u8>, nags: impl Iterator<Item = Nag>) {
    json::list_if_any(out, ",\"nags\":[", nags, |out, nag| integer(out, nag.0));
}

#[inline]
fn write_commands(out: &mut Vec<u8>, eval: Option<Eval>, clock: Option<Duration>) {
    match eval {
        Some(Eval::Centipawns(centipawns)) => {
            out.extend_from_slice(b",\"eval\":{\"cp\":");
            integer(out, centipawns);
            out.push(b'}');
        }
        Some(Eval::Mate { winner, moves }) => {
            out.extend_from_slice(b",\"eval\":{\"mate\":");
            integer(out, winner.fold_wb(1, -1) * i64::from(moves));
            out.push(b'}');
        }
        None => {}
    }
    if let Some(clock) = clock {
        out.extend_from_slice(b",\"clock\":");
        float(out, seconds(clock));
    }
}

/// What was last written in the current list of moves.
#[derive(Clone, Copy, PartialEq)]
enum Last {
    Nothing,
    /// A move, whose object is still open.
    Move,
    /// A variation. The list of variations and their move's object are still open.
    Variation,
}

impl Last {
    fn close(self, out: &mut Vec<u8>) {
        match self {
            Last::Nothing => {}
            Last::Move => out.push(b'}'),
            Last::Variation => out.extend_from_slice(b"]}"),
        }
    }
}

/// Goes step by step, since variations nest to any depth.
fn write_tree(out: &mut Vec<u8>, game: &Game) {
    let (mut walk, mut last) = (game.walk(), Last::Nothing);
    let (mut clocks, mut depth) = (Clocks::new(game.tags()), 0_usize);
    while let Some(step) = walk.next_step() {
        last = match step {
            Step::Move(node, before) => {
                if last != Last::Nothing {
                    last.close(out);
                    out.push(b',');
                }
                // A variation's move may have a clock, which is read as the main line's next would be.
                let times = if depth == 0 {
                    clocks.after_node(node)
                } else {
                    clocks.clone().after_node(node)
                };
                open_node(out, node, before, times.clock);
                Last::Move
            }
            Step::VariationStart => {
                depth += 1;
                let opening = if last == Last::Move { ",\"variations\":[[" } else { ",[" };
                out.extend_from_slice(opening.as_bytes());
                Last::Nothing
            }
            Step::VariationEnd => {
                depth -= 1;
                last.close(out);
                out.push(b']');
                Last::Variation
            }
        };
    }
    last.close(out);
}

#[cfg(test)]
mod tests {
    use tabiya_pgn::Reader;

    use super::*;

    #[test]
    fn a_clock_is_written_as_any_number_is() {
        for seconds in (0..10_002).chain([u64::MAX]) {
            let mut out = b":".to_vec();
            write_clock(&mut out, seconds);
            assert_eq!(out, format!(":{seconds}.0}}").as_bytes());
        }
    }

    #[test]
    fn the_walk_and_the_tree_write_the_same() {
        let text = "$3 {a} { } {b\r\nc} 1. e2e4 !? {[%clk 1:00.25]} {\"q\" [%eval #0]} $14 -- ;x\r\n\
            2. Ngf3 {[%eval -0.5] [%clk 9]} e5+ { [%clk 0:01:02] } *\n\
            [Variant \"Chess960\"] [FEN \"8/Pk6/8/8/8/8/8/RK6 w A - 3 9\"] 9. O-O-O Kb6 10. a8=N *\n\
            [A \"b\"] {only} 1-0\n\
            1. e4 {[%clk 0:01:00]} e5 {[%clk 0:00:59]} 2. a3 {[%clk 0:00:58]} a6 *";
        let (mut reader, mut record) = (Reader::new(text.as_bytes()), Record::new());
        let mut good = 0;
        while reader.read_record(&mut record).unwrap() {
            for max_plies in [0, 1, usize::MAX] {
                let [walk, tree] = [from_walk, from_tree].map(|write| {
                    let mut out = Vec::new();
                    let warnings = write(&mut out, &record, max_plies).unwrap();
                    (String::from_utf8(out).unwrap(), warnings)
                });
                assert_eq!(walk, tree);
            }
            good += 1;
        }
        assert_eq!(good, 4);
    }
}
