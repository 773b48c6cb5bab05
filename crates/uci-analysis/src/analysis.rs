//! What an engine found.

use std::time::Duration;

use shakmaty::{Chess, Color, Move, Position, san::SanPlus};

use crate::{EngineError, Score, UciMove, Wdl, WhiteScore};

/// What an engine makes of a position, during a search or at its end. Scores are for the side to
/// move, but for [`white_score`](Self::white_score).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct EngineAnalysis {
    /// The position that was searched.
    pub position: Chess,
    /// The move that the engine chose, or would choose now.
    ///
    /// It is the first of the top moves, unless the search ended on a move that it had no exact
    /// score for yet. The top moves then stay as they last stood.
    pub best_move: Move,
    /// The best move and the best play after it. All of it is legal.
    ///
    /// A search often ends on a line whose score is only a bound. That line is not among the top
    /// moves, but its moves are here.
    pub best_line: Vec<Move>,
    /// The reply that the engine expects, if it named a legal one with its choice.
    pub ponder: Option<Move>,
    /// The best moves: at least one, and none twice. While a search runs they are in the order of
    /// their scores, and at its end the engine's choice leads. Their [depths](ScoredMove::depth)
    /// can differ.
    pub top_moves: Vec<ScoredMove>,
    /// The value of the position, which is the score of the line that the engine ranked first.
    pub score: Option<Score>,
    /// The same value in the engine's own form.
    pub evaluation: Option<Evaluation>,
    /// The depth of that line, in plies.
    pub depth: Option<u32>,
    /// The length of the longest line searched, in plies.
    pub seldepth: Option<u32>,
    /// How full the hash table is, per mille.
    pub hashfull: Option<u32>,
    /// The positions found in endgame tablebases.
    pub tbhits: Option<u64>,
    /// The first move that is being searched now. There is none once the search has ended.
    #[doc(alias = "currmove")]
    pub current_move: Option<Move>,
    /// That move's place among the first moves, from 1.
    #[doc(alias = "currmovenumber")]
    pub current_move_number: Option<u32>,
    /// The nodes searched.
    pub nodes: Option<u64>,
    /// Nodes per second.
    pub nps: Option<u64>,
    /// The time spent, by the engine's clock.
    pub time: Option<Duration>,
    /// The engine had to be stopped: it ran past the limit or a deadline, or other work
    /// interrupted its pondering.
    pub cut_off: bool,
}

impl EngineAnalysis {
    /// An analysis whose best move, score, evaluation and depth are those of the first top move.
    ///
    /// # Errors
    /// [`EngineError::NoLegalMoves`] if there is no top move.
    pub fn new(
        position: &Chess,
        top_moves: impl IntoIterator<Item = ScoredMove>,
    ) -> Result<Self, EngineError> {
        let top_moves: Vec<_> = top_moves.into_iter().collect();
        let first = top_moves.first().ok_or(EngineError::NoLegalMoves)?;
        Ok(Self {
            position: position.clone(),
            best_move: first.mv,
            best_line: first.line.clone(),
            ponder: None,
            score: first.score,
            evaluation: Evaluation::of(first.score, first.wdl),
            depth: first.depth,
            seldepth: None,
            hashfull: None,
            tbhits: None,
            current_move: None,
            current_move_number: None,
            nodes: None,
            nps: None,
            time: None,
            cut_off: false,
            top_moves,
        })
    }

    /// The value of the position from White's side.
    pub fn white_score(&self) -> Option<WhiteScore> {
        self.score.map(|score| WhiteScore::new(score, self.position.turn()))
    }
}

/// One of the best moves, with its line.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ScoredMove {
    /// The move.
    #[doc(alias = "move")]
    pub mv: Move,
    /// The move in SAN.
    pub notation: SanPlus,
    /// How likely a policy network thinks the move, from 0 to 1. Other engines give none.
    pub probability: Option<f64>,
    /// The side that plays it.
    pub mover: Color,
    /// Its score for that side. [`white_score`](Self::white_score) gives White's view.
    pub score: Option<Score>,
    /// That side's chances after it.
    pub wdl: Option<Wdl>,
    /// How deep it was searched, in plies.
    pub depth: Option<u32>,
    /// The move and the best play after it. All of it is legal.
    #[doc(alias = "pv", alias = "pvLine")]
    pub line: Vec<Move>,
    /// The same line in SAN.
    pub san_line: Vec<SanPlus>,
}

impl ScoredMove {
    /// The first move of `line`, as yet unscored. The line is cut before its first illegal move,
    /// and gives `None` if nothing is left.
    pub fn new(position: &Chess, line: impl IntoIterator<Item = Move>) -> Option<Self> {
        Self::replay(position, line, |m, position| position.is_legal(m).then_some(m))
    }

    pub(crate) fn from_uci(position: &Chess, line: &[UciMove]) -> Option<Self> {
        Self::replay(position, line, |m, position| m.to_move(position).ok())
    }

    fn replay<M>(
        position: &Chess,
        moves: impl IntoIterator<Item = M>,
        legal: impl Fn(M, &Chess) -> Option<Move>,
    ) -> Option<Self> {
        let (mover, mut position) = (position.turn(), position.clone());
        let (line, san_line): (Vec<_>, Vec<_>) = moves
            .into_iter()
            .map_while(|m| {
                let m = legal(m, &position)?;
                Some((m, SanPlus::from_move_and_play_unchecked(&mut position, m)))
            })
            .unzip();
        let (mv, notation) = (*line.first()?, *san_line.first()?);
        let (probability, score, wdl, depth) = (None, None, None, None);
        Some(Self { mv, notation, probability, mover, score, wdl, depth, line, san_line })
    }

    /// Sets [`score`](Self::score).
    #[must_use]
    pub fn with_score(self, score: Score) -> Self {
        Self { score: Some(score), ..self }
    }

    /// Its score from White's side.
    pub fn white_score(&self) -> Option<WhiteScore> {
        self.score.map(|score| WhiteScore::new(score, self.mover))
    }

    /// White's chances after it.
    pub fn white_wdl(&self) -> Option<Wdl> {
        self.wdl.map(|wdl| self.mover.fold_wb(wdl, -wdl))
    }

    /// A key for a row of a list: the [`notation`](Self::notation), which is unique among the top
    /// moves and the same at every depth.
    pub fn id(&self) -> SanPlus {
        self.notation
    }
}

/// The value of a position for the side to move, in the form that the engine gave.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Evaluation {
    /// Chances that add up to 1. They are given when the engine reports them and sees no mate.
    WinDrawLoss {
        /// The chance of a win.
        win: f64,
        /// The chance of a draw.
        draw: f64,
        /// The chance of a loss.
        loss: f64,
    },
    /// Hundredths of a pawn.
    Centipawns(i32),
    /// Moves to mate. The side to move mates if this is above 0, and is mated otherwise.
    Mate(i32),
}

impl Evaluation {
    fn of(score: Option<Score>, wdl: Option<Wdl>) -> Option<Self> {
        let [win, draw, loss] = wdl.map_or([0; 3], |w| [w.win, w.draw, w.loss]).map(f64::from);
        let all = win + draw + loss;
        match score {
            None | Some(Score::Cp(_)) if all > 0.0 => {
                Some(Self::WinDrawLoss { win: win / all, draw: draw / all, loss: loss / all })
            }
            Some(Score::Cp(cp)) => Some(Self::Centipawns(cp)),
            _ => score?.mate_in().map(Self::Mate),
        }
    }
}
