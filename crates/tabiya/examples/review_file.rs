//! Reviews a file to PGN and a page: `review_file games.pgn reviewed.pgn report.html`.

use std::{env, error::Error, ops::ControlFlow};

use tabiya::client::Launcher;
use tabiya::pgn::{Inputs, Output};
use tabiya::review::{Batch, Event};

fn main() -> Result<(), Box<dyn Error>> {
    let paths: Vec<_> = env::args_os().skip(1).collect();
    let [games, reviewed, page] = &paths[..] else { return Err("give three paths".into()) };
    let engine = Launcher::choose(None, tabiya::engine::run)?; // Stockfish, else the built-in one.
    let batch = Batch::new(engine).html(Output::create(page)?);
    let totals = batch.run(&Inputs::find([games])?, Output::create(reviewed)?, |event| {
        if let Event::Note(note) = event {
            eprintln!("{note}");
        }
        ControlFlow::Continue(())
    })?;
    println!("{} reviewed, {} failed", totals.reviewed, totals.failed + totals.unreadable);
    Ok(())
}
