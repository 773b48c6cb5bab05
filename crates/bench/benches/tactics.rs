//! Puzzles per second on one thread: naming their themes, and counting what they win.

mod race;

use std::{env, fs, hint::black_box, path::Path};

use race::race;
use tabiya::tactics::{
    Line,
    shakmaty::{CastlingMode, Chess, Move, Position, fen::Fen, uci::UciMove},
    themes,
};

fn puzzle(row: &str) -> (Chess, Vec<Move>) {
    let cells: Vec<&str> = row.split(',').collect();
    let fen: Fen = cells[1].parse().unwrap();
    let start: Chess = fen.into_position(CastlingMode::Standard).unwrap();
    let mut now = start.clone();
    let play = |uci: &str| {
        let mv = uci.parse::<UciMove>().unwrap().to_move(&now).unwrap();
        now.play_unchecked(mv);
        mv
    };
    (start, cells[2].split(' ').map(play).collect())
}

fn main() {
    let shared = env::var_os("TABIYA_SHARED").expect("TABIYA_SHARED must name the corpus's parent");
    let csv = fs::read_to_string(Path::new(&shared).join("tactics/puzzles.csv")).unwrap();
    let puzzles: Vec<_> = csv.lines().skip(1).map(puzzle).collect();
    let times = race([
        &mut || puzzles.iter().for_each(|(start, line)| drop(black_box(themes(start, line)))),
        &mut || {
            for (start, line) in &puzzles {
                black_box(Line::after_mistake(start, line).gain());
            }
        },
    ]);
    for (name, time) in ["themes", "gain"].into_iter().zip(times) {
        println!("{name:6} {:9.0} puzzles/s", puzzles.len() as f64 / time.as_secs_f64());
    }
}
