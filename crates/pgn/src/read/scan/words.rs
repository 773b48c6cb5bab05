//! Turns spans into tokens. Nearly all are a comment or a known move; `rare` reads the others.

use super::{known, moves::LOOSE, rare::Rare, shapes};
use crate::{Record, WarningKind, read::settings::Settings, token::Raw, warning::Repairs};

/// How the moves are looked up.
#[derive(Clone, Copy)]
pub(super) enum Lookup<'a> {
    Word,
    /// By shape, once the table has turned the first byte into English.
    Shape(&'a [u8; 256]),
}

/// Fills in the tokens, and counts the move numbers that are among the spans. `None` declines the
/// game.
#[inline(always)]
pub(super) fn read(
    mut spans: &[[u32; 2]],
    settings: &Settings,
    lookup: Lookup<'_>,
    record: &mut Record,
) -> Option<u32> {
    let mut rare = Rare::new(settings, matches!(lookup, Lookup::Shape(_)));
    record.tokens.resize(spans.len(), Raw::new(0, 0));
    loop {
        let Record { text, tokens, repairs, .. } = record;
        let (text, tokens) = (text.as_bytes(), &mut tokens[rare.count..]);
        let done = match lookup {
            Lookup::Word => common(text, spans, tokens, repairs, known::recall),
            Lookup::Shape(letters) => common(text, spans, tokens, repairs, |word, len| {
                shapes::recall(word & !0xff | u64::from(letters[word as u8 as usize]), len)
            }),
        };
        let Some(&[start, end]) = spans.get(done) else { return rare.finish() };
        rare.count += done;
        let end = rare.read(start as usize..end as usize, record)?;
        // A comment that runs to the end of its line takes many spans.
        spans = &spans[done + 1..];
        while let [[start, span_end], rest @ ..] = spans
            && (*start as usize) < end
        {
            if *span_end as usize > end {
                return None;
            }
            spans = rest;
        }
        // There stays one slot for each span that is left.
        record.tokens.resize(rare.count + spans.len(), Raw::new(0, 0));
    }
}

/// Reads comments and known moves, and gives how many there were before the first other word.
#[inline(always)]
fn common(
    text: &[u8],
    spans: &[[u32; 2]],
    tokens: &mut [Raw],
    repairs: &mut Repairs,
    recall: impl Fn(u64, u32) -> Option<u32>,
) -> usize {
    for (index, (token, &[at, end])) in tokens.iter_mut().zip(spans).enumerate() {
        let Some(bytes) = text.get(at as usize..at as usize + 8) else { return index };
        let word = bytes.try_into().map_or(0, u64::from_le_bytes);
        if word as u8 == b'{' {
            *token = Raw { at: at + 1, code: (end - at).wrapping_add(Raw::COMMENT - 1) };
            continue;
        }
        let Some(mut code) = recall(word, end - at) else { return index };
        if code >= LOOSE {
            std::hint::cold_path();
            repairs.add(WarningKind::MoveSpelling, at as usize..end as usize);
            code -= LOOSE;
        }
        *token = Raw { at, code };
    }
    spans.len()
}
