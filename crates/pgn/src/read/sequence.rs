//! Gives records their place in the input, which only those before them can tell.

use std::{io, path::Path, sync::Arc};

use super::frame::Frame;
use crate::{Error, ErrorKind, Location, Record, error::Fault, location::Encoding};

#[derive(Debug, Default)]
pub(super) struct Sequence {
    /// Where the next game starts.
    pub(super) next: Location,
    pub(super) path: Option<Arc<Path>>,
    pub(super) strict: bool,
    pub(super) is_utf16: bool,
    /// Why the input ended early. It is reported after the games that came whole.
    pub(super) failure: Option<io::Error>,
}

impl Sequence {
    #[inline]
    pub(super) fn place(&mut self, record: &mut Record, frame: Frame) {
        if self.is_utf16 {
            record.encoding = Encoding::Utf16;
            record.extent = Location::default().after(record.text(), Encoding::Utf16);
        }
        record.start = self.next;
        self.next.advance(record.extent);
        match frame {
            Frame::Game => self.next.game = self.next.game.saturating_add(1),
            Frame::Rest => record.start.game = record.start.game.saturating_sub(1),
            Frame::Blank => {}
        }
        record.strict = self.strict;
        if record.path.as_ref().map(Arc::as_ptr) != self.path.as_ref().map(Arc::as_ptr) {
            record.path.clone_from(&self.path);
        }
    }

    /// If the input failed inside its last game, that game takes the error: it must not pass for
    /// a short one.
    pub(super) fn blame(&mut self, last: &mut Record) {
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
