//! Who reads which chunk, and when.

use std::{
    collections::VecDeque,
    io::{self, Read},
    ops::Deref,
    sync::{
        Arc, Condvar, Mutex, MutexGuard, PoisonError,
        mpsc::{self, Receiver},
    },
};

use tabiya_files::{Block, Source, UnpackPool};

use super::chunk::{Baton, Turn, Worker};
use crate::{
    Error, Record,
    read::{
        frame::Framer,
        reader::{NextFile, Reader},
        settings::Settings,
    },
};

/// How many chunks each job may be ahead of the caller. This bounds the memory.
const CHUNKS_AHEAD: usize = 4;

/// What workers take turns with to get a chunk.
struct Feed<R, I> {
    /// `None` between files.
    source: Option<Source<R>>,
    more: I,
    /// Where the next chunk's baton will arrive.
    baton: Receiver<Baton>,
}

struct Queue<T> {
    /// Where the results of each chunk taken will arrive, in order.
    arrivals: VecDeque<Receiver<Vec<T>>>,
    /// How many more chunks may be taken before the caller has had some.
    room: usize,
    /// No more chunks are to be read.
    is_closed: bool,
}

/// The queue has a lock of its own, so that nobody waits for a slow input to take a result.
pub(super) struct Shared<R, I, T> {
    settings: Settings,
    pool: Arc<UnpackPool>,
    feed: Mutex<Feed<R, I>>,
    queue: Mutex<Queue<T>>,
    /// Tells those who wait that the queue has changed.
    changed: Condvar,
}

pub(super) trait Close {
    fn close(&self);
}

/// Ends the reading when the caller leaves, however it does.
pub(super) struct Closer<S: Deref<Target: Close>>(pub(super) S);

impl<S: Deref<Target: Close>> Drop for Closer<S> {
    fn drop(&mut self) {
        self.0.close();
    }
}

impl<R, I, T> Close for Shared<R, I, T> {
    fn close(&self) {
        self.queue().is_closed = true;
        self.changed.notify_all();
    }
}

impl<R, I, T> Shared<R, I, T> {
    fn queue(&self) -> MutexGuard<'_, Queue<T>> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<R: Read, I: Iterator<Item = NextFile<R>>, T> Shared<R, I, T> {
    pub(super) fn new(reader: Reader<R>, more: I, jobs: usize) -> Shared<R, I, T> {
        let Reader { source, framer, sequence, .. } = reader;
        let settings = framer.settings.clone();
        let (first, baton) = mpsc::sync_channel(1);
        _ = first.send(Baton { framer, sequence });
        let queue =
            Queue { arrivals: VecDeque::new(), room: CHUNKS_AHEAD * jobs, is_closed: false };
        Shared {
            settings,
            pool: Arc::new(UnpackPool::new(jobs)),
            feed: Mutex::new(Feed { source: Some(source), more, baton }),
            queue: Mutex::new(queue),
            changed: Condvar::new(),
        }
    }

    /// What each thread but the caller's does.
    pub(super) fn help(&self, map: &impl Fn(Result<&Record, Error>) -> T) {
        // Nobody must be left waiting for a thread that has panicked.
        let _closer = Closer(self);
        let mut worker = Worker::new(self.settings.clone());
        loop {
            let is_full = |queue: &mut Queue<T>| queue.room == 0 && !queue.is_closed;
            let Ok(queue) = self.changed.wait_while(self.queue(), is_full) else { return };
            if queue.is_closed || self.work(queue, &mut worker, map).is_none() {
                return;
            }
        }
    }

    /// The results of the oldest chunk. Until they are there, the caller works on others if it
    /// can: waking it for every chunk would cost a tenth of the time.
    pub(super) fn next_results(
        &self,
        worker: &mut Worker,
        map: &impl Fn(Result<&Record, Error>) -> T,
    ) -> Option<Vec<T>> {
        loop {
            let mut queue = self.queue();
            let ready = queue.arrivals.front().and_then(|oldest| oldest.try_recv().ok());
            if ready.is_none() && queue.room > 0 && !queue.is_closed {
                if self.work(queue, worker, map).is_none() {
                    self.close();
                }
                continue;
            }
            let Some(oldest) = queue.arrivals.pop_front() else {
                if queue.is_closed {
                    return None;
                }
                // Others have taken all the room, and the first of them is still reading.
                drop(self.changed.wait(queue));
                continue;
            };
            queue.room += 1;
            drop(queue);
            self.changed.notify_all();
            return ready.or_else(|| oldest.recv().ok());
        }
    }

    /// Takes one chunk and works through it. `None` if there is no more to do.
    fn work(
        &self,
        mut queue: MutexGuard<'_, Queue<T>>,
        worker: &mut Worker,
        map: &impl Fn(Result<&Record, Error>) -> T,
    ) -> Option<()> {
        queue.room -= 1;
        drop(queue);
        let turn = self.take(worker)?;
        worker.work(turn, map)
    }

    fn take(&self, worker: &mut Worker) -> Option<Turn<T>> {
        let _claim = self.pool.claim();
        let mut feed = self.feed.lock().ok()?;
        let (mut source, new_file) = match feed.source.take() {
            Some(source) => (source, None),
            None => feed.more.next().map(|file| (file.source, Some(file.path)))?,
        };
        worker.chunk.reset();
        let failure = self.fill(&mut worker.chunk, &mut source).err();
        let encoding = source.encoding();
        match worker.chunk.is_last {
            // After damage, the frames that follow are no part of the next file.
            true => self.pool.clear(),
            false => feed.source = Some(source),
        }

        let (to, next) = mpsc::sync_channel(1);
        let from = std::mem::replace(&mut feed.baton, next);
        let (results, arrival) = mpsc::sync_channel(1);
        self.queue().arrivals.push_back(arrival);
        drop(feed);
        self.changed.notify_all();
        Some(Turn { from, to, results, new_file, failure, encoding })
    }

    /// Fills an empty framer with the next chunk.
    fn fill(&self, chunk: &mut Framer, source: &mut Source<R>) -> io::Result<()> {
        let Some(block) = source.next_block(&self.pool) else {
            return chunk.fill(source, Block::LEN);
        };
        chunk.is_last = block.is_err();
        self.pool.recycle(chunk.swap(block?));
        Ok(())
    }
}
