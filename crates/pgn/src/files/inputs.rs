//! The files of a run.

use std::{
    fmt,
    fs::File,
    io::{self, Read},
    num::NonZeroUsize,
    path::Path,
    sync::Arc,
};

use same_file::Handle;

use super::search::{Found, Search};
use crate::{
    Encoding, Error, Mapped, PieceLetters, Reader, Record,
    read::{NextFile, Options},
};

type Progress = Arc<dyn Fn(u64) + Send + Sync>;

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
    search: Arc<Search>,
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
        let mut search = Search::default();
        paths.into_iter().try_for_each(|path| search.add(path.as_ref()))?;
        Ok(Inputs { search: Arc::new(search), options: Options::default(), progress: None })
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

    /// Calls `advance` with the length of each read. In the end these add up to
    /// [`bytes`](Inputs::bytes).
    #[must_use]
    pub fn on_progress(mut self, advance: impl Fn(u64) + Send + Sync + 'static) -> Inputs {
        self.progress = Some(Arc::new(advance));
        self
    }

    /// The name of each file, as errors and [`Record::path`] have it.
    pub fn paths(&self) -> impl ExactSizeIterator<Item = &Path> {
        self.search.found.iter().map(Found::shown)
    }

    /// How many files in the folders and archives are left out, since they are not named as PGN.
    pub fn passed_over(&self) -> usize {
        self.search.passed_over
    }

    /// Their length on disk. `None` if one is a pipe, which can be read only once.
    pub fn bytes(&self) -> Option<u64> {
        self.search.found.iter().map(Found::bytes).sum()
    }

    /// Whether this file is one of them, under any name. `-` stands for where stdout goes.
    pub fn contains(&self, path: impl AsRef<Path>) -> bool {
        let path = path.as_ref();
        let wanted = match path.as_os_str() == "-" {
            true => Handle::stdout().ok().filter(is_regular),
            false => handle(path),
        };
        let is_wanted = |found: &Found| found.handle() == wanted;
        wanted.is_some() && self.search.found.iter().any(is_wanted)
    }

    /// Calls `map` for every game on `jobs` threads, and gives the results in order. A file that
    /// fails gives its whole games and one error, and then the next file follows.
    pub fn map_parallel<T: Send + 'static>(
        &self,
        jobs: NonZeroUsize,
        map: impl Fn(Result<&Record, Error>) -> T + Send + Sync + 'static,
    ) -> Mapped<T> {
        let Inputs { search, options, progress } = self.clone();
        let files = (0..search.found.len()).map(move |index| {
            let found = &search.found[index];
            NextFile::new(found.open(progress.clone()), found.shown(), options.encoding)
        });
        let nothing: Box<dyn Read + Send> = Box::new(io::empty());
        Reader::with_options(nothing, options).map_files(files, jobs, map)
    }
}

impl fmt::Debug for Inputs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.paths()).finish()
    }
}

/// Opening a pipe to compare it would wait for its other end.
fn handle(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

fn is_regular(handle: &Handle) -> bool {
    handle.as_file().metadata().is_ok_and(|metadata| metadata.is_file())
}

impl Found {
    fn shown(&self) -> &Path {
        match self {
            Found::Stdin => Path::new("<stdin>"),
            Found::File(path) => path,
            #[cfg(feature = "zip")]
            Found::Member(member) => &member.shown,
        }
    }

    fn bytes(&self) -> Option<u64> {
        match self {
            Found::Stdin => None,
            Found::File(path) => path.metadata().ok().filter(|it| it.is_file()).map(|it| it.len()),
            #[cfg(feature = "zip")]
            Found::Member(member) => Some(member.packed_len),
        }
    }

    fn handle(&self) -> Option<Handle> {
        match self {
            Found::Stdin => Handle::stdin().ok(),
            Found::File(path) => handle(path),
            #[cfg(feature = "zip")]
            Found::Member(member) => handle(&member.archive),
        }
    }

    fn open(&self, progress: Option<Progress>) -> io::Result<Box<dyn Read + Send>> {
        Ok(match self {
            Found::Stdin => Box::new(Counted(io::stdin(), progress)),
            Found::File(path) => Box::new(Counted(File::open(path)?, progress)),
            #[cfg(feature = "zip")]
            Found::Member(member) => {
                member.unpack(Box::new(Counted(member.open_packed()?, progress)))?
            }
        })
    }
}

struct Counted<R>(R, Option<Progress>);

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.0.read(buffer)?;
        if let Some(advance) = &self.1 {
            advance(len as u64);
        }
        Ok(len)
    }
}
