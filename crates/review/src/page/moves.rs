//! Moves as the squares that they change, so that a page needs no rule of chess.
//!
//! Most are the square that the piece leaves and then the SAN, which ends in the square that it
//! reaches: `g1Nf3`. Any other has its SAN, both squares, and what then stands on each square that
//! changes: `O-O:e1:g1:e1-f1Rg1Kh1-`.

use shakmaty::{Board, EnPassantMode, Move, Piece, Position, Square, fen::Fen, uci::UciMove};
use tabiya_pgn::GamePosition;

pub(super) fn fen(position: &impl Position) -> String {
    Fen::from_position(position, EnPassantMode::Legal).to_string()
}

/// One legal move. `None` is the null move.
pub(super) fn text(before: &GamePosition, mv: Option<Move>) -> String {
    play(&mut before.clone(), mv)
}

/// A line of legal moves, with spaces between.
pub(super) fn line(start: &GamePosition, moves: impl IntoIterator<Item = Option<Move>>) -> String {
    let mut position = start.clone();
    moves.into_iter().map(|mv| play(&mut position, mv)).collect::<Vec<_>>().join(" ")
}

/// All the moves that a user may make in a position.
pub(super) fn legal(position: &GamePosition) -> String {
    let moves = position.all_legal_moves().into_iter();
    moves.map(|mv| text(position, Some(mv))).collect::<Vec<_>>().join(" ")
}

fn play(position: &mut GamePosition, mv: Option<Move>) -> String {
    let (san, before) = (position.san(mv), position.board().clone());
    let uci = mv.map(|mv| mv.to_uci(position.castles().mode()));
    position.advance_unchecked(mv);
    let after = position.board();
    let (from, to) = match uci {
        Some(UciMove::Normal { from, to, .. }) => {
            if !mv.is_some_and(Move::is_castle) && moved(&before, from, to) == *after {
                return format!("{from}{san}");
            }
            (from.to_string(), to.to_string())
        }
        Some(UciMove::Put { to, .. }) => (String::new(), to.to_string()),
        _ => (String::new(), String::new()),
    };
    let changes: String = Square::ALL
        .into_iter()
        .filter(|&square| before.piece_at(square) != after.piece_at(square))
        .map(|square| format!("{square}{}", after.piece_at(square).map_or('-', Piece::char)))
        .collect();
    format!("{san}:{from}:{to}:{changes}")
}

/// The board with one piece on another square, and nothing else changed.
fn moved(board: &Board, from: Square, to: Square) -> Board {
    let mut board = board.clone();
    if let Some(piece) = board.remove_piece_at(from) {
        board.set_piece_at(to, piece);
    }
    board
}

#[cfg(test)]
mod tests {
    use tabiya_pgn::Game;

    #[test]
    fn only_a_move_that_changes_more_than_its_piece_is_spelled_out() {
        let game: Game =
            "[FEN \"r3k3/1P1p4/8/4P3/8/8/8/4K2R b Kq - 0 1\"]\n\nd5 exd6 -- O-O Kd7 bxa8=N Kxd6 *"
                .parse()
                .unwrap();
        assert_eq!(
            super::line(game.start(), game.main_line().map(|node| node.mv())),
            "d7d5 exd6:e5:d6:d5-e5-d6P --::: O-O:e1:g1:e1-f1Rg1Kh1- e8Kd7 \
             bxa8=N:b7:a8:b7-a8N d7Kxd6"
        );
    }
}
