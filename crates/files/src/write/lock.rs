//! The one lock for every way of writing a file.
//!
//! It is held on the file's draft, `NAME.tabiya-draft`, and not on the file: that may not exist yet,
//! is replaced by a rename, and on Windows could not be read while locked. The draft's name is fixed,
//! so the next run clears away what a killed one left.

use std::{
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
};

use same_file::Handle;

use crate::name::{about, handle, replaceable};

/// Keeps every other `Lock` and [`Writer`](crate::Writer) from a file, in any process, until it is
/// dropped. Hold one while you append to a file, or your lines may go to one that was replaced.
#[derive(Debug)]
pub struct Lock {
    /// `None` for a stream, and once the draft has another name.
    pub(super) path: Option<PathBuf>,
    pub(super) file: Option<File>,
}

impl Lock {
    /// Locks a file, which need not exist. A [stream](crate::is_stream) needs no lock, and gets none.
    ///
    /// # Errors
    /// [`WouldBlock`](io::ErrorKind::WouldBlock) if it is locked already; or if its folder cannot be
    /// written.
    pub fn take(path: impl AsRef<Path>) -> io::Result<Lock> {
        let take = || match replaceable(path.as_ref())? {
            Some(target) => Lock::on_draft_of(&target),
            None => Ok(Lock { path: None, file: None }),
        };
        take().map_err(|error| about("write", path.as_ref(), error))
    }

    pub(super) fn on_draft_of(target: &Path) -> io::Result<Lock> {
        let path = target.with_added_extension("tabiya-draft");
        // NFS gives an exclusive lock only on a file that is open for writing.
        if let Ok(stale) = read_write(false).open(&path) {
            hold(&stale, &path)?;
            fs::remove_file(&path)?;
        }
        let file = match read_write(target.exists()).create_new(true).open(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => return Err(busy()),
            file => file?,
        };
        hold(&file, &path)?;
        Ok(Lock { path: Some(path), file: Some(file) })
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        if let Some(path) = &self.path
            && self.file.as_ref().is_none_or(|file| has_name(file, path))
        {
            _ = fs::remove_file(path);
        }
    }
}

/// Locks the file. Another run may have cleared it away since it was opened, so its name is checked.
fn hold(file: &File, path: &Path) -> io::Result<()> {
    // Some file systems have no locks. There a run finds that its draft is gone when it finishes.
    let is_taken = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
    if is_taken || !has_name(file, path) { Err(busy()) } else { Ok(()) }
}

fn has_name(file: &File, path: &Path) -> bool {
    let own = file.try_clone().and_then(Handle::from_file).ok();
    own.is_none() || own == handle(path)
}

pub(super) fn busy() -> io::Error {
    io::Error::new(io::ErrorKind::WouldBlock, "another run is writing it")
}

/// To read and write a file that, if it is new and private, nobody else can open meanwhile.
pub(super) fn read_write(is_private: bool) -> fs::OpenOptions {
    let mut options = File::options();
    options.read(true).write(true);
    if is_private {
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    options
}
