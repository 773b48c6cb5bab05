//! One test binary, because linking is slow.

mod games;
mod openings;
mod resume;
mod script;
mod standings;
mod stats;

use std::path::{Path, PathBuf};

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures/tournament").join(name)
}
