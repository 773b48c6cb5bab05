//! Cuts a pzstd file into its frames, for the pool to unpack. Lichess's dumps are such files: each
//! frame stands alone, behind a skippable one that gives its size.

use std::{
    io::{self, BufReader, Cursor, Read},
    sync::Arc,
};

use super::{
    pool::Pool,
    unpack::{Peeked, zstd_decoder},
};
use crate::read::frame::Filled;

/// A skippable frame of four bytes, up to those.
pub(super) const HEADER: [u8; 8] = [0x50, 0x2a, 0x4d, 0x18, 4, 0, 0, 0];
/// Each job holds a frame. A larger one is not worth the memory.
const LARGEST_FRAME: u32 = 12 << 20;

pub(super) struct Frames<R> {
    pool: Arc<Pool>,
    /// What follows the frames in the pool.
    rest: Rest<R>,
    /// A chunk, and how much of it has been read.
    current: Option<(Filled, usize)>,
}

enum Rest<R> {
    Framed(R),
    /// Anything else is left to the ordinary decoder, which also knows what to say of damage.
    Ordinary(Box<zstd::Decoder<'static, BufReader<Peeked<R>>>>),
    Ended(Option<io::Error>),
}

impl<R: Read> Frames<R> {
    pub(super) fn new(input: R, pool: Arc<Pool>) -> Frames<R> {
        Frames { pool, rest: Rest::Framed(input), current: None }
    }

    /// The next chunk whole, which spares copying it. `None` if it has to be read instead.
    pub(super) fn next_chunk(&mut self) -> Option<io::Result<Filled>> {
        while self.current.is_none() {
            if self.pool.len() < self.pool.jobs {
                self.rest = match std::mem::replace(&mut self.rest, Rest::Ended(None)) {
                    Rest::Framed(input) => {
                        self.load(input).unwrap_or_else(|it| Rest::Ended(Some(it)))
                    }
                    other => other,
                };
            }
            let chunk = self.pool.next();
            if chunk.is_some() || !matches!(self.rest, Rest::Framed(_)) {
                return chunk;
            }
        }
        None
    }

    /// Puts the next frame into the pool.
    fn load(&self, mut input: R) -> io::Result<Rest<R>> {
        let mut bytes = Vec::new();
        input.by_ref().take(HEADER.len() as u64 + 4).read_to_end(&mut bytes)?;
        if bytes.is_empty() {
            return Ok(Rest::Ended(None));
        }
        let size = bytes.strip_prefix(&HEADER).and_then(|size| size.try_into().ok());
        if let Some(size @ 1..=LARGEST_FRAME) = size.map(u32::from_le_bytes) {
            let mut work = self.pool.new_work();
            // Frames are of like sizes, so with a little more the next will fit too.
            if work.packed.capacity() < size as usize {
                work.packed = Vec::with_capacity(size as usize / 4 * 5 + 4);
            }
            input.by_ref().take(size.into()).read_to_end(&mut work.packed)?;
            if zstd::zstd_safe::find_frame_compressed_size(&work.packed) == Ok(size as usize) {
                self.pool.add(work);
                return Ok(Rest::Framed(input));
            }
            bytes = work.packed;
        }
        Ok(Rest::Ordinary(Box::new(zstd_decoder(Cursor::new(bytes).chain(input))?)))
    }
}

impl<R: Read> Read for Frames<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(chunk) = self.next_chunk() {
            self.current = Some((chunk?, 0));
        }
        match (self.current.take(), &mut self.rest) {
            (Some((chunk, done)), _) => {
                let len = (&chunk.buffer[done..chunk.len]).read(buffer)?;
                match done + len < chunk.len {
                    true => self.current = Some((chunk, done + len)),
                    false => self.pool.recycle(chunk.buffer),
                }
                Ok(len)
            }
            (None, Rest::Ordinary(input)) => input.read(buffer),
            (None, Rest::Ended(error)) => error.take().map_or(Ok(0), Err),
            (None, Rest::Framed(_)) => Ok(0),
        }
    }
}
