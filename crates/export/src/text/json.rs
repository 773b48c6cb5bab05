//! JSON's strings and lists.

/// Eight bytes are tested at once, as one number. This has a 1 in each of them.
const EACH_BYTE: u64 = u64::from_ne_bytes([1; 8]);

/// Not 0 if a byte is below `limit`: only then does taking `limit` from it borrow, and so set a top
/// bit that was clear.
#[inline]
fn has_byte_below(word: u64, limit: u8) -> u64 {
    word.wrapping_sub(EACH_BYTE * u64::from(limit)) & !word & (EACH_BYTE << 7)
}

#[inline]
fn word_needs_escape(bytes: &[u8; 8]) -> bool {
    let word = u64::from_ne_bytes(*bytes);
    let has = |byte: u8| has_byte_below(word ^ (EACH_BYTE * u64::from(byte)), 1);
    has_byte_below(word, b' ') | has(b'"') | has(b'\\') != 0
}

#[inline]
fn needs_escape(text: &[u8]) -> bool {
    match text.last_chunk() {
        Some(last) => word_needs_escape(last) || text.as_chunks().0.iter().any(word_needs_escape),
        None => text.iter().any(|&byte| byte < b' ' || byte == b'"' || byte == b'\\'),
    }
}

/// A tag has no line ends, and those of a comment are written as LF.
#[inline]
pub(super) fn string(out: &mut Vec<u8>, text: &str) {
    if needs_escape(text.as_bytes()) {
        // Writing to memory cannot fail.
        _ = serde_json::to_writer(out, &super::with_lf(text));
    } else {
        out.push(b'"');
        out.extend_from_slice(text.as_bytes());
        out.push(b'"');
    }
}

/// The items with commas between them.
#[inline]
pub(super) fn items<T>(
    out: &mut Vec<u8>,
    items: impl Iterator<Item = T>,
    write: impl Fn(&mut Vec<u8>, T),
) {
    for (index, item) in items.enumerate() {
        if index > 0 {
            out.push(b',');
        }
        write(out, item);
    }
}

/// A list after `opening`, which ends in `[`. An empty list is left out.
#[inline(always)]
pub(super) fn list_if_any<T>(
    out: &mut Vec<u8>,
    opening: &str,
    mut list: impl Iterator<Item = T>,
    write: impl Fn(&mut Vec<u8>, T),
) -> bool {
    let Some(first) = list.next() else { return false };
    out.extend_from_slice(opening.as_bytes());
    write(out, first);
    for item in list {
        out.push(b',');
        write(out, item);
    }
    out.push(b']');
    true
}

#[cfg(test)]
mod tests {
    #[test]
    fn any_character_in_any_place_is_escaped_as_serde_json_does() {
        for c in ('\0'..='\u{17f}').chain(['\u{2028}', '♔']).filter(|&c| c != '\r') {
            for (before, after) in (0..18).flat_map(|before| [(before, 0), (before, 9)]) {
                let text = format!("{}{c}{}", "a".repeat(before), "#".repeat(after));
                let mut out = Vec::new();
                super::string(&mut out, &text);
                assert_eq!(out, serde_json::to_vec(&text).unwrap());
            }
        }
    }
}
