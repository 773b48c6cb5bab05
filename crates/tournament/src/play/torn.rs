//! Finds a game at the end of a file whose writing was cut short.
//!
//! Such a game is removed and played again, so nothing that a user wrote may pass for one. It must
//! be a strict beginning of a game as we write them: our first line, tags, and then moves that each
//! have our comment, with no result after them.

use super::record::EVENT;

const RESULTS: [&str; 4] = ["1-0", "0-1", "1/2-1/2", "*"];
/// How the comment begins that says why a game ended.
const ENDINGS: [&str; 7] = [
    "Checkmate",
    "Draw by",
    "Adjudicated",
    "White forfeits",
    "Black forfeits",
    "White's engine",
    "Black's engine",
];

/// How much of the end of a file comes before a torn game.
pub(super) fn whole_part(tail: &[u8]) -> usize {
    let first_line = format!("[Event \"{EVENT}\"]\n");
    let is_our_start = |text: &[u8]| text.iter().zip(first_line.as_bytes()).all(|(a, b)| a == b);
    let begins_a_game =
        |&at: &usize| (at == 0 || tail[..at].ends_with(b"\n\n")) && is_our_start(&tail[at..]);
    let start = (0..tail.len()).rev().find(begins_a_game);
    start.filter(|&start| is_torn(&String::from_utf8_lossy(&tail[start..]))).unwrap_or(tail.len())
}

fn is_torn(game: &str) -> bool {
    let (tags, movetext) = game.split_once("\n\n").unwrap_or((game, ""));
    tags.lines().all(|line| line.starts_with('[')) && movetext.split('}').all(is_one_move)
}

/// Whether this is at most one move with its number, and then at most a comment of ours.
fn is_one_move(piece: &str) -> bool {
    let (words, comment) = piece.split_once('{').unwrap_or((piece, ""));
    let mut moves = words.split_whitespace().filter(|word| !word.ends_with('.'));
    let is_move =
        |word: &str| !RESULTS.contains(&word) && !word.contains(['(', ';', '$', '!', '?']);
    let has_one_move = moves.next().is_none_or(is_move) && moves.next().is_none();
    has_one_move && is_our_comment(comment.trim())
}

/// The comment may be cut anywhere.
fn is_our_comment(comment: &str) -> bool {
    let begins_with = |word: &&str| comment.bytes().zip(word.bytes()).all(|(a, b)| a == b);
    // Ours has figures, and no words but the names of its commands.
    let is_figures = |word: &str| {
        ["[%clk", "[%emt", "[%eval"].iter().any(|command| command.starts_with(word))
            || word.chars().all(|c| c.is_ascii_digit() || "+-.:/#Ms]".contains(c))
    };
    "book".starts_with(comment)
        || ENDINGS.iter().any(begins_with)
        || comment.split_whitespace().all(is_figures)
}
