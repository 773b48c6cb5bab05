//! The spellings of a move that the scanner takes. All others are left to the grammar.

use shakmaty::{CastlingSide, File, Rank, Role, Square, san::Suffix};

use crate::{MoveToken, move_token::Parts, read::grammar::spelling};

/// Set in the code of a move that is not in standard notation.
pub(super) const LOOSE: u32 = 1 << MoveToken::BITS;

/// A move's code.
pub(super) fn parse(word: &str) -> Option<u32> {
    // These are common, and never among the known words.
    match word.as_bytes() {
        b"0-0" => return Some(MoveToken::castle(CastlingSide::KingSide).bits() | LOOSE),
        [b'+' | b'=', ..] | b"-+" => return None,
        _ => {}
    }
    let strict = || match word.as_bytes() {
        b"--" | b"Z0" => Some(MoveToken::NULL),
        [b'P' | b'N' | b'B' | b'R' | b'Q', b'@', b'a'..=b'h', b'1'..=b'8', mark @ ..] => {
            matches!(mark, b"" | b"+" | b"#").then(|| spelling::piece_move(word))?
        }
        bytes => san(bytes),
    };
    strict().map(MoveToken::bits).or_else(|| Some(loose(word)?.bits() | LOOSE))
}

fn san(word: &[u8]) -> Option<MoveToken> {
    let piece =
        |&byte: &u8| b"KQRBN".contains(&byte).then(|| Role::from_char(byte.into())).flatten();
    let suffix = word.last().and_then(|&byte| Suffix::from_char(byte.into()));
    let (word, promotion) = match &word[..word.len() - usize::from(suffix.is_some())] {
        b"O-O" => return Some(MoveToken::castle(CastlingSide::KingSide).with_suffix(suffix)),
        b"O-O-O" => return Some(MoveToken::castle(CastlingSide::QueenSide).with_suffix(suffix)),
        [rest @ .., b'=', letter] => (rest, Some(piece(letter)?)),
        rest => (rest, None),
    };
    let (head, to) = word.split_last_chunk::<2>()?;
    let (head, capture) = head.strip_suffix(b"x").map_or((head, false), |head| (head, true));
    let file = |&byte: &u8| File::from_char(byte.into());
    let rank = |&byte: &u8| Rank::from_char(byte.into());
    let (role, file, rank) = match head {
        [] if !capture => (Role::Pawn, None, None),
        [from @ b'a'..=b'h'] if capture => (Role::Pawn, file(from), None),
        _ if promotion.is_some() => return None,
        [letter] => (piece(letter)?, None, None),
        [letter, from @ b'a'..=b'h'] => (piece(letter)?, file(from), None),
        [letter, from @ b'1'..=b'8'] => (piece(letter)?, None, rank(from)),
        [letter, x @ b'a'..=b'h', y @ b'1'..=b'8'] => (piece(letter)?, file(x), rank(y)),
        _ => return None,
    };
    let to = Square::from_ascii(to).ok()?;
    let parts = Parts { role: Some(role), file, rank, capture, to, promotion };
    Some(MoveToken::normal(parts).with_suffix(suffix))
}

/// Checks the shape, and leaves the meaning to the grammar's own code.
fn loose(word: &str) -> Option<MoveToken> {
    let body = ["++", "+", "#"].iter().find_map(|mark| word.strip_suffix(mark)).unwrap_or(word);
    if matches!(
        body,
        "0-0" | "0-0-0" | "o-o" | "o-o-o" | "O-O" | "O-O-O" | "00" | "000" | "OO" | "OOO"
    ) {
        return Some(spelling::castle(word));
    }
    if matches!(word, "---" | "<>") {
        return Some(MoveToken::NULL);
    }
    let body = ["e.p.", "ep"].iter().find_map(|ep| body.strip_suffix(ep)).unwrap_or(body);
    let is_piece = |c| matches!(c, 'K' | 'Q' | 'R' | 'B' | 'N' | '♔'..='♟');
    let body = match body.strip_suffix(|c| is_piece(c) || matches!(c, 'q' | 'r' | 'b' | 'n')) {
        Some(body) => body.strip_suffix(['=', '/']).unwrap_or(body),
        None => body,
    };
    let path = body.strip_prefix(|c| is_piece(c) || c == 'P').unwrap_or(body);
    let [origin @ .., b'a'..=b'h', b'1'..=b'8'] = path.as_bytes() else { return None };
    let is_origin = |origin: &[u8]| match origin {
        [b'a'..=b'h'] | [b'a'..=b'h', b'1'..=b'8'] => true,
        [] | [b'1'..=b'8'] => path.len() < body.len(),
        _ => false,
    };
    let fits = match origin {
        [] => true,
        [origin @ .., b'x' | b'X' | b':' | b'-'] | origin => is_origin(origin),
    };
    // Pieces in lower case change what the game's other moves mean.
    fits.then(|| spelling::piece_move(word))?.filter(|&it| !spelling::has_small_piece(word, it))
}
