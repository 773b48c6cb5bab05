//! A game's judged moves.

use shakmaty::{
    Color, Move, Position,
    san::{SanPlus, Suffix},
};
use tabiya_pgn::GamePosition;
use tabiya_uci_analysis::{Limit, UciMove, WhiteScore};

use crate::{Choice, Grade, Judgement, Mark, Praise, rules, win_percent};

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
    /// It was read from a game that has no hash of all the moves that were reviewed.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) lacks_check: bool,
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
    /// If it is marked: the best play after it, up to 12 plies. An
    /// [`Explanation`](crate::Explanation) cuts that where its point is made.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Vec::is_empty"))]
    pub reply_line: Vec<SanPlus>,
    /// If it is marked: up to five of the engine's best moves in its place, the best first.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Vec::is_empty"))]
    pub choices: Vec<Choice>,
    /// The same for the mover's later turns in the better line, as far as an exercise goes.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Vec::is_empty"))]
    pub(crate) later_choices: Vec<Vec<Choice>>,
    /// Whether it was hard to find. Only an engine's review tells.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Option::is_none"))]
    pub praise: Option<Praise>,
    /// In a game between engines, its own engine's scores at this move and at its next.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Option::is_none"))]
    pub(crate) own_scores: Option<(WhiteScore, WhiteScore)>,
}

impl ReviewedMove {
    /// A move with no scores yet.
    pub(crate) fn new(before: &GamePosition, mv: Option<Move>, san: SanPlus) -> ReviewedMove {
        ReviewedMove {
            number: before.fullmoves().get(),
            mover: before.turn(),
            san,
            uci: mv.map_or(UciMove::NULL, |mv| UciMove::from_move(mv, before.castles().mode())),
            score: None,
            judgement: None,
            best_move: None,
            best_line: Vec::new(),
            reply_line: Vec::new(),
            choices: Vec::new(),
            later_choices: Vec::new(),
            praise: None,
            own_scores: None,
        }
    }

    /// Sets the better move and its line, which starts in `position`.
    pub(crate) fn set_best_line(&mut self, position: &GamePosition, line: &[Move]) {
        self.best_move = line.first().map(|&mv| UciMove::from_move(mv, position.castles().mode()));
        self.best_line = rules::in_san(position, line);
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

    /// Overrules the mark that the scores alone give a judged move.
    pub(crate) fn set_mark(&mut self, mark: Option<Mark>) {
        self.judgement = self.judgement.map(|judgement| Judgement { mark, ..judgement });
    }

    /// The mark of its [`judgement`](ReviewedMove::judgement).
    pub fn mark(&self) -> Option<Mark> {
        self.judgement?.mark
    }

    /// Whether it gives checkmate, and so needs no score.
    pub fn is_checkmate(&self) -> bool {
        self.san.suffix == Some(Suffix::Checkmate)
    }

    /// How one of its [`choices`](ReviewedMove::choices) compares with the best. The better move and
    /// the played move were searched more deeply than the others, so their verdicts stand.
    pub fn grade(&self, choice: &Choice) -> Grade {
        match self.mark() {
            _ if self.best_line.first() == Some(&choice.san) => Grade::Best,
            Some(Mark::Inaccuracy) if choice.san == self.san => Grade::Playable,
            Some(_) if choice.san == self.san => Grade::Worse,
            _ => choice.grade(self.choices.first().unwrap_or(choice), self.mover),
        }
    }
}

impl Review {
    /// One that names no engine.
    pub(crate) fn new(start_score: Option<WhiteScore>, moves: Vec<ReviewedMove>) -> Review {
        let (engine, limit) = (None, None);
        Review { engine, limit, limit_ignored: false, start_score, moves, lacks_check: false }
    }

    /// The score before the move with this index in [`moves`](Review::moves).
    pub fn score_before(&self, index: usize) -> Option<WhiteScore> {
        match index.checked_sub(1) {
            Some(previous) => self.moves.get(previous)?.score,
            None => self.start_score,
        }
    }

    /// The scores that the move with this index was judged by. They are the one before it and its
    /// own, but in a game between engines they are both its own engine's.
    pub fn judged_between(&self, index: usize) -> Option<(WhiteScore, WhiteScore)> {
        let mv = self.moves.get(index).filter(|mv| mv.judgement.is_some())?;
        mv.own_scores.or_else(|| self.score_before(index).zip(mv.score))
    }

    /// Whether the scores alone would have given a move the mark that it does not have.
    pub(crate) fn is_spared(&self, index: usize) -> bool {
        let mv = &self.moves[index];
        let by_scores = |(before, after)| Judgement::new(before, after, mv.mover).mark;
        mv.mark().is_none() && self.judged_between(index).and_then(by_scores).is_some()
    }

    /// A move's mark, and the winning chances that it gave away in hundredths of a point.
    pub(crate) fn severity(&self, index: usize) -> (Option<Mark>, u32) {
        let mv = &self.moves[index];
        let scores = self.judged_between(index);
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
