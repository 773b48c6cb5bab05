//! The meaning of text that the grammar has matched.

use shakmaty::{CastlingSide, File, Rank, Role, Square, san::Suffix};

use crate::{MoveToken, move_token::Parts};

fn suffix(text: &str) -> Option<Suffix> {
    match text.chars().next_back()? {
        '+' | '†' => Some(Suffix::Check),
        '#' | '‡' => Some(Suffix::Checkmate),
        _ => None,
    }
}

fn role(c: char) -> Option<Role> {
    const FIGURINES: [Role; 6] =
        [Role::King, Role::Queen, Role::Rook, Role::Bishop, Role::Knight, Role::Pawn];
    match c {
        '♔'..='♟' => Some(FIGURINES[(c as usize - '♔' as usize) % 6]),
        _ => Role::from_char(c),
    }
}

pub(crate) fn castle(text: &str) -> MoveToken {
    let long = text.matches(['O', 'o', '0']).count() == 3;
    MoveToken::castle(CastlingSide::from_queen_side(long)).with_suffix(suffix(text))
}

/// A move or a drop. The last digit is the target's rank, which splits the rest in two.
pub(crate) fn piece_move(text: &str) -> Option<MoveToken> {
    let rank = text.rfind(|c: char| c.is_ascii_digit())?;
    let (head, tail) = (text.get(..rank.checked_sub(1)?)?, &text[rank + 1..]);
    let to = Square::from_ascii(&text.as_bytes()[rank - 1..=rank]).ok()?;
    // A small `b` is a file, unless another file follows it.
    let is_file = |c: char| c == 'b' && !head[1..].starts_with(|c| File::from_char(c).is_some());
    let named = head.chars().next().filter(|&c| !is_file(c)).and_then(role);
    let head = &head[usize::from(named == Some(Role::Bishop) && head.starts_with('b'))..];
    if head.ends_with('@') {
        return Some(MoveToken::put(named.unwrap_or(Role::Pawn), to).with_suffix(suffix(text)));
    }
    let (file, rank) =
        (head.chars().find_map(File::from_char), head.chars().find_map(Rank::from_char));
    let parts = Parts {
        // Two whole squares name any piece.
        role: named.or((file.is_none() || rank.is_none()).then_some(Role::Pawn)),
        file,
        rank,
        capture: head.contains(['x', 'X', ':', '×']) || tail.contains(':'),
        to,
        promotion: tail.chars().filter_map(role).find(|&role| role != Role::Pawn),
    };
    Some(MoveToken::normal(parts).with_suffix(suffix(text)))
}

/// Whether a move shows that its writer types the pieces in lower case.
pub(crate) fn has_small_piece(text: &str, token: MoveToken) -> bool {
    let is_pawn_capture = token.target().is_some_and(|to| matches!(to.file(), File::A | File::C));
    match text.as_bytes() {
        [b'k' | b'q' | b'r' | b'n', ..] => true,
        [b'b', ..] => {
            token.role() == Some(Role::Bishop) || token.starts_with_b() && !is_pawn_capture
        }
        _ => false,
    }
}

/// What a move means among such moves, where its `b` may be the bishop.
pub(crate) fn with_small_pieces(text: &str, token: MoveToken) -> MoveToken {
    if text.starts_with('b') && token.starts_with_b() { token.or_bishop() } else { token }
}

/// A tag value that a line end was put into, on one line again.
pub(crate) fn unwrap(text: &str) -> String {
    let (first, second) = text.split_once(['\n', '\r']).unwrap_or((text, ""));
    [first.trim_end(), second.trim_start()].join(" ").trim().to_owned()
}

/// A tag value without the quotes that a word processor or a typist put around it.
pub(crate) fn unquote(text: &str) -> &str {
    let text = text.trim();
    let inner = text.strip_prefix(['“', '„', '”', '‘', '\'', '«']);
    let inner = inner.and_then(|inner| inner.strip_suffix(['”', '“', '"', '’', '\'', '»']));
    inner.or_else(|| text.strip_suffix('"')).unwrap_or(text)
}

/// Appends a tag value without its escapes. Says whether a backslash escaped nothing.
pub(crate) fn unescape(mut text: &str, out: &mut String) -> bool {
    let mut has_lone = false;
    while let Some(at) = text.bytes().position(|byte| byte == b'\\') {
        let is_escape = matches!(text.as_bytes().get(at + 1), Some(b'\\' | b'"'));
        let kept = at + usize::from(is_escape);
        out.push_str(&text[..at]);
        out.push(text.as_bytes()[kept].into());
        text = &text[kept + 1..];
        has_lone |= !is_escape;
    }
    out.push_str(text);
    has_lone
}
