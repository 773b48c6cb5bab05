//! The columns that there are, by name.

use tabiya_pgn::shakmaty::Color;

use super::{Per, Target};

/// The type of a column's values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Text,
    /// Text that is a move or a position, and never a number, not even the null move `0000`.
    Notation,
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
    Fen,
    Key,
    FenBefore,
    KeyBefore,
    Clock,
    Centipawns,
    Mate,
    Nags,
    Comment,
    #[cfg(feature = "review")]
    Review(super::review::OfReview),
}

/// Our own names are in lower case and match exactly, so `FEN` is a tag and `fen` is not.
pub(super) fn find(name: &str, per: Per, target: Target) -> (Source, Kind) {
    let has_lists = per == Per::Game && target == Target::Typed;
    let of_game = |(source, kind)| (Source::Game(source), kind);
    match name {
        "file" => of_game((OfGame::File, Kind::Text)),
        "game" => of_game((OfGame::Number, Kind::Int64)),
        "plies" => of_game((OfGame::Plies, Kind::Int32)),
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
    Some(match name {
        "ply" => (OfMove::Ply, Kind::Int32),
        "color" => (OfMove::Color, Kind::Notation),
        "san" => (OfMove::San, Kind::Notation),
        "uci" => (OfMove::Uci, Kind::Notation),
        "fen" => (OfMove::Fen, Kind::Notation),
        "key" => (OfMove::Key, Kind::Key),
        "fen_before" => (OfMove::FenBefore, Kind::Notation),
        "key_before" => (OfMove::KeyBefore, Kind::Key),
        "clock" => (OfMove::Clock, Kind::Float),
        "cp" => (OfMove::Centipawns, Kind::Int32),
        "mate" => (OfMove::Mate, Kind::Int32),
        "nags" => (OfMove::Nags, Kind::Nags),
        "comment" => (OfMove::Comment, Kind::Text),
        #[cfg(feature = "review")]
        _ => super::review::find(name).map(|(source, kind)| (OfMove::Review(source), kind))?,
        #[cfg(not(feature = "review"))]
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
