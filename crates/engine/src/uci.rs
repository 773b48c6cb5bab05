//! All that the engine has to say about UCI.

use std::io::{self, Read, Write};

use shakmaty::{CastlingMode, Chess, Position};
use tabiya_uci_server::{
    Engine, Refusal, Search, Server,
    protocol::{BestMove, History as Game, UciPosition},
};

use crate::{
    commands,
    history::History,
    network::{self, Network},
    node::Node,
    root,
    table::Table,
};

/// Runs the engine on the calling thread, until `quit` or the end of `input`.
///
/// Any number can run at once, and none affects another.
///
/// # Errors
/// If there is no memory for the hash table, or if reading or writing fails. A closed `output` is
/// no error: it ends the run.
pub fn run(
    input: impl Read + Send + 'static,
    output: impl Write + Send + 'static,
) -> io::Result<()> {
    // Stored work is known by this name, and another network gives other scores.
    let name = format!("Tabiya {} net-{:08x}", env!("CARGO_PKG_VERSION"), network::fingerprint());
    Server::new(Tabiya::new(Table::new(0)?), name, "The Tabiya developers")
        .spin("Hash", 16, 1..=4096, |engine, megabytes| {
            engine.table = Table::new(megabytes)?;
            Ok(())
        })
        .spin("MultiPV", 1, 1..=256, |engine, lines| {
            engine.multipv = lines;
            Ok(())
        })
        .check("UCI_Chess960", false, |engine, on| {
            engine.castling = CastlingMode::from_chess960(on);
            Ok(())
        })
        .command("go perft", commands::perft)
        .command("bench", commands::bench)
        .run(input, output)
}

/// What lasts from one search to the next.
pub(crate) struct Tabiya {
    pub(crate) root: Node,
    /// The keys of the game's earlier positions.
    pub(crate) keys: Vec<u64>,
    pub(crate) table: Table,
    pub(crate) history: History,
    pub(crate) network: Network,
    pub(crate) multipv: usize,
    /// Searched since the engine was made.
    pub(crate) nodes: u64,
    castling: CastlingMode,
}

impl Tabiya {
    pub(crate) fn new(table: Table) -> Tabiya {
        Tabiya {
            root: Node::new(Chess::default()),
            keys: Vec::new(),
            table,
            history: History::new(),
            network: Network::new(),
            multipv: 1,
            nodes: 0,
            castling: CastlingMode::Standard,
        }
    }

    /// How to spell castling. Rights that standard chess lacks have no standard spelling.
    pub(crate) fn spelling(&self) -> CastlingMode {
        if self.castling.is_chess960() { self.castling } else { self.root.pos.castles().mode() }
    }
}

impl Engine for Tabiya {
    fn set_position(&mut self, position: &UciPosition) -> Result<(), Refusal> {
        let game = Game::from_uci(position, self.castling)?;
        let (mut root, mut keys) = (Node::new(game.start().clone()), Vec::new());
        for &m in game.moves() {
            keys.push(root.key);
            root = root.play(m);
        }
        if root.is_overcrowded() {
            return Err("the side to move has too many moves".into());
        }
        (self.root, self.keys) = (root, keys);
        Ok(())
    }

    fn search(&mut self, search: &Search) -> BestMove {
        root::think(self, search)
    }

    fn new_game(&mut self) {
        self.table.clear();
        self.history = History::new();
    }
}
