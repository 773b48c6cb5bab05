//! What a run learns while it reads that forbids it to replace a file.

use std::sync::{
    OnceLock,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use crate::{Encoding, Error, ErrorKind, Reader, Record, encoding::Stored};

/// Why a file must stay as it is.
#[derive(Debug)]
pub(super) struct Doubt {
    pub(super) why: String,
    /// It is about what a game means, so that a copy of the game's bytes does no harm.
    spares_copies: bool,
}

/// What the [`Inputs`](crate::Inputs) of a run tell the outputs that they guard.
#[derive(Debug, Default)]
pub(super) struct Doubts {
    /// Some output replaces an input. Only then is the text of the games looked at.
    pub(super) is_in_place: AtomicBool,
    failure: OnceLock<Doubt>,
    misread: OnceLock<Doubt>,
}

/// A doubt that one game has raised, to [`note`](Doubts::note) once the run gets to that game.
pub(super) enum Raised {
    Failure(Doubt),
    Misread(Doubt),
}

impl Doubts {
    #[inline]
    pub(super) fn raised_by(
        &self,
        read: &Result<&Record, Error>,
        has_letters: bool,
    ) -> Option<Box<Raised>> {
        let record = match read {
            Err(error) if matches!(error.kind(), ErrorKind::Io(_)) => {
                let why = "an input could not be read to its end".to_owned();
                return Some(Box::new(Raised::Failure(Doubt { why, spares_copies: false })));
            }
            _ if !self.is_in_place.load(Relaxed) => return None,
            Ok(record) => record,
            Err(error) => error.record()?,
        };
        let doubt = of_text(record).or_else(|| has_letters.then(|| of_letters(record))?)?;
        Some(Box::new(Raised::Misread(doubt)))
    }

    pub(super) fn note(&self, raised: Raised) {
        match raised {
            Raised::Failure(doubt) => _ = self.failure.set(doubt),
            Raised::Misread(doubt) => _ = self.misread.set(doubt),
        }
    }

    /// What speaks against replacing a file with an output.
    pub(super) fn against(&self, is_input: bool, only_copies: bool) -> Option<&Doubt> {
        let applies = |doubt: &&Doubt| is_input && !(doubt.spares_copies && only_copies);
        self.failure.get().or(self.misread.get().filter(applies))
    }
}

/// Text is written as UTF-8, and letters that were misread cannot be told from right ones after that.
fn of_text(record: &Record) -> Option<Doubt> {
    let (game, text) = (record.location().game, record.text());
    let (why, spares_copies) = match record.encoding {
        Stored::Utf8 => return None,
        Stored::Windows1252 => {
            let advice = "name its encoding with --encoding, such as windows-1252 or windows-1251";
            (format!("game {game} is not UTF-8, and may have been misread; {advice}"), true)
        }
        Stored::Decoded(encoding) if is_utf8_misread(text, encoding) => {
            (format!("game {game} is in UTF-8 already, so leave out --encoding {encoding}"), false)
        }
        Stored::Decoded(encoding) if text.contains(char::REPLACEMENT_CHARACTER) => {
            (format!("game {game} has bytes that are no text in {encoding}"), false)
        }
        Stored::Decoded(_) => return None,
    };
    Some(Doubt { why, spares_copies })
}

fn is_utf8_misread(text: &str, encoding: Encoding) -> bool {
    let bytes = encoding.encode(text);
    // Zero bytes are those of UTF-16.
    encoding != Encoding::UTF_8
        && !bytes.is_ascii()
        && !bytes.contains(&0)
        && str::from_utf8(&bytes).is_ok()
}

/// Moves are written with English letters, and the French king's `R` is the English rook's.
fn of_letters(record: &Record) -> Option<Doubt> {
    let mut english = Record::new();
    Reader::new(record.text().as_bytes()).read_record(&mut english).ok()?;
    if english.tokens().eq(record.tokens()) || english.replay().is_err() {
        return None;
    }
    let game = record.location().game;
    let why = format!(
        "game {game} is another game with English letters, and may have them already; \
         leave out --piece-letters, or write to another file"
    );
    Some(Doubt { why, spares_copies: true })
}
