//! Gives records their place in the input, which only those before them can tell.

use std::{io, path::Path, sync::Arc};

use super::frame::Frame;
use crate::{
    Encoding, Error, ErrorKind, Location, Record, WarningKind, encoding::Stored, error::Fault,
};

#[derive(Debug, Default)]
pub(super) struct Sequence {
    /// Where the next game starts.
    pub(super) next: Location,
    /// How many games of the run came before it.
    pub(super) index: u64,
    pub(super) path: Option<Arc<Path>>,
    pub(super) strict: bool,
    pub(super) folds_warnings: bool,
    /// What the input was decoded from, if it was.
    pub(super) encoding: Option<Encoding>,
    /// Why the input ended early. It is reported after the games that came whole.
    pub(super) failure: Option<io::Error>,
}

impl Sequence {
    pub(super) fn start_file(&mut self, path: Arc<Path>) {
        self.next = Location::default();
        self.path = Some(path);
    }

    #[inline]
    pub(super) fn place(&mut self, record: &mut Record, frame: Frame) {
        if let Some(encoding) = self.encoding {
            note_decoding(record, encoding);
        }
        record.start = self.next;
        record.index = self.index;
        self.next.advance(record.extent);
        match frame {
            Frame::Game => {
                self.next.game = self.next.game.saturating_add(1);
                self.index = self.index.saturating_add(1);
            }
            Frame::Rest => {
                record.start.game = record.start.game.saturating_sub(1);
                record.index = record.index.saturating_sub(1);
            }
            Frame::Blank => {}
        }
        record.strict = self.strict;
        record.folds_warnings = self.folds_warnings;
        if record.path.as_ref().map(Arc::as_ptr) != self.path.as_ref().map(Arc::as_ptr) {
            record.path.clone_from(&self.path);
        }
    }

    /// If the input failed inside its last game, that game takes the error: it must not pass for
    /// a short one.
    pub(super) fn fail_if_cut(&mut self, last: &mut Record) {
        if last.terminator.is_none() && self.failure.is_some() {
            last.fault = self.fault(last.len);
        }
    }

    /// The failure that no game took.
    pub(super) fn finish(&mut self) -> Result<(), Error> {
        self.fault(0)
            .map_or(Ok(()), |fault| Err(Error::outside(*fault, self.next, self.path.clone())))
    }

    fn fault(&mut self, at: usize) -> Option<Box<Fault>> {
        self.failure
            .take()
            .map(|error| Fault::with_detail(ErrorKind::Io(error.kind()), at..at, error))
    }
}

/// The parsers saw UTF-8, so they know neither the game's length in the file nor what was lost.
fn note_decoding(record: &mut Record, encoding: Encoding) {
    record.encoding = Stored::Decoded(encoding);
    record.extent.offset = record.encoding.width(record.text()) as u64;
    if let Some(at) = record.text().find(char::REPLACEMENT_CHARACTER) {
        record.repairs.add(WarningKind::Undecodable, at..at);
    }
}
