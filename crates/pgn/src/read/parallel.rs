//! Reading on several threads, with exactly the results of one: who reads which chunk, and when.

use std::{
    collections::VecDeque,
    io::Read,
    num::NonZeroUsize,
    sync::{
        Condvar, Mutex, PoisonError,
        mpsc::{self, Receiver},
    },
    thread,
};

use super::{
    Reader,
    chunk::{Baton, CHUNK, Turn, Worker},
    frame::{Framer, Settings},
    source::Source,
};
use crate::{Error, Record};

/// What workers take turns with to get a chunk.
struct Feed<R, T> {
    source: Source<R>,
    /// Where the next chunk's baton will arrive. `None` once no more chunks are to be read.
    baton: Option<Receiver<Baton>>,
    /// Where the results of each chunk taken will arrive, in order.
    queue: VecDeque<Receiver<Vec<T>>>,
    /// The longest queue, which bounds the memory.
    most: usize,
}

struct Shared<R, T> {
    feed: Mutex<Feed<R, T>>,
    /// Tells waiting workers that the queue has room, or that the reading is over.
    changed: Condvar,
}

/// Ends the reading when the calling thread leaves, however it does.
struct Closer<'a, R, T>(&'a Shared<R, T>);

impl<R, T> Drop for Closer<'_, R, T> {
    fn drop(&mut self) {
        self.0.feed.lock().unwrap_or_else(PoisonError::into_inner).baton = None;
        self.0.changed.notify_all();
    }
}

impl<R: Read + Send> Reader<R> {
    /// Calls `map` for every game on `jobs` threads, of which this is one, and `each` with its
    /// results on this thread, in the order of the input. The records, errors and locations are
    /// exactly those of [`read_record`](Reader::read_record). Memory does not grow with the input.
    ///
    /// ```
    /// use std::thread::available_parallelism;
    /// use tabiya_pgn::{Error, Reader};
    ///
    /// let mut plies = Vec::new();
    /// Reader::new("1. e4 e5 * 1. d4 *".as_bytes()).for_each_parallel(
    ///     available_parallelism()?,
    ///     |record| Ok(record?.replay()?.moves().len()),
    ///     |count: Result<usize, Error>| count.map(|count| plies.push(count)),
    /// )?;
    /// assert_eq!(plies, [2, 1]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The first error of `each`, which stops the reading. Errors of the input go to `map`.
    pub fn for_each_parallel<T: Send, E>(
        mut self,
        jobs: NonZeroUsize,
        map: impl Fn(Result<&Record, Error>) -> T + Sync,
        mut each: impl FnMut(T) -> Result<(), E>,
    ) -> Result<(), E> {
        if jobs.get() == 1 || self.framer.is_last {
            let mut record = Record::new();
            loop {
                match self.read_record(&mut record) {
                    Ok(false) => return Ok(()),
                    result => each(map(result.map(|_| &record)))?,
                }
            }
        }
        let Reader { source, framer, sequence, .. } = self;
        let settings = framer.settings;
        let (first, baton) = mpsc::sync_channel(1);
        _ = first.send(Baton { framer, sequence });
        let jobs = jobs.get().min(256);
        let feed = Feed { source, baton: Some(baton), queue: VecDeque::new(), most: 4 * jobs };
        let shared = Shared { feed: Mutex::new(feed), changed: Condvar::new() };
        thread::scope(|scope| {
            let _closer = Closer(&shared);
            for _ in 1..jobs {
                scope.spawn(|| shared.help(settings, &map));
            }
            // This thread works too: waking it for every chunk would cost a tenth of the time.
            let mut worker = Worker::new(settings);
            // Results go missing only in a panic, which the scope passes on.
            while let Some(results) = shared.next_results(&mut worker, &map) {
                shared.changed.notify_one();
                results.into_iter().try_for_each(&mut each)?;
            }
            Ok(())
        })
    }
}

impl<R: Read, T> Shared<R, T> {
    fn help(&self, settings: Settings, map: &impl Fn(Result<&Record, Error>) -> T) -> Option<()> {
        let mut worker = Worker::new(settings);
        loop {
            let is_full =
                |feed: &mut Feed<R, T>| feed.baton.is_some() && feed.queue.len() >= feed.most;
            let turn = self
                .changed
                .wait_while(self.feed.lock().ok()?, is_full)
                .ok()?
                .take(&mut worker.chunk)?;
            worker.work(turn, map)?;
        }
    }

    /// The results of the oldest chunk. Until they are there, it works on others if it can.
    fn next_results(
        &self,
        worker: &mut Worker,
        map: &impl Fn(Result<&Record, Error>) -> T,
    ) -> Option<Vec<T>> {
        loop {
            let mut feed = self.feed.lock().ok()?;
            if let Some(results) = feed.queue.front().and_then(|oldest| oldest.try_recv().ok()) {
                feed.queue.pop_front();
                return Some(results);
            }
            let Some(turn) = feed.take(&mut worker.chunk) else {
                let oldest = feed.queue.pop_front()?;
                drop(feed);
                return oldest.recv().ok();
            };
            drop(feed);
            worker.work(turn, map)?;
        }
    }
}

impl<R: Read, T> Feed<R, T> {
    fn take(&mut self, chunk: &mut Framer) -> Option<Turn<T>> {
        let from = self.baton.take_if(|_| self.queue.len() < self.most)?;
        let ((results, arrival), (to, next)) = (mpsc::sync_channel(1), mpsc::sync_channel(1));
        self.queue.push_back(arrival);
        chunk.reset();
        let failure = chunk.fill(&mut self.source, CHUNK).err();
        self.baton = (!chunk.is_last).then_some(next);
        Some(Turn { from, to, results, failure, is_utf16: self.source.is_utf16() })
    }
}
