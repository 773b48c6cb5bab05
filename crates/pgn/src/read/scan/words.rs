//! The scanner's words: a table of those seen before, and strict parsers for the rest.

use std::{
    ops::Range,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use shakmaty::{CastlingSide, File, Rank, Role, Square, san::Suffix};

use crate::{
    MoveToken, Nag, Record,
    move_token::Parts,
    token::{Item, Raw},
};

/// The codes of moves of up to six bytes. Games use a few thousand of them.
///
/// All readers share it, so a new one starts warm and allocates nothing. An entry is written
/// once and holds its whole key, so threads do not contend and a hit is never wrong.
static KNOWN: [AtomicU64; 1 << INDEX_BITS] = [const { AtomicU64::new(0) }; 1 << INDEX_BITS];
const INDEX_BITS: u32 = 15;
const LONGEST: u32 = 6;

/// A word's entry, and what that must be XORed with to give the word's code.
#[inline(always)]
fn slot(word: u64, len: u32) -> (&'static AtomicU64, u64) {
    // The word, under a bit that marks its length. An odd factor mixes those 49 bits one to one.
    let top = 1u64 << (len % 8 * 8);
    let hash = (word & (top - 1) | top).wrapping_mul(0x1_3c6e_f372_fe95 << 15);
    (&KNOWN[(hash >> (64 - INDEX_BITS)) as usize], hash << INDEX_BITS | 1 << MoveToken::BITS)
}

/// The code of the first `len` bytes of `word`, if they were seen before.
#[inline(always)]
fn recall(word: u64, len: u32) -> Option<u32> {
    let (entry, key) = slot(word, len);
    let code = entry.load(Relaxed) ^ key;
    (code < 1 << MoveToken::BITS && len <= LONGEST).then_some(code as u32)
}

/// The code of a move in strict SAN.
fn learn(word: &[u8]) -> Option<u32> {
    if word.len() > LONGEST as usize {
        return san(word).map(MoveToken::bits);
    }
    let bytes = word.iter().rev().fold(0, |bytes, &byte| bytes << 8 | u64::from(byte));
    recall(bytes, word.len() as u32).or_else(|| {
        let (code, (entry, key)) = (san(word)?.bits(), slot(bytes, word.len() as u32));
        if entry.load(Relaxed) == 0 {
            entry.store(key ^ u64::from(code), Relaxed);
        }
        Some(code)
    })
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

/// Turns the spans between `edges` into tokens. `None` declines the game.
#[inline(always)]
pub(super) fn read(
    padded: &[u8],
    edges: &[u32],
    max_depth: usize,
    record: &mut Record,
) -> Option<()> {
    let (mut spans, mut count) = (edges.as_chunks::<2>().0, 0);
    let mut lines = Lines { depth: 0, max_depth, unproven: Some(0), has_variations: false };
    let tokens = &mut record.tokens;
    tokens.resize(spans.len(), Raw::new(0, 0));
    loop {
        let done = known(padded, spans, &mut tokens[count..]);
        let Some((&[at, end], rest)) = spans[done..].split_first() else { break };
        (spans, count) = (rest, count + done);
        // There stays one slot for each span that is left.
        tokens.pop();
        lines.word(padded, at as usize..end as usize, tokens, &mut count)?;
    }
    record.has_variations = lines.has_variations;
    (lines.depth == 0).then_some(())
}

/// Reads comments and known moves, and gives how many there were before the first other word.
#[inline(always)]
fn known(padded: &[u8], spans: &[[u32; 2]], tokens: &mut [Raw]) -> usize {
    for (index, (token, &[at, end])) in tokens.iter_mut().zip(spans).enumerate() {
        let Some(bytes) = padded.get(at as usize..at as usize + 8) else { return index };
        let word = bytes.try_into().map_or(0, u64::from_le_bytes);
        *token = match word as u8 {
            b'{' => Raw { at: at + 1, code: (end - at).wrapping_add(Raw::COMMENT - 1) },
            _ => match recall(word, end - at) {
                Some(code) => Raw { at, code },
                None => return index,
            },
        };
    }
    spans.len()
}

/// Follows the variations, which the words in the table never touch.
struct Lines {
    depth: usize,
    max_depth: usize,
    /// The first token of the current line, until that line is known to have a move.
    unproven: Option<usize>,
    has_variations: bool,
}

impl Lines {
    /// Brackets and NAGs are regular only after a move.
    fn need_move(&mut self, tokens: &[Raw]) -> Option<()> {
        let is_move = |raw: &Raw| matches!(raw.item(), Item::Move(_));
        self.unproven.take().is_none_or(|start| tokens[start..].iter().any(is_move)).then_some(())
    }

    /// Reads a word that may be several tokens, as `Nf3?!)` is.
    #[inline(never)]
    fn word(
        &mut self,
        bytes: &[u8],
        mut span: Range<usize>,
        tokens: &mut Vec<Raw>,
        count: &mut usize,
    ) -> Option<()> {
        while let rest @ [first, more @ ..] = &bytes[span.clone()] {
            let run = |test: fn(&u8) -> bool| 1 + more.iter().take_while(|byte| test(byte)).count();
            let (len, code) = match first {
                b'{' => {
                    span.start += 1;
                    (more.len(), Raw::COMMENT | more.len() as u32)
                }
                b'0'..=b'9' => {
                    span.start += run(u8::is_ascii_digit);
                    return (bytes[span.start] == b'.').then_some(());
                }
                b'(' if self.depth < self.max_depth => {
                    self.need_move(&tokens[..*count])?;
                    (self.depth, self.unproven) = (self.depth + 1, Some(*count));
                    self.has_variations = true;
                    (1, Raw::OPEN)
                }
                b')' => {
                    self.need_move(&tokens[..*count])?;
                    self.depth = self.depth.checked_sub(1)?;
                    (1, Raw::CLOSE)
                }
                b'!' | b'?' | b'$' => {
                    self.need_move(&tokens[..*count])?;
                    let len = match first {
                        b'$' => run(u8::is_ascii_alphanumeric),
                        _ => run(|byte| matches!(byte, b'!' | b'?')),
                    };
                    (len, Raw::NAG | u32::from(Nag::from_ascii(&rest[..len])?.0))
                }
                _ => {
                    let len = run(|byte| !matches!(byte, b'{' | b'(' | b')' | b'!' | b'?' | b'$'));
                    (len, learn(&rest[..len])?)
                }
            };
            tokens.push(Raw::new(0, 0));
            tokens[*count] = Raw::new(span.start, code);
            *count += 1;
            span.start += len;
        }
        Some(())
    }
}
