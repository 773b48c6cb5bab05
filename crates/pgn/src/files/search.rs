//! Finds the PGN files that a path stands for.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
};

use super::{about, ending};
use crate::read::{MAGIC_LEN, packing};

/// One stream of games.
#[derive(Clone, Debug)]
pub(super) enum Found {
    Stdin,
    File(PathBuf),
    #[cfg(feature = "zip")]
    Member(super::archive::Member),
}

#[derive(Debug, Default)]
pub(super) struct Search {
    pub(super) found: Vec<Found>,
    /// How many files in folders and archives are no PGN by their names.
    pub(super) passed_over: usize,
}

/// `x.pgn`, also with the ending of a compressed file after that.
pub(super) fn is_pgn(name: &Path) -> bool {
    let is_packed = matches!(ending(name).as_str(), "zst" | "gz" | "bz2");
    let unpacked = if is_packed { name.with_extension("") } else { name.to_owned() };
    // macOS keeps a file's attributes in a second file, whose name starts so.
    let is_attributes = name.file_name().is_some_and(|it| it.as_encoded_bytes().starts_with(b"._"));
    ending(&unpacked) == "pgn" && !is_attributes
}

/// A pipe is not looked into, since what is read of it is gone.
fn is_zip(path: &Path) -> bool {
    let mut head = Vec::new();
    cfg!(feature = "zip")
        && path.is_file()
        && File::open(path).and_then(|file| file.take(MAGIC_LEN).read_to_end(&mut head)).is_ok()
        && packing(&head) == Some("zip")
}

impl Search {
    pub(super) fn add(&mut self, path: &Path) -> io::Result<()> {
        if path.as_os_str() == "-" {
            self.found.push(Found::Stdin);
            return Ok(());
        }
        let before = self.found.len();
        let metadata = fs::metadata(path).map_err(|error| about("read", path, error))?;
        if metadata.is_dir() { self.add_folder(path) } else { self.add_file(path) }?;
        if self.found.len() == before {
            let what = if metadata.is_dir() { "folder" } else { "archive" };
            let message = format!("the {what} {} holds no .pgn file", path.display());
            return Err(io::Error::new(io::ErrorKind::NotFound, message));
        }
        Ok(())
    }

    fn add_file(&mut self, path: &Path) -> io::Result<()> {
        if is_zip(path) {
            #[cfg(feature = "zip")]
            return super::archive::list(path, self).map_err(|error| about("read", path, error));
        }
        self.found.push(Found::File(path.to_owned()));
        Ok(())
    }

    /// In and below a folder, by name. Links to folders could loop, so they are left.
    fn add_folder(&mut self, top: &Path) -> io::Result<()> {
        let mut folders = vec![top.to_owned()];
        let mut files = Vec::new();
        while let Some(folder) = folders.pop() {
            let fail = |error| about("read", &folder, error);
            for entry in fs::read_dir(&folder).map_err(fail)? {
                let entry = entry.map_err(fail)?;
                let path = entry.path();
                if entry.file_type().map_err(fail)?.is_dir() {
                    folders.push(path);
                } else if is_pgn(&path) || ending(&path) == "zip" && is_zip(&path) {
                    files.push(path);
                } else {
                    self.passed_over += 1;
                }
            }
        }
        files.sort();
        files.iter().try_for_each(|file| self.add_file(file))
    }
}
