//! The scanner's words: a table of those seen before, and strict parsers for the rest.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use shakmaty::{CastlingSide, File, Outcome, Rank, Role, Square, san::Suffix};

use super::scan::Miss;
use crate::{
    MoveToken, Nag, Record,
    move_token::Parts,
    token::{Item, Raw},
};

/// The codes of moves and move numbers of up to six bytes. Games use a few thousand of them.
///
/// All readers share it, so a new one starts warm and allocates nothing. An entry is written
/// once and holds its whole key, so threads do not contend and a hit is never wrong.
static KNOWN: [AtomicU64; 1 << INDEX_BITS] = [const { AtomicU64::new(0) }; 1 << INDEX_BITS];
const INDEX_BITS: u32 = 15;
const LONGEST: u32 = 6;
const CODE_BITS: u32 = MoveToken::BITS + 1;

/// A word's entry, and what that holds above the code if it is this word's.
#[inline(always)]
fn slot(word: u64, len: u32) -> (&'static AtomicU64, u64) {
    // The word, under a bit that marks its length. An odd factor mixes those 49 bits one to one.
    let top = 1u64 << (8 * len % 64);
    let hash = (word & (top - 1) | top).wrapping_mul(0x1_3c6e_f372_fe95 << 15);
    (&KNOWN[(hash >> (64 - INDEX_BITS)) as usize], hash << INDEX_BITS | 1 << CODE_BITS)
}

/// The code of the first `len` bytes of `word`, if they were seen before.
#[inline(always)]
pub(super) fn recall(word: u64, len: u32) -> Option<u32> {
    let (entry, key) = slot(word, len);
    let code = entry.load(Relaxed) ^ key;
    (code < 1 << CODE_BITS && len <= LONGEST).then_some(code as u32)
}

/// The code of a move in strict SAN or of a move number.
fn learn(word: &[u8]) -> Option<u32> {
    let parse = || number(word).map(|n| Raw::NUMBER | n).or_else(|| san(word).map(MoveToken::bits));
    if word.len() > LONGEST as usize {
        return parse();
    }
    let bytes = word.iter().rev().fold(0, |bytes, &byte| bytes << 8 | u64::from(byte));
    recall(bytes, word.len() as u32).or_else(|| {
        let (code, (entry, key)) = (parse()?, slot(bytes, word.len() as u32));
        if entry.load(Relaxed) == 0 {
            entry.store(key | u64::from(code), Relaxed);
        }
        Some(code)
    })
}

fn number(word: &[u8]) -> Option<u32> {
    (matches!(word, [b'1'..=b'9', ..]) && word.len() <= 6 && word.iter().all(u8::is_ascii_digit))
        .then(|| word.iter().fold(0, |number, digit| 10 * number + u32::from(digit - b'0')))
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

/// The result that `text` starts with, and its length.
pub(super) fn result(text: &[u8]) -> Result<Option<(Outcome, usize)>, Miss> {
    let len = text.iter().take(8).position(|byte| matches!(byte, b' ' | b'\n' | b'\r'));
    match len {
        Some(len) => Ok(Outcome::from_ascii(&text[..len]).ok().map(|result| (result, len))),
        None if text.len() < 8 => Err(Miss::Short),
        None => Ok(None),
    }
}

/// Follows the variations, which the words in the table never touch.
pub(super) struct Lines {
    depth: usize,
    max_depth: usize,
    /// The first token of the current line, until that line is known to have a move.
    unproven: Option<usize>,
}

impl Lines {
    pub(super) fn new(max_depth: usize) -> Lines {
        Lines { depth: 0, max_depth, unproven: Some(0) }
    }

    pub(super) fn is_main(&self) -> bool {
        self.depth == 0
    }

    /// Brackets and NAGs are regular only after a move.
    fn need_move(&mut self, record: &Record) -> Result<(), Miss> {
        let is_move = |raw: &Raw| matches!(raw.item(), Item::Move(_));
        match self.unproven.take() {
            Some(start) if !record.tokens[start..].iter().any(is_move) => Err(Miss::Declined),
            _ => Ok(()),
        }
    }

    /// Reads a word that is not in the table. It may be several tokens, as `Nf3?!)` is.
    #[inline(never)]
    pub(super) fn word(
        &mut self,
        bytes: &[u8],
        mut at: usize,
        record: &mut Record,
    ) -> Result<Option<(Outcome, usize)>, Miss> {
        if matches!(bytes[at], b'0' | b'1' | b'*')
            && let Some(result) = result(&bytes[at..])?
        {
            return Ok(Some(result));
        }
        loop {
            let rest = &bytes[at..];
            let run = |test: fn(&u8) -> bool| {
                rest[1..].iter().position(|byte| !test(byte)).map(|len| len + 1).ok_or(Miss::Short)
            };
            let (len, code) = match rest.first().ok_or(Miss::Short)? {
                b' ' | b'.' | b'\n' | b'\r' | b'{' => return Ok(None),
                // `e8(Q)` is a promotion.
                b'(' if self.depth == self.max_depth || rest.get(2) == Some(&b')') => {
                    return Err(Miss::Declined);
                }
                b'(' => {
                    self.need_move(record)?;
                    (self.depth, self.unproven) = (self.depth + 1, Some(record.tokens.len()));
                    record.has_variations = true;
                    (1, Raw::OPEN)
                }
                b')' => {
                    self.need_move(record)?;
                    self.depth = self.depth.checked_sub(1).ok_or(Miss::Declined)?;
                    (1, Raw::CLOSE)
                }
                first @ (b'!' | b'?' | b'$') => {
                    self.need_move(record)?;
                    let len = match first {
                        b'$' => run(u8::is_ascii_alphanumeric)?,
                        _ => run(|byte| matches!(byte, b'!' | b'?'))?,
                    };
                    let nag = Nag::from_ascii(&rest[..len]).ok_or(Miss::Declined)?;
                    (len, Raw::NAG | u32::from(nag.0))
                }
                _ => {
                    let len = run(|byte| !b" .\n\r{()!?$".contains(byte))?;
                    (len, learn(&rest[..len]).ok_or(Miss::Declined)?)
                }
            };
            record.tokens.push(Raw::new(at, code));
            at += len;
        }
    }
}
