//! Frames of a pzstd file, which the threads of a parallel run unpack between their other work.
//!
//! A game's number and line depend on all before it, so text is read in order, and a later frame can
//! only be unpacked into a store. The first frame therefore comes first, then reading what it has
//! given, and only a thread that has neither to do unpacks ahead.

use std::{
    collections::VecDeque,
    io,
    sync::{Condvar, Mutex, MutexGuard, PoisonError},
};

use zstd::stream::raw::{DParameter, Decoder, InBuffer, Operation, OutBuffer};

use super::unpack::WINDOW_LOG;
use crate::read::frame::{CHUNK, Filled};

/// How much text may be stored for each job after the first.
const STORE_PER_JOB: usize = 8 << 20;

/// How many chunks more than are needed a thread unpacks in a row.
const STINT: usize = 8;

pub(crate) struct Pool {
    pub(super) jobs: usize,
    state: Mutex<State>,
    /// Tells those who wait that a chunk has been unpacked.
    unpacked: Condvar,
}

#[derive(Default)]
struct State {
    frames: VecDeque<Frame>,
    /// How many frames have left the queue. It turns a frame's number into its index.
    gone: usize,
    /// How many threads are on their way to take a chunk.
    claims: usize,
    spare_buffers: Vec<Vec<u8>>,
    /// Frames and decoders take megabytes, which an allocator would keep once for each thread.
    spare_work: Vec<Work>,
}

struct Frame {
    /// `None` while a thread is at it, and once it is done.
    work: Option<Work>,
    is_done: bool,
    chunks: VecDeque<io::Result<Filled>>,
}

#[derive(Default)]
pub(super) struct Work {
    pub(super) packed: Vec<u8>,
    read: usize,
    decoder: Option<Decoder<'static>>,
}

/// A thread's right to the next chunk, so that no other counts on that one.
pub(crate) struct Claim<'a>(&'a Pool);

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.0.state().claims -= 1;
    }
}

impl Pool {
    pub(crate) fn new(jobs: usize) -> Pool {
        Pool { jobs, state: Mutex::default(), unpacked: Condvar::new() }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn len(&self) -> usize {
        self.state().frames.len()
    }

    /// Room for a frame, to fill and [`add`](Pool::add).
    pub(super) fn new_work(&self) -> Work {
        let mut work = self.state().spare_work.pop().unwrap_or_default();
        work.packed.clear();
        work.read = 0;
        work
    }

    pub(super) fn add(&self, work: Work) {
        let work = Some(work);
        self.state().frames.push_back(Frame { work, is_done: false, chunks: VecDeque::new() });
        self.unpacked.notify_all();
    }

    pub(crate) fn clear(&self) {
        let mut state = self.state();
        state.gone += state.frames.len();
        state.frames.clear();
        self.unpacked.notify_all();
    }

    pub(super) fn recycle(&self, buffer: Vec<u8>) {
        self.state().spare_buffers.push(buffer);
    }

    /// Unpacks until a chunk is there for this thread, or there are no frames.
    pub(crate) fn claim(&self) -> Claim<'_> {
        let mut state = self.state();
        let mut wanted = self.jobs;
        while let Some(first) = state.frames.front() {
            let ready = first.chunks.len().saturating_sub(state.claims);
            let is_running_low = first.work.is_some() && ready < wanted;
            // Once at it, a thread goes on for a while, as its cache has the text to copy from.
            wanted = self.jobs + STINT;
            if !is_running_low && (ready > 0 || first.is_done) {
                break;
            }
            state = self.unpack_or_wait(state);
        }
        state.claims += 1;
        Claim(self)
    }

    /// The next chunk of text, or `None` once all frames are read.
    pub(super) fn next(&self) -> Option<io::Result<Filled>> {
        let mut state = self.state();
        loop {
            let first = state.frames.front_mut()?;
            let chunk = first.chunks.pop_front();
            if first.is_done && first.chunks.is_empty() {
                state.frames.pop_front();
                state.gone += 1;
                self.unpacked.notify_all();
            } else if chunk.is_none() {
                state = self.unpack_or_wait(state);
            }
            if chunk.is_some() {
                return chunk;
            }
        }
    }

    /// Unpacks one chunk of the earliest frame that no other thread is at.
    fn unpack_or_wait<'a>(&'a self, mut state: MutexGuard<'a, State>) -> MutexGuard<'a, State> {
        let stored = state.frames.iter().map(|frame| frame.chunks.len()).sum::<usize>() * CHUNK;
        let allowed = if stored < STORE_PER_JOB * (self.jobs - 1) { usize::MAX } else { 1 };
        let mut frames = state.frames.iter_mut().take(allowed).enumerate();
        let Some((index, mut work)) = frames.find_map(|(index, it)| Some((index, it.work.take()?)))
        else {
            return self.unpacked.wait(state).unwrap_or_else(PoisonError::into_inner);
        };
        let number = state.gone + index;
        let buffer = state.spare_buffers.pop().unwrap_or_default();
        drop(state);

        let mut chunk = Filled::reusing(buffer);
        let outcome = work.unpack(&mut chunk);

        let mut state = self.state();
        let State { frames, gone, spare_work, .. } = &mut *state;
        // The input may have been given up meanwhile.
        if let Some(frame) = number.checked_sub(*gone).and_then(|index| frames.get_mut(index)) {
            frame.chunks.extend((chunk.len > 0).then_some(Ok(chunk)));
            frame.is_done = !matches!(outcome, Ok(false));
            match outcome {
                Ok(false) => frame.work = Some(work),
                Ok(true) => spare_work.push(work),
                Err(error) => frame.chunks.push_back(Err(error)),
            }
        }
        self.unpacked.notify_all();
        state
    }
}

impl Work {
    /// Fills the chunk as far as the frame goes, and says whether that has ended.
    fn unpack(&mut self, chunk: &mut Filled) -> io::Result<bool> {
        let decoder = match &mut self.decoder {
            Some(decoder) => decoder,
            none => {
                let decoder = none.insert(Decoder::new()?);
                decoder.set_parameter(DParameter::WindowLogMax(WINDOW_LOG))?;
                decoder
            }
        };
        let mut input = InBuffer::around(&self.packed[self.read..]);
        let mut output = OutBuffer::around(chunk.room());
        // The whole frame is there, so it stops only at its end or at that of the room.
        let has_ended = decoder.run(&mut input, &mut output)? == 0;
        self.read += input.pos();
        chunk.len = output.pos();
        if !has_ended && chunk.len < CHUNK {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        Ok(has_ended)
    }
}
