//! Looks through folders and archives.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::Path,
};

use walkdir::WalkDir;

use super::{
    found::{Found, Progress},
    spool::SpoolReader,
};
use crate::{
    name::{about, ending, form_ending, handle, is_dash},
    packing::Packing,
};

/// The files that some paths stand for, in order.
#[derive(Clone, Debug)]
pub struct Files {
    form: &'static str,
    found: Vec<Found>,
    passed_over: usize,
}

/// Whether a file in a folder or an archive is named as one of this form.
fn has_form(name: &Path, form: &str) -> bool {
    // macOS keeps a file's attributes in a second file, whose name starts so.
    let is_attributes = name.file_name().is_some_and(|it| it.as_encoded_bytes().starts_with(b"._"));
    form_ending(name) == form && !is_attributes
}

fn is_zip(path: &Path) -> bool {
    cfg!(feature = "zip") && Packing::of_file(path) == Some(Packing::Zip)
}

impl Files {
    /// Takes files, whatever their names, and `-` for stdin. A folder stands for the files in and
    /// below it whose [`form_ending`] is `form`, by name. So does a zip archive, with that feature.
    ///
    /// # Errors
    /// If a path is missing, or a folder or archive cannot be listed or holds no such file.
    pub fn find(
        paths: impl IntoIterator<Item: AsRef<Path>>,
        form: &'static str,
    ) -> io::Result<Files> {
        let mut files = Files { form, found: Vec::new(), passed_over: 0 };
        paths.into_iter().try_for_each(|path| files.add(path.as_ref()))?;
        Ok(files)
    }

    /// The name of each, for messages. That of a file in an archive is like `games.zip/a.pgn`.
    pub fn paths(&self) -> impl ExactSizeIterator<Item = &Path> {
        self.found.iter().map(Found::shown)
    }

    /// How many files in the folders and archives are left out for their names.
    pub fn passed_over(&self) -> usize {
        self.passed_over
    }

    /// Their length on disk. `None` if one is a pipe, which can be read only once.
    pub fn bytes(&self) -> Option<u64> {
        self.found.iter().map(Found::bytes).sum()
    }

    /// Whether this file is one of them, under any name. `-` stands for where stdout goes.
    pub fn contains(&self, path: &Path) -> bool {
        let wanted = handle(path);
        wanted.is_some() && self.found.iter().any(|found| found.handle() == wanted)
    }

    /// The name and the bytes of the file at this place among [`paths`](Files::paths). What
    /// `progress` is told of all files adds up to [`bytes`](Files::bytes).
    pub fn open(
        &self,
        index: usize,
        progress: Option<Progress>,
    ) -> Option<(&Path, io::Result<Box<dyn Read + Send>>)> {
        self.found.get(index).map(|found| (found.shown(), found.open(progress)))
    }

    /// The same files, with each pipe among them kept in a `scratch` file as far as it is read. They
    /// can then be read more than once.
    ///
    /// # Errors
    /// If a pipe cannot be opened, or `scratch` fails.
    pub fn rereadable(&self, mut scratch: impl FnMut() -> io::Result<File>) -> io::Result<Files> {
        let mut files = self.clone();
        for found in &mut files.found {
            if found.bytes().is_none() && !matches!(found, Found::Spooled(..)) {
                let reader = SpoolReader::new(found.open(None)?, scratch()?);
                *found = Found::Spooled(Box::new(found.clone()), reader);
            }
        }
        Ok(files)
    }

    fn add(&mut self, path: &Path) -> io::Result<()> {
        if is_dash(path) {
            self.found.push(Found::Stdin);
            return Ok(());
        }
        let before = self.found.len();
        let metadata = fs::metadata(path).map_err(|error| about("read", path, error))?;
        if metadata.is_dir() { self.add_folder(path) } else { self.add_file(path) }?;
        if self.found.len() == before {
            let what = if metadata.is_dir() { "folder" } else { "archive" };
            let message = format!("the {what} {} holds no .{} file", path.display(), self.form);
            return Err(io::Error::new(io::ErrorKind::NotFound, message));
        }
        Ok(())
    }

    fn add_file(&mut self, path: &Path) -> io::Result<()> {
        #[cfg(feature = "zip")]
        if is_zip(path) {
            let listed = super::archive::list(path, |name| has_form(name, self.form));
            let (members, others) = listed.map_err(|error| about("read", path, error))?;
            self.found.extend(members.into_iter().map(Found::Member));
            self.passed_over += others;
            return Ok(());
        }
        self.found.push(Found::File(path.to_owned()));
        Ok(())
    }

    /// Links to folders could loop, so they are left.
    fn add_folder(&mut self, top: &Path) -> io::Result<()> {
        for entry in WalkDir::new(top).min_depth(1).sort_by_file_name() {
            let entry = entry.map_err(|error| about("read", top, error.into()))?;
            let path = entry.path();
            if entry.file_type().is_dir() {
                continue;
            }
            if has_form(path, self.form) || ending(path) == "zip" && is_zip(path) {
                self.add_file(path)?;
            } else {
                self.passed_over += 1;
            }
        }
        Ok(())
    }
}
