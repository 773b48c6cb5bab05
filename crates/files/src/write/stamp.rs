//! Tells that a file has been written to.

use std::{fs::Metadata, path::Path, time::SystemTime};

/// A file's state. Two are equal if nobody has written to the file or replaced it in between.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    len: u64,
    modified: Option<SystemTime>,
    #[cfg(unix)]
    inode: u64,
}

impl Stamp {
    /// `None` if no regular file is there.
    pub fn of(path: &Path) -> Option<Stamp> {
        Stamp::new(&path.metadata().ok()?)
    }

    pub(super) fn new(metadata: &Metadata) -> Option<Stamp> {
        metadata.is_file().then(|| Stamp {
            len: metadata.len(),
            modified: metadata.modified().ok(),
            #[cfg(unix)]
            inode: std::os::unix::fs::MetadataExt::ino(metadata),
        })
    }
}
