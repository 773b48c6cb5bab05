//! Turns buffered bytes into records. The one place that chooses between scanner and grammar.

use std::io::{self, Read};

use tabiya_files::Block;

use super::{
    decode,
    grammar::{self, Beyond, Piece, split},
    scan::{self, Miss, PADDING, Scanner, Want},
    settings::Settings,
};
use crate::{ErrorKind, Record, error::Fault};

/// What a filled record is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Frame {
    Game,
    /// More of the game before.
    Rest,
    /// Nothing to report, though it moves the location on.
    Blank,
}

/// Bytes not yet read as games. What it makes of them never depends on how they arrived.
pub(super) struct Framer {
    pub(super) settings: Settings,
    /// Always has [`PADDING`] after `end`.
    buffer: Vec<u8>,
    /// What `start` was when bytes were last added.
    origin: usize,
    start: usize,
    end: usize,
    /// No bytes will be added.
    pub(super) is_last: bool,
    /// The last piece was a game too long, and did not reach its end.
    pub(super) overflowed: bool,
    /// Looking again at every small arrival would be quadratic in a long game.
    retry_at: usize,
    scanner: Scanner,
    /// The last game was wanted, so skimming the next would likely be wasted.
    expects_wanted: bool,
}

impl Framer {
    pub(super) fn new(settings: Settings) -> Framer {
        let buffer = vec![0; PADDING];
        Framer {
            settings,
            buffer,
            origin: 0,
            start: 0,
            end: 0,
            is_last: false,
            overflowed: false,
            retry_at: 0,
            scanner: Scanner::default(),
            expects_wanted: false,
        }
    }

    pub(super) fn pending(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// The pending bytes, and those read since bytes were last added.
    pub(super) fn filled(&self) -> &[u8] {
        &self.buffer[self.origin..self.end]
    }

    pub(super) fn skip(&mut self, len: usize) {
        self.start += len;
        self.retry_at = 0;
    }

    pub(super) fn reset(&mut self) {
        self.skip(self.end - self.start);
        self.origin = self.end;
        (self.is_last, self.overflowed) = (false, false);
    }

    /// Space for `len` more bytes. If it can, it starts on a cache line: Zen 3 copies from a file
    /// several times as slowly to just past the start of a page, where large allocations begin.
    fn room(&mut self, len: usize) -> &mut [u8] {
        const LINE: usize = 64;
        let pending = self.end - self.start;
        if self.buffer.len() < LINE + pending + len + PADDING {
            self.buffer.resize(LINE + pending + len + PADDING, 0);
        }
        // A long game that arrives in small parts must not be moved for each.
        if self.start >= LINE || pending == 0 {
            let start = (self.buffer.as_ptr().addr() + pending).wrapping_neg() % LINE;
            self.buffer.copy_within(self.start..self.end, start);
            (self.start, self.end) = (start, start + pending);
        }
        self.origin = self.start;
        &mut self.buffer[self.end..self.end + len]
    }

    /// Takes these bytes in place of any that it has, and gives its old buffer.
    pub(super) fn swap(&mut self, Block { mut buffer, len }: Block) -> Vec<u8> {
        buffer.resize(buffer.len().max(len + PADDING), 0);
        (self.origin, self.start, self.end) = (0, 0, len);
        std::mem::replace(&mut self.buffer, buffer)
    }

    pub(super) fn extend(&mut self, bytes: &[u8]) {
        self.room(bytes.len()).copy_from_slice(bytes);
        self.end += bytes.len();
    }

    /// Reads once, up to `len` bytes. The end of the input or an error makes these bytes the last.
    pub(super) fn fill(&mut self, input: &mut impl Read, len: usize) -> io::Result<()> {
        loop {
            match input.read(self.room(len)) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => {
                    let len = *result.as_ref().unwrap_or(&0);
                    self.end += len;
                    self.is_last = len == 0;
                    return result.map(drop);
                }
            }
        }
    }

    /// The next game's tags, and its length, if the scanner can find both. Consumes nothing.
    pub(super) fn peek_tags(&mut self, record: &mut Record) -> Option<usize> {
        self.scan(Want::Tags, record).ok()
    }

    fn window(&self) -> (usize, Beyond) {
        match self.end - self.start {
            len if len > self.settings.max_game_bytes + 1 => {
                (self.settings.max_game_bytes + 1, Beyond::TooMuch)
            }
            len if self.is_last => (len, Beyond::Nothing),
            len => (len, Beyond::Unknown),
        }
    }

    fn scan(&mut self, want: Want, record: &mut Record) -> Result<usize, Miss> {
        let level = self.settings.level.filter(|_| !self.overflowed).ok_or(Miss::Declined)?;
        let (len, beyond) = self.window();
        let input = scan::Input {
            padded: &self.buffer[self.start..self.start + len + PADDING],
            len,
            is_last: beyond == Beyond::Nothing,
            settings: &self.settings,
        };
        record.clear();
        self.scanner.scan(level, &input, want, record)
    }

    /// Scans the next game, or only skims it if its tags say that it is not wanted.
    fn scan_as_wanted(&mut self, record: &mut Record) -> Result<usize, Miss> {
        if self.settings.keep.is_none() || self.settings.letters.is_some() {
            return self.scan(Want::All, record);
        }
        let want = if self.expects_wanted { Want::All } else { Want::Tags };
        let Ok(len) = self.scan(want, record) else { return self.scan(Want::All, record) };
        self.expects_wanted = self.settings.keep.as_ref().is_some_and(|keep| keep(record.tags()));
        if self.expects_wanted && want == Want::Tags {
            self.scan(Want::All, record)
        } else {
            Ok(len)
        }
    }

    /// Fills `record` with the next piece. `None` if that needs more bytes, or none are left.
    pub(super) fn next(&mut self, record: &mut Record) -> Option<Frame> {
        let (len, beyond) = self.window();
        if len == 0 || beyond == Beyond::Unknown && len < self.retry_at {
            return None;
        }
        let framed = match self.scan_as_wanted(record) {
            Ok(len) => Some((len, Frame::Game)),
            Err(Miss::Short) if beyond == Beyond::Unknown && len < 1 << 16 => None,
            Err(_) => self.parse(len, beyond, record),
        };
        match framed {
            Some((len, _)) => self.skip(len),
            None => self.retry_at = if len > 1 << 14 { len + len / 2 } else { 0 },
        }
        framed.map(|(_, frame)| frame)
    }

    fn parse(&mut self, len: usize, beyond: Beyond, record: &mut Record) -> Option<(usize, Frame)> {
        let (bytes, resumed) = (&self.buffer[self.start..self.start + len], self.overflowed);
        let piece =
            if resumed { split::resume(bytes, beyond) } else { split::split(bytes, beyond) }?;
        let (Piece::Game(len) | Piece::Blank(len) | Piece::Unfinished(len)) = piece;
        decode::start(&bytes[..len], record);
        self.overflowed = matches!(piece, Piece::Unfinished(_));
        let frame = match piece {
            Piece::Blank(_) => Frame::Blank,
            _ if resumed => {
                record.fault = Some(Fault::new(ErrorKind::RestOfLongGame, 0..0));
                Frame::Rest
            }
            Piece::Unfinished(_) => {
                let limit = format_args!("the limit is {} bytes", self.settings.max_game_bytes);
                record.fault = Some(Fault::with_detail(ErrorKind::TooLong, 0..0, limit));
                Frame::Game
            }
            Piece::Game(_) => {
                grammar::parse(record, &self.settings);
                Frame::Game
            }
        };
        Some((len, frame))
    }
}
