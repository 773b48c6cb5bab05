//! Endings, settled by Syzygy tables.

use std::{
    collections::HashMap,
    env, fmt,
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
    sync::Arc,
};

use shakmaty::{Chess, EnPassantMode, KnownOutcome, Move, Position, fen::Fen};
use shakmaty_syzygy::{AmbiguousWdl, Material, Metric, Syzygy, SyzygyError, Tablebase};

/// The Syzygy tables of some folders. Clones share the open files, and any thread may probe.
///
/// ```no_run
/// use tabiya_uci_analysis::{Tablebases, shakmaty::{CastlingMode, Chess, fen::Fen}};
///
/// let tables = Tablebases::open("syzygy")?;
/// let fen: Fen = "8/8/4k3/8/8/4K3/4P3/8 w - - 0 1".parse()?;
/// let position: Chess = fen.into_position(CastlingMode::Standard)?;
/// assert_eq!(tables.outcome(&position)?.unwrap().to_string(), "1-0");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Tablebases(Arc<Tables>);

struct Tables {
    folders: PathBuf,
    tables: Tablebase<Chess>,
    /// Each file by its name, so that an error can say where it is.
    files: HashMap<String, PathBuf>,
}

/// Why tables cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TablebaseError {
    /// A folder or a file cannot be read.
    #[error("cannot read {}: {reason}", path.display())]
    Unreadable {
        /// The folder or file.
        path: PathBuf,
        /// What the system said.
        reason: String,
    },
    /// The folder has no table of results.
    #[error("{} has no Syzygy tables of results, which have names such as KRvK.rtbw", .0.display())]
    NoTables(PathBuf),
    /// This file is cut off, or is not the table that its name says.
    #[error("the Syzygy table {} is damaged: download it again", .0.display())]
    Damaged(PathBuf),
    /// The result of a position is not that of its best move.
    #[error("a Syzygy table in {} is damaged: the results at and after {fen} disagree", folder.display())]
    Contradiction {
        /// Where the tables are.
        folder: PathBuf,
        /// The position.
        fen: String,
    },
}

impl Tablebases {
    /// Opens the tables in a folder, or in several that are joined as in `PATH`. Other files are
    /// passed over. Tables have at most seven men, and only their first bytes are read here.
    ///
    /// # Errors
    /// If a folder cannot be read, there is no table, or one has a wrong size or beginning.
    pub fn open(folders: impl AsRef<Path>) -> Result<Self, TablebaseError> {
        let folders = folders.as_ref().to_owned();
        let each = match folders.is_dir() {
            true => vec![folders.clone()],
            false => env::split_paths(&folders).collect(),
        };
        let mut all = Tables { folders, tables: Tablebase::new(), files: HashMap::new() };
        for folder in each {
            let unreadable = |error| unreadable(&folder, &error);
            for entry in fs::read_dir(&folder).map_err(unreadable)? {
                all.add(entry.map_err(unreadable)?.path())?;
            }
        }
        if !all.files.keys().any(|name| name.ends_with(Chess::TBW.ext)) {
            return Err(TablebaseError::NoTables(all.folders));
        }
        Ok(Self(Arc::new(all)))
    }

    /// The men of the largest table, kings included.
    pub fn max_pieces(&self) -> usize {
        self.0.tables.max_pieces()
    }

    /// Whether each table of results (`.rtbw`) has its table of distances (`.rtbz`). Without that,
    /// a win is known only right after a capture or a pawn move, and there is no best move.
    pub fn has_distances(&self) -> bool {
        let files = &self.0.files;
        files.keys().all(|name| files.contains_key(&name.replace(Chess::TBW.ext, Chess::TBZ.ext)))
    }

    /// How the game ends with best play. A win that the fifty-move rule cuts short is a draw,
    /// counting from the position's own halfmove clock.
    ///
    /// It is `None` where the tables cannot tell: with castling rights, with no table for the men,
    /// or where a rounded distance ends on the very last ply that the rule allows.
    ///
    /// # Errors
    /// If a table that is needed is damaged.
    pub fn outcome(&self, position: &Chess) -> Result<Option<KnownOutcome>, TablebaseError> {
        if position.board().occupied().count() > self.max_pieces() {
            return Ok(None);
        }
        let Some(sign) = self.sign(position)? else { return Ok(None) };
        self.cross_check(position, sign)?;
        if sign == 0 || position.is_checkmate() {
            return Ok(Some(outcome_of(position, sign)));
        }
        let tables = &self.0.tables;
        let wdl = match position.halfmoves() {
            0 => tables.probe_wdl_after_zeroing(position).map(AmbiguousWdl::from),
            _ => tables.probe_wdl(position),
        };
        Ok(self.found(wdl)?.and_then(|wdl| match wdl {
            AmbiguousWdl::Win | AmbiguousWdl::Loss => Some(outcome_of(position, sign)),
            AmbiguousWdl::MaybeWin | AmbiguousWdl::MaybeLoss => None,
            _ => Some(KnownOutcome::Draw),
        }))
    }

