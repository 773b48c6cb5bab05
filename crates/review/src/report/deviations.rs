//! Where a player's games leave their repertoire.

use std::{cmp::Reverse, collections::HashMap};

use shakmaty::{Color, EnPassantMode, Move, Position, fen::Fen, san::SanPlus, zobrist::Zobrist64};
use tabiya_openings::{Departure, Repertoire};
use tabiya_pgn::numbered;
use tabiya_uci_analysis::UciMove;

use super::{Results, side::Side};

/// A move with which games left a repertoire.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "json", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Deviation {
    /// The player's colour, whoever made the move.
    #[cfg_attr(feature = "json", serde(with = "crate::review::color"))]
    pub color: Color,
    /// The position before the move.
    pub fen: String,
    /// The moves that led there in the first such game, such as `1. e4 c5 2. Nf3`.
    pub line: String,
    /// The move's number in that game.
    pub number: u32,
    /// The move in SAN.
    pub san: SanPlus,
    /// The move in UCI.
    pub uci: UciMove,
    /// The moves that the repertoire has there.
    pub expected: Vec<SanPlus>,
    /// How often it happened, and how those games ended.
    #[cfg_attr(feature = "json", serde(flatten))]
    pub results: Results,
    /// How many games the reporter had been given before the first of them.
    pub index: u64,
    /// That game's number in its file.
    pub game: u64,
    /// The move's place in its main line, from 1.
    pub ply: usize,
}

/// Which games were held against a repertoire.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "json", derive(serde::Serialize))]
#[non_exhaustive]
pub struct RepertoireUse {
    /// The colours that the repertoire is for.
    #[cfg_attr(feature = "json", serde(serialize_with = "super::names::all"))]
    pub colors: Vec<Color>,
    /// The player's games with those colours.
    #[cfg_attr(feature = "json", serde(flatten))]
    pub results: Results,
}

#[derive(Clone, Debug)]
pub(super) struct Deviations {
    repertoire: Repertoire,
    used: RepertoireUse,
    /// By the player's colour, the position and the move.
    rows: HashMap<(Color, Zobrist64, Move), Deviation>,
    unanswered: HashMap<(Color, Zobrist64, Move), Deviation>,
}

impl Deviations {
    pub(super) fn new(repertoire: Repertoire) -> Deviations {
        let (colors, results) = (repertoire.colors().collect(), Results::default());
        let used = RepertoireUse { colors, results };
        Deviations { repertoire, used, rows: HashMap::new(), unanswered: HashMap::new() }
    }

    pub(super) fn add(&mut self, side: Side<'_>) {
        if !self.used.colors.contains(&side.color) {
            return;
        }
        self.used.results.add(side);
        let Some(left) = self.repertoire.departure(side.game, side.color) else { return };
        let rows = if left.mover() == side.color { &mut self.rows } else { &mut self.unanswered };
        let key = (side.color, left.position.zobrist_hash(EnPassantMode::Legal), left.played);
        rows.entry(key).or_insert_with(|| deviation(side, &left)).results.add(side);
    }

    pub(super) fn used(&self) -> RepertoireUse {
        self.used.clone()
    }

    /// The player's own.
    pub(super) fn own(&self) -> Vec<Deviation> {
        sorted(self.rows.values())
    }

    /// The opponents'.
    pub(super) fn unanswered(&self) -> Vec<Deviation> {
        sorted(self.unanswered.values())
    }
}

/// The most frequent first, and of those the earliest in a game.
fn sorted<'a>(rows: impl Iterator<Item = &'a Deviation>) -> Vec<Deviation> {
    let mut rows: Vec<_> = rows.cloned().collect();
    rows.sort_by_key(|row| (Reverse(row.results.games), row.ply, row.index, row.color.is_black()));
    rows
}

fn deviation(side: Side<'_>, left: &Departure) -> Deviation {
    let san = |&mv: &Move| SanPlus::from_move(left.position.clone(), mv);
    let earlier: Vec<_> = side.game.main_line().take(left.ply - 1).map(|it| it.san()).collect();
    let start = side.game.start();
    Deviation {
        color: side.color,
        fen: Fen::from_position(&left.position, EnPassantMode::Legal).to_string(),
        line: numbered(start.fullmoves().get(), start.turn(), &earlier).to_string(),
        number: left.position.fullmoves().get(),
        san: san(&left.played),
        uci: UciMove::from_move(left.played, left.position.castles().mode()),
        expected: left.expected.iter().map(san).collect(),
        results: Results::default(),
        index: side.index,
        game: side.number,
        ply: left.ply,
    }
}
