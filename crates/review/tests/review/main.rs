//! One test binary, because linking is slow.

mod annotate;
#[cfg(feature = "batch")]
mod batch;
mod context;
#[cfg(feature = "syzygy")]
mod endings;
mod engine;
mod exercises;
#[cfg(feature = "json")]
mod json;
mod method;
mod script;
mod second_look;
mod stored;
mod verdicts;
mod why;

use tabiya_review::pgn::{Game, Reader};

use self::script::{LIMIT, NO_SCORE, scripted};

fn game(text: &str) -> Game {
    text.parse().unwrap()
}

fn fixture(name: &str) -> std::path::PathBuf {
    std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures/review").join(name)
}

fn games(path: impl AsRef<std::path::Path>) -> Vec<Game> {
    Reader::open(path).unwrap().games().map(Result::unwrap).collect()
}

fn shared(name: &str) -> std::path::PathBuf {
    std::path::Path::new(&std::env::var_os("TABIYA_SHARED").expect("TABIYA_SHARED is set"))
        .join(name)
}
