//! Reads a file of positions, one on each line.

use std::{
    fmt,
    io::{self, BufRead, BufReader, Read},
    mem,
};

use tabiya_files::{BOM, Encoding, Source};
use tabiya_uci_analysis::{Epd, EpdError};

/// The standard allows 4096 bytes. Suites with long comments have some more.
const LONGEST_LINE: usize = 64 << 10;

/// The positions of a file, as FEN or [EPD](Epd), one on each line.
///
/// The file is unpacked and decoded as PGN is. Lines may end in LF, CRLF or CR. Blank lines are
/// skipped, and so are comments that begin with `#`, `%` or `//`. A bad line is an entry of its own,
/// and reading goes on. It ends at a failed read, at a line of more than 64 KiB, and where the file
/// proves to be PGN.
pub struct Positions<R> {
    input: BufReader<Source<R>>,
    bytes: Vec<u8>,
    line: u64,
    after_cr: bool,
    has_position: bool,
    has_ended: bool,
}

/// A line that is not blank and no comment.
#[derive(Debug)]
#[non_exhaustive]
pub struct Entry {
    /// Its number, from 1.
    pub line: u64,
    /// Its position.
    pub position: Result<Epd, ReadError>,
}

impl Entry {
    /// An entry for a position that comes from no file.
    pub fn new(line: u64, position: Epd) -> Self {
        Self { line, position: Ok(position) }
    }
}

/// Why a line gave no position.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// It is neither FEN nor EPD.
    #[error(transparent)]
    Epd(#[from] EpdError),
    /// It is too long. Nothing more is read.
    #[error("a line of more than 64 KiB is no position, so reading ends here")]
    TooLong,
    /// It is a line of PGN, before any position. Nothing more is read.
    #[error("this is PGN, and not a list of positions")]
    Pgn,
    /// Reading failed. Nothing more is read.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl<R: Read> Positions<R> {
    /// Reads from `input`, and never waits for more than the line that is asked for.
    pub fn new(input: R) -> Self {
        let input = BufReader::new(Source::new(input));
        Self {
            input,
            bytes: Vec::new(),
            line: 0,
            after_cr: false,
            has_position: false,
            has_ended: false,
        }
    }

    /// Names the encoding. With none, a line is UTF-8 if it can be, and else Windows-1252.
    #[must_use]
    pub fn encoding(mut self, encoding: Option<Encoding>) -> Self {
        self.input.get_mut().set_encoding(encoding);
        self
    }

    /// Reads the next line into `bytes`, and says whether there was one.
    fn read_line(&mut self) -> Result<bool, ReadError> {
        self.bytes.clear();
        self.line += 1;
        loop {
            let buffer = match self.input.fill_buf() {
                Ok([]) => return Ok(!self.bytes.is_empty()),
                Ok(buffer) => buffer,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(error.into()),
            };
            if mem::take(&mut self.after_cr) && buffer[0] == b'\n' {
                self.input.consume(1);
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            self.after_cr = end.is_some_and(|end| buffer[end] == b'\r');
            let length = end.unwrap_or(buffer.len());
            self.bytes.extend_from_slice(&buffer[..length]);
            self.input.consume(length + usize::from(end.is_some()));
            if self.bytes.len() > LONGEST_LINE {
                return Err(ReadError::TooLong);
            }
            if end.is_some() {
                return Ok(true);
            }
        }
    }

    /// Reads on to a line that is not blank and no comment.
    fn read_entry(&mut self) -> Option<Result<&[u8], ReadError>> {
        while !self.has_ended {
            let read = self.read_line();
            self.has_ended = !matches!(read, Ok(true));
            match read {
                Ok(true) if !is_remark(content(&self.bytes)) => {
                    return Some(Ok(content(&self.bytes)));
                }
                Ok(_) => {}
                Err(error) => return Some(Err(error)),
            }
        }
        None
    }

    /// Whether more than `most` entries are left. It reads them without parsing, and so quickly.
    pub fn has_more_than(mut self, most: usize) -> bool {
        (0..=most).all(|_| self.read_entry().is_some())
    }
}

/// Files that were joined have a byte order mark inside, and old programs end them with NUL or ^Z.
fn content(line: &[u8]) -> &[u8] {
    let is_text = |byte: &u8| *byte > b' ';
    let start = |line: &[u8]| line.iter().position(is_text).unwrap_or(line.len());
    let line = &line[start(line)..];
    let line = line.strip_prefix(BOM).unwrap_or(line);
    &line[start(line)..]
}

fn is_remark(line: &[u8]) -> bool {
    matches!(line, [] | [b'#' | b'%', ..] | [b'/', b'/', ..])
}

/// A tag, or a first move.
fn is_pgn(line: &str) -> bool {
    line.starts_with('[') && line.contains('"') || line.starts_with("1.")
}

impl<R: Read> Iterator for Positions<R> {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        let may_be_pgn = !self.has_position;
        let position = self.read_entry()?.and_then(|bytes| match tabiya_files::text(bytes) {
            text if may_be_pgn && is_pgn(&text) => Err(ReadError::Pgn),
            text => Ok(text.parse::<Epd>()?),
        });
        self.has_position |= position.is_ok();
        self.has_ended |= matches!(position, Err(ReadError::Pgn));
        Some(Entry { line: self.line, position })
    }
}

impl<R> fmt::Debug for Positions<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Positions").field("line", &self.line).finish_non_exhaustive()
    }
}
