//! A live evaluation bar with the top three lines. It follows the first game of a file, as if the
//! moves came from a broadcast, and each move cancels the search before it.
//!
//!     cargo run --release -p tabiya --example eval_bar -- game.pgn [ENGINE]

use std::{
    env,
    error::Error,
    io::{self, IsTerminal, Write},
    thread,
    time::Duration,
};

use tabiya::{
    client::{AnalysisRequest, Client, EngineAnalysis, Limit, WhiteScore},
    pgn::Reader,
    review::win_percent,
    shakmaty::Position,
};

const FRAME: Duration = Duration::from_millis(50);
const FRAMES_PER_MOVE: u32 = 10;
const BAR_WIDTH: usize = 40;

fn main() -> Result<(), Box<dyn Error>> {
    let mut args = env::args_os().skip(1);
    let path = args.next().ok_or("usage: eval_bar FILE [ENGINE]")?;
    let game = Reader::open(path)?.games().next().ok_or("the file has no game")??;
    let mut engine = args
        .next()
        .map_or_else(|| Client::in_process(tabiya::engine::run), Client::spawn)
        .wait()?;

    let mut out = io::stdout().lock();
    for (node, after) in game.positions().skip(1) {
        let dots = node.mover().fold_wb(".", "...");
        let title = format!("{}{dots} {}", node.number(), node.san());
        if after.legal_moves().is_empty() {
            writeln!(out, "{title} {}", after.outcome())?;
            break;
        }

        // This search has no end of its own. Dropping it, when the next move comes, cancels it.
        let request = AnalysisRequest::from_game(&game, node.id(), Limit::Infinite)?;
        let search = engine.analyze(request.with_lines(3));
        for frame in 1..=FRAMES_PER_MOVE {
            thread::sleep(FRAME);
            let Some(analysis) = search.latest() else { continue };
            if out.is_terminal() {
                write!(out, "\x1b[H\x1b[J")?; // Clears the screen.
                draw(&mut out, &title, &analysis)?;
            } else if frame == FRAMES_PER_MOVE {
                draw(&mut out, &title, &analysis)?;
            }
        }
        // `latest` cannot fail, so this is where a dead engine shows.
        if search.is_finished() {
            search.wait()?;
        }
    }
    Ok(())
}

fn draw(out: &mut impl Write, title: &str, analysis: &EngineAnalysis) -> io::Result<()> {
    let share = analysis.white_score().map_or(50.0, win_percent) / 100.0;
    let white = "█".repeat((share * BAR_WIDTH as f64).round() as usize);
    writeln!(out, "{title:<14}{white:░<BAR_WIDTH$} depth {}", analysis.depth.unwrap_or(0))?;
    for top in &analysis.top_moves {
        // An engine scores for the side to move, and a bar shows White's view.
        let Some(score) = top.score else { continue };
        write!(out, "{:>12.2} ", WhiteScore::new(score, analysis.position.turn()))?;
        for san in top.san_line.iter().take(8) {
            write!(out, " {san}")?;
        }
        writeln!(out)?;
    }
    Ok(())
}
