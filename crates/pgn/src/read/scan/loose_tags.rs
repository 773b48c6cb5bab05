//! Tags in other layouts, one by one: with escapes, loose spaces or quotes, or other line ends.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::{
    block::{BLOCK, Block},
    input::{Input, Miss},
};
use crate::{
    Record, WarningKind,
    read::{
        decode,
        grammar::{Cursor, spelling},
    },
    tags::TagSpan,
};

/// Looking for repeats is quadratic.
const MOST_TAGS: usize = 100;

/// How a value is written that cannot be taken as it stands.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Quoting {
    /// The standard's, with backslashes.
    Escaped,
    /// With quotes that are not escaped.
    Loose,
    /// Without quotes.
    Bare,
}

/// Where a game's tags end.
pub(super) enum End {
    /// The moves start here, after so many line ends.
    Moves { start: usize, line_ends: u64 },
    /// The next game does.
    Game(usize),
}

/// Reads the tags, if there are any, and notes those whose values [`unquote`] has to mend.
#[inline(always)]
pub(super) fn read<S: Simd>(
    simd: S,
    input: &Input<'_>,
    tags: &mut Vec<TagSpan>,
    quoted: &mut Vec<(usize, Quoting)>,
) -> Result<End, Miss> {
    let bytes = &input.padded[..input.len];
    let mut at = decode::bom_len(bytes);
    // The tags before the last blank line, and where those after it start.
    let (mut earlier, mut group, mut has_event) = (0, 0, false);
    let mut all_line_ends = 0;
    loop {
        let line_ends;
        (at, line_ends) = skip_space(bytes, at);
        all_line_ends += line_ends as u64;
        match bytes.get(at) {
            Some(b'[') if tags.len() < MOST_TAGS => {}
            Some(b'[') => return Err(Miss::Declined),
            None if !input.is_last => return Err(Miss::Short),
            _ => return Ok(End::Moves { start: at, line_ends: all_line_ends }),
        }
        if line_ends > 1 {
            (earlier, group) = (tags.len(), at);
        }
        let (tag, quoting, end) = tag(simd, input, at)?;
        let name = &bytes[tag.name.clone()];
        if tags[..earlier].iter().any(|other| bytes[other.name.clone()] == *name) {
            let cut = Cursor::new(bytes).cut(group);
            return if at == group { Ok(End::Game(cut)) } else { Err(Miss::Declined) };
        }
        if name == b"Event" && std::mem::replace(&mut has_event, true) {
            return Err(Miss::Declined);
        }
        quoted.extend(quoting.map(|quoting| (tags.len(), quoting)));
        tags.push(tag);
        at = end;
    }
}

/// The next byte that is no space, and how many lines end before it.
#[inline(always)]
fn skip_space(bytes: &[u8], mut at: usize) -> (usize, usize) {
    let mut line_ends = 0;
    loop {
        match bytes[at..] {
            [b'\r', b'\n', ..] | [b' ' | b'\t', ..] => {}
            [b'\r' | b'\n', ..] => line_ends += 1,
            _ => return (at, line_ends),
        }
        at += 1;
    }
}

/// The tag whose `[` is at `open`, and its end.
#[inline(always)]
fn tag<S: Simd>(
    simd: S,
    input: &Input<'_>,
    open: usize,
) -> Result<(TagSpan, Option<Quoting>, usize), Miss> {
    let bytes = &input.padded[..input.len];
    let get = |at: usize| bytes.get(at).copied().ok_or(Miss::Short);
    let pad =
        |at: usize| at + bytes[at..].iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
    let start = pad(open + 1);
    let is_in_name = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'_';
    let name = start..start + bytes[start..].iter().take_while(is_in_name).count();
    let first = pad(name.end);
    let is_quoted = get(first)? == b'"';
    if name.is_empty() || !is_quoted && (first == name.end || !get(first)?.is_ascii_alphanumeric())
    {
        return Err(Miss::Declined);
    }
    if !is_quoted {
        let len = bytes[first..].iter().position(|byte| b"[]\n\r".contains(byte));
        let value = first..first + len.ok_or(Miss::Short)?;
        let end = (get(value.end)? == b']').then_some(value.end + 1).ok_or(Miss::Declined)?;
        return Ok((TagSpan { name, value }, Some(Quoting::Bare), end));
    }

    // The standard's reading counts if it fits. If not, the first `"]` ends the value.
    let (mut at, mut quoting) = (first + 1, None);
    loop {
        at = next_special(simd, input, at)?;
        let is_loose = quoting == Some(Quoting::Loose);
        match get(at)? {
            b'\\' if is_loose => at += 1,
            b'\\' => {
                at += 1 + usize::from(matches!(get(at + 1)?, b'\\' | b'"'));
                quoting = Some(Quoting::Escaped);
            }
            b'"' if get(pad(at + 1))? == b']' => break,
            // It may be a wide space before the `]`.
            b'"' if matches!(get(pad(at + 1))?, 0xa0 | 0xc2) => return Err(Miss::Declined),
            _ if !is_loose => (at, quoting) = (first + 1, Some(Quoting::Loose)),
            b'"' => at += 1,
            _ => return Err(Miss::Declined),
        }
    }
    let value = first + 1..at;
    // Another game may start inside a tag that was cut off.
    if quoting == Some(Quoting::Loose) && bytes[value.clone()].contains(&b'[') {
        return Err(Miss::Declined);
    }
    Ok((TagSpan { name, value }, quoting, pad(at + 1) + 1))
}

/// The next quote, backslash or line end.
#[inline(always)]
fn next_special<S: Simd>(simd: S, input: &Input<'_>, mut at: usize) -> Result<usize, Miss> {
    while at < input.len {
        let block = Block::load(simd, &input.padded[at..]);
        let found = block.is(b'"') | block.is(b'\\') | block.is(b'\n') | block.is(b'\r');
        match found.to_bitmask() {
            0 => at += BLOCK,
            found => return Ok(at + found.trailing_zeros() as usize),
        }
    }
    Err(Miss::Short)
}

/// Puts those values after the record's text as they are meant, with the grammar's warnings.
pub(super) fn unquote(record: &mut Record, quoted: &[(usize, Quoting)], scratch: &mut String) {
    for &(index, quoting) in quoted {
        let TagSpan { name, value } = &mut record.tags[index];
        let text = &record.text[value.clone()];
        scratch.clear();
        let text = if quoting == Quoting::Bare { spelling::unquote(text) } else { text };
        if spelling::unescape(text, scratch) || quoting != Quoting::Escaped {
            record.repairs.add(WarningKind::TagSyntax, Range::clone(name));
        }
        *value = record.text.len()..record.text.len() + scratch.len();
        record.text.push_str(scratch);
    }
}
