//! Solves KQK, KRK and KPK by retrograde analysis.
//!
//! Start from the checkmates and walk backwards, one ply at a time. White wins as soon as one
//! move leads to a lost position; Black loses once all moves lead to won ones. What the walk never
//! reaches is drawn. Unpromotions carry it from the queen and rook endings into the pawn ending.

use std::collections::VecDeque;

use tabiya_retro::{
    RetroPosition, Rules, Stock,
    shakmaty::{Board, ByColor, Color, Position, Role, Setup, Square},
};

/// White's piece besides the king. A lone bishop or knight only draws, so neither needs a table.
const ENDINGS: [Role; 3] = [Role::Queen, Role::Rook, Role::Pawn];
/// The placements of three pieces: one ending with one side to move.
const PLACEMENTS: usize = 64 * 64 * 64;

#[derive(Clone, Copy, PartialEq)]
enum Entry {
    Illegal,
    /// Drawn so far. White wins when this many more of the moves here prove to be wins.
    Open(u8),
    /// White mates in this many plies.
    Mate(u8),
}

fn index_of(position: &RetroPosition) -> Option<usize> {
    let board = position.board();
    let piece = (board.white() & !board.kings()).first()?;
    let ending = ENDINGS.iter().position(|&role| board.by_role(role).contains(piece))?;
    let squares = [board.king_of(Color::White)?, board.king_of(Color::Black)?, piece];
    let part = ending * 2 + usize::from(position.turn().is_black());
    Some(squares.into_iter().fold(part, |index, square| index * 64 + usize::from(square)))
}

fn position_at(index: usize) -> Option<RetroPosition> {
    let part = index / PLACEMENTS;
    let square = |shift: usize| Square::ALL[(index >> shift) % 64];
    let board = Board::from_iter([
        (square(12), Color::White.king()),
        (square(6), Color::Black.king()),
        (square(0), ENDINGS[part / 2].of(Color::White)),
    ]);
    if board.occupied().count() < 3 {
        return None;
    }
    let setup = Setup { board, turn: Color::from_white(part.is_multiple_of(2)), ..Setup::empty() };
    // Nothing may be uncaptured, or the walk would leave these tables.
    let white = Stock { unpromotions: 1, ..Stock::default() };
    let position = RetroPosition::from_setup(setup, Rules::Lenient).ok()?;
    Some(position.with_stocks(ByColor { white, black: Stock::default() }))
}

fn solve() -> Vec<Entry> {
    let mut table = vec![Entry::Illegal; ENDINGS.len() * 2 * PLACEMENTS];
    let mut solved = VecDeque::new();
    for (index, entry) in table.iter_mut().enumerate() {
        let Some(position) = position_at(index) else { continue };
        let chess = position.to_chess();
        *entry = if chess.turn().is_white() {
            Entry::Open(1)
        } else if chess.is_checkmate() {
            solved.push_back((position, 0));
            Entry::Mate(0)
        } else {
            // Taking the piece counts too, and is never refuted.
            Entry::Open(chess.legal_moves().len() as u8)
        };
    }

    // The queue is in order of distance, so White gets the fastest mate and Black the slowest.
    while let Some((position, plies)) = solved.pop_front() {
        for unmove in position.legal_unmoves() {
            let mut earlier = position.clone();
            earlier.retract_unchecked(unmove);
            if earlier.castling_rights().any() {
                continue; // An un-castling: the tables hold no castling rights.
            }
            let entry = &mut table[index_of(&earlier).expect("three pieces remain")];
            match entry {
                Entry::Open(1) => {
                    *entry = Entry::Mate(plies + 1);
                    solved.push_back((earlier, plies + 1));
                }
                Entry::Open(left) => *left -= 1,
                Entry::Illegal | Entry::Mate(_) => {}
            }
        }
    }
    table
}

fn report(table: &[Entry]) -> String {
    let mut text =
        String::from("Ending  To move   Legal     Won   Drawn    Lost  Mated  Longest\n");
    for (part, entries) in table.chunks(PLACEMENTS).enumerate() {
        let count = |wanted| entries.iter().filter(|&&entry| entry == wanted).count();
        let mates = entries.iter().filter_map(|entry| match entry {
            Entry::Mate(plies) => Some(*plies),
            _ => None,
        });
        let (decided, longest) = (mates.clone().count(), mates.max().unwrap_or(0));
        let legal = PLACEMENTS - count(Entry::Illegal);
        let (turn, won, lost) =
            if part.is_multiple_of(2) { ("White", decided, 0) } else { ("Black", 0, decided) };
        text += &format!(
            "K{}K     {turn} {legal:9} {won:7} {:7} {lost:7} {:6}  {longest} plies ({})\n",
            ENDINGS[part / 2].upper_char(),
            legal - decided,
            count(Entry::Mate(0)),
            count(Entry::Mate(longest)),
        );
    }
    text
}

fn main() {
    print!("{}", report(&solve()));
}

#[test]
fn agrees_with_the_published_tables() {
    let expected = "\
Ending  To move   Legal     Won   Drawn    Lost  Mated  Longest
KQK     White    144508  144508       0       0      0  19 plies (8)
KQK     Black    223944       0   23048  200896    364  20 plies (56)
KRK     White    175168  175168       0       0      0  31 plies (916)
KRK     Black    223944       0   22244  201700    216  32 plies (3056)
KPK     White    163328  124960   38368       0      0  55 plies (6)
KPK     Black    168024       0   70420   97604      0  56 plies (4)
";
    assert_eq!(report(&solve()), expected);
}
