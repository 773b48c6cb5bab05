//! Turns what a file holds into the bytes that the parsers read: unpacked, and UTF-8 if the user
//! or a byte order mark has named another encoding.

#[cfg(feature = "zstd")]
mod frames;
#[cfg(feature = "zstd")]
mod pool;
#[cfg(any(feature = "gzip", feature = "bzip2"))]
mod streams;
mod unpack;

use std::{
    io::{self, Cursor, Read, Seek, SeekFrom},
    sync::Arc,
};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

#[cfg(feature = "zstd")]
pub(crate) use self::pool::Pool;
#[cfg(feature = "zip")]
pub(crate) use self::unpack::damaged;
pub(crate) use self::unpack::{MAGIC_LEN, packing};
use self::unpack::{Peeked, Unpacked, head, peek};
use super::{frame::Framer, grammar::BOM};

/// Without zstd there is nothing that threads could unpack together.
#[cfg(not(feature = "zstd"))]
pub(crate) struct Pool;

#[cfg(not(feature = "zstd"))]
impl Pool {
    pub(crate) fn new(_jobs: usize) -> Pool {
        Pool
    }

    pub(crate) fn claim(&self) -> Pool {
        Pool
    }

    pub(crate) fn clear(&self) {}
}

pub(crate) struct Source<R> {
    state: State<R>,
    /// What the user named, and once reading has begun, what the text is decoded from.
    pub(super) encoding: Option<&'static Encoding>,
}

/// Recognising the input means reading, which waits for the first use.
enum State<R> {
    Unopened(R),
    Unpacked(Peeked<Unpacked<R>>, Mark),
    Passed(Peeked<Unpacked<R>>),
    Decoded(Box<Peeked<Decoder<R>>>),
    Failed(Option<io::Error>),
}

type Decoder<R> = DecodeReaderBytes<Peeked<Unpacked<R>>, Vec<u8>>;

/// What the first bytes of the text say about its encoding.
#[derive(Clone, Copy)]
enum Mark {
    None,
    Bom(&'static Encoding),
    /// UTF-16 without its mark, which is read since the first release read it.
    Unmarked(&'static Encoding),
}

impl<R> Source<R> {
    pub(crate) fn new(input: R) -> Source<R> {
        Source { state: State::Unopened(input), encoding: None }
    }

    /// An input that could not be opened.
    pub(crate) fn failed(error: io::Error) -> Source<R> {
        Source { state: State::Failed(Some(error)), encoding: None }
    }
}

fn open<R: Read>(input: R, pool: Option<&Arc<Pool>>) -> io::Result<(Peeked<Unpacked<R>>, Mark)> {
    let input = peek(Unpacked::new(input, pool)?, 4)?;
    let mark = match (Encoding::for_bom(head(&input)), head(&input)) {
        (Some((encoding, _)), _) => Mark::Bom(encoding),
        // An escape line may hold anything.
        (_, [b'%', ..]) => Mark::None,
        (_, [9..=126, 0, 9..=126, 0]) => Mark::Unmarked(UTF_16LE),
        (_, [0, 9..=126, 0, 9..=126]) => Mark::Unmarked(UTF_16BE),
        _ => Mark::None,
    };
    Ok((input, mark))
}

impl<R: Read> Source<R> {
    /// Fills an empty framer with the next chunk of a parallel run.
    pub(super) fn fill(&mut self, framer: &mut Framer, pool: &Arc<Pool>) -> io::Result<()> {
        self.state = match std::mem::replace(&mut self.state, State::Failed(None)) {
            State::Unopened(input) => match open(input, Some(pool)) {
                Ok((input, mark)) => State::Unpacked(input, mark),
                Err(error) => State::Failed(Some(error)),
            },
            opened => opened,
        };
        #[cfg(feature = "zstd")]
        if let State::Passed(input) = &mut self.state
            && let (head, Unpacked::Pzstd(frames)) = input.get_mut()
            && head.position() == head.get_ref().len() as u64
            && let Some(chunk) = frames.next_chunk()
        {
            framer.is_last = chunk.is_err();
            pool.recycle(framer.swap(chunk.map_err(unpack::damaged)?));
            return Ok(());
        }
        framer.fill(self, super::frame::CHUNK)
    }

    fn decode(&mut self, input: Peeked<Unpacked<R>>, mark: Mark) -> State<R> {
        self.encoding = match mark {
            // Files that were joined to such a one may still be Windows-1252.
            Mark::Bom(encoding) if encoding == UTF_8 => None,
            Mark::Bom(encoding) => Some(encoding),
            Mark::Unmarked(encoding) => self.encoding.or(Some(encoding)),
            Mark::None => self.encoding,
        };
        if self.encoding.is_none() {
            return State::Passed(input);
        }
        // The decoder drops a byte order mark, which has to stay so that offsets count it.
        let has_bom =
            Encoding::for_bom(head(&input)).is_some_and(|(it, _)| Some(it) == self.encoding);
        let bom = if has_bom { BOM.to_vec() } else { Vec::new() };
        let decoded = DecodeReaderBytesBuilder::new().encoding(self.encoding).build(input);
        State::Decoded(Box::new(Cursor::new(bom).chain(decoded)))
    }
}

impl<R: Read + Seek> Source<R> {
    /// Opens the input at an offset of its unpacked data.
    pub(super) fn at(mut input: R, offset: u64) -> io::Result<Source<R>> {
        input.rewind()?;
        let (mut input, mark) = open(input, None)?;
        match input.get_mut() {
            (outer, Unpacked::Plain(plain)) if offset > 0 => {
                let (inner, file) = plain.get_mut();
                file.seek(SeekFrom::Start(offset))?;
                (*outer, *inner) = Default::default();
            }
            _ => _ = io::copy(&mut input.by_ref().take(offset), &mut io::sink())?,
        }
        // The first bytes here may be the byte order mark of a file that was joined on.
        let mut first = Vec::new();
        input.by_ref().take(4).read_to_end(&mut first)?;
        let (mut unread, unpacked) = input.into_inner();
        unread.read_to_end(&mut first)?;
        let input = Cursor::new(first).chain(unpacked);
        Ok(Source { state: State::Unpacked(input, mark), encoding: None })
    }
}

impl<R: Read> Read for Source<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            match &mut self.state {
                State::Passed(input) => return input.read(buffer),
                State::Decoded(input) => return input.read(buffer),
                State::Failed(error) => return error.take().map_or(Ok(0), Err),
                State::Unopened(_) | State::Unpacked(..) => {}
            }
            self.state = match std::mem::replace(&mut self.state, State::Failed(None)) {
                State::Unopened(input) => {
                    let (input, mark) = open(input, None)?;
                    State::Unpacked(input, mark)
                }
                State::Unpacked(input, mark) => self.decode(input, mark),
                ready => ready,
            };
        }
    }
}
