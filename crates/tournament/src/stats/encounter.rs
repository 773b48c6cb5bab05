//! What the figures need to know of one game.

use std::hash::{DefaultHasher, Hash, Hasher};

use tabiya_pgn::{
    MoveToken, Record, Token,
    shakmaty::{ByColor, KnownOutcome},
};

/// The tag that tells the games of one of our tournaments from those of any other.
pub(crate) const ID_TAG: &str = "MatchId";

/// Two games whose book is not marked are compared over this many plies.
pub(super) const COMPARED_PLIES: usize = 40;

const FORFEITS: [&str; 4] = ["time forfeit", "illegal move", "stalled connection", "abandoned"];
const START: [&str; 3] = ["rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR", "w", "KQkq"];

/// One game, reduced to what [`Standings`](crate::Standings) need: who played, from which opening,
/// and how it ended. The moves are compared as they are written, and not replayed.
#[derive(Clone, Debug)]
pub struct Encounter {
    pub(super) names: ByColor<String>,
    pub(super) outcome: Option<KnownOutcome>,
    pub(super) is_forfeit: bool,
    pub(super) opening: Opening,
    /// Without the number of the game in it: `3.1` and `3.2` are one round.
    pub(super) round: Option<u64>,
    pub(super) match_id: Option<u64>,
    pub(super) began: Option<String>,
    /// The same for the same players, start, moves and result. A game with no moves has none.
    pub(super) identity: Option<u64>,
}

/// Where a game began.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Opening {
    /// The hash of its FEN and of the moves that have the comment `book`.
    Known(u64),
    /// It has neither, so any number of these first moves may come from a book.
    Unmarked(Box<[u16]>),
}

impl Encounter {
    /// `None` unless the game names two different players.
    pub fn of(record: &Record) -> Option<Self> {
        let tags = record.tags();
        let tag = |name| tags.get(name).map(str::trim).filter(|it| !matches!(*it, "" | "?" | "-"));
        let names = ByColor { white: tag("White")?, black: tag("Black")? };
        if names.white == names.black {
            return None;
        }
        // Programs differ in how they write en passant and the counters.
        let fields = tag("FEN").map(|fen| Vec::from_iter(fen.split_whitespace().take(START.len())));
        let start = fields.filter(|fields| *fields != START);
        let (moves, book_plies) = main_line(record);
        let opening = match (&start, book_plies) {
            (None, 0) => Opening::Unmarked(moves.iter().take(COMPARED_PLIES).copied().collect()),
            _ => Opening::Known(hash((&start, &moves[..book_plies]))),
        };
        let outcome = record.result().known();
        let termination = tag("Termination").unwrap_or_default();
        Some(Self {
            names: names.map(String::from),
            outcome,
            is_forfeit: FORFEITS.iter().any(|forfeit| forfeit.eq_ignore_ascii_case(termination)),
            opening,
            round: tag("Round").map(|it| hash(it.rsplit_once('.').map_or(it, |(round, _)| round))),
            match_id: tag(ID_TAG).map(hash),
            began: tag("GameStartTime").map(String::from),
            identity: (!moves.is_empty()).then(|| hash((names, &start, &moves, outcome))),
        })
    }
}

/// The moves of the main line, and how many of the first are marked as a book's.
fn main_line(record: &Record) -> (Vec<u16>, usize) {
    let (mut moves, mut book_plies, mut depth) = (Vec::new(), 0, 0);
    for token in record.tokens() {
        match token {
            Token::VariationStart => depth += 1,
            Token::VariationEnd => depth -= 1,
            _ if depth > 0 => {}
            Token::Move(token) => moves.push(number_of(token)),
            Token::Comment(text) if moves.len() == book_plies + 1 && says_book(text) => {
                book_plies += 1;
            }
            _ => {}
        }
    }
    (moves, book_plies)
}

fn says_book(comment: &str) -> bool {
    comment.trim_start().get(..4).is_some_and(|word| word.eq_ignore_ascii_case("book"))
}

/// The same with or without signs of check and capture.
fn number_of(token: MoveToken) -> u16 {
    // A piece that promotes is a pawn, and only castling has no target.
    let role = token.promotion().or(token.role()).map_or(0, u16::from);
    let castling = token.castling_side().map_or(0, |side| 1 + u16::from(side.is_king_side()));
    let target = token.target().map_or(castling, u16::from);
    let file = token.origin_file().map(u16::from);
    let origin = file.or(token.origin_rank().map(|rank| 8 + u16::from(rank)));
    (origin.map_or(0, |origin| origin + 1) * 8 + role) * 64 + target
}

/// These hashes are never stored.
fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
