//! A match between two engines with clocks, one game with each colour, saved as PGN.
//! The time control is in seconds: `60+1` is a minute, and one more second for each move.
//!
//!     cargo run --release -p tabiya --example engine_match -- match.pgn 10+0.1 [ENGINE [ENGINE]]

use std::{
    env,
    error::Error,
    fs::File,
    io::{self, Write},
    time::{Duration, Instant},
};

use tabiya::{
    client::{AnalysisRequest, Client, Clocks, History, Limit},
    pgn::{Format, Game, NodeId, Period, TimeControl},
    shakmaty::{ByColor, KnownOutcome, Position},
};

const USAGE: &str = "usage: engine_match FILE SECONDS+INCREMENT [ENGINE [ENGINE]]";

fn main() -> Result<(), Box<dyn Error>> {
    let mut args = env::args().skip(1);
    let (path, control) = args.next().zip(args.next()).ok_or(USAGE)?;
    let TimeControl::Periods(periods) = control.parse()? else { return Err(USAGE.into()) };
    let [period @ Period { moves: None, .. }] = periods[..] else { return Err(USAGE.into()) };
    let mut start = || match args.next() {
        Some(program) => Client::spawn(program).wait(),
        None => Client::in_process(tabiya::engine::run).wait(),
    };
    let mut engines = ByColor { white: start()?, black: start()? };

    let mut file = File::create(path)?;
    for round in 1..=2 {
        let (white, black) = (engines.white.name().to_owned(), engines.black.name().to_owned());
        let mut game = play(&mut engines, period)?;
        game.set_tag("Round", round)?;
        game.set_tag("White", &white)?;
        game.set_tag("Black", &black)?;
        game.set_tag("TimeControl", TimeControl::from(period))?;
        file.write_all(Format::new().seven_tag_roster().display(&game).to_string().as_bytes())?;
        writeln!(io::stdout(), "{white} - {black}: {}", game.result())?;
        engines.swap();
    }
    Ok(())
}

fn play(engines: &mut ByColor<Client>, period: Period) -> Result<Game, Box<dyn Error>> {
    let (mut game, mut last) = (Game::new(), NodeId::ROOT);
    let mut history = History::default();
    let mut left = ByColor { white: period.time, black: period.time };

    let (outcome, termination) = loop {
        if let Some(outcome) = history.outcome() {
            break (outcome, "normal");
        }
        let side = history.turn();
        let clocks = Clocks::new(left.white, left.black).with_increment(period.increment);
        let mut request = AnalysisRequest::new(&history, Limit::Clocks(clocks));
        if history.moves().len() < 2 {
            request = request.forgetting(); // Each engine's first move of a new game.
        }

        let started = Instant::now();
        let answer = engines[side].play(request).wait()?;
        let spent = Duration::from_millis(started.elapsed().as_millis().try_into()?);
        let Some(rest) = left[side].checked_sub(spent) else {
            // A flag loses only to an opponent who could still mate.
            let lost = KnownOutcome::Decisive { winner: !side };
            let drawn = history.position().has_insufficient_material(!side);
            break (if drawn { KnownOutcome::Draw } else { lost }, "time forfeit");
        };
        left[side] = rest + period.increment;

        // The score is that of the position searched, so it belongs to the move that led there.
        if let Some(score) = answer.white_score() {
            game.node_mut(last)?.set_eval(score);
        }
        history.play(answer.best_move)?;
        last = game.add_move(last, answer.best_move)?;
        game.node_mut(last)?.set_clock(left[side]);
    };
    game.set_result(outcome);
    game.set_tag("Termination", termination)?;
    Ok(game)
}
