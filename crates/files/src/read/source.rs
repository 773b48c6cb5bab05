//! Unpacks an input, and decodes it if an encoding is named.

use std::{
    fmt,
    fs::File,
    io::{self, Cursor, Read, Seek, SeekFrom},
    mem,
    path::Path,
    sync::Arc,
};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::{
    block::Block,
    peek::{Peeked, head, peek},
    pool::UnpackPool,
    unpack::Unpacked,
};
use crate::{
    encoding::{BOM, Encoding},
    name::about,
    packing::Packing,
};

/// Enough bytes for any byte order mark, and for two characters of UTF-16.
const MARK_LEN: u64 = 4;

/// A reader of what a file holds: unpacked if its first bytes say so, and as UTF-8 if the user or a
/// byte order mark names an encoding. Other bytes are passed on as they are.
///
/// A byte order mark comes as [`BOM`].
pub struct Source<R> {
    state: State<R>,
    encoding: Option<Encoding>,
}

/// Recognising the input means reading, which waits for the first use.
enum State<R> {
    Unopened(R),
    /// Unpacked, with the encoding of the file's byte order mark.
    Opened(Peeked<Unpacked<R>>, Option<Encoding>),
    Passed(Peeked<Unpacked<R>>),
    Decoded(Box<Peeked<Decoder<R>>>),
    Failed(Option<io::Error>),
}

type Decoder<R> = DecodeReaderBytes<Peeked<Unpacked<R>>, Vec<u8>>;

impl Source<File> {
    /// Opens a file.
    ///
    /// # Errors
    /// If that fails. The error names the file.
    pub fn open(path: impl AsRef<Path>) -> io::Result<Source<File>> {
        File::open(&path).map(Source::new).map_err(|error| about("read", path.as_ref(), error))
    }
}

impl<R> Source<R> {
    /// Reads from any input.
    pub fn new(input: R) -> Source<R> {
        Source { state: State::Unopened(input), encoding: None }
    }

    /// An input that could not be opened. Its first read gives the error.
    pub fn failed(error: io::Error) -> Source<R> {
        Source { state: State::Failed(Some(error)), encoding: None }
    }

    /// Names the encoding, before the first read. A byte order mark overrules it.
    pub fn set_encoding(&mut self, encoding: Option<Encoding>) {
        self.encoding = encoding;
    }

    /// Once reading has begun, what the text is decoded from. `None` if it is passed on as it is.
    pub fn encoding(&self) -> Option<Encoding> {
        self.encoding
    }
}

impl<R: Read + Seek> Source<R> {
    /// Opens the input at an offset of its unpacked data. Compressed input is unpacked up to there.
    ///
    /// # Errors
    /// If it cannot be read or sought.
    pub fn starting_at(mut input: R, offset: u64) -> io::Result<Source<R>> {
        // Only the start of the file tells how the rest is packed and encoded.
        input.rewind()?;
        let marked = mark(&peek(Unpacked::new(&mut input, None)?, MARK_LEN)?);
        input.rewind()?;
        let rest = if Packing::of_content(&mut input)?.is_some() {
            input.rewind()?;
            let mut unpacked = Unpacked::new(input, None)?;
            io::copy(&mut unpacked.by_ref().take(offset), &mut io::sink())?;
            unpacked
        } else {
            input.seek(SeekFrom::Start(offset))?;
            Unpacked::Plain(peek(input, 0)?)
        };
        Ok(Source { state: State::Opened(peek(rest, MARK_LEN)?, marked), encoding: None })
    }
}

impl<R: Read> Source<R> {
    /// Only unpacks, for a file that is no text.
    pub fn binary(input: R) -> Source<R> {
        match Unpacked::new(input, None).and_then(|unpacked| peek(unpacked, 0)) {
            Ok(input) => Source { state: State::Passed(input), encoding: None },
            Err(error) => Source::failed(error),
        }
    }

    /// For threads that take turns at this source: the next block, if their pool has unpacked it.
    /// `None` means that the next bytes have to be [read](Read::read).
    pub fn next_block(&mut self, pool: &Arc<UnpackPool>) -> Option<io::Result<Block>> {
        self.prepare(Some(pool));
        let State::Passed(input) = &mut self.state else { return None };
        let (head, unpacked) = input.get_mut();
        let is_head_read = head.position() == head.get_ref().len() as u64;
        if is_head_read { unpacked.next_block() } else { None }
    }

    fn prepare(&mut self, pool: Option<&Arc<UnpackPool>>) {
        while matches!(self.state, State::Unopened(_) | State::Opened(..)) {
            let next = match mem::replace(&mut self.state, State::Failed(None)) {
                State::Unopened(input) => open(input, pool),
                State::Opened(input, marked) => self.decode(input, marked),
                ready => Ok(ready),
            };
            self.state = next.unwrap_or_else(|error| State::Failed(Some(error)));
        }
    }

    fn decode(
        &mut self,
        input: Peeked<Unpacked<R>>,
        marked: Option<Encoding>,
    ) -> io::Result<State<R>> {
        self.encoding = match marked {
            // Files that were joined to such a one may still be Windows-1252.
            Some(marked) if marked == Encoding::UTF_8 => None,
            marked => marked.or(self.encoding),
        };
        let Some(encoding) = self.encoding else {
            refuse_utf16(head(&input))?;
            return Ok(State::Passed(input));
        };
        // The decoder drops a byte order mark, which has to stay so that offsets count it.
        let bom = if mark(&input) == Some(encoding) { BOM.to_vec() } else { Vec::new() };
        let decoded = DecodeReaderBytesBuilder::new().encoding(Some(encoding.0)).build(input);
        Ok(State::Decoded(Box::new(Cursor::new(bom).chain(decoded))))
    }
}

fn open<R: Read>(input: R, pool: Option<&Arc<UnpackPool>>) -> io::Result<State<R>> {
    let input = peek(Unpacked::new(input, pool)?, MARK_LEN)?;
    let marked = mark(&input);
    Ok(State::Opened(input, marked))
}

/// The encoding of the byte order mark with which the input starts.
fn mark<R>(input: &Peeked<R>) -> Option<Encoding> {
    encoding_rs::Encoding::for_bom(head(input)).map(|(encoding, _)| Encoding(encoding))
}

/// Every second byte of such a file is zero, so any other message would miss the cause.
fn refuse_utf16(head: &[u8]) -> io::Result<()> {
    let label = match head {
        // What follows this sign is anybody's to define.
        [b'%', ..] => return Ok(()),
        [9..=126, 0, 9..=126, 0] => "utf-16le",
        [0, 9..=126, 0, 9..=126] => "utf-16be",
        _ => return Ok(()),
    };
    let why = format!("this looks like UTF-16 with no byte order mark; try --encoding {label}");
    Err(io::Error::new(io::ErrorKind::InvalidData, why))
}

impl<R: Read> Read for Source<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.prepare(None);
        match &mut self.state {
            State::Passed(input) => input.read(buffer),
            State::Decoded(input) => input.read(buffer),
            State::Failed(error) => error.take().map_or(Ok(0), Err),
            State::Unopened(_) | State::Opened(..) => Ok(0),
        }
    }
}

impl<R> fmt::Debug for Source<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Source").field("encoding", &self.encoding).finish_non_exhaustive()
    }
}
