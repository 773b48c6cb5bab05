//! The board and the lines for people, redrawn in place on a terminal.

use std::{
    env,
    io::{self, IsTerminal, Write},
    thread,
    time::Duration,
};

use tabiya::{
    analysis::{EngineAnalysis, Epd, GameOver, History, Score, ScoredMove},
    client::{Search, batch::Answer},
    pgn::numbered,
    shakmaty::{Chess, EnPassantMode, Move, Position, fen::Fen, san::SanPlus},
};
use terminal_size::{Height, Width};

use crate::terminal::{self, BOLD};

const FRAME: Duration = Duration::from_millis(50);

pub(super) fn print_position(game: &History) -> io::Result<()> {
    let [mover, other] = [game.turn(), !game.turn()].map(|side| side.fold_wb("White", "Black"));
    let state = match game.game_over() {
        None => format!("{mover} to move"),
        Some(GameOver::Checkmate) => format!("Checkmate, {other} wins: no legal moves"),
        Some(GameOver::Stalemate) => "Stalemate: no legal moves".into(),
        Some(GameOver::Repetition) => format!("{mover} to move; a draw by repetition"),
        Some(GameOver::FiftyMoves) => format!("{mover} to move; a draw by the fifty-move rule"),
        Some(_) => format!("{mover} to move; a draw, since neither side can mate"),
    };
    let fen = Fen::from_position(game.position(), EnPassantMode::Legal);
    writeln!(io::stdout(), "{}\n\n{fen}\n{state}", terminal::diagram(game.position().board()))
}

/// Shows the search as it runs if there is a terminal, and then its result.
pub(super) fn follow(engine: &str, mut search: Search) -> anyhow::Result<EngineAnalysis> {
    let live = io::stdout().is_terminal() && env::var_os("TERM").is_none_or(|term| term != "dumb");
    let mut drawn = 0;
    while live && let Some(update) = search.next_update().wait()? {
        // A row that wraps or scrolls off could not be drawn over.
        let size = terminal_size::terminal_size_of(io::stdout());
        let (Width(width), Height(height)) = size.unwrap_or((Width(80), Height(24)));
        let mut rows = rows(engine, &update);
        rows.truncate(usize::from(height).saturating_sub(1));
        rows.iter_mut().for_each(|row| clip(row, width.into()));
        draw(&rows, drawn)?;
        drawn = rows.len();
        thread::sleep(FRAME);
    }
    let analysis = search.wait()?;
    draw(&rows(engine, &analysis), drawn)?;
    Ok(analysis)
}

pub(super) fn print_analysis(engine: &str, analysis: &EngineAnalysis) -> io::Result<()> {
    draw(&rows(engine, analysis), 0)
}

/// One row for one test of a suite.
pub(super) fn print_test(answer: &Answer, epd: &Epd, played: Option<Move>) -> io::Result<()> {
    let san = |&m: &Move| SanPlus::from_move(epd.history().position().clone(), m).to_string();
    let name = epd.id().map_or_else(|| format!("line {}", answer.entry.line), terminal::escape);
    let (verdict, mut detail) = match answer.found {
        _ if answer.solved().is_none() => ("unused", "the engine cannot play this position".into()),
        Some(found) => {
            let depth = found.depth.map(|depth| format!(", at depth {depth}")).unwrap_or_default();
            ("solved", format!("found in {:.3} s{depth}", found.time.as_secs_f64()))
        }
        None => {
            let lists = [("best is", epd.best_moves()), ("avoid", epd.avoid_moves())];
            let lists =
                lists.iter().filter(|(_, moves)| !moves.is_empty()).map(|(label, moves)| {
                    format!("{label} {}", Vec::from_iter(moves.iter().map(san)).join(" or "))
                });
            let mate = epd.mate().map(|mate| match mate {
                Score::Mated(moves) => format!("is mated in {moves}"),
                _ => format!("mate in {}", mate.mate_in().unwrap_or(0)),
            });
            ("missed", Vec::from_iter(lists.chain(mate)).join("; "))
        }
    };
    if let Some((points, most)) = answer.points().zip(epd.most_points()) {
        let separator = if detail.is_empty() { "" } else { "; " };
        detail += &format!("{separator}{points} of {most} points");
    }
    let played = played.as_ref().map_or("-".into(), san);
    writeln!(io::stdout(), "{verdict}  {name:<16} {played:<8} {detail}")
}

/// Prints `rows` over the last `drawn` rows, in one write so that nothing flickers.
fn draw(rows: &[String], drawn: usize) -> io::Result<()> {
    let colour = anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
    let mut frame = if drawn > 0 { format!("\x1b[{drawn}A\x1b[J") } else { String::new() };
    for (index, row) in rows.iter().enumerate() {
        let style = if colour && index == 1 { BOLD } else { anstyle::Style::new() };
        frame += &format!("{style}{row}{style:#}\n");
    }
    io::stdout().write_all(frame.as_bytes())
}

/// Cuts a row between two words. No character is wider than it is long in bytes.
fn clip(row: &mut String, width: usize) {
    if row.len() >= width {
        let end = row.floor_char_boundary(width.saturating_sub(1));
        row.truncate(row[..end].rfind(' ').unwrap_or(end));
    }
}

fn rows(engine: &str, analysis: &EngineAnalysis) -> Vec<String> {
    let facts = [
        Some(terminal::escape(engine)),
        analysis.depth.map(|depth| format!("depth {depth}")),
        analysis.nodes.map(|nodes| format!("{} nodes", indicatif::HumanCount(nodes))),
        analysis.time.map(|time| format!("{:.1} s", time.as_secs_f64())),
    ];
    let mut rows = vec![String::new(), Vec::from_iter(facts.into_iter().flatten()).join(", ")];
    let position = &analysis.position;
    let depths_differ = analysis.top_moves.iter().any(|top| top.depth != analysis.depth);
    rows.extend(analysis.top_moves.iter().map(|top| row(position, top, depths_differ)));
    if analysis.top_moves.first().is_some_and(|top| top.mv != analysis.best_move) {
        let chosen = SanPlus::from_move(position.clone(), analysis.best_move);
        rows.push(format!("At the last moment it chose {chosen}, which it had not yet scored."));
    }
    rows
}

fn row(position: &Chess, top: &ScoredMove, with_depth: bool) -> String {
    let mut row = match top.white_score() {
        Some(score) => format!("{score:>7.2} "),
        None => format!("{:>7} ", "?"),
    };
    if with_depth {
        row += &format!(" depth {:<3}", top.depth.map_or("?".into(), |depth| depth.to_string()));
    }
    if let Some(wdl) = top.white_wdl() {
        let [win, draw, loss] = [wdl.win, wdl.draw, wdl.loss].map(|n| f64::from(n) / 10.0);
        row += &format!(" W{win:3.0}% D{draw:3.0}% L{loss:3.0}% ");
    }
    if let Some(probability) = top.probability {
        row += &format!(" P{:5.1}% ", probability * 100.0);
    }
    if !top.san_line.is_empty() {
        row +=
            &format!(" {}", numbered(position.fullmoves().get(), position.turn(), &top.san_line));
    }
    row
}
