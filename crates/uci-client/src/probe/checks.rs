//! The list of checks.

use super::{
    Level::{self, Advice, Protocol},
    control, input, play,
    session::{Session, Step},
};

type Test = fn(&mut Session<'_>) -> Step;

/// If one of these fails, all later checks would only fail the same way, slowly.
pub(super) const ESSENTIAL: [&str; 3] = ["uciok", "isready", "search"];

/// Each with its id, level and description. The handshake is done before a test starts.
#[rustfmt::skip]
pub(super) const CHECKS: &[(&str, Level, &str, Test)] = &[
    ("uciok", Protocol, "answers uci with uciok", |_| Ok(())),
    ("id", Protocol, "gives its name and author", input::id),
    ("options", Protocol, "declares readable options whose defaults fit", input::options),
    ("isready", Protocol, "answers isready, also after ucinewgame and position", input::isready),
    ("unknown-command", Protocol, "ignores unknown commands and options", input::unknown_command),
    ("unknown-token", Advice, "skips an unknown word before a command", |s| s.ping("joho isready")),
    ("blanks", Protocol, "takes blanks before and after a command", |s| s.ping("  isready  ")),
    ("crlf", Protocol, "takes CRLF as a line end", |s| s.ping("isready\r")),
    ("idle-stop", Protocol, "ignores stop and ponderhit when idle", control::idle_stop),
    ("quit", Protocol, "exits on quit", |s| control::quit(s).map(drop)),
    ("quit-status", Advice, "exits with status 0", control::quit_status),
    ("end-of-input", Advice, "exits when its input ends", control::end_of_input),

    ("search", Protocol, "answers go with bestmove", play::search),
    ("one-clock", Protocol, "moves given only wtime, or only btime", |s| play::all(s, play::ONE_CLOCK)),
    ("both-clocks", Protocol, "moves given clocks and increments in either order", |s| play::all(s, play::BOTH_CLOCKS)),
    ("second-go", Protocol, "searches again with no new position", |s| play::all(s, play::SECOND_GO)),
    ("info", Advice, "sends a score before bestmove, and whole time and nps", play::info),
    ("score-side", Protocol, "scores for the side to move, and not for White", play::score_side),
    ("tabs", Protocol, "takes tabs and runs of blanks between words", input::tabs),
    ("legal-moves", Protocol, "plays legal moves around castling, en passant and promotion", |s| play::all(s, play::SPECIAL_MOVES)),
    ("legal-lines", Advice, "gives legal best lines and ponder moves", play::legal_lines),
    ("chess960", Protocol, "follows Chess960 castling", play::chess960),
    ("checkmate", Protocol, "plays no move when mated", |s| play::finished(s, play::CHECKMATE)),
    ("stalemate", Protocol, "plays no move when stalemated", |s| play::finished(s, play::STALEMATE)),
    ("no-move", Advice, "spells no move as 0000 or (none)", play::no_move),
    ("depth", Protocol, "keeps to go depth", play::depth),
    ("nodes", Protocol, "keeps to go nodes", play::nodes),
    ("searchmoves", Protocol, "keeps to searchmoves", play::searchmoves),
    ("multipv", Advice, "plays the first of several best lines", play::multipv),
    ("movetime", Protocol, "keeps to go movetime", control::movetime),
    ("clock", Protocol, "stays within its own clock", control::clock),
    ("empty-clock", Advice, "moves when its clock is zero or negative", |s| play::all(s, play::EMPTY_CLOCK)),

    ("stop", Protocol, "ends go infinite on stop", control::stop),
    ("early-stop", Protocol, "heeds a stop that comes right behind go", control::early_stop),
    ("infinite", Protocol, "waits for stop in go infinite, even with a mate found", control::infinite),
    ("isready-in-search", Protocol, "answers isready in a search, and searches on", control::isready_in_search),
    ("setoption-in-search", Advice, "still heeds stop after setoption in a search", control::setoption_in_search),
    ("ponderhit", Protocol, "ponders past its clock, and moves after ponderhit", |s| control::ponder(s, "ponderhit")),
    ("ponder-stop", Protocol, "ends pondering on stop", |s| control::ponder(s, "stop")),
    ("quit-in-search", Protocol, "exits on quit in a search", control::quit_in_search),
    ("end-of-input-in-search", Advice, "exits when its input ends in an endless search", control::end_of_input_in_search),
];