    /// A move that keeps the [outcome](Self::outcome). The winner's is the quickest to a capture,
    /// a pawn move or mate, and the loser's the slowest.
    ///
    /// # Errors
    /// If a table that is needed is damaged.
    pub fn best_move(&self, position: &Chess) -> Result<Option<Move>, TablebaseError> {
        if self.outcome(position)?.is_none() {
            return Ok(None);
        }
        Ok(self.found(self.0.tables.best_move(position))?.flatten().map(|(best, _)| best))
    }

    /// 1, 0 or -1, as the side to move would win, draw or lose with no fifty-move rule.
    fn sign(&self, position: &Chess) -> Result<Option<i32>, TablebaseError> {
        Ok(self.found(self.0.tables.probe_wdl_after_zeroing(position))?.map(|wdl| wdl.signum()))
    }

    /// Damage in the middle of a table still decodes, to wrong results. So a result is believed
    /// only if it is that of the best move, which is stored elsewhere.
    fn cross_check(&self, position: &Chess, sign: i32) -> Result<(), TablebaseError> {
        let mut best = None;
        for legal in position.legal_moves() {
            let mut after = position.clone();
            after.play_unchecked(legal);
            let Some(theirs) = self.sign(&after)? else { return Ok(()) };
            best = best.max(Some(-theirs));
        }
        if best.unwrap_or(-i32::from(position.is_check())) == sign {
            return Ok(());
        }
        let fen = Fen::from_position(position, EnPassantMode::Legal).to_string();
        Err(TablebaseError::Contradiction { folder: self.0.folders.clone(), fen })
    }

    /// Tells a position that the tables do not hold, which is no error, from a broken table.
    fn found<T>(&self, probed: Result<T, SyzygyError>) -> Result<Option<T>, TablebaseError> {
        let Err(SyzygyError::ProbeFailed { metric, material, .. }) = probed else {
            return Ok(probed.ok());
        };
        let name = file_name(&material, metric);
        let path = self.0.files.get(&name).cloned().unwrap_or_else(|| name.into());
        Err(TablebaseError::Damaged(path))
    }
}

impl Tables {
    fn add(&mut self, path: PathBuf) -> Result<(), TablebaseError> {
        if let Err(error) = self.tables.add_file(&path) {
            return match error.kind() {
                // Its name is not that of a table.
                io::ErrorKind::InvalidInput => Ok(()),
                io::ErrorKind::InvalidData => Err(TablebaseError::Damaged(path)),
                _ => Err(unreadable(&path, &error)),
            };
        }
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let kind = if name.ends_with(Chess::TBW.ext) { Chess::TBW } else { Chess::TBZ };
        let mut magic = [0; 4];
        let read = File::open(&path).and_then(|mut file| file.read_exact(&mut magic));
        read.map_err(|error| unreadable(&path, &error))?;
        if magic != kind.magic {
            return Err(TablebaseError::Damaged(path));
        }
        self.files.insert(name, path);
        Ok(())
    }
}

impl fmt::Debug for Tablebases {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Tablebases").field(&self.0.folders).finish()
    }
}

fn outcome_of(position: &Chess, sign: i32) -> KnownOutcome {
    match sign {
        0 => KnownOutcome::Draw,
        1.. => KnownOutcome::Decisive { winner: position.turn() },
        _ => KnownOutcome::Decisive { winner: !position.turn() },
    }
}

fn file_name(material: &Material, metric: Metric) -> String {
    let kind = if metric == Metric::Wdl { Chess::TBW } else { Chess::TBZ };
    format!("{material}.{}", kind.ext)
}

fn unreadable(path: &Path, error: &io::Error) -> TablebaseError {
    TablebaseError::Unreadable { path: path.to_owned(), reason: error.to_string() }
}
