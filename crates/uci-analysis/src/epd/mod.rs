//! A line of a file of positions: a FEN, or EPD with its operations.

mod goal;
mod operations;

use std::str::FromStr;

use shakmaty::{CastlingMode, Move, Position};

use self::{goal::Goal, operations::Operations};
use crate::{History, HistoryError, Score, protocol::UciPosition};

/// A position, with the operations that a test suite gives it. A plain FEN is one too.
///
/// The position is read as by [`History::from_fen`]. Moves may be in any spelling that the PGN
/// reader takes, UCI's among them. Codes may be in any case, and semicolons may be missing.
///
/// ```
/// use tabiya_uci_analysis::Epd;
///
/// let epd: Epd = r#"6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8#; id "back rank";"#.parse()?;
/// assert_eq!(epd.id(), Some("back rank"));
/// assert_eq!(epd.is_solved_by(epd.best_moves()[0]), Some(true));
/// # Ok::<(), tabiya_uci_analysis::EpdError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Epd {
    history: History,
    fen: Option<String>,
    operations: Operations,
    goal: Goal,
}

/// Why a line is no [`Epd`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EpdError {
    /// The position is unreadable or not legal.
    #[error(transparent)]
    Position(#[from] HistoryError),
    /// An operation is broken, in the way named.
    #[error("{0}")]
    Operation(String),
}

impl Epd {
    /// The position, with the counters of a FEN or of `hmvc` and `fmvn`.
    pub fn history(&self) -> &History {
        &self.history
    }

    /// The position as Chess960, if that keeps castling rights which [`history`](Self::history)
    /// has dropped. `KQkq` alone does not tell such a game from an editor's leftovers.
    pub fn as_chess960(&self) -> Option<History> {
        let fen = self.fen.as_deref()?;
        let rights = |game: &History| game.position().castles().castling_rights().count();
        let stated = fen.split(' ').nth(2)?.trim_matches('-').len();
        if rights(&self.history) == stated {
            return None;
        }
        let game = History::from_uci(&UciPosition::fen(fen), CastlingMode::Chess960).ok()?;
        (rights(&game) > rights(&self.history)).then_some(game)
    }

    /// The operands of the first operation with this code, without the quotes of a string.
    pub fn operation(&self, code: &str) -> Option<&str> {
        self.operations.first(code)
    }

    /// The position's name: `id`.
    pub fn id(&self) -> Option<&str> {
        self.operation("id")
    }

    /// The moves that solve it: `bm`.
    pub fn best_moves(&self) -> &[Move] {
        &self.goal.best
    }

    /// The moves that fail it: `am`.
    pub fn avoid_moves(&self) -> &[Move] {
        &self.goal.avoid
    }

    /// The mate to find: `dm 3` or `bm #3`. With `#-3`, the side to move is the one that is mated.
    pub fn mate(&self) -> Option<Score> {
        self.goal.mate
    }

    /// What `m` earns, if the line gives points as the Strategic Test Suite does.
    pub fn points(&self, m: Move) -> Option<u32> {
        let earned = self.goal.points.iter().find(|(other, _)| *other == m);
        self.most_points().map(|_| earned.map_or(0, |&(_, points)| points))
    }

    /// What the best move earns, if the line gives points.
    pub fn most_points(&self) -> Option<u32> {
        self.goal.points.iter().map(|&(_, points)| points).max()
    }

    /// Whether it names moves to find or to avoid, a mate, or points.
    pub fn is_test(&self) -> bool {
        self.goal != Goal::default()
    }

    /// Like [`is_solved_with`](Self::is_solved_with), for a move with no score.
    pub fn is_solved_by(&self, m: Move) -> Option<bool> {
        self.is_solved_with(m, None)
    }

    /// Whether an engine passes that plays `m` with this score. `None` if the position is no test.
    ///
    /// A move to avoid never passes. Otherwise one of the best moves does, and so does a mate that
    /// is no longer than the one asked for. Where neither is named, the move must have the most
    /// points, if any are given.
    pub fn is_solved_with(&self, m: Move, score: Option<Score>) -> Option<bool> {
        let Goal { best, avoid, mate, .. } = &self.goal;
        let has_mate = match (score, *mate) {
            (Some(Score::Mate(found)), Some(Score::Mate(asked)))
            | (Some(Score::Mated(found)), Some(Score::Mated(asked))) => found <= asked,
            _ => false,
        };
        let is_right = match best.is_empty() && mate.is_none() {
            true => self.points(m) == self.most_points(),
            false => best.contains(&m) || has_mate,
        };
        self.is_test().then_some(is_right && !avoid.contains(&m))
    }
}

impl From<History> for Epd {
    fn from(history: History) -> Self {
        Self { history, fen: None, operations: Operations::default(), goal: Goal::default() }
    }
}

impl FromStr for Epd {
    type Err = EpdError;

    fn from_str(line: &str) -> Result<Self, EpdError> {
        // Old programs end a file with NUL or Ctrl-Z.
        let mut rest = line.trim_matches(|c: char| c.is_whitespace() || c.is_control());
        let is_counter = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
        let mut fields: Vec<_> = (0..4).map_while(|_| take_word(&mut rest, |_| true)).collect();
        fields.extend((0..2).map_while(|_| take_word(&mut rest, is_counter)));
        let operations = Operations::parse(rest)?;
        // To skip these as an unknown operation would give another position than was meant.
        if operations.first("moves").is_some() {
            return Err(EpdError::Operation("a position cannot be followed by moves".into()));
        }

        if fields.len() == 4 {
            fields.push(operations.first("hmvc").unwrap_or("0"));
            fields.push(operations.first("fmvn").unwrap_or("1"));
        }
        let fen = (fields != ["startpos"]).then(|| fields.join(" "));
        let history = fen.as_deref().map(History::from_fen).transpose()?.unwrap_or_default();
        let goal = Goal::read(&operations, history.position())?;
        Ok(Self { history, fen, operations, goal })
    }
}

fn take_word<'a>(rest: &mut &'a str, is_wanted: impl Fn(&str) -> bool) -> Option<&'a str> {
    let end = rest.find(|c: char| c.is_whitespace() || c == ';').unwrap_or(rest.len());
    let (word, after) = rest.split_at(end);
    (!word.is_empty() && is_wanted(word)).then(|| {
        *rest = after.trim_start();
        word
    })
}
