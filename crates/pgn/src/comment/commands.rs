//! Finds the `[%name value]` commands in a comment.

use std::ops::Range;

/// Each command's span, name and value.
#[inline]
pub(crate) fn commands(comment: &str) -> impl Iterator<Item = (Range<usize>, &str, &str)> {
    let (bytes, mut at) = (comment.as_bytes(), 0);
    std::iter::from_fn(move || {
        loop {
            let start = at + next_bracket(&bytes[at..])?;
            at = start + 1;
            if bytes.get(at) != Some(&b'%') {
                continue;
            }
            let Some(len) = body_len(&bytes[start + 2..]) else { continue };
            let body = &comment[start + 2..start + 2 + len];
            let name_len = body.bytes().position(|byte| byte.is_ascii_whitespace());
            let (name, value) = body.split_at(name_len.unwrap_or(len));
            at = start + len + 3;
            return Some((start..at, name, value.trim_ascii()));
        }
    })
}

/// The values of the commands with this name.
#[inline]
pub(crate) fn values<'a>(
    comments: impl Iterator<Item = &'a str>,
    name: &str,
) -> impl Iterator<Item = &'a str> {
    comments.flat_map(commands).filter(move |found| found.1 == name).map(|found| found.2)
}

/// Most commands follow a single space, which is not worth starting a vector search for.
#[inline]
fn next_bracket(bytes: &[u8]) -> Option<usize> {
    match bytes {
        [] | [b' '] => None,
        [b'[', ..] => Some(0),
        [_, b'[', ..] => Some(1),
        _ => memchr::memchr(b'[', bytes),
    }
}

/// How far it is to the command's `]`. `None` if a `[` or the end comes first.
#[inline]
fn body_len(bytes: &[u8]) -> Option<usize> {
    let mut at = 0;
    loop {
        at += bytes[at..].iter().position(|byte| matches!(byte, b']' | b'[' | b'"'))?;
        match bytes[at] {
            b']' => return Some(at),
            b'"' => at += quoted_len(bytes, at).unwrap_or(1),
            _ => return None,
        }
    }
}

/// The length of the quoted operand at `at`, in which brackets are text. A quote opens one only
/// if it starts an operand and its partner ends it, so a stray quote swallows nothing.
fn quoted_len(bytes: &[u8], at: usize) -> Option<usize> {
    let before = bytes[..at].last()?;
    let len = memchr::memchr(b'"', &bytes[at + 1..])? + 2;
    let after = bytes[at + len..].trim_ascii_start().first()?;
    ((before.is_ascii_whitespace() || *before == b',') && matches!(after, b']' | b','))
        .then_some(len)
}
