//! Deals games into many files.

mod names;
mod spool;

use std::{
    fs, io,
    num::{NonZeroU64, NonZeroUsize},
    path::{Path, PathBuf},
};

use tabiya_pgn::{Inputs, Output};

use self::{names::Names, spool::Spool};
use crate::{Exporter, Rendered, Writer};

/// Numbered files have this many digits, so that their names sort in their order.
const DIGITS: usize = 6;
const MOST_FILES: usize = 10_usize.pow(DIGITS as u32) - 1;

/// Which games share a file. There can be up to 999,999 files.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Split {
    /// Those with the same value of this tag. The file is named after it, as in `B20.pgn`.
    ///
    /// A value is never taken as a path. Whatever is not safe in a name on some system becomes
    /// `_`, a long name is cut, and values that would then share a name, even in another case, get
    /// `~2`, `~3` and so on. A missing or unknown value is `unknown`.
    ByTag(String),
    /// So many in a row. The files are `000001.pgn`, `000002.pgn` and so on.
    Every(NonZeroU64),
}

/// What a [`SplitWriter`] did to its folder.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SplitSummary {
    /// The files that it wrote.
    pub written: usize,
    /// Those of them that took the place of an old file.
    pub replaced: usize,
    /// The files with the same ending that were there and still are, perhaps from an earlier run.
    pub others: usize,
    /// The games that have no value of the tag that they were split by.
    pub unknown: u64,
}

/// Writes games to the files of a folder, from [`Exporter::split_writer`].
///
/// It has one of them open at a time. Games that are split by a tag wait until
/// [`finish`](SplitWriter::finish), in 32 MiB of memory and then in a temporary file in the folder.
#[derive(Debug)]
#[must_use]
pub struct SplitWriter {
    folder: Folder,
    state: State,
}

#[derive(Debug)]
enum State {
    ByTag { names: Names, spool: Spool },
    Every { games: NonZeroU64, open: Option<Box<Writer>>, room: u64 },
}

#[derive(Debug)]
struct Folder {
    path: PathBuf,
    exporter: Exporter,
    inputs: Inputs,
    jobs: NonZeroUsize,
    summary: SplitSummary,
}

impl SplitWriter {
    pub(crate) fn new(
        exporter: Exporter,
        path: &Path,
        inputs: Inputs,
        jobs: NonZeroUsize,
    ) -> io::Result<SplitWriter> {
        let state = match exporter.split {
            Some(Split::ByTag(_)) => {
                State::ByTag { names: Names::default(), spool: Spool::new(path) }
            }
            Some(Split::Every(games)) => State::Every { games, open: None, room: 0 },
            None => return Err(io::Error::new(io::ErrorKind::InvalidInput, "no split is set")),
        };
        fs::create_dir_all(path).map_err(|error| in_folder(path, &error))?;
        let summary = SplitSummary::default();
        let folder = Folder { path: path.to_owned(), exporter, inputs, jobs, summary };
        Ok(SplitWriter { folder, state })
    }

    /// Adds a game to its file.
    ///
    /// # Errors
    /// If writing fails, a file is an input, or there are too many files.
    pub fn write(&mut self, game: &Rendered) -> io::Result<()> {
        match &mut self.state {
            State::ByTag { names, spool } => {
                let part = names.part(game.part.as_deref().unwrap_or_default());
                check_count(part + 1)?;
                spool.push(part, &game.body).map_err(|error| in_folder(&self.folder.path, &error))
            }
            State::Every { games, open, room } => {
                if *room == 0 {
                    open.take().map_or(Ok(()), |writer| writer.finish())?;
                    let number = self.folder.summary.written + 1;
                    check_count(number)?;
                    *open = Some(Box::new(self.folder.open(&format!("{number:0DIGITS$}"))?));
                    *room = games.get();
                }
                *room -= 1;
                open.iter_mut().try_for_each(|writer| writer.write(game))
            }
        }
    }

    /// Writes the files that are left.
    ///
    /// # Errors
    /// If writing fails, or a file is an input. The files before it stay written.
    pub fn finish(self) -> io::Result<SplitSummary> {
        let SplitWriter { mut folder, state } = self;
        match state {
            State::ByTag { names, mut spool } => {
                names.stems().try_for_each(|stem| folder.path_of(stem).map(drop))?;
                folder.summary.unknown = names.unknown;
                for (part, stem) in names.stems().enumerate() {
                    let mut writer = folder.open(stem)?;
                    spool.drain(part, |body| writer.write_body(&body))?;
                    writer.finish()?;
                }
            }
            State::Every { open, .. } => open.map_or(Ok(()), |writer| writer.finish())?,
        }
        let extension = folder.exporter.form.extension();
        let entries = fs::read_dir(&folder.path).into_iter().flatten().flatten();
        let alike = entries.filter(|it| it.path().extension().is_some_and(|it| it == extension));
        let others = alike.count().saturating_sub(folder.summary.written);
        Ok(SplitSummary { others, ..folder.summary })
    }
}

impl Folder {
    fn path_of(&self, stem: &str) -> io::Result<PathBuf> {
        let path = self.path.join(format!("{stem}.{}", self.exporter.form.extension()));
        if self.inputs.contains(&path) {
            let why = format!("{} is an input; split into another folder", path.display());
            return Err(io::Error::new(io::ErrorKind::InvalidInput, why));
        }
        Ok(path)
    }

    fn open(&mut self, stem: &str) -> io::Result<Writer> {
        let path = self.path_of(stem)?;
        let is_there = path.exists();
        self.summary.written += 1;
        self.summary.replaced += usize::from(is_there);
        // Waiting for the disk thousands of times is worth it only where an old file is at stake.
        let output = Output::create(path)?;
        self.exporter.writer(if is_there { output } else { output.without_sync() }, self.jobs)
    }
}

fn check_count(files: usize) -> io::Result<()> {
    if files > MOST_FILES {
        return Err(io::Error::other(format!("the split would make over {MOST_FILES} files")));
    }
    Ok(())
}

fn in_folder(path: &Path, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write in the folder {}: {error}", path.display()))
}
