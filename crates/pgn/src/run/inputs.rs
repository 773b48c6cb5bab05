//! The files of a run.

use std::{
    fmt,
    fs::File,
    io::{self, Read},
    num::NonZeroUsize,
    path::{Path, PathBuf},
    sync::Arc,
};

use tabiya_files::{Files, Progress, is_same_place, is_stream};

use super::doubt::Doubts;
use crate::{
    Encoding, Error, Mapped, PieceLetters, Reader, Record, Tags,
    read::{NextFile, Options},
};

/// Why a run cannot write where it is told to. See [`Inputs::check_outputs`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Clash {
    /// The run would read what it writes, for ever.
    #[error("the output goes to a file that is also an input")]
    StreamIntoInput,
    /// Only PGN holds all that an input does.
    #[error(
        "the output is an input, which would lose games to another format; it is left as it was"
    )]
    OtherFormat,
    /// This file is named for two purposes.
    #[error("each output needs a file of its own, and {} is in use", .0.display())]
    InUse(PathBuf),
}

/// The games of any number of files, folders and zip archives, read as one run.
///
/// It has the settings of a [`Reader`], and can be read more than once.
///
/// ```
/// use tabiya_pgn::Inputs;
///
/// # std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures"))?;
/// let inputs = Inputs::find(["immortal-game.pgn"])?;
/// let jobs = std::thread::available_parallelism()?;
/// let plies = inputs.map_parallel(jobs, |record| Ok(record?.replay()?.moves().len()));
/// assert_eq!(plies.sum::<Result<usize, tabiya_pgn::Error>>()?, 45);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Inputs {
    files: Arc<Files>,
    pub(super) doubts: Arc<Doubts>,
    options: Options,
    progress: Option<Progress>,
}

impl Inputs {
    /// Takes files, plain or compressed; folders, which stand for all the `.pgn` files in and below
    /// them; and `-` for stdin. With the feature `zip`, an archive of up to 100,000 files is like a
    /// folder.
    ///
    /// # Errors
    /// If a path is missing, or a folder or archive cannot be listed or holds no PGN file.
    pub fn find(paths: impl IntoIterator<Item: AsRef<Path>>) -> io::Result<Inputs> {
        let files = Arc::new(Files::find(paths, "pgn")?);
        Ok(Inputs { files, doubts: Arc::default(), options: Options::default(), progress: None })
    }

    /// As [`Reader::strict`].
    #[must_use]
    pub fn strict(mut self) -> Inputs {
        self.options.strict = true;
        self
    }

    /// As [`Reader::fold_warnings`].
    #[must_use]
    pub fn fold_warnings(mut self) -> Inputs {
        self.options.folds_warnings = true;
        self
    }

    /// As [`Reader::max_game_bytes`].
    #[must_use]
    pub fn max_game_bytes(mut self, limit: usize) -> Inputs {
        self.options.settings.set_max_game_bytes(limit);
        self
    }

    /// As [`Reader::max_depth`].
    #[must_use]
    pub fn max_depth(mut self, limit: usize) -> Inputs {
        self.options.settings.max_depth = limit;
        self
    }

    /// As [`Reader::encoding`].
    #[must_use]
    pub fn encoding(mut self, encoding: Encoding) -> Inputs {
        self.options.encoding = Some(encoding);
        self
    }

    /// As [`Reader::piece_letters`].
    #[must_use]
    pub fn piece_letters(mut self, letters: PieceLetters) -> Inputs {
        self.options.settings.letters = Some(letters);
        self
    }

