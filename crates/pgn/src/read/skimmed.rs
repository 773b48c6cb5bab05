//! Records of which only the tags were read.

use std::{borrow::Cow, iter};

use super::{
    frame::{Frame, Framer},
    scan,
    sequence::Sequence,
    settings::Settings,
};
use crate::{Error, MoveToken, Record, encoding::Stored};

impl Record {
    /// Whether [`Inputs::skim_unless`](crate::Inputs::skim_unless) has passed over its moves. It then
    /// has no [`tokens`](Record::tokens), but all that checks its moves reads them first.
    #[inline]
    pub fn is_skimmed(&self) -> bool {
        self.unread_moves.is_some()
    }

    /// This record with all its tokens.
    ///
    /// # Errors
    /// If it was [skimmed](Record::is_skimmed), and the syntax of its moves is bad.
    #[inline]
    pub fn with_moves(&self) -> Result<Cow<'_, Record>, Error> {
        if self.is_skimmed() { self.read_again().map(Cow::Owned) } else { Ok(Cow::Borrowed(self)) }
    }

    #[inline(never)]
    fn read_again(&self) -> Result<Record, Error> {
        // It has passed the limits already, and no game is skimmed that has other piece letters.
        let mut settings = Settings::default();
        settings.set_max_game_bytes(usize::MAX);
        let mut framer = Framer::new(settings);
        framer.extend(self.as_bytes());
        framer.is_last = true;
        let mut whole = Record::new();
        framer.next(&mut whole);
        let mut sequence = Sequence {
            next: self.start,
            index: self.index,
            path: self.path.clone(),
            strict: self.strict,
            folds_warnings: self.folds_warnings,
            encoding: if let Stored::Decoded(it) = self.encoding { Some(it) } else { None },
            failure: None,
        };
        sequence.place(&mut whole, Frame::Game);
        // Tags that were set since stand after the game's text.
        if self.text.len() > self.len {
            whole.text.clone_from(&self.text);
            whole.tags.clone_from(&self.tags);
        }
        whole.own_verdict().map(|()| whole)
    }

    /// The moves of a skimmed record with their places, as long as they are in standard notation. Each
    /// is read only when it is asked for.
    pub(crate) fn first_moves(&self) -> impl Iterator<Item = (MoveToken, usize)> {
        let text = self.text();
        let mut rest = &text[self.unread_moves.unwrap_or(text.len())..];
        iter::from_fn(move || {
            loop {
                rest = rest.trim_ascii_start();
                let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
                match rest.as_bytes().get(digits)? {
                    b'.' => rest = rest[digits..].trim_start_matches('.'),
                    b'{' if digits == 0 => rest = rest.split_once('}')?.1,
                    _ => break,
                }
            }
            let at = text.len() - rest.len();
            let word;
            (word, rest) = rest.split_at(rest.bytes().position(|byte| byte <= b' ')?);
            Some((scan::standard_move(word)?, at))
        })
    }
}
