//! The columns of one table.

use std::sync::atomic::{AtomicBool, Ordering};

use super::{
    columns::{self, Kind, OfGame, OfMove, OfPosition, Source, TagType},
    slot::InSlot,
};
use crate::scope::Positions;

const CSV_PER_GAME: &str = "game Event Site Date Round White Black Result WhiteElo BlackElo ECO \
    Opening TimeControl Termination plies";
const TYPED_PER_GAME: &str = "file game Event Site White Black Result WhiteTitle BlackTitle \
    WhiteElo BlackElo WhiteRatingDiff BlackRatingDiff UTCDate UTCTime ECO Opening Termination \
    TimeControl Date Round plies uci san clock cp mate tags";
const PER_MOVE: &str = "game ply color san uci fen key clock cp mate";

/// What a row of a table stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Per {
    /// A good game.
    #[default]
    Game,
    /// A move of a good game's main line.
    Move,
}

impl Per {
    /// The default columns of a table per move. With `has_several_files`, `file` comes first, since
    /// `game` starts again in each and alone would not tell the games apart.
    pub fn move_columns(has_several_files: bool) -> Vec<&'static str> {
        has_several_files.then_some("file").into_iter().chain(PER_MOVE.split(' ')).collect()
    }

    /// What the column with this name has one value for. `fen` is a move's.
    pub fn of_column(name: &str) -> Per {
        if columns::of_move(name).is_some() { Per::Move } else { Per::Game }
    }
}

/// What a table is written to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    Csv,
    /// Arrow or Parquet.
    Typed,
}

#[derive(Debug)]
pub(crate) struct Column {
    pub(crate) name: String,
    pub(crate) kind: Kind,
    pub(super) source: Source,
    /// Set from the start, unless this is a tag that the user asked for and no game has had yet.
    is_known: AtomicBool,
}

impl Column {
    /// In a table per game, such a column is a list.
    pub(crate) fn is_of_move(&self) -> bool {
        matches!(self.source, Source::Move(_))
    }

    pub(super) fn note_found(&self) {
        // Only reading leaves the threads' caches alone.
        if !self.is_known.load(Ordering::Relaxed) {
            self.is_known.store(true, Ordering::Relaxed);
        }
    }
}

#[derive(Debug)]
pub(crate) struct Layout {
    pub(crate) per: Per,
    pub(super) target: Target,
    pub(crate) columns: Vec<Column>,
    /// The sources of the columns that each move fills, in their order.
    pub(super) of_moves: Vec<OfMove>,
    /// The same, if they are lists and all fit in a slot. Then each move is a slot, and not cells.
    pub(crate) in_slots: Option<Vec<InSlot>>,
}

impl Layout {
    /// With no names, the table has its default columns.
    pub(crate) fn new(per: Per, target: Target, chosen: &[String]) -> Layout {
        let names: Vec<_> = match (chosen, per, target) {
            ([], Per::Game, Target::Csv) => CSV_PER_GAME.split(' ').collect(),
            ([], Per::Game, Target::Typed) => TYPED_PER_GAME.split(' ').collect(),
            ([], Per::Move, _) => PER_MOVE.split(' ').collect(),
            _ => chosen.iter().map(|name| name.trim()).collect(),
        };
        let mut layout =
            Layout { per, target, columns: Vec::new(), of_moves: Vec::new(), in_slots: None };
        for name in names {
            // Arrow's readers refuse a name that stands twice.
            if target == Target::Typed && layout.columns.iter().any(|other| other.name == name) {
                continue;
            }
            let (source, kind) = columns::find(name, per, target);
            let is_tag = matches!(source, Source::Game(OfGame::Tag(it)) if it != TagType::Result);
            if let Source::Move(source) = source {
                layout.of_moves.push(source);
            }
            let is_known = AtomicBool::new(chosen.is_empty() || !is_tag);
            layout.columns.push(Column { name: name.to_owned(), kind, source, is_known });
        }
        if per == Per::Game && !layout.of_moves.is_empty() {
            layout.in_slots = layout.of_moves.iter().copied().map(InSlot::of).collect();
        }
        layout
    }

    #[cfg(feature = "arrow")]
    pub(crate) fn project(&self, names: &[String]) -> Layout {
        let is_used = |column: &&Column| names.contains(&column.name);
        let needs_all = self.columns.iter().filter(is_used).any(|it| it.kind == Kind::Tags);
        let kept: Vec<_> = self.columns.iter().filter(|it| needs_all || is_used(it)).collect();
        let mut names: Vec<_> = kept.iter().map(|column| column.name.clone()).collect();
        if names.is_empty() {
            names.push(self.columns[0].name.clone());
        }
        let layout = Layout::new(self.per, self.target, &names);
        // Nobody has misspelled a default column.
        for (new, old) in layout.columns.iter().zip(kept) {
            new.is_known.store(old.is_known.load(Ordering::Relaxed), Ordering::Relaxed);
        }
        layout
    }

    pub(crate) fn missing_tags(&self) -> impl Iterator<Item = &str> {
        let missing = self.columns.iter().filter(|column| !column.is_known.load(Ordering::Relaxed));
        missing.map(|column| column.name.as_str())
    }

    /// The positions that the rows stand for: those before the moves, if the table shows them.
    pub(crate) fn positions(&self) -> Positions {
        use OfPosition::{Bitboards, Fen, Key, Legal};
        let shows =
            |source: &OfMove| matches!(source, OfMove::Before(Fen | Key | Bitboards | Legal));
        if self.of_moves.iter().any(shows) { Positions::BeforeMoves } else { Positions::AfterMoves }
    }

    pub(super) fn has(&self, source: OfGame) -> bool {
        self.columns
            .iter()
            .any(|column| matches!(&column.source, Source::Game(it) if *it == source))
    }
}
