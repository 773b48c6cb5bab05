//! The pieces' names, and their letters in another language.

use std::{fmt, str::FromStr};

use shakmaty::Role;

use crate::ParseValueError;

const ROLES: [Role; 5] = [Role::King, Role::Queen, Role::Rook, Role::Bishop, Role::Knight];

/// A piece's name in English, such as `knight`.
#[inline]
pub const fn piece_name(role: Role) -> &'static str {
    match role {
        Role::Pawn => "pawn",
        Role::Knight => "knight",
        Role::Bishop => "bishop",
        Role::Rook => "rook",
        Role::Queen => "queen",
        Role::King => "king",
    }
}

/// What a language writes for king, queen, rook, bishop and knight, for
/// [`Reader::piece_letters`](crate::Reader::piece_letters).
///
/// It parses from five capitals in that order, such as `KDTLS` for German or `RDTFC` for French. A
/// small letter after a capital belongs to it, as in the Russian `КрФЛСК`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PieceLetters([(char, Option<char>); 5]);

impl PieceLetters {
    /// Each byte as itself.
    pub(crate) const NO_CHANGE: [u8; 256] = {
        let (mut table, mut byte) = ([0; 256], 0);
        while byte < table.len() {
            table[byte] = byte as u8;
            byte += 1;
        }
        table
    };

    /// A move with the English letters, or `None` if it has none of these.
    pub(crate) fn translate(&self, word: &str) -> Option<String> {
        let (mut english, mut rest) = (String::new(), word);
        // In French, a small `r` is the king too.
        if let Some(small @ ("k" | "q" | "r" | "n" | "p")) = word.get(..1)
            && let Some((role, _)) = self.find(&small.to_ascii_uppercase())
        {
            english.push(if role == Role::Bishop { 'B' } else { role.char() });
            rest = &word[1..];
        }
        while let Some(c) = rest.chars().next() {
            let found = self.find(rest).map(|(role, len)| (role.upper_char(), len));
            let (c, len) = found.unwrap_or((c, c.len_utf8()));
            english.push(c);
            rest = &rest[len..];
        }
        (english != word).then_some(english)
    }

    /// [`NO_CHANGE`](Self::NO_CHANGE), but for the English letter in place of those that are a piece alone.
    pub(crate) fn ascii_table(&self) -> [u8; 256] {
        let mut table = PieceLetters::NO_CHANGE;
        for (&(capital, small), role) in self.0.iter().zip(ROLES) {
            if capital.is_ascii() && small.is_none() {
                table[capital as usize] = role.upper_char() as u8;
            }
        }
        table
    }

    /// The piece that `text` starts with, and the length of its letters.
    fn find(&self, text: &str) -> Option<(Role, usize)> {
        let mut chars = text.chars();
        let first = chars.next()?;
        let len = |wanted: (char, Option<char>)| {
            let index = self.0.iter().position(|&letters| letters == wanted)?;
            Some((ROLES[index], first.len_utf8() + wanted.1.map_or(0, char::len_utf8)))
        };
        len((first, chars.next())).or_else(|| len((first, None)))
    }
}

fn parse(text: &str) -> Option<PieceLetters> {
    let text = text.replace([',', ' '], "");
    let text = if text.contains(char::is_uppercase) { text } else { text.to_uppercase() };
    let mut chars = text.chars().peekable();
    let mut pieces = Vec::new();
    while let Some(capital) = chars.next() {
        // A small ASCII letter could be a file or the `x`, and `O` starts castling.
        let piece = (capital, chars.next_if(|c| c.is_lowercase() && !c.is_ascii()));
        if !capital.is_uppercase() || capital == 'O' || pieces.contains(&piece) {
            return None;
        }
        pieces.push(piece);
    }
    pieces.try_into().ok().map(PieceLetters)
}

impl FromStr for PieceLetters {
    type Err = ParseValueError;

    fn from_str(text: &str) -> Result<PieceLetters, ParseValueError> {
        let expected =
            "five different letters for king, queen, rook, bishop and knight, as in KDTLS";
        parse(text).ok_or_else(|| ParseValueError::new(expected, text))
    }
}

impl fmt::Display for PieceLetters {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let chars = self.0.iter().flat_map(|&(capital, small)| [Some(capital), small]);
        f.pad(&chars.flatten().collect::<String>())
    }
}
