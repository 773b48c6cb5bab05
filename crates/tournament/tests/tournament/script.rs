//! Engines that follow a script, in this process.

use std::{
    io::{self, BufRead, BufReader, Write},
    sync::{Arc, Mutex},
};

use tabiya_tournament::{
    Openings, PlayedGame, Player, Tournament,
    client::{
        History, Launcher, Limit,
        analysis::play_line,
        protocol::{Dialect, UciCommand, UciMove},
        shakmaty::{CastlingMode, Position},
    },
};

const GREETING: &str = "id name Script\noption name Ponder type check default false\nuciok";

/// `answer` gives the reply to a `go`, or an error to crash with.
pub(crate) fn engine(
    answer: impl Fn(&History) -> io::Result<String> + Send + Sync + 'static,
) -> Launcher {
    Launcher::function(move |input, mut out| {
        let (mut game, mut is_pondering) = (History::default(), false);
        for line in BufReader::new(input).lines() {
            match UciCommand::parse(&line?, Dialect::default()).unwrap() {
                UciCommand::Uci => writeln!(out, "{GREETING}")?,
                UciCommand::IsReady => writeln!(out, "readyok")?,
                UciCommand::Position(position) => {
                    game = History::from_uci(&position, CastlingMode::Standard).unwrap();
                }
                UciCommand::Go(go) if go.ponder => {
                    is_pondering = true;
                    writeln!(out, "info depth 1")?;
                }
                UciCommand::Go(_) => writeln!(out, "{}", answer(&game)?)?,
                UciCommand::Stop | UciCommand::PonderHit if is_pondering => {
                    is_pondering = false;
                    writeln!(out, "{}", answer(&game)?)?;
                }
                UciCommand::Quit => break,
                _ => {}
            }
        }
        Ok(())
    })
}

pub(crate) fn first_move(game: &History) -> UciMove {
    UciMove::from_move(game.position().legal_moves()[0], CastlingMode::Standard)
}

/// Plays its first legal move, with this score from White's side.
pub(crate) fn scoring(centipawns: i32) -> Launcher {
    engine(move |game| {
        let (best, score) = (first_move(game), game.turn().fold_wb(centipawns, -centipawns));
        Ok(format!("info depth 1 score cp {score} pv {best}\nbestmove {best}"))
    })
}

/// Plays these moves in turn, for both sides, and then from the first again.
pub(crate) fn reciting(moves: &'static str) -> Launcher {
    engine(move |game| {
        Ok(format!("bestmove {}", moves.split(' ').cycle().nth(game.moves().len()).unwrap()))
    })
}

/// The engine, and a function that gives all lines that were sent to it.
pub(crate) fn logged(engine: Launcher) -> (Launcher, impl Fn() -> Vec<String>) {
    let sent = Arc::new(Mutex::new(Vec::new()));
    let log = sent.clone();
    let engine = engine.client(|client| {
        client.log(move |line| {
            log.lock().unwrap().extend(line.to_string().strip_prefix("> ").map(String::from));
        })
    });
    (engine, move || sent.lock().unwrap().clone())
}

/// The players are A, B and so on, each with a depth of 1.
pub(crate) fn between(engines: impl IntoIterator<Item = Launcher>) -> Tournament {
    let player = |(name, engine)| Player::new(engine, Limit::Depth(1)).named(name);
    Tournament::new(('A'..).zip(engines).map(player)).games(2)
}

pub(crate) fn from_fen(fen: &str) -> Openings {
    Openings::from_histories([History::from_fen(fen).unwrap()])
}

pub(crate) fn after(moves: &str) -> History {
    let mut game = History::default();
    play_line(&mut game, moves).unwrap();
    game
}

pub(crate) fn play(tournament: Tournament) -> Vec<PlayedGame> {
    tournament.start().unwrap().map(Result::unwrap).collect()
}

/// The values of these tags, joined by spaces.
pub(crate) fn tags(played: &PlayedGame, names: &[&str]) -> String {
    Vec::from_iter(names.iter().map(|name| played.game.tags().get(name).unwrap_or("none")))
        .join(" ")
}
