//! Reading on several threads, with exactly the results of one.
//!
//! Each worker takes a chunk, guesses where its first game starts and parses from there. Then it
//! waits for the baton: the unread end of the chunk before, and the location. If reading on from
//! the baton arrives exactly at the guess, the guessed records stand; if not, they are thrown away
//! and the chunk is read again from the baton. Only that short step is serial.

use std::{
    io::{self, Read},
    num::NonZeroUsize,
    sync::{
        Mutex,
        mpsc::{self, Receiver, SyncSender},
    },
    thread,
};

use super::{
    Reader,
    frame::{Frame, Framer, Settings},
    sequence::Sequence,
    source::Source,
};
use crate::{Error, Record};

/// A chunk and its records should stay in a core's own cache.
const CHUNK: usize = 256 * 1024;

struct Baton {
    framer: Framer,
    sequence: Sequence,
}

/// What workers take turns with to get a chunk.
struct Feed<R, T> {
    source: Source<R>,
    /// Where the next chunk's baton will arrive. `None` after the last chunk.
    baton: Option<Receiver<Baton>>,
    /// Where each chunk's results will arrive, in order. Bounded, to bound the memory.
    queue: Option<SyncSender<Receiver<Vec<T>>>>,
}

struct Turn<T> {
    from: Receiver<Baton>,
    to: SyncSender<Baton>,
    results: SyncSender<Vec<T>>,
    failure: Option<io::Error>,
    is_utf16: bool,
}

impl<R: Read + Send> Reader<R> {
    /// Calls `map` for every game on `jobs` threads, and `each` with its results on this thread,
    /// in the order of the input. The records, errors and locations are exactly those of
    /// [`read_record`](Reader::read_record). Memory does not grow with the input.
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
        let (queue, chunks) = mpsc::sync_channel(2 * jobs);
        let feed = Mutex::new(Feed { source, baton: Some(baton), queue: Some(queue) });
        thread::scope(|scope| {
            for _ in 0..jobs {
                scope.spawn(|| work(&feed, settings, &map));
            }
            // A chunk without results means a panic, which the scope passes on.
            chunks.into_iter().map_while(|chunk| chunk.recv().ok()).flatten().try_for_each(each)
        })
    }
}

impl<R: Read, T> Feed<R, T> {
    fn take(&mut self, chunk: &mut Framer) -> Option<Turn<T>> {
        // Taken out, so that the end of the input, a hang-up or a panic closes the queue.
        let (from, queue) = (self.baton.take()?, self.queue.take()?);
        let (results, arrival) = mpsc::sync_channel(1);
        queue.send(arrival).ok()?;
        chunk.reset();
        let failure = chunk.fill(&mut self.source, CHUNK).err();
        let (to, next) = mpsc::sync_channel(1);
        if !chunk.is_last {
            (self.baton, self.queue) = (Some(next), Some(queue));
        }
        Some(Turn { from, to, results, failure, is_utf16: self.source.is_utf16() })
    }
}

/// Records that are filled again for each chunk.
#[derive(Default)]
struct Batch {
    records: Vec<Record>,
    frames: Vec<Frame>,
}

impl Batch {
    fn clear(&mut self) {
        self.frames.clear();
        // Or every slot would in time keep the memory of the longest game.
        self.records.retain(|record| record.text.capacity() < CHUNK / 4);
    }

    /// Reads until the framer has no more than `left` bytes, or needs more.
    fn read(&mut self, framer: &mut Framer, left: usize) {
        while framer.pending().len() > left {
            if self.records.len() == self.frames.len() {
                self.records.push(Record::new());
            }
            let Some(frame) = framer.next(&mut self.records[self.frames.len()]) else { break };
            self.frames.push(frame);
        }
    }

    fn iter(&mut self) -> impl DoubleEndedIterator<Item = (&mut Record, Frame)> {
        self.records.iter_mut().zip(self.frames.iter().copied())
    }
}

/// Where a game probably starts: at a bracket that opens a line, after a line that is no tag.
fn guess(bytes: &[u8]) -> usize {
    let opens_game = |&at: &usize| !bytes[..at].ends_with(b"]") && !bytes[..at].ends_with(b"]\r");
    memchr::memmem::find_iter(bytes, b"\n[").find(opens_game).map_or(bytes.len(), |at| at + 1)
}

fn work<R: Read, T>(
    feed: &Mutex<Feed<R, T>>,
    settings: Settings,
    map: &impl Fn(Result<&Record, Error>) -> T,
) -> Option<()> {
    /// Enough to see that a game has ended.
    const MARGIN: usize = 256;
    let mut chunk = Framer::new(settings);
    let (mut exact, mut guessed) = (Batch::default(), Batch::default());
    loop {
        let turn = feed.lock().ok()?.take(&mut chunk)?;
        let (len, start) = (chunk.pending().len(), guess(chunk.pending()));
        let margin = MARGIN.min(len - start);
        exact.clear();
        guessed.clear();
        chunk.skip(start);
        guessed.read(&mut chunk, 0);

        let Baton { mut framer, mut sequence } = turn.from.recv().ok()?;
        framer.extend(&chunk.filled()[..start + margin]);
        framer.is_last = chunk.is_last;
        exact.read(&mut framer, margin);
        if margin > 0 && framer.pending().len() == margin && !framer.overflowed {
            framer.reset();
            framer.extend(chunk.pending());
            framer.overflowed = chunk.overflowed;
        } else {
            guessed.clear();
            framer.extend(&chunk.filled()[start + margin..]);
            exact.read(&mut framer, 0);
        }
        (sequence.failure, sequence.is_utf16) = (turn.failure, turn.is_utf16);
        exact
            .iter()
            .chain(guessed.iter())
            .for_each(|(record, frame)| sequence.place(record, frame));
        if let Some((last, Frame::Game)) = exact.iter().next_back() {
            sequence.blame(last);
        }
        let end = sequence.finish();
        _ = turn.to.send(Baton { framer, sequence });

        let mut results = Vec::with_capacity(exact.frames.len() + guessed.frames.len());
        for (record, frame) in exact.iter().chain(guessed.iter()) {
            if frame != Frame::Blank {
                results.push(map(record.verdict(&record.repairs).map(|()| &*record)));
            }
        }
        results.extend(end.err().map(|error| map(Err(error))));
        turn.results.send(results).ok()?;
    }
}
