//! Reads a file of positions, one on each line.

use std::{
    fmt,
    io::{self, BufRead, BufReader, Read},
};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use tabiya_uci_analysis::{Epd, EpdError};

/// The standard allows 4096 bytes. Suites with long comments have some more.
const LONGEST_LINE: usize = 64 << 10;

/// The positions of a file, as FEN or [EPD](Epd), one on each line.
///
/// Blank lines are skipped, and so are comments that begin with `#`, `%` or `//`. A byte order mark
/// is obeyed, and lines may end in LF, CRLF or CR. A bad line is an entry of its own, and reading
/// goes on. It ends at a failed read, and at a line of more than 64 KiB.
pub struct Positions<R> {
    input: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    line: u64,
    after_cr: bool,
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
    /// Reading failed. Nothing more is read.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl<R: Read> Positions<R> {
    /// Reads from `input`, and never waits for more than the line that is asked for.
    pub fn new(input: R) -> Self {
        let text = DecodeReaderBytesBuilder::new().strip_bom(true).build(input);
        Self { input: BufReader::new(text), line: 0, after_cr: false, has_ended: false }
    }

    /// `None` at the end of the input.
    fn read_line(&mut self) -> Result<Option<Vec<u8>>, ReadError> {
        let mut line = Vec::new();
        loop {
            let byte = match self.input.fill_buf() {
                Ok([]) => return Ok((!line.is_empty()).then_some(line)),
                Ok([byte, ..]) => *byte,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(error.into()),
            };
            self.input.consume(1);
            let after_cr = std::mem::replace(&mut self.after_cr, byte == b'\r');
            match byte {
                b'\n' if after_cr => {}
                b'\n' | b'\r' => return Ok(Some(line)),
                _ if line.len() == LONGEST_LINE => return Err(ReadError::TooLong),
                _ => line.push(byte),
            }
        }
    }
}

impl<R: Read> Iterator for Positions<R> {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        while !self.has_ended {
            self.line += 1;
            let read = self.read_line();
            self.has_ended = !matches!(read, Ok(Some(_)));
            let bytes = match read {
                Ok(bytes) => bytes?,
                Err(error) => return Some(Entry { line: self.line, position: Err(error) }),
            };
            let text = String::from_utf8_lossy(&bytes);
            // Files that were joined have a byte order mark inside, and DOS ended them with ^Z.
            let text = text.trim_matches(|c: char| c.is_whitespace() || "\u{feff}\x1a".contains(c));
            if !text.is_empty() && !["#", "%", "//"].iter().any(|mark| text.starts_with(mark)) {
                let position = text.parse::<Epd>().map_err(ReadError::from);
                return Some(Entry { line: self.line, position });
            }
        }
        None
    }
}

impl<R> fmt::Debug for Positions<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Positions").field("line", &self.line).finish_non_exhaustive()
    }
}
