//! What a path says, and where it leads.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use same_file::Handle;

use crate::packing::Packing;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// The name's last ending, in lower case.
pub fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

/// Whether the name is that of a compressed file or of an archive.
pub fn is_packed(path: &Path) -> bool {
    Packing::of_ending(&ending(path)).is_some()
}

/// The ending that tells the form of a file: `pgn` for `a.pgn` and for `a.PGN.zst`.
pub fn form_ending(path: &Path) -> String {
    match Packing::of_ending(&ending(path)) {
        Some(packing) if packing.is_stream() => ending(&path.with_extension("")),
        _ => ending(path),
    }
}

/// Whether the path leads to a device, a pipe, or a file that the shell has opened. `-` does too.
/// These are written to as they are, and never replaced.
pub fn is_stream(path: &Path) -> bool {
    is_dash(path) || matches!(replaceable(path), Ok(None))
}

/// Whether what is written to one path would land on what is written to the other. The file need not
/// exist yet. `-` is stdout, and a device such as `/dev/null` has room for all.
pub fn is_same_place(one: &Path, other: &Path) -> bool {
    let is_device = one.exists() && !one.is_file();
    let is_same_file = handle(one).is_some_and(|it| Some(it) == handle(other));
    let is_same_name = one == other || place(one).is_some_and(|it| Some(it) == place(other));
    !is_device && (is_same_file || is_same_name)
}

/// The one path of a file that may not exist yet.
fn place(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(replaceable(path).ok()??).ok()?;
    path.ancestors()
        .find_map(|known| Some(known.canonicalize().ok()?.join(path.strip_prefix(known).ok()?)))
}

/// Whether the path is `-`, which stands for stdin or stdout.
pub fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// What tells a regular file from all others. `-` stands for where stdout goes.
pub(crate) fn handle(path: &Path) -> Option<Handle> {
    if is_dash(path) {
        let is_regular = |it: &Handle| it.as_file().metadata().is_ok_and(|it| it.is_file());
        return Handle::stdout().ok().filter(is_regular);
    }
    // Opening a pipe would wait for its other end.
    path.is_file().then(|| Handle::from_path(path).ok())?
}

/// The file at the end of any links, which need not exist. `None` for a [stream](is_stream).
pub(crate) fn replaceable(path: &Path) -> io::Result<Option<PathBuf>> {
    if path.exists() && !path.is_file() {
        return Ok(None);
    }
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let folder = path.parent().unwrap_or(Path::new(""));
        let real = folder.canonicalize().unwrap_or_default();
        if real.ends_with("fd") && (real.starts_with("/proc") || real.starts_with("/dev")) {
            return Ok(None);
        }
        if !path.is_symlink() {
            return Ok(Some(path));
        }
        path = folder.join(fs::read_link(&path)?);
    }
    Err(io::Error::other("its links go round in a circle"))
}

/// Puts what was tried, and on which file, in front of an error.
pub(crate) fn about(action: &str, path: &Path, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot {action} {}: {error}", path.display()))
}
