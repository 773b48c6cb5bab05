//! The games and moves that a player has the most to learn from.

use std::cmp::Reverse;

use shakmaty::{Color, san::SanPlus};
use tabiya_uci_analysis::{UciMove, WhiteScore};

use super::{least::Least, rounded, trend::iso_date};
use crate::{Mark, Phase, ReviewedGame, Summary};

const KEPT: usize = 10;

/// One of a player's games, in a [`Report`](crate::Report).
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "json", derive(serde::Serialize))]
#[non_exhaustive]
pub struct ReportedGame {
    /// How many games the reporter had been given before it.
    pub index: u64,
    /// Its number in its file.
    pub game: u64,
    /// The player's colour.
    #[cfg_attr(feature = "json", serde(with = "crate::review::color"))]
    pub color: Color,
    /// The other player.
    pub opponent: Option<String>,
    /// Such as `2024-12-07`, or as much of that as is known.
    pub date: Option<String>,
    /// `1-0`, `0-1`, `1/2-1/2` or `*`.
    pub result: &'static str,
    /// The player's accuracy.
    pub accuracy: Option<f64>,
    /// How many of the player's moves were judged.
    pub moves: usize,
}

/// One of a player's marked moves, in a [`Report`](crate::Report).
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "json", derive(serde::Serialize))]
#[non_exhaustive]
pub struct ReportedMove {
    /// Its game.
    #[cfg_attr(feature = "json", serde(flatten))]
    pub game: ReportedGame,
    /// Its place in the main line, from 1.
    pub ply: usize,
    /// Its move number.
    pub number: u32,
    /// The position before it.
    pub fen: String,
    /// The move in SAN.
    pub san: SanPlus,
    /// The move in UCI.
    pub uci: UciMove,
    /// Its mark.
    pub mark: Mark,
    /// The score before it.
    #[cfg_attr(feature = "json", serde(serialize_with = "as_eval"))]
    pub before: WhiteScore,
    /// The score after it.
    #[cfg_attr(feature = "json", serde(serialize_with = "as_eval"))]
    pub after: WhiteScore,
    /// The better move, if it is known.
    pub best: Option<SanPlus>,
    /// The phase that it was made in.
    pub phase: Option<Phase>,
}

#[cfg(feature = "json")]
fn as_eval<S: serde::Serializer>(score: &WhiteScore, to: S) -> Result<S::Ok, S::Error> {
    serde::Serialize::serialize(&crate::json::JsonEval::from(*score), to)
}

#[derive(Clone, Debug, Default)]
pub(super) struct Worst {
    /// By their accuracy in millionths of a point.
    games: Least<u32, ReportedGame, KEPT>,
    moves: Least<Reverse<(Option<Mark>, u32)>, ReportedMove, KEPT>,
}

impl Worst {
    pub(super) fn add(&mut self, game: &ReviewedGame, index: u64, side: Color, summary: &Summary) {
        let tags = game.game().tags();
        let reported = || ReportedGame {
            index,
            game: game.number(),
            color: side,
            opponent: tags.player(!side).map(Into::into),
            date: tags.date().and_then(iso_date),
            result: game.game().result().as_str(),
            accuracy: summary.accuracy.map(rounded),
            moves: summary.moves,
        };
        if let Some(accuracy) = summary.accuracy {
            self.games.offer((accuracy * 1e6) as u32, || Some(reported()));
        }
        for index in game.marked_moves().filter(|&index| game.review().moves[index].mover == side) {
            let severity = Reverse(game.review().severity(index));
            self.moves.offer(severity, || reported_move(game, index, reported()));
        }
    }

    pub(super) fn games(&self) -> Vec<ReportedGame> {
        self.games.values()
    }

    pub(super) fn moves(&self) -> Vec<ReportedMove> {
        self.moves.values()
    }
}

fn reported_move(
    game: &ReviewedGame,
    index: usize,
    reported: ReportedGame,
) -> Option<ReportedMove> {
    let mv = &game.review().moves[index];
    let (_, position) = game.game().positions().nth(index)?;
    let (before, after) = game.review().judged_between(index)?;
    Some(ReportedMove {
        game: reported,
        ply: index + 1,
        number: mv.number,
        fen: position.fen().to_string(),
        san: mv.san,
        uci: mv.uci,
        mark: mv.mark()?,
        before,
        after,
        best: mv.best_line.first().copied(),
        phase: game.context().moves[index].phase,
    })
}
