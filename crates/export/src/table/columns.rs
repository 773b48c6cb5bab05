//! The columns that there are, by name.

use tabiya_pgn::shakmaty::Color;

use super::{Per, Target};

/// The type of a column's values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Text,
    /// Text that is a move or a position, and never a number, not even the null move `0000`.
    Notation,
    /// 0 or 1.
    Flag,
    Int16,
    Int32,
    Int64,
    /// Unsigned, in the bits of an integer cell.
    Key,
    Float,
    /// Days since 1970.
    Date,
    /// Milliseconds since midnight.
    Time,
    /// One byte each.
    Nags,
    /// Twelve numbers of eight bytes.
    Bitboards,
    /// Moves with spaces between them, which Arrow has as a list.
    Moves,
    /// An integer cell with their number, and then two text cells for each.
    Tags,
}

/// Where a column's values come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Game(OfGame),
    Move(OfMove),
}

/// A value that a game has once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum OfGame {
    File,
    Number,
    Plies,
    /// The ply at which the filter found its position.
    Hit,
    Moves,
    StartFen,
    FinalFen,
    /// The tag that has the column's name.
    Tag(TagType),
    OtherTags,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TagType {
    Text,
    Result,
    Rating(Color),
    RatingDiff,
    Date,
    Time,
}

/// A value that each move of the main line has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OfMove {
    Ply,
    Color,
    San,
    Uci,
    Piece,
    Capture,
    Clock,
    TimeSpent,
    Nags,
    Comment,
    MoverRating,
    OpponentRating,
    MoverResult,
    After(OfPosition),
    Before(OfPosition),
    #[cfg(feature = "review")]
    Review(super::review::OfReview),
}

/// A value that the position before a move has, and the one after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OfPosition {
    Fen,
    Key,
    Bitboards,
    Check,
    Legal,
    Centipawns,
    Mate,
    MoverCentipawns,
    MoverMate,
    Depth,
}

impl OfMove {
    pub(super) fn is_score(self) -> bool {
        use OfPosition::{Centipawns, Depth, Mate, MoverCentipawns, MoverMate};
        let (OfMove::After(value) | OfMove::Before(value)) = self else { return false };
        matches!(value, Centipawns | Mate | MoverCentipawns | MoverMate | Depth)
    }
}

/// Our own names are in lower case and match exactly, so `FEN` is a tag and `fen` is not.
pub(super) fn find(name: &str, per: Per, target: Target) -> (Source, Kind) {
    let has_lists = per == Per::Game && target == Target::Typed;
    let of_game = |(source, kind)| (Source::Game(source), kind);
    match name {
        "file" => of_game((OfGame::File, Kind::Text)),
        "game" => of_game((OfGame::Number, Kind::Int64)),
        "plies" => of_game((OfGame::Plies, Kind::Int32)),
        "hit" => of_game((OfGame::Hit, Kind::Int32)),
        "moves" => of_game((OfGame::Moves, Kind::Notation)),
        "fen" if per == Per::Game => of_game((OfGame::StartFen, Kind::Notation)),
        "final_fen" => of_game((OfGame::FinalFen, Kind::Notation)),
        "tags" if target == Target::Typed => of_game((OfGame::OtherTags, Kind::Tags)),
        _ => match of_move(name).filter(|_| per == Per::Move || has_lists) {
            Some((source, kind)) => (Source::Move(source), kind),
            None => {
                let (tag_type, kind) = of_tag(name, target);
                of_game((OfGame::Tag(tag_type), kind))
            }
        },
    }
}

pub(super) fn of_move(name: &str) -> Option<(OfMove, Kind)> {
    if let Some((value, kind)) = of_position(name) {
        return Some((OfMove::After(value), kind));
    }
    if let Some((value, kind)) = name.strip_suffix("_before").and_then(of_position) {
        return Some((OfMove::Before(value), kind));
    }
    Some(match name {
        "ply" => (OfMove::Ply, Kind::Int32),
        "color" => (OfMove::Color, Kind::Notation),
        "san" => (OfMove::San, Kind::Notation),
        "uci" => (OfMove::Uci, Kind::Notation),
        "piece" => (OfMove::Piece, Kind::Notation),
        "capture" => (OfMove::Capture, Kind::Flag),
        "in_check" => (OfMove::Before(OfPosition::Check), Kind::Flag),
        "legal" => (OfMove::Before(OfPosition::Legal), Kind::Moves),
        "clock" => (OfMove::Clock, Kind::Float),
        "time_spent" => (OfMove::TimeSpent, Kind::Float),
        "mover_rating" => (OfMove::MoverRating, Kind::Int16),
        "opponent_rating" => (OfMove::OpponentRating, Kind::Int16),
        "mover_result" => (OfMove::MoverResult, Kind::Float),
        "nags" => (OfMove::Nags, Kind::Nags),
        "comment" => (OfMove::Comment, Kind::Text),
        #[cfg(feature = "review")]
        _ => super::review::find(name).map(|(source, kind)| (OfMove::Review(source), kind))?,
        #[cfg(not(feature = "review"))]
        _ => return None,
    })
}

fn of_position(name: &str) -> Option<(OfPosition, Kind)> {
    Some(match name {
        "fen" => (OfPosition::Fen, Kind::Notation),
        "key" => (OfPosition::Key, Kind::Key),
        "bitboards" => (OfPosition::Bitboards, Kind::Bitboards),
        "cp" => (OfPosition::Centipawns, Kind::Int32),
        "mate" => (OfPosition::Mate, Kind::Int32),
        "mover_cp" => (OfPosition::MoverCentipawns, Kind::Int32),
        "mover_mate" => (OfPosition::MoverMate, Kind::Int32),
        "depth" => (OfPosition::Depth, Kind::Int32),
        _ => return None,
    })
}

/// CSV has no map for what does not fit a type, so there the text of a tag stays as it is.
fn of_tag(name: &str, target: Target) -> (TagType, Kind) {
    match (name.to_ascii_lowercase().as_str(), target) {
        ("result", _) => (TagType::Result, Kind::Text),
        ("whiteelo", _) => (TagType::Rating(Color::White), Kind::Int16),
        ("blackelo", _) => (TagType::Rating(Color::Black), Kind::Int16),
        ("whiteratingdiff" | "blackratingdiff", Target::Typed) => {
            (TagType::RatingDiff, Kind::Int16)
        }
        ("utcdate", Target::Typed) => (TagType::Date, Kind::Date),
        ("utctime", Target::Typed) => (TagType::Time, Kind::Time),
        _ => (TagType::Text, Kind::Text),
    }
}
