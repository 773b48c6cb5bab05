//! `Inputs` and `Output`, on real files.

#[cfg(feature = "zip")]
mod archive;
mod guard;
mod inputs;
mod output;
mod seam;
mod skim;

use std::{
    fs,
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use tabiya_pgn::Inputs;

/// A folder for a test's files.
struct Scratch(tempfile::TempDir);

impl Scratch {
    fn new() -> Scratch {
        Scratch(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, bytes).unwrap();
        path
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn file_count(&self) -> usize {
        fs::read_dir(self.0.path()).unwrap().count()
    }

    /// The files of `inputs`, without the folder's own path.
    fn names(&self, inputs: &Inputs) -> Vec<String> {
        let name = |path: &Path| path.strip_prefix(&self.0).unwrap().display().to_string();
        inputs.paths().map(|path| name(path).replace('\\', "/")).collect()
    }
}

fn game(white: &str) -> String {
    format!("[White \"{white}\"]\n\n1. e4 e5 *\n\n")
}

/// Each game's White, or its error. One thread and several must agree.
fn whites(inputs: &Inputs) -> Vec<String> {
    let [one, three] = [1, 3].map(|jobs| {
        let games = inputs.map_parallel(NonZeroUsize::new(jobs).unwrap(), |record| match record {
            Ok(record) => record.tags().get("White").unwrap_or("?").to_owned(),
            Err(error) => error.to_string(),
        });
        games.collect::<Vec<_>>()
    });
    assert_eq!(one, three);
    one
}
