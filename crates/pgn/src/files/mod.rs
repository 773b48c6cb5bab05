//! Users' files: finding those to read, and writing without ever losing one.

#[cfg(feature = "zip")]
mod archive;
mod draft;
mod inputs;
mod output;
mod pack;
mod seam;
mod search;

use std::{io, path::Path};

pub use self::{inputs::Inputs, output::Output, seam::Original};

/// Puts what was tried, and on which file, in front of an error.
fn about(action: &str, path: &Path, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot {action} {}: {error}", path.display()))
}

/// The name's last ending, in lower case.
fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}
