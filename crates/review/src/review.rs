//! A game's judged moves.

use shakmaty::{
    Color, Move, Position,
    san::{SanPlus, Suffix},
};
use tabiya_pgn::{Game, GamePosition};
use tabiya_uci_analysis::{ChessEngine, Limit, Pending, UciMove, WhiteScore};

use crate::{Judgement, Mark, Reviewer, rules, win_percent};

/// How many plies of a better line are kept.
pub(crate) const LONGEST_LINE: usize = 12;

/// The judgement of a game's main line. [`annotate`](Review::annotate) writes it into the game.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Review {
    /// The engine's name. `None` if the scores are another program's.
    pub engine: Option<String>,
    /// The limit of each search. `None` if the scores are another program's.
    pub limit: Option<Limit>,
    /// Most searches ended far from the limit, so the scores are not what was asked for.
    pub limit_ignored: bool,
    /// The score before the first move: 15 centipawns for the usual start, else its own.
    pub start_score: Option<WhiteScore>,
    /// One for each move of the main line.
    pub moves: Vec<ReviewedMove>,
}

/// One move of a [`Review`].
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct ReviewedMove {
    /// The move number.
    pub number: u32,
    /// Who made the move.
    #[cfg_attr(feature = "serde", serde(with = "color"))]
    pub mover: Color,
    /// The move in SAN.
    pub san: SanPlus,
    /// The move in UCI.
    pub uci: UciMove,
    /// The score after it. `None` after a checkmate, or if the game had none to give.
    pub score: Option<WhiteScore>,
    /// What it cost. `None` for a null move, or if the score before or after it is missing.
    pub judgement: Option<Judgement>,
    /// The engine's choice in its place, which may be the same move.
    pub best_move: Option<UciMove>,
    /// That choice and the best play after it, up to 12 plies.
    pub best_line: Vec<SanPlus>,
}

impl ReviewedMove {
    /// A move with no scores yet.
    pub(crate) fn new(before: &GamePosition, mv: Option<Move>) -> ReviewedMove {
        ReviewedMove {
            number: before.fullmoves().get(),
            mover: before.turn(),
            san: before.san(mv),
            uci: mv.map_or(UciMove::NULL, |mv| UciMove::from_move(mv, before.castles().mode())),
            score: None,
            judgement: None,
            best_move: None,
            best_line: Vec::new(),
        }
    }

    /// Sets the better move and its line, which starts in `position`.
    pub(crate) fn set_best_line(&mut self, position: &GamePosition, line: &[Move]) {
        self.best_move = line.first().map(|&mv| UciMove::from_move(mv, position.castles().mode()));
        let mut position = position.clone();
        let play = |&mv: &Move| {
            let san = position.san(mv);
            position.advance_unchecked(mv);
            san
        };
        self.best_line = line.iter().take(LONGEST_LINE).map(play).collect();
    }

    /// Judges the move, which was made in `position`. Nobody is blamed for the engine's own
    /// choice, or for having no choice.
    pub(crate) fn judge(
        &mut self,
        position: &GamePosition,
        before: Option<WhiteScore>,
        after: Option<WhiteScore>,
    ) {
        self.score = after;
        let scores = before.zip(after).filter(|_| self.uci != UciMove::NULL);
        self.judgement = scores.map(|(before, after)| {
            let judgement = Judgement::new(before, after, self.mover);
            let had_better =
                || self.best_move != Some(self.uci) && rules::only_move(position).is_none();
            Judgement { mark: judgement.mark.filter(|_| had_better()), ..judgement }
        });
    }

    /// Whether the scores alone would have given it the mark that it does not have.
    pub(crate) fn is_spared(&self, before: WhiteScore) -> bool {
        let by_scores = self.score.and_then(|after| Judgement::new(before, after, self.mover).mark);
        by_scores.is_some() && self.mark().is_none()
    }

    /// The mark of its [`judgement`](ReviewedMove::judgement).
    pub fn mark(&self) -> Option<Mark> {
        self.judgement?.mark
    }

    /// Whether it gives checkmate, and so needs no score.
    pub fn is_checkmate(&self) -> bool {
        self.san.suffix == Some(Suffix::Checkmate)
    }
}

impl Review {
    /// Analyses every position of the main line. For progress, use a [`Reviewer`].
    ///
    /// The result fails as [`Reviewer::next_move`] does.
    pub fn from_engine<'a>(
        game: &Game,
        engine: impl ChessEngine + 'a,
        limit: Limit,
    ) -> Pending<'a, Review> {
        let (reviewer, mut engine) = (Reviewer::new(game, limit), engine);
        Pending::new(async move {
            let mut reviewer = reviewer?;
            while reviewer.next_move(&mut engine).await?.is_some() {}
            Ok(reviewer.into_review())
        })
    }

    /// The score before the move with this index in [`moves`](Review::moves).
    pub fn score_before(&self, index: usize) -> Option<WhiteScore> {
        match index.checked_sub(1) {
            Some(previous) => self.moves.get(previous)?.score,
            None => self.start_score,
        }
    }

    /// A move's mark, and the winning chances that it gave away in hundredths of a point.
    pub(crate) fn severity(&self, index: usize) -> (Option<Mark>, u32) {
        let mv = &self.moves[index];
        let scores = self.score_before(index).zip(mv.score);
        let swing = scores.map_or(0.0, |(before, after)| win_percent(before) - win_percent(after));
        (mv.mark(), (swing.abs() * 100.0) as u32)
    }
}

#[cfg(feature = "serde")]
pub(crate) mod color {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};
    use shakmaty::Color;

    pub(crate) fn serialize<S: Serializer>(
        color: &Color,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(color.fold_wb("white", "black"))
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Color, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
    }
}
