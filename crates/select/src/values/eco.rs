use std::str::FromStr;

use crate::FilterError;

/// Some ECO codes: one (`B20`), all that start alike (`B2`), or a range (`B20-B99`).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EcoRange {
    first: [u8; 3],
    last: [u8; 3],
}

impl EcoRange {
    /// Scid adds letters to a code, as in `B20a`, so only its start counts.
    pub(crate) fn contains(&self, tag: &str) -> bool {
        let code = tag.trim().as_bytes().first_chunk::<3>();
        let code = code.map(|code| code.map(|byte| byte.to_ascii_uppercase()));
        code.is_some_and(|code| (self.first..=self.last).contains(&code))
    }
}

/// A code whose missing digits are `filler`.
fn code(text: &str, filler: u8) -> Option<[u8; 3]> {
    let code = match *text.trim().as_bytes() {
        [letter] => [letter, filler, filler],
        [letter, tens] => [letter, tens, filler],
        [letter, tens, ones] => [letter, tens, ones],
        _ => return None,
    };
    matches!(code, [b'A'..=b'E', b'0'..=b'9', b'0'..=b'9']).then_some(code)
}

impl FromStr for EcoRange {
    type Err = FilterError;

    fn from_str(text: &str) -> Result<EcoRange, FilterError> {
        let text = text.to_ascii_uppercase();
        let (first, last) = text.split_once('-').unwrap_or((&text, &text));
        match (code(first, b'0'), code(last, b'9')) {
            (Some(first), Some(last)) if first <= last => Ok(EcoRange { first, last }),
            _ => Err(FilterError::new("write a code such as B20, B2 or B20-B99")),
        }
    }
}
