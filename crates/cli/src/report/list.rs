//! What the parts of a report share.

use tabiya::shakmaty::Color;

use crate::terminal::BOLD;

pub(super) fn side_name(side: Color) -> &'static str {
    side.fold_wb("White", "Black")
}

/// The line below a list that shows only its first rows.
pub(super) fn more(rows: usize, shown: usize) -> String {
    match rows.saturating_sub(shown) {
        0 => String::new(),
        more => format!("  and {more} more, which --json and --html list\n"),
    }
}

pub(super) fn list(title: &str, lines: impl Iterator<Item = String>) -> String {
    let lines: String = lines.map(|line| format!("  {line}\n")).collect();
    if lines.is_empty() { lines } else { format!("\n{BOLD}{title}{BOLD:#}\n{lines}") }
}
