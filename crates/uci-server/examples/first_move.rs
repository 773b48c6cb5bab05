//! A complete engine. It plays its first legal move.

use std::io;

use tabiya_uci_server::protocol::shakmaty::{CastlingMode, Position};
use tabiya_uci_server::protocol::{BestMove, History, UciMove, UciPosition};
use tabiya_uci_server::{Engine, Refusal, Search, Server};

struct FirstMove(History);

impl Engine for FirstMove {
    fn set_position(&mut self, position: &UciPosition) -> Result<(), Refusal> {
        self.0 = History::from_uci(position, CastlingMode::Standard)?;
        Ok(())
    }

    fn search(&mut self, search: &Search) -> BestMove {
        let allowed = &search.limits().searchmoves;
        let legal = self.0.position().legal_moves();
        let mut moves = legal.iter().map(|&m| UciMove::from_move(m, CastlingMode::Standard));
        let first = moves.find(|m| allowed.is_empty() || allowed.contains(m));
        first.map_or(BestMove::none(), BestMove::new)
    }
}

fn main() -> io::Result<()> {
    let server = Server::new(FirstMove(History::default()), "First Move", "You");
    server.run(io::stdin(), io::stdout())
}
