//! Cuts a pzstd file into its frames, for the pool to unpack. Lichess's dumps are such files: each
//! frame stands alone, behind a skippable one that gives its size.

use std::{
    io::{self, BufReader, Cursor, Read},
    mem,
    sync::{
        Arc,
        mpsc::{self, Receiver, Sender},
    },
};

use zstd::stream::raw::{DParameter, Decoder, InBuffer, Operation, OutBuffer};

use super::{
    block::Block,
    peek::Peeked,
    pool::{UnpackPool, Work},
};

/// A skippable frame of four bytes, up to those.
pub(super) const HEADER: [u8; 8] = [0x50, 0x2a, 0x4d, 0x18, 4, 0, 0, 0];
/// Each job holds a frame. A larger one is not worth the memory.
const LARGEST_FRAME: u32 = 12 << 20;
/// The largest that zstd writes, with `--long=31`.
const WINDOW_LOG: u32 = if usize::BITS < 64 { 30 } else { 31 };

pub(super) type OrdinaryDecoder<R> = zstd::Decoder<'static, BufReader<Peeked<R>>>;

pub(super) fn ordinary_decoder<R: Read>(input: Peeked<R>) -> io::Result<OrdinaryDecoder<R>> {
    let mut decoder = zstd::Decoder::new(input)?;
    decoder.window_log_max(WINDOW_LOG)?;
    Ok(decoder)
}

pub(super) struct Frames<R> {
    pool: Arc<UnpackPool>,
    /// What follows the frames in the pool.
    rest: Rest<R>,
    /// A block, and how much of it has been read.
    current: Option<(Block, usize)>,
    /// Finished frames send their tools back. Those take megabytes, which an allocator would keep
    /// once for each thread.
    spare: (Sender<Tools>, Receiver<Tools>),
}

enum Rest<R> {
    Framed(R),
    /// Anything else is left to the ordinary decoder, which also knows what to say of damage.
    Ordinary(Box<OrdinaryDecoder<R>>),
    Ended(Option<io::Error>),
}

#[derive(Default)]
struct Tools {
    packed: Vec<u8>,
    decoder: Option<Decoder<'static>>,
}

struct Frame {
    tools: Tools,
    read: usize,
    back: Sender<Tools>,
}

impl<R: Read> Frames<R> {
    pub(super) fn new(input: R, pool: Arc<UnpackPool>) -> Frames<R> {
        Frames { pool, rest: Rest::Framed(input), current: None, spare: mpsc::channel() }
    }

    /// The next block whole. `None` if it has to be read instead.
    pub(super) fn next_block(&mut self) -> Option<io::Result<Block>> {
        while self.current.is_none() {
            if self.pool.has_room() {
                self.rest = match mem::replace(&mut self.rest, Rest::Ended(None)) {
                    Rest::Framed(input) => {
                        self.load(input).unwrap_or_else(|it| Rest::Ended(Some(it)))
                    }
                    other => other,
                };
            }
            let block = self.pool.next();
            if block.is_some() || !matches!(self.rest, Rest::Framed(_)) {
                return block;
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
            let (back, spare) = &self.spare;
            let mut tools = spare.try_recv().unwrap_or_default();
            tools.packed.clear();
            // Frames are of like sizes, so with a little more the next will fit too.
            if tools.packed.capacity() < size as usize {
                tools.packed = Vec::with_capacity(size as usize / 4 * 5 + 4);
            }
            input.by_ref().take(size.into()).read_to_end(&mut tools.packed)?;
            if zstd::zstd_safe::find_frame_compressed_size(&tools.packed) == Ok(size as usize) {
                self.pool.add(Box::new(Frame { tools, read: 0, back: back.clone() }));
                return Ok(Rest::Framed(input));
            }
            bytes = tools.packed;
        }
        Ok(Rest::Ordinary(Box::new(ordinary_decoder(Cursor::new(bytes).chain(input))?)))
    }
}

impl<R: Read> Read for Frames<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(block) = self.next_block() {
            self.current = Some((block?, 0));
        }
        match (self.current.take(), &mut self.rest) {
            (Some((block, done)), _) => {
                let len = (&block.buffer[done..block.len]).read(buffer)?;
                match done + len < block.len {
                    true => self.current = Some((block, done + len)),
                    false => self.pool.recycle(block.buffer),
                }
                Ok(len)
            }
            (None, Rest::Ordinary(input)) => input.read(buffer),
            (None, Rest::Ended(error)) => error.take().map_or(Ok(0), Err),
            (None, Rest::Framed(_)) => Ok(0),
        }
    }
}

impl Work for Frame {
    fn unpack(&mut self, room: &mut [u8]) -> io::Result<(usize, bool)> {
        let decoder = match &mut self.tools.decoder {
            Some(decoder) => decoder,
            none => {
                let decoder = none.insert(Decoder::new()?);
                decoder.set_parameter(DParameter::WindowLogMax(WINDOW_LOG))?;
                decoder
            }
        };
        let mut input = InBuffer::around(&self.tools.packed[self.read..]);
        let mut output = OutBuffer::around(room);
        // The whole frame is there, so it stops only at its end or at that of the room.
        let has_ended = decoder.run(&mut input, &mut output)? == 0;
        self.read += input.pos();
        if has_ended {
            _ = self.back.send(mem::take(&mut self.tools));
        } else if output.pos() < output.capacity() {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        Ok((output.pos(), has_ended))
    }
}
