//! What an engine author implements.

use std::error::Error;

use crate::{
    Search,
    protocol::{BestMove, UciPosition},
};

/// Why the engine would not carry out a line. The GUI gets it as an `info string`.
///
/// `?` makes one from any error, and `.into()` from any text.
pub type Refusal = Box<dyn Error + Send + Sync>;

/// A board and a search. The [`Server`](crate::Server) does the rest.
///
/// The methods are called one at a time, in the order of the GUI's commands, on the thread that
/// called [`Server::run`](crate::Server::run). A new engine should hold the start position.
pub trait Engine {
    /// Sets up the position of the searches that follow. Its moves tell which positions would be
    /// repetitions. A new game may begin here without a call of [`new_game`](Self::new_game).
    ///
    /// # Errors
    /// If the FEN or a move is not legal. Until it accepts another position, the server then
    /// answers each `go` itself, with no move.
    fn set_position(&mut self, position: &UciPosition) -> Result<(), Refusal>;

    /// Searches until `search` says to stop or there is nothing more to find, and returns the move
    /// to play: [`BestMove::none`] only if there is no legal one.
    ///
    /// Returning early is always safe. Under `go infinite` and `go ponder` the server holds the
    /// move back until the GUI wants it. After a panic it answers with the first move of the last
    /// best line reported, and goes on using the engine.
    fn search(&mut self, search: &Search) -> BestMove;

    /// Forgets what earlier searches have learnt.
    fn new_game(&mut self) {}
}
