//! Frames of a pzstd file, which the threads of a parallel run unpack between their other work.
//!
//! Text is read in order, so a later frame can only be unpacked into a store. A thread that wants a
//! block therefore goes by these rules:
//!
//! 1. If the first frame is running low on blocks and nobody is at it, unpack more of it.
//! 2. Else, if it has a block that no other thread has claimed, take that.
//! 3. Else another thread is at the first frame. Unpack a later one, as far as the store allows.
//! 4. Else wait.

use std::{
    collections::VecDeque,
    fmt, io,
    sync::{Condvar, Mutex, MutexGuard, PoisonError},
};

use super::block::Block;

/// How much text may be stored for each job after the first.
const STORE_PER_JOB: usize = 8 << 20;
/// How many blocks more than are needed a thread unpacks in a row.
const STINT: usize = 8;

/// Lets the threads that read one [`Source`](crate::Source) unpack it together.
pub struct UnpackPool {
    jobs: usize,
    state: Mutex<State>,
    /// Tells those who wait that a block has been unpacked.
    unpacked: Condvar,
}

/// What is left to unpack of one frame.
pub(super) trait Work: Send {
    /// Fills the room as far as the frame goes. Gives the length, and whether the frame has ended.
    fn unpack(&mut self, room: &mut [u8]) -> io::Result<(usize, bool)>;
}

#[derive(Default)]
struct State {
    frames: VecDeque<Frame>,
    /// How many frames have left the queue. It turns a frame's number into its index.
    gone: usize,
    /// How many threads are on their way to take a block.
    claims: usize,
    spare_buffers: Vec<Vec<u8>>,
}

struct Frame {
    /// `None` while a thread is at it, and once it is done.
    work: Option<Box<dyn Work>>,
    is_done: bool,
    blocks: VecDeque<io::Result<Block>>,
}

/// A thread's right to the next block, so that no other counts on that one.
#[derive(Debug)]
pub struct Claim<'a>(&'a UnpackPool);

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.0.state().claims -= 1;
    }
}

impl UnpackPool {
    /// A pool for so many threads. It has none of its own.
    pub fn new(jobs: usize) -> UnpackPool {
        UnpackPool { jobs, state: Mutex::default(), unpacked: Condvar::new() }
    }

    /// Unpacks until a block is there for this thread, or there are no frames. Call it before taking
    /// a turn at the source, so that the turn is short.
    pub fn claim(&self) -> Claim<'_> {
        let mut state = self.state();
        let mut wanted = self.jobs;
        while state.needs_unpacking(wanted) {
            state = self.unpack_or_wait(state);
            // Once at it, a thread goes on for a while, as its cache has the text to copy from.
            wanted = self.jobs + STINT;
        }
        state.claims += 1;
        Claim(self)
    }

    /// Takes a block's buffer back, to fill it again.
    pub fn recycle(&self, buffer: Vec<u8>) {
        self.state().spare_buffers.push(buffer);
    }

    /// Drops the frames of a source that is given up.
    pub fn clear(&self) {
        let mut state = self.state();
        state.gone += state.frames.len();
        state.frames.clear();
        self.unpacked.notify_all();
    }

    /// Whether a thread would find no frame to be at.
    pub(super) fn has_room(&self) -> bool {
        self.state().frames.len() < self.jobs
    }

    pub(super) fn add(&self, work: Box<dyn Work>) {
        let frame = Frame { work: Some(work), is_done: false, blocks: VecDeque::new() };
        self.state().frames.push_back(frame);
        self.unpacked.notify_all();
    }

    /// The next block, or `None` once all frames are read.
    pub(super) fn next(&self) -> Option<io::Result<Block>> {
        let mut state = self.state();
        loop {
            let first = state.frames.front_mut()?;
            let block = first.blocks.pop_front();
            let is_used_up = first.is_done && first.blocks.is_empty();
            if is_used_up {
                state.frames.pop_front();
                state.gone += 1;
                self.unpacked.notify_all();
            }
            if block.is_some() {
                return block;
            }
            if !is_used_up {
                state = self.unpack_or_wait(state);
            }
        }
    }

    /// Unpacks one block, with the lock released meanwhile.
    fn unpack_or_wait<'a>(&'a self, mut state: MutexGuard<'a, State>) -> MutexGuard<'a, State> {
        let Some((number, mut work)) = state.take_work(STORE_PER_JOB * (self.jobs - 1)) else {
            return self.unpacked.wait(state).unwrap_or_else(PoisonError::into_inner);
        };
        let mut buffer = state.spare_buffers.pop().unwrap_or_default();
        drop(state);

        buffer.resize(buffer.len().max(Block::LEN), 0);
        let outcome = work.unpack(&mut buffer[..Block::LEN]);

        let mut state = self.state();
        // The source may have been given up meanwhile.
        if let Some(frame) = state.frame(number) {
            frame.is_done = !matches!(outcome, Ok((_, false)));
            frame.work = (!frame.is_done).then_some(work);
            match outcome {
                Ok((0, _)) => {}
                Ok((len, _)) => frame.blocks.push_back(Ok(Block { buffer, len })),
                Err(error) => frame.blocks.push_back(Err(error)),
            }
        }
        self.unpacked.notify_all();
        state
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    /// Whether rule 1 or 3 holds. The first frame runs low with fewer than `wanted` free blocks.
    fn needs_unpacking(&self, wanted: usize) -> bool {
        let Some(first) = self.frames.front().filter(|first| !first.is_done) else { return false };
        let unclaimed = first.blocks.len().saturating_sub(self.claims);
        unclaimed == 0 || first.work.is_some() && unclaimed < wanted
    }

    /// The earliest frame that nobody is at, with its number. A full store allows only the first.
    fn take_work(&mut self, store: usize) -> Option<(usize, Box<dyn Work>)> {
        let stored: usize = self.frames.iter().map(|frame| frame.blocks.len() * Block::LEN).sum();
        let allowed = if stored < store { self.frames.len() } else { 1 };
        let mut frames = (self.gone..).zip(&mut self.frames).take(allowed);
        frames.find_map(|(number, frame)| Some((number, frame.work.take()?)))
    }

    fn frame(&mut self, number: usize) -> Option<&mut Frame> {
        self.frames.get_mut(number.checked_sub(self.gone)?)
    }
}

impl fmt::Debug for UnpackPool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("UnpackPool").field("jobs", &self.jobs).finish_non_exhaustive()
    }
}
