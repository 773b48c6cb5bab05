//! One thread's part of parallel reading.
//!
//! Each worker takes a chunk, guesses where its first game starts and parses from there. Then it
//! waits for the baton: the unread end of the chunk before, and the location. If reading on from
//! the baton arrives exactly at the guess, the guessed records stand; if not, they are thrown away
//! and the chunk is read again from the baton. Only that short step is serial.

use std::{
    io,
    path::Path,
    sync::{
        Arc,
        mpsc::{Receiver, SyncSender},
    },
};

use tabiya_files::Block;

use crate::{
    Encoding, Error, Record,
    read::{
        frame::{Frame, Framer},
        sequence::Sequence,
        settings::Settings,
    },
};

/// So many bytes of the next game are enough to see that a game has ended.
const MARGIN: usize = 256;
/// The room for text that the records of a batch may keep for the next chunk.
const MOST_KEPT: usize = 16 * Block::LEN;

pub(super) struct Baton {
    pub(super) framer: Framer,
    pub(super) sequence: Sequence,
}

pub(super) struct Turn<T> {
    pub(super) from: Receiver<Baton>,
    pub(super) to: SyncSender<Baton>,
    pub(super) results: SyncSender<Vec<T>>,
    /// The file's path, if the chunk is its first.
    pub(super) new_file: Option<Arc<Path>>,
    pub(super) failure: Option<io::Error>,
    pub(super) encoding: Option<Encoding>,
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
        // In time, every slot would keep the memory of the longest game.
        if self.records.iter().map(|record| record.text.capacity()).sum::<usize>() > MOST_KEPT {
            self.records.clear();
        }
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

pub(super) struct Worker {
    pub(super) chunk: Framer,
    /// The games that were read on from the baton.
    exact: Batch,
    /// Those that follow them, which were read from the guess.
    guessed: Batch,
}

impl Worker {
    pub(super) fn new(settings: Settings) -> Worker {
        Worker { chunk: Framer::new(settings), exact: Batch::default(), guessed: Batch::default() }
    }

    /// Reads and maps the chunk that it holds. `None` if the reading has been given up.
    pub(super) fn work<T>(
        &mut self,
        turn: Turn<T>,
        map: &impl Fn(Result<&Record, Error>) -> T,
    ) -> Option<()> {
        let guess = self.read_from_guess();

        let Baton { mut framer, mut sequence } = turn.from.recv().ok()?;
        if let Some(path) = turn.new_file {
            framer.reset();
            sequence.start_file(path);
        }
        self.read_from_baton(&mut framer, guess);
        sequence.failure = turn.failure;
        sequence.encoding = turn.encoding;
        let ending = self.place(&mut sequence);
        _ = turn.to.send(Baton { framer, sequence });

        let mut results = Vec::with_capacity(self.exact.frames.len() + self.guessed.frames.len());
        for (record, _) in self.records().filter(|(_, frame)| *frame != Frame::Blank) {
            results.push(map(record.own_verdict().map(|()| &*record)));
        }
        results.extend(ending.err().map(|error| map(Err(error))));
        turn.results.send(results).ok()
    }

    /// Reads the games from where the first probably starts, and gives that place.
    fn read_from_guess(&mut self) -> usize {
        let start = guess(self.chunk.pending());
        self.guessed.clear();
        self.chunk.skip(start);
        self.guessed.read(&mut self.chunk, 0);
        start
    }

    /// Reads on from where the chunk before ended, and leaves this one's unread end in `framer`.
    fn read_from_baton(&mut self, framer: &mut Framer, guess: usize) {
        let bytes = self.chunk.filled();
        let margin = MARGIN.min(bytes.len() - guess);
        let (head, tail) = bytes.split_at(guess + margin);
        self.exact.clear();
        framer.extend(head);
        framer.is_last = self.chunk.is_last;
        self.exact.read(framer, margin);

        let is_guess_right = margin > 0 && framer.pending().len() == margin && !framer.overflowed;
        if is_guess_right {
            framer.reset();
            framer.extend(self.chunk.pending());
            framer.overflowed = self.chunk.overflowed;
        } else {
            self.guessed.clear();
            framer.extend(tail);
            self.exact.read(framer, 0);
        }
    }

    /// Gives each record its location. The error is a failure of the input that no game took.
    fn place(&mut self, sequence: &mut Sequence) -> Result<(), Error> {
        self.records().for_each(|(record, frame)| sequence.place(record, frame));
        if let Some((last, Frame::Game)) = self.exact.iter().next_back() {
            sequence.fail_if_cut(last);
        }
        sequence.finish()
    }

    fn records(&mut self) -> impl Iterator<Item = (&mut Record, Frame)> {
        self.exact.iter().chain(self.guessed.iter())
    }
}