    /// Lets the reader pass over the moves of games whose tags fail `keep`, which is several times as
    /// fast. Every game still comes, but such a one may be [skimmed](Record::is_skimmed).
    #[must_use]
    pub fn skim_unless(
        mut self,
        keep: impl Fn(Tags<'_>) -> bool + Send + Sync + 'static,
    ) -> Inputs {
        self.options.settings.keep = Some(Arc::new(keep));
        self
    }

    /// The same inputs, with each pipe kept in a `scratch` file so that it too can be read again.
    ///
    /// # Errors
    /// If a pipe cannot be opened, or `scratch` fails.
    pub fn rereadable(&self, scratch: impl FnMut() -> io::Result<File>) -> io::Result<Inputs> {
        Ok(Inputs { files: Arc::new(self.files.rereadable(scratch)?), ..self.clone() })
    }

    /// Calls `advance` with the length of each read. In the end these add up to
    /// [`bytes`](Inputs::bytes).
    #[must_use]
    pub fn on_progress(mut self, advance: impl Fn(u64) + Send + Sync + 'static) -> Inputs {
        self.progress = Some(Arc::new(advance));
        self
    }

    /// The name of each file, as errors and [`Record::path`] have it.
    pub fn paths(&self) -> impl ExactSizeIterator<Item = &Path> {
        self.files.paths()
    }

    /// How many files in the folders and archives are left out, since they are not named as PGN.
    pub fn passed_over(&self) -> usize {
        self.files.passed_over()
    }

    /// Their length on disk. `None` if one is a pipe, which can be read only once.
    pub fn bytes(&self) -> Option<u64> {
        self.files.bytes()
    }

    /// Whether this file is one of them, under any name. `-` stands for where stdout goes.
    pub fn contains(&self, path: impl AsRef<Path>) -> bool {
        self.files.contains(path.as_ref())
    }

    /// Checks the files that a run over these inputs is to write, before any is opened, and says
    /// whether the main one replaces an input. Only PGN may. `-` is stdout.
    ///
    /// # Errors
    /// If one would overwrite an input or another output.
    pub fn check_outputs(
        &self,
        main: &Path,
        is_pgn: bool,
        others: &[&Path],
    ) -> Result<bool, Clash> {
        for (index, path) in others.iter().enumerate() {
            let mut earlier = others[..index].iter().chain([&main]);
            if self.contains(path) || earlier.any(|other| is_same_place(path, other)) {
                return Err(Clash::InUse(path.to_path_buf()));
            }
        }
        match self.contains(main) {
            true if is_stream(main) => Err(Clash::StreamIntoInput),
            true if !is_pgn => Err(Clash::OtherFormat),
            is_in_place => Ok(is_in_place),
        }
    }

    /// A warning if the output is one of several inputs. A run that is given again then reads what
    /// it wrote before.
    pub fn doubt_of_output(&self, output: &Path) -> Option<String> {
        (self.paths().len() > 1 && self.contains(output)).then(|| {
            format!(
                "{} is both the output and one of the inputs, so what an earlier run put in it is \
                now there twice",
                output.display()
            )
        })
    }

    /// Calls `map` for every game on `jobs` threads, and gives the results in order. A file that
    /// fails gives its whole games and one error, and then the next file follows.
    pub fn map_parallel<T: Send + 'static>(
        &self,
        jobs: NonZeroUsize,
        map: impl Fn(Result<&Record, Error>) -> T + Send + Sync + 'static,
    ) -> Mapped<T> {
        let Inputs { files, doubts, options, progress } = self.clone();
        let encoding = options.encoding;
        let files = (0..).map_while(move |index| {
            let (path, input) = files.open(index, progress.clone())?;
            Some(NextFile::new(input, path, encoding))
        });
        let nothing: Box<dyn Read + Send> = Box::new(io::empty());
        let has_letters = options.settings.letters.is_some();
        let results = Reader::with_options(nothing, options).map_files(files, jobs, move |read| {
            let raised = doubts.raised_by(&read, has_letters);
            (map(read), raised)
        });
        // The threads read ahead, and what a run never gets to must not count against it.
        let doubts = Arc::clone(&self.doubts);
        Mapped(Box::new(results.map(move |(result, raised)| {
            if let Some(raised) = raised {
                doubts.note(*raised);
            }
            result
        })))
    }
}

impl fmt::Debug for Inputs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.paths()).finish()
    }
}
