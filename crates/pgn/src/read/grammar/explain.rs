//! Why a word is no move, where the likely cause can be told.

use crate::{PieceLetters, encoding::Stored, error::quote};

/// Letters of other alphabets, and the Latin ones that they cannot be told from.
const LOOK_ALIKES: [(&str, &str, &str); 2] =
    [("Cyrillic", "асеһԁхоОКВРХ", "acehdxoOKBPX"), ("Greek", "οχΟΚΒΝΡΧ", "oxOKBNPX")];

pub(super) struct Context<'a> {
    /// It would be a move, if its capital were a piece's.
    pub(super) is_foreign_move: bool,
    pub(super) letters: Option<PieceLetters>,
    pub(super) last_comment: &'a str,
    pub(super) encoding: Stored,
}

/// The word in quotes, and its likely causes.
pub(super) fn word(word: &str, context: &Context<'_>) -> String {
    let mut parts = vec![quote(word)];
    if could_be_move(word) {
        parts.extend(word.chars().find_map(look_alike));
    }
    if is_move_in_capitals(word) {
        parts.push("squares are written in small letters".into());
    }
    if context.is_foreign_move {
        parts.push(match context.letters {
            Some(letters) => format!("no piece has its letter in --piece-letters {letters}"),
            None => "for another language, give --piece-letters, such as KDTLS for German".into(),
        });
    }
    if word.starts_with('}') && context.last_comment.contains('{') {
        parts.push("comments do not nest, and the one before holds a `{`".into());
    }
    if context.encoding == Stored::Windows1252 && !word.is_ascii() {
        parts.push("the game is not UTF-8, and --encoding can name what it is".into());
    }
    parts.join("; ")
}

fn is_move_in_capitals(word: &str) -> bool {
    word.len() <= 10
        && word.is_ascii()
        && super::rules::parse_move(&word.to_ascii_lowercase()).is_some()
}

/// Prose in another alphabet is just prose.
fn could_be_move(word: &str) -> bool {
    word.chars().any(|c| matches!(c, '1'..='8' | '-'))
}

fn look_alike(c: char) -> Option<String> {
    LOOK_ALIKES.iter().find_map(|(alphabet, letters, latin)| {
        let (_, latin) = letters.chars().zip(latin.chars()).find(|&(letter, _)| letter == c)?;
        Some(format!(
            "`{c}` is the {alphabet} letter U+{:04X}, not the Latin `{latin}`",
            u32::from(c)
        ))
    })
}
