//! King and pawn against king, solved by playing backwards from the promotions that win.
//!
//! The side with the pawn wins as soon as one move leads to a win. The other side loses once all
//! its moves do. What this never reaches is drawn. A pawn stays on its file, so each file is solved
//! by itself, in a few milliseconds, when a search first meets it.

use std::{collections::VecDeque, sync::OnceLock};

use shakmaty::{Board, Chess, Color, File, Move, Position, Rank, Role, Setup, Square};
use tabiya_retro::{RetroPosition, Rules};

/// The pawn's rank, both kings and the turn.
const ENTRIES: usize = 8 * 64 * 64 * 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Verdict {
    Draw,
    /// The pawn promotes, and wins, in this many plies.
    Win(u8),
}

/// The truth about `pos`, if it has only the kings and a pawn.
pub(crate) fn probe(pos: &Chess) -> Option<Verdict> {
    static FILES: [OnceLock<Vec<Verdict>>; 4] = [const { OnceLock::new() }; 4];

    let pawn =
        pos.board().pawns().single_square().filter(|_| pos.board().occupied().count() == 3)?;
    let (mut board, mut turn) = (pos.board().clone(), pos.turn());
    if board.black().contains(pawn) {
        board.mirror();
        turn = !turn;
    }
    if pawn.file() >= File::E {
        board.flip_horizontal();
    }
    let file = pawn.file().min(pawn.file().flip_horizontal());
    Some(FILES[file as usize].get_or_init(|| solve(file))[index(&board, turn)])
}

fn index(board: &Board, turn: Color) -> usize {
    let king = |color| board.king_of(color).map_or(0, usize::from);
    let rank = board.pawns().first().map_or(0, |pawn| pawn.rank() as usize);
    ((rank * 64 + king(Color::White)) * 64 + king(Color::Black)) * 2 + turn as usize
}

/// The table for a white pawn on `file`.
fn solve(file: File) -> Vec<Verdict> {
    let mut table = vec![Verdict::Draw; ENTRIES];
    // For Black, the moves that are not yet known to lose. Taking the pawn never will be.
    let mut escapes = vec![None; ENTRIES];
    let mut wins: VecDeque<_> = winning_promotions(file).map(|position| (position, 1)).collect();
    for (position, plies) in &wins {
        table[index(position.board(), Color::White)] = Verdict::Win(*plies);
    }
    // The queue is in order of distance, so White gets the fastest win and Black the slowest.
    while let Some((position, plies)) = wins.pop_front() {
        for unmove in position.quiet_unmoves() {
            let mut earlier = position.clone();
            earlier.retract_unchecked(unmove);
            let index = index(earlier.board(), earlier.turn());
            if table[index] != Verdict::Draw {
                continue;
            }
            if earlier.turn().is_black() {
                let left = escapes[index]
                    .get_or_insert_with(|| earlier.to_chess().legal_moves().len() as u8);
                *left -= 1;
                if *left > 0 {
                    continue;
                }
            }
            table[index] = Verdict::Win(plies + 1);
            wins.push_back((earlier, plies + 1));
        }
    }
    table
}

/// The positions in which White can make a queen or rook that is not taken and does not stalemate.
fn winning_promotions(file: File) -> impl Iterator<Item = RetroPosition> {
    let pawn = (Square::from_coords(file, Rank::Seventh), Color::White.pawn());
    let kings = Square::ALL.into_iter().flat_map(|white| Square::ALL.map(|black| (white, black)));
    kings.filter_map(move |(white, black)| {
        let men = [(white, Color::White.king()), (black, Color::Black.king()), pawn];
        let setup = Setup { board: Board::from_iter(men), ..Setup::empty() };
        let position = RetroPosition::from_setup(setup, Rules::Lenient).ok()?;
        let before = position.to_chess();
        let wins = |&m: &Move| {
            let mut after = before.clone();
            after.play_unchecked(m);
            !after.is_stalemate() && after.capture_moves().is_empty()
        };
        let is_major = |m: &&Move| matches!(m.promotion(), Some(Role::Queen | Role::Rook));
        before.promotion_moves().iter().filter(is_major).any(wins).then_some(position)
    })
}

#[test]
fn the_wins_are_as_many_as_in_the_published_tables() {
    let mut wins = [0; 2];
    for table in [File::A, File::B, File::C, File::D].map(solve) {
        for (index, verdict) in table.into_iter().enumerate() {
            wins[index % 2] += 2 * usize::from(verdict != Verdict::Draw);
        }
    }
    assert_eq!((wins[Color::White as usize], wins[Color::Black as usize]), (124_960, 97_604));
}
