//! Finds the files that a subcommand names, and reads their games in order.

use std::{
    fs::{self, File},
    io::{self, Read},
    num::NonZeroUsize,
    ops::ControlFlow,
    path::{Path, PathBuf},
    thread,
};

use anyhow::{Context, bail};
use indicatif::ProgressBar;
use tabiya::pgn::{Error, ErrorKind, Reader, Record, Warning};

use crate::{diagnose, terminal};

pub(crate) use crate::files::ReadArgs;

/// `--jobs`, which is one per core unless it is given.
pub(crate) fn jobs(given: Option<NonZeroUsize>) -> NonZeroUsize {
    given.or(thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN)
}

pub(crate) fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// The name without the ending of a compressed file, if it has one.
pub(crate) fn unpacked_name(path: &Path) -> Option<PathBuf> {
    let ending = path.extension()?.to_ascii_lowercase();
    ["zst", "gz", "bz2"].iter().any(|packed| ending == *packed).then(|| path.with_extension(""))
}

/// A game that could not be read, or the point at which a file failed.
pub(crate) struct Bad {
    /// What to tell the user. `None` for a later part of a game that was too long.
    pub(crate) report: Option<String>,
    /// The game as the file has it.
    pub(crate) bytes: Vec<u8>,
    /// Counts the entries of a run, and skips a number between files.
    pub(crate) serial: u64,
    is_game: bool,
    /// The rest of the file is out of reach.
    pub(crate) is_fatal: bool,
}

/// What a subcommand made of a game, with the game's warnings.
pub(crate) type Entry<T> = Result<(T, Vec<Warning>), Box<Bad>>;

fn bad(error: Error) -> Box<Bad> {
    let is_rest = error.kind() == ErrorKind::RestOfLongGame;
    Box::new(Bad {
        report: (!is_rest).then(|| diagnose::error(&error)),
        bytes: error.record().map(Record::as_bytes).unwrap_or_default().to_vec(),
        serial: 0,
        is_game: !is_rest && error.record().is_some(),
        is_fatal: matches!(error.kind(), ErrorKind::Io(_)),
    })
}

/// The counts of a run. Noting an entry also reports it.
#[derive(Default)]
pub(crate) struct Tally {
    pub(crate) good: u64,
    pub(crate) bad: u64,
    pub(crate) errors: u64,
    pub(crate) warnings: u64,
}

impl Tally {
    #[inline]
    pub(crate) fn note<T>(&mut self, entry: Entry<T>) -> Result<T, Box<Bad>> {
        match entry {
            Ok((value, warnings)) => {
                self.good += 1;
                self.warnings += warnings.len() as u64;
                if !warnings.is_empty() {
                    terminal::print(warnings.iter().map(diagnose::warning).collect::<String>());
                }
                Ok(value)
            }
            Err(bad) => {
                self.bad += u64::from(bad.is_game);
                if let Some(report) = &bad.report {
                    self.errors += 1;
                    terminal::print(report);
                }
                Err(bad)
            }
        }
    }

    pub(crate) fn status(&self) -> std::process::ExitCode {
        u8::from(self.errors > 0).into()
    }
}

/// The files of a run.
pub(crate) struct Inputs {
    paths: Vec<PathBuf>,
    options: ReadArgs,
}

impl Inputs {
    /// Fails at once if a path is missing, before any work is done.
    pub(crate) fn find(named: &[PathBuf], options: ReadArgs) -> anyhow::Result<Inputs> {
        let mut paths = Vec::new();
        for path in named {
            if is_dash(path) || !fs::metadata(path).with_context(|| cannot_read(path))?.is_dir() {
                paths.push(path.clone());
                continue;
            }
            let found = search(path)?;
            if found.is_empty() {
                bail!("the folder {} holds no .pgn file", path.display());
            }
            paths.extend(found);
        }
        Ok(Inputs { paths, options })
    }

    /// Whether `path` is one of the inputs, under any name.
    pub(crate) fn include(&self, path: &Path) -> bool {
        // Opening a pipe to compare it would wait for its other end.
        let handle =
            |path: &Path| path.is_file().then(|| same_file::Handle::from_path(path).ok())?;
        let of_input = |input: &PathBuf| match is_dash(input) {
            true => same_file::Handle::stdin().ok(),
            false => handle(input),
        };
        handle(path)
            .is_some_and(|path| self.paths.iter().filter_map(of_input).any(|input| input == path))
    }

    /// Their length on disk, unless one is a pipe.
    pub(crate) fn bytes(&self) -> Option<u64> {
        let len = |path: &PathBuf| path.metadata().ok().filter(|it| it.is_file() && !is_dash(path));
        self.paths.iter().map(|path| Some(len(path)?.len())).sum()
    }

    /// Calls `map` for each game on `jobs` threads, and `each` with the results in order, and
    /// with their [serial numbers](Bad::serial). `bar`
    /// moves on by the bytes read.
    pub(crate) fn read<T: Send>(
        &self,
        jobs: NonZeroUsize,
        bar: &ProgressBar,
        map: impl Fn(&Record, &Path) -> Result<(T, Vec<Warning>), Error> + Sync,
        mut each: impl FnMut(Entry<T>, u64) -> anyhow::Result<ControlFlow<()>>,
    ) -> anyhow::Result<()> {
        let mut entries = 0;
        for (file, path) in (1..).zip(&self.paths) {
            let (input, name): (Box<dyn Read + Send>, _) = match is_dash(path) {
                true => (Box::new(io::stdin()), Path::new("<stdin>")),
                false => (Box::new(File::open(path).with_context(|| cannot_read(path))?), &**path),
            };
            let ReadArgs { strict, max_game_bytes, max_depth, .. } = self.options;
            let reader = Reader::new(bar.wrap_read(input)).named(name);
            let reader = reader.max_game_bytes(max_game_bytes as usize).max_depth(max_depth);
            let stopped = if strict { reader.strict() } else { reader }.for_each_parallel(
                jobs,
                |record| record.and_then(|record| map(record, name)).map_err(bad),
                |mut entry| {
                    entries += 1;
                    let serial = entries + file;
                    if let Err(bad) = &mut entry {
                        bad.serial = serial;
                    }
                    match each(entry, serial) {
                        Ok(ControlFlow::Continue(())) => Ok(()),
                        other => Err(other),
                    }
                },
            );
            if let Err(why) = stopped {
                return why.map(drop);
            }
        }
        Ok(())
    }
}

fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", path.display())
}

/// The PGN files in and below a folder, by name. Links to folders could loop, so they are left.
fn search(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let (mut folders, mut found) = (vec![folder.to_owned()], Vec::new());
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(&folder).with_context(|| cannot_read(&folder))? {
            let (entry, is_pgn) = (entry?, |name: &Path| {
                name.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("pgn"))
            });
            let path = entry.path();
            if entry.file_type()?.is_dir() {
                folders.push(path);
            } else if is_pgn(&unpacked_name(&path).unwrap_or_else(|| path.clone())) {
                found.push(path);
            }
        }
    }
    found.sort();
    Ok(found)
}
