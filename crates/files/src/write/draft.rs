//! The file beside the target that takes the writes, until it can take the target's place.

use std::{
    fs::{self, File, Metadata},
    io,
    path::{Path, PathBuf},
};

use super::{
    lock::{Lock, busy, read_write},
    stamp::Stamp,
};
use crate::name::about;

#[derive(Debug)]
pub(super) struct Draft {
    lock: Lock,
    pub(super) target: PathBuf,
    /// The target when the draft was begun. `None` if there was none.
    old: Option<Stamp>,
    /// The draft when it was complete.
    written: Option<Stamp>,
    /// The draft could not be given to the target's owner.
    is_foreign: bool,
}

/// A file that is written, but not yet in its place. Dropping it leaves the old one as it was.
#[derive(Debug)]
#[must_use]
pub struct Finished(pub(super) Option<Draft>);

impl Finished {
    /// Puts the file in place.
    ///
    /// # Errors
    /// If the old one has changed since the writing began, or cannot be replaced. It then stays as it
    /// is, and the error names the file that keeps what was written.
    pub fn publish(self) -> io::Result<()> {
        let Some(mut draft) = self.0 else { return Ok(()) };
        draft.publish().map_err(|error| about("write", &draft.target, error))
    }
}

impl Draft {
    /// The draft, and the file to write it through.
    pub(super) fn begin(target: PathBuf) -> io::Result<(Draft, File)> {
        // Replacing a file needs leave to write its folder only, so the file's own is asked for here.
        if let Ok(old) = fs::metadata(&target) {
            if old.permissions().readonly() {
                let why = "it is write-protected";
                return Err(io::Error::new(io::ErrorKind::PermissionDenied, why));
            }
            File::options().append(true).open(&target)?;
        }
        let lock = Lock::on_draft_of(&target)?;
        let file = lock.file.as_ref().ok_or_else(busy)?.try_clone()?;
        let old = fs::metadata(&target).ok();
        let is_foreign = old.as_ref().is_some_and(|old| !make_like(&file, old));
        let old = old.as_ref().and_then(Stamp::new);
        Ok((Draft { lock, target, old, written: None, is_foreign }, file))
    }

    /// Opens or makes a file beside the target that nobody may read who may not read the target.
    pub(super) fn open_beside(&self, path: &Path) -> io::Result<File> {
        let file = read_write(true).create(true).truncate(false).open(path)?;
        make_like(&file, &self.file()?.metadata()?);
        Ok(file)
    }

    /// Notes that all is written. A file that replaces another always waits for the disk.
    pub(super) fn complete(&mut self, syncs_new_file: bool) -> io::Result<()> {
        if syncs_new_file || self.old.is_some() {
            self.file()?.sync_all()?;
        }
        self.written = Stamp::new(&self.file()?.metadata()?);
        Ok(())
    }

    /// Gives up the lock, since a process may have only so many files open.
    pub(super) fn close(&mut self) {
        self.lock.file = None;
        self.written = self.lock.path.as_deref().and_then(Stamp::of);
    }

    fn file(&self) -> io::Result<&File> {
        self.lock.file.as_ref().ok_or_else(busy)
    }

    fn publish(&mut self) -> io::Result<()> {
        let Some(path) = self.lock.path.take() else { return Ok(()) };
        if Stamp::of(&path) != self.written {
            return Err(busy());
        }
        let replaced = if Stamp::of(&self.target) != self.old {
            Err(io::Error::other("it has changed during the run, so it is left as it is now"))
        } else if self.is_foreign {
            copy(&path, &self.target)
        } else {
            fs::rename(&path, &self.target)
        };
        replaced.map_err(|error| {
            let kept = self.set_aside(path);
            let why = format!("{error}; what was written is kept in {}", kept.display());
            io::Error::new(error.kind(), why)
        })
    }

    /// The draft may be all that is left of hours of work, so it gets a name that no run clears away.
    fn set_aside(&self, draft: PathBuf) -> PathBuf {
        let name = |number| self.target.with_added_extension(format!("tabiya-kept-{number}"));
        let free = (1..u32::MAX).map(name).find(|path| path.symlink_metadata().is_err());
        free.filter(|free| fs::rename(&draft, free).is_ok()).unwrap_or(draft)
    }
}

/// Only writing into the file keeps an owner that this user cannot give.
fn copy(draft: &Path, target: &Path) -> io::Result<()> {
    let (mut from, mut to) = (File::open(draft)?, File::create(target)?);
    io::copy(&mut from, &mut to)?;
    to.sync_all()?;
    fs::remove_file(draft)
}

/// Gives a file another's owner and permissions, and says whether that worked. If it does not,
/// the file stays private.
fn make_like(file: &File, model: &Metadata) -> bool {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let owner = |metadata: &Metadata| (metadata.uid(), metadata.gid());
        let is_owned_alike = file.metadata().is_ok_and(|own| owner(&own) == owner(model));
        if !is_owned_alike && fchown(file, Some(model.uid()), Some(model.gid())).is_err() {
            return false;
        }
    }
    file.set_permissions(model.permissions()).is_ok()
}
