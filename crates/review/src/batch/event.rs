//! What a batch tells its caller.

use std::{fmt, io, path::PathBuf};

use tabiya_pgn::{self as pgn, Record, Warning};
use tabiya_select::{FilterError, UnclearPlayer};
use tabiya_uci_analysis::{EngineError, Limit};

use crate::{AnnotateError, ReviewedGame};

/// What happens in a [`Batch`](crate::Batch). The events of games come in the order of the input.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// How far the run has got, in moves.
    #[non_exhaustive]
    Progress {
        /// Those that an engine has judged.
        judged: u64,
        /// Those that took no engine's time: they were judged before, or their game failed.
        passed: u64,
        /// What the two will add up to. It is known for up to 256 MiB of files and an engine.
        total: Option<u64>,
    },
    /// A game has been reviewed and written.
    #[non_exhaustive]
    Reviewed {
        /// The game as it was read.
        record: &'a Record,
        /// The game with its review.
        game: &'a ReviewedGame,
        /// Its stored review was taken, as [`skip_reviewed`](crate::Batch::skip_reviewed) asks.
        skipped: bool,
    },
    /// A game could be read, but not reviewed.
    #[non_exhaustive]
    Failed {
        /// The game.
        record: &'a Record,
        /// Why not.
        cause: &'a Failure,
    },
    /// An engine failed during a game, and was started again.
    #[non_exhaustive]
    Restarted {
        /// The game.
        record: &'a Record,
        /// What the engine did.
        cause: &'a EngineError,
    },
    /// A game could not be read, or an input failed.
    Unreadable(&'a pgn::Error),
    /// What was repaired or looks wrong in one game, chosen or not.
    Warnings(&'a [Warning]),
    /// Something that the user should know of the run as a whole.
    Note(&'a Note),
}

/// Why a game has no review.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Failure {
    /// The batch has no engine, and the game no scores, or only those of moves that were changed since.
    #[error("it has no scores in its comments")]
    NoScores,
    /// The engine cannot take the game, or kept failing in it.
    #[error(transparent)]
    Engine(#[from] EngineError),
    /// The review cannot be written into the game.
    #[error(transparent)]
    Annotate(#[from] AnnotateError),
}

/// Why a [`Batch`](crate::Batch) did not finish. Its output is as it was, and its finished reviews
/// are kept.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BatchError {
    /// The engine could not be started for the first time.
    #[error(transparent)]
    Engine(#[from] EngineError),
    /// The filter makes no sense.
    #[error(transparent)]
    Filter(#[from] FilterError),
    /// One of the filter's players could be two people, whose figures must not be added up.
    #[error(transparent)]
    UnclearPlayer(#[from] UnclearPlayer),
    /// The output, the page or the resume file could not be used.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// JSON or the page would replace an input.
    #[error(
        "the output is an input, which would lose games to another format; it is left as it was"
    )]
    InPlaceFormat,
    /// The output is an input, and the filter leaves out some of its games.
    #[error("the output is an input, which would lose games to a filter; it is left as it was")]
    InPlaceFilter,
    /// The output is an input, and the rest of an input is out of reach.
    #[error(
        "the output is an input, which would lose games that could not be read; it is left as it was"
    )]
    InPlaceUnreadable(#[source] pgn::Error),
    /// The callback asked for it.
    #[error("the review was cancelled")]
    Cancelled,
}

/// A remark on a whole run. It displays as a sentence for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Note {
    /// An interrupted run has left this many reviews to use.
    Resuming(usize),
    /// This many lines of the resume file have been changed or cut, and are not used.
    Damaged(usize),
    /// This resume file is of another engine, option or limit. It is neither used nor removed.
    OtherSettings(PathBuf),
    /// The resume file stays, since it has reviews of games that this run did not meet.
    #[non_exhaustive]
    Unused {
        /// The file.
        path: PathBuf,
        /// How many such games it has.
        games: usize,
    },
    /// Most searches of a game ended far from the limit. This comes once.
    #[non_exhaustive]
    LimitIgnored {
        /// The engine's name.
        engine: String,
        /// The limit.
        limit: Limit,
    },
    /// Some of the endgame tables lack their distances.
    NoDistances,
    /// The filter asks for a player, a tag or a number that no game has, or the output is one of
    /// several inputs.
    Doubt(String),
    /// This many games were left out as copies of others.
    Duplicates(u64),
    /// The output has games that were not among those chosen, and keeps them.
    #[non_exhaustive]
    Kept {
        /// The file.
        path: PathBuf,
        /// How many such games it has.
        games: usize,
    },
    /// No game was reviewed, so this file was not replaced.
    LeftAsItWas(PathBuf),
    /// A report's page has only this many of its games.
    PageFull(u64),
    /// This many mistakes gave no puzzle, since their better move is not known.
    Unsolved(u64),
    /// This many puzzles come from reviews that do not say if other moves are as good.
    Unchecked(u64),
    /// There is no puzzle, so this file was not replaced.
    NoPuzzles(PathBuf),
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count =
            |number: usize, noun| format!("{number} {noun}{}", if number == 1 { "" } else { "s" });
        match self {
            Note::Resuming(games) => {
                write!(f, "resuming: {} kept from an interrupted run", count(*games, "game"))
            }
            Note::Damaged(lines) => write!(
                f,
                "the resume file has {}, whose work is done again",
                count(*lines, "damaged line")
            ),
            Note::OtherSettings(path) => write!(
                f,
                "the engine or its settings have changed since the interrupted run, so this one does not use its work; that stays in {}",
                path.display()
            ),
            Note::Unused { path, games } => write!(
                f,
                "the input has changed, or the filters have, since the interrupted run: {} went unused, so {} stays",
                count(*games, "kept game"),
                path.display()
            ),
            Note::LimitIgnored { engine, limit } => {
                write!(
                    f,
                    "{engine} ignores the limit `{limit}`, so its scores may be shallow or vary"
                )
            }
            Note::NoDistances => f.write_str(
                "some tables lack their .rtbz file, so most wins in those endings are left to the engine",
            ),
            Note::Doubt(text) => f.write_str(text),
            Note::Duplicates(games) => {
                write!(f, "left out {}", count(*games as usize, "duplicate"))
            }
            Note::PageFull(games) => write!(
                f,
                "the page's report is of all the games, but only the latest {games} can be opened in it"
            ),
            Note::Unsolved(mistakes) => write!(
                f,
                "no puzzle could be made of {}, for lack of a better move; a review with an engine finds those",
                count(*mistakes as usize, "mistake")
            ),
            Note::Unchecked(puzzles) => write!(
                f,
                "{} may have other solutions, which the stored review does not list; a new review finds those",
                count(*puzzles as usize, "puzzle")
            ),
            Note::NoPuzzles(path) => {
                write!(f, "there is no puzzle, so {} is left as it was", path.display())
            }
            Note::Kept { path, games } => {
                write!(f, "{} keeps {} from before", path.display(), count(*games, "game"))
            }
            Note::LeftAsItWas(path) => {
                write!(f, "no game was reviewed, so {} is left as it was", path.display())
            }
        }
    }
}
