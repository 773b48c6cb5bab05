//! Deals games into many files.

mod names;
mod spool;

use std::{
    fs, io,
    num::{NonZeroU64, NonZeroUsize},
    path::{Path, PathBuf},
};

use tabiya_pgn::{
    Inputs, Output,
    files::{Finished, form_ending, is_same_place},
};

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
/// It has one of them open at a time, and none is put in place until [`finish`](SplitWriter::finish)
/// has written them all. Games that are split by a tag wait until then in a temporary file in the
/// folder.
#[derive(Debug)]
#[must_use]
pub struct SplitWriter {
    folder: Folder,
    state: State,
}

#[derive(Debug)]
enum State {
    ByTag { names: Names, spool: Box<Spool> },
    Every { games: NonZeroU64, open: Option<Box<Writer>>, room: u64 },
}

#[derive(Debug)]
struct Folder {
    path: PathBuf,
    exporter: Exporter,
    inputs: Inputs,
    jobs: NonZeroUsize,
    /// Another output of the same run.
    reserved: Option<PathBuf>,
    finished: Vec<Finished>,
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
                State::ByTag { names: Names::default(), spool: Box::new(Spool::new(path)) }
            }
            Some(Split::Every(games)) => State::Every { games, open: None, room: 0 },
            None => return Err(io::Error::new(io::ErrorKind::InvalidInput, "no split is set")),
        };
        fs::create_dir_all(path).map_err(|error| in_folder(path, &error))?;
        let others = count_alike(path, &exporter);
        if others > 0 && !exporter.overwrites {
            let (path, ending) = (path.display(), exporter.form.extension());
            let why = format!(
                "{path} already holds .{ending} files; name another folder, or give --overwrite to \
                replace those of the same names"
            );
            return Err(io::Error::new(io::ErrorKind::AlreadyExists, why));
        }
        let (path, summary) = (path.to_owned(), SplitSummary { others, ..SplitSummary::default() });
        let folder =
            Folder { path, exporter, inputs, jobs, reserved: None, finished: Vec::new(), summary };
        Ok(SplitWriter { folder, state })
    }

    /// Fails rather than write this file.
    pub(crate) fn apart_from(mut self, path: Option<&Path>) -> SplitWriter {
        self.folder.reserved = path.map(Path::to_owned);
        self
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
                    self.folder.finished.extend(open.take().map(|it| it.close()).transpose()?);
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

    /// Writes the files that are left, and then puts all in place.
    ///
    /// # Errors
    /// If writing fails, or a file is an input. The folder's files are then as they were.
    pub fn finish(self) -> io::Result<SplitSummary> {
        let SplitWriter { mut folder, state } = self;
        match state {
            State::ByTag { names, mut spool } => {
                names.stems().try_for_each(|stem| folder.path_of(stem).map(drop))?;
                folder.summary.unknown = names.unknown;
                for (part, stem) in names.stems().enumerate() {
                    let mut writer = folder.open(stem)?;
                    spool.drain(part, |body| writer.write_body(&body))?;
                    folder.finished.push(writer.close()?);
                }
            }
            State::Every { open, .. } => {
                folder.finished.extend(open.map(|it| it.close()).transpose()?)
            }
        }
        folder.finished.into_iter().try_for_each(Finished::publish)?;
        let others = folder.summary.others.saturating_sub(folder.summary.replaced);
        Ok(SplitSummary { others, ..folder.summary })
    }
}

impl Folder {
    fn path_of(&self, stem: &str) -> io::Result<PathBuf> {
        let path = self.path.join(format!("{stem}.{}", self.exporter.form.extension()));
        let clash = if self.inputs.contains(&path) {
            "is an input; split into another folder"
        } else if self.reserved.as_ref().is_some_and(|other| is_same_place(other, &path)) {
            "is a file of the split; --rejects needs a file of its own"
        } else {
            return Ok(path);
        };
        Err(io::Error::new(io::ErrorKind::InvalidInput, format!("{} {clash}", path.display())))
    }

    fn open(&mut self, stem: &str) -> io::Result<Writer> {
        let path = self.path_of(stem)?;
        self.summary.written += 1;
        self.summary.replaced += usize::from(path.exists());
        self.exporter.writer(Output::create(path)?.guard(&self.inputs), self.jobs)
    }
}

/// The files of a folder that a reader of this form would take together with ours.
fn count_alike(folder: &Path, exporter: &Exporter) -> usize {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter(|entry| form_ending(&entry.path()) == exporter.form.extension()).count()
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
