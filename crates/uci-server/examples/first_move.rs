//! A complete engine on the board of cozy-chess, which is under the MIT licence. It plays its first
//! legal move.

use std::io;

use cozy_chess::{Board, util};
use tabiya_uci_server::protocol::{BestMove, UciMove, UciPosition};
use tabiya_uci_server::{Engine, Refusal, Search, Server};

struct FirstMove(Board);

impl Engine for FirstMove {
    fn set_position(&mut self, position: &UciPosition) -> Result<(), Refusal> {
        let mut board = match &position.fen {
            Some(fen) => fen.parse().map_err(|error| format!("bad FEN: {error}"))?,
            None => Board::default(),
        };
        for played in &position.moves {
            let parsed = util::parse_uci_move(&board, &played.to_string()).ok();
            board.play(parsed.filter(|&m| board.is_legal(m)).ok_or("illegal move")?);
        }
        self.0 = board;
        Ok(())
    }

    fn search(&mut self, search: &Search) -> BestMove {
        let mut legal = Vec::new();
        self.0.generate_moves(|moves| {
            legal.extend(moves);
            false
        });
        let spell = |m| util::display_uci_move(&self.0, m).to_string().parse::<UciMove>().ok();
        let allowed = &search.limits().searchmoves;
        let mut moves = legal.into_iter().filter_map(spell);
        let first = moves.find(|m| allowed.is_empty() || allowed.contains(m));
        first.map_or(BestMove::none(), BestMove::new)
    }
}

fn main() -> io::Result<()> {
    let server = Server::new(FirstMove(Board::default()), "First Move", "You");
    server.run(io::stdin(), io::stdout())
}
