//! Keeps the games of many files until each is written, with one file open and bounded memory.
//!
//! Games wait in one buffer. When that is full, those of each part go to a temporary file as one run,
//! which starts with the place of the part's run before. So memory holds only each part's last run.

use std::{
    fs::File,
    io::{self, BufWriter, Read, Seek, SeekFrom, Write},
    ops::Range,
    path::{Path, PathBuf},
};

use tabiya_pgn::{Reader, Record};

use crate::exporter::Body;

const MOST_IN_MEMORY: usize = 8 << 20;

/// A game is kept as one of these bytes, its length, and its own bytes.
const ORIGINAL: u8 = 0;
const TEXT: u8 = 1;
const CELLS: u8 = 2;

#[derive(Debug)]
pub(super) struct Spool {
    /// The temporary file goes where the output does, since that has room for it.
    folder: PathBuf,
    /// It has no name, so nothing is left behind when the process is killed.
    file: Option<File>,
    last_runs: Vec<Run>,
    waiting: Vec<u8>,
    /// The part of each game that waits, and its place in the buffer.
    places: Vec<(usize, Range<usize>)>,
    limit: usize,
}

/// Some games of one part in the file. With no length, it stands for no run.
#[derive(Clone, Copy, Debug, Default)]
struct Run {
    start: u64,
    len: u64,
}

impl Run {
    const BYTES: u64 = 2 * size_of::<u64>() as u64;

    fn write(self, out: &mut impl Write) -> io::Result<()> {
        out.write_all([self.start, self.len].map(u64::to_ne_bytes).as_flattened())
    }

    /// The run before this one.
    fn earlier(self, file: &mut File) -> io::Result<Run> {
        let mut numbers = [[0; size_of::<u64>()]; 2];
        file.seek(SeekFrom::Start(self.start - Run::BYTES))?;
        file.read_exact(numbers.as_flattened_mut())?;
        let [start, len] = numbers.map(u64::from_ne_bytes);
        Ok(Run { start, len })
    }
}

impl Spool {
    pub(super) fn new(folder: &Path) -> Spool {
        Spool {
            folder: folder.to_owned(),
            file: None,
            last_runs: Vec::new(),
            waiting: Vec::new(),
            places: Vec::new(),
            limit: MOST_IN_MEMORY,
        }
    }

    pub(super) fn push(&mut self, part: usize, body: &Body) -> io::Result<()> {
        let (sort, bytes) = match body {
            Body::Original(game) => (ORIGINAL, game.as_bytes()),
            Body::Text(text) => (TEXT, text.as_slice()),
            Body::Cells(cells) => (CELLS, cells.as_slice()),
            #[cfg(feature = "page")]
            Body::Page { .. } => return Err(io::Error::other("pages cannot be split by a tag")),
        };
        if self.waiting.len() + bytes.len() > self.limit {
            self.move_to_disk()?;
        }
        let start = self.waiting.len();
        self.waiting.push(sort);
        self.waiting.extend_from_slice(&bytes.len().to_ne_bytes());
        self.waiting.extend_from_slice(bytes);
        self.places.push((part, start..self.waiting.len()));
        self.last_runs.resize(self.last_runs.len().max(part + 1), Run::default());
        Ok(())
    }

    fn move_to_disk(&mut self) -> io::Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            None => self.file.insert(tempfile::tempfile_in(&self.folder)?),
        };
        let mut end = file.seek(SeekFrom::End(0))?;
        let mut file = BufWriter::with_capacity(1 << 16, file);
        self.places.sort_by_key(|&(part, _)| part);
        for games in self.places.chunk_by(|a, b| a.0 == b.0) {
            let last = &mut self.last_runs[games[0].0];
            last.write(&mut file)?;
            *last = Run { start: end + Run::BYTES, len: 0 };
            for (_, place) in games {
                file.write_all(&self.waiting[place.clone()])?;
                last.len += place.len() as u64;
            }
            end = last.start + last.len;
        }
        self.waiting.clear();
        self.places.clear();
        file.flush()
    }

    /// Gives the games of one part, in their order. No more may be pushed after that.
    pub(super) fn drain(
        &mut self,
        part: usize,
        mut write: impl FnMut(Body) -> io::Result<()>,
    ) -> io::Result<()> {
        if !self.places.is_empty() {
            self.move_to_disk()?;
        }
        let Some(file) = &mut self.file else { return Ok(()) };
        let (mut runs, mut run) = (Vec::new(), self.last_runs[part]);
        while run.len > 0 {
            runs.push(run);
            run = run.earlier(file)?;
        }
        for run in runs.into_iter().rev() {
            self.waiting.resize(run.len as usize, 0);
            file.seek(SeekFrom::Start(run.start))?;
            file.read_exact(&mut self.waiting)?;
            unpack(&self.waiting, &mut write)?;
        }
        Ok(())
    }
}

fn unpack(mut bytes: &[u8], write: &mut impl FnMut(Body) -> io::Result<()>) -> io::Result<()> {
    while let Some(&sort) = bytes.split_off_first() {
        let mut length = [0; size_of::<usize>()];
        bytes.read_exact(&mut length)?;
        let game = bytes.split_off(..usize::from_ne_bytes(length));
        let game = game.ok_or(io::ErrorKind::UnexpectedEof)?;
        match sort {
            ORIGINAL => write(original(game))?,
            TEXT => write(Body::Text(game.to_vec()))?,
            _ => write(Body::Cells(game.to_vec()))?,
        }
    }
    Ok(())
}

/// The output has to know how a game ends to keep it apart from the next, so it is read again.
fn original(bytes: &[u8]) -> Body {
    let mut record = Record::new();
    // With other settings than the first time it may be bad, but its record still has the bytes.
    _ = Reader::new(bytes).max_game_bytes(usize::MAX).read_record(&mut record);
    if record.as_bytes() == bytes {
        Body::Original((&record).into())
    } else {
        Body::Text([b"\n\n", bytes, b"\n\n"].concat())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn games_come_back_in_order_from_disk_and_memory() {
        let folder = tempfile::tempdir().unwrap();
        let mut spool = Spool { limit: 200, ..Spool::new(folder.path()) };
        for number in 0..100_u8 {
            spool.push(usize::from(number % 3), &Body::Text(vec![number; 5])).unwrap();
        }
        assert!(spool.file.is_some());
        for part in [2, 0, 1] {
            let mut numbers = Vec::new();
            let note = |body| {
                let Body::Text(text) = body else { panic!("{body:?}") };
                numbers.push(text[4]);
                Ok(())
            };
            spool.drain(usize::from(part), note).unwrap();
            assert_eq!(numbers, (part..100).step_by(3).collect::<Vec<u8>>());
        }
        assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);
    }
}
