//! Signs that a comment's `}` was forgotten, so that it runs on to that of a later one.

use super::rules::parse_move;

/// Whether a move and then a `{` stand in the comment.
pub(super) fn holds_move_and_brace(comment: &str) -> bool {
    let last_word =
        comment.split_once('{').and_then(|(head, _)| head.split_whitespace().next_back());
    let without_number = last_word.and_then(|word| word.rsplit('.').next());
    without_number.is_some_and(|word| parse_move(word.trim_end_matches(['!', '?'])).is_some())
}

/// Whether something like `[White "Ada"]` stands in the comment.
pub(crate) fn holds_tag(comment: &str) -> bool {
    comment.split('[').skip(1).any(|rest| {
        let after_name = rest.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
        let value = after_name.trim_start_matches(' ').strip_prefix('"');
        rest.starts_with(|c: char| c.is_ascii_alphabetic())
            && value.is_some_and(|value| value.contains("\"]"))
    })
}
