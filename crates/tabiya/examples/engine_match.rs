//! A match between two engines with clocks, one game with each colour, saved as PGN.
//! The time control is in seconds: `60+1` is a minute, and one more second for each move.
//!
//!     cargo run --release -p tabiya --example engine_match -- match.pgn 10+0.1 [ENGINE [ENGINE]]

use std::{env, error::Error};

use tabiya::{
    client::Launcher,
    pgn::TimeControl,
    tournament::{Player, Tournament},
};

const USAGE: &str = "usage: engine_match FILE SECONDS+INCREMENT [ENGINE [ENGINE]]";

fn main() -> Result<(), Box<dyn Error>> {
    let mut args = env::args().skip(1);
    let (path, clock) = args.next().zip(args.next()).ok_or(USAGE)?;
    let clock: TimeControl = clock.parse()?;
    let players = [args.next(), args.next()].map(|program| {
        let engine = program.map_or(Launcher::function(tabiya::engine::run), Launcher::program);
        Player::new(engine, clock.clone())
    });

    let mut play = Tournament::new(players).games(2).output(path).start()?;
    for played in &mut play {
        let played = played?;
        let name = |side| played.game.tags().get(side).unwrap_or("?");
        let result = played.game.result();
        println!("{} - {}: {result}, {}", name("White"), name("Black"), played.ending);
    }
    for player in play.standings().ranking() {
        println!("{:.1} {}", player.results.points(), player.name);
    }
    Ok(())
}
