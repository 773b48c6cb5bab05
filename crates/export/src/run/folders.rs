//! The folders that a split makes for itself.

use std::{
    fs,
    path::{Path, PathBuf},
};

/// Folders that are about to be made, the deepest first. Unless they are [kept](NewFolders::keep),
/// dropping this removes those that are empty.
#[derive(Debug, Default)]
pub(super) struct NewFolders(Vec<PathBuf>);

impl NewFolders {
    pub(super) fn missing(path: &Path) -> NewFolders {
        NewFolders(path.ancestors().take_while(|it| !it.exists()).map(Path::to_owned).collect())
    }

    pub(super) fn keep(&mut self) {
        self.0.clear();
    }
}

impl Drop for NewFolders {
    fn drop(&mut self) {
        _ = self.0.iter().try_for_each(fs::remove_dir);
    }
}
