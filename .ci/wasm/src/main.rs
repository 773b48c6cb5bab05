//! Reads games by both parsers, writes them and reads them again. In WebAssembly a panic is a trap.

use tabiya_pgn::{Game, Reader};

fn main() {
    let regular = include_str!("../../../fixtures/immortal-game.pgn");
    let text = format!("{regular}\n% an escape\n1. e4 (1. d4) e5 2. nf3 {{typed}} *");
    let read = |text: &str| -> Vec<Game> {
        Reader::new(text.as_bytes()).games().map(Result::unwrap).collect()
    };
    let games = read(&text);
    let plies: Vec<_> = games.iter().map(|game| game.main_line().count()).collect();
    assert_eq!(plies, [45, 3]);
    assert_eq!(read(&games.iter().map(Game::to_string).collect::<String>()), games);
}
