//! Keeps the games of many files until each is written, with one file open and bounded memory.

use std::{
    fs::File,
    io::{self, BufWriter, Read, Seek, SeekFrom, Write},
    mem,
    path::{Path, PathBuf},
};

use tabiya_pgn::{Reader, Record};

use crate::exporter::Body;

const MOST_IN_MEMORY: usize = 32 << 20;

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
    parts: Vec<Part>,
    in_memory: usize,
    limit: usize,
}

#[derive(Debug, Default)]
struct Part {
    /// Where its earlier games are in the file, and their length.
    on_disk: Vec<(u64, usize)>,
    waiting: Vec<u8>,
}

impl Spool {
    pub(super) fn new(folder: &Path) -> Spool {
        let folder = folder.to_owned();
        Spool { folder, file: None, parts: Vec::new(), in_memory: 0, limit: MOST_IN_MEMORY }
    }

    pub(super) fn push(&mut self, part: usize, body: &Body) -> io::Result<()> {
        let (sort, bytes) = match body {
            Body::Original(game) => (ORIGINAL, game.as_bytes()),
            Body::Text(text) => (TEXT, text.as_slice()),
            Body::Cells(cells) => (CELLS, cells.as_slice()),
        };
        if part >= self.parts.len() {
            self.parts.resize_with(part + 1, Part::default);
        }
        let waiting = &mut self.parts[part].waiting;
        let capacity = waiting.capacity();
        waiting.push(sort);
        waiting.extend_from_slice(&bytes.len().to_ne_bytes());
        waiting.extend_from_slice(bytes);
        self.in_memory += waiting.capacity() - capacity;
        if self.in_memory > self.limit { self.move_to_disk() } else { Ok(()) }
    }

    fn move_to_disk(&mut self) -> io::Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            None => self.file.insert(tempfile::tempfile_in(&self.folder)?),
        };
        let mut end = file.seek(SeekFrom::End(0))?;
        let mut file = BufWriter::with_capacity(1 << 16, file);
        for part in self.parts.iter_mut().filter(|part| !part.waiting.is_empty()) {
            let bytes = mem::take(&mut part.waiting);
            file.write_all(&bytes)?;
            part.on_disk.push((end, bytes.len()));
            end += bytes.len() as u64;
        }
        self.in_memory = 0;
        file.flush()
    }

    /// Gives the games of one part, in their order.
    pub(super) fn drain(
        &mut self,
        part: usize,
        mut write: impl FnMut(Body) -> io::Result<()>,
    ) -> io::Result<()> {
        let Part { on_disk, waiting } = self.parts.get_mut(part).map(mem::take).unwrap_or_default();
        if let Some(file) = &mut self.file {
            for (start, length) in on_disk {
                let mut bytes = vec![0; length];
                file.seek(SeekFrom::Start(start))?;
                file.read_exact(&mut bytes)?;
                unpack(&bytes, &mut write)?;
            }
        }
        unpack(&waiting, &mut write)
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
        assert!(spool.parts[2].on_disk.len() > 3);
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
