//! A game's judged moves.

use shakmaty::{Chess, Color, Move, Position, san::SanPlus};
use tabiya_pgn::{Game, GamePosition};
use tabiya_uci_analysis::{
    ChessEngine, GameOver, History, Limit, Pending, Score, UciMove, WhiteScore,
};

use crate::{Judgement, Mark, Reviewer};

/// The judgement of a game's main line. [`annotate`](Review::annotate) writes it into the game.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Review {
    /// The engine's name. `None` if the scores came from the game.
    pub engine: Option<String>,
    /// The limit of each search. `None` if the scores came from the game.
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

    pub(crate) fn judge(&mut self, before: Option<WhiteScore>, after: Option<WhiteScore>) {
        self.score = after;
        self.judgement =
            before.zip(after).filter(|_| self.uci != UciMove::NULL).map(|(before, after)| {
                let judgement = Judgement::new(before, after, self.mover);
                Judgement {
                    mark: judgement.mark.filter(|_| self.best_move != Some(self.uci)),
                    ..judgement
                }
            });
    }

    /// The mark of its [`judgement`](ReviewedMove::judgement).
    pub fn mark(&self) -> Option<Mark> {
        self.judgement?.mark
    }
}

/// Lichess takes this as given, rather than the engine's view of the start position.
pub(crate) fn usual_start_score(start: &GamePosition) -> Option<WhiteScore> {
    (start.as_chess() == Some(&Chess::new())).then(|| WhiteScore::new(Score::Cp(15), Color::White))
}

fn is_stalemate(position: &GamePosition) -> bool {
    // A history can tell without listing the moves, of which there may be too many.
    match position.as_chess() {
        Some(chess) => History::from(chess).game_over() == Some(GameOver::Stalemate),
        None => position.is_stalemate(),
    }
}

pub(crate) const STALEMATE: Score = Score::Cp(0);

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

    /// Judges by the `[%eval]` comments that the game has. These name no better move, so a move
    /// can be marked that an engine would have spared as its own choice.
    ///
    /// `None` if the game has moves to judge, but no evaluation. If it has only some, the moves
    /// around each gap have no [`judgement`](ReviewedMove::judgement).
    pub fn from_evals(game: &Game) -> Option<Review> {
        let start_score = usual_start_score(game.start()).or(game.root().eval().map(Into::into));
        let (mut before, mut score, mut moves) = (game.start().clone(), start_score, Vec::new());
        let (mut needed, mut found) = (false, false);
        for (node, after) in game.positions().skip(1) {
            let mut mv = ReviewedMove::new(&before, node.mv());
            if node.next().is_none() && is_stalemate(&after) {
                mv.judge(score, Some(WhiteScore::new(STALEMATE, mv.mover)));
            } else if !after.is_checkmate() {
                mv.judge(score, node.eval().map(Into::into));
                (needed, found) = (true, found || mv.score.is_some());
            }
            (before, score) = (after, mv.score);
            moves.push(mv);
        }
        (found || !needed).then_some(Review {
            engine: None,
            limit: None,
            limit_ignored: false,
            start_score,
            moves,
        })
    }
}

#[cfg(feature = "serde")]
mod color {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};
    use shakmaty::Color;

    pub(super) fn serialize<S: Serializer>(
        color: &Color,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(color.fold_wb("white", "black"))
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Color, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
    }
}
