//! The file beside the target that takes the writes, until it can take the target's place.

use std::{
    fs::{self, File, Metadata, TryLockError},
    io::{self, Seek},
    path::{Path, PathBuf},
};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// What a path to write to turns out to be.
pub(super) enum Destination {
    /// A device, a pipe, or a file that the shell has opened. It cannot be replaced.
    Stream(File),
    Draft(Draft),
}

pub(super) struct Draft {
    pub(super) file: File,
    /// Its name is fixed, so that the next run clears away what a killed one left.
    path: Option<PathBuf>,
    pub(super) target: PathBuf,
    /// The draft could not be given to the target's owner.
    is_foreign: bool,
}

/// The file at the end of any links. `None` if they lead through an open file descriptor, as
/// `/dev/stdout` does.
fn follow(path: &Path) -> io::Result<Option<PathBuf>> {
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

pub(super) fn open(path: &Path) -> io::Result<Destination> {
    let old = fs::metadata(path).ok();
    let is_replaceable = old.as_ref().is_none_or(Metadata::is_file);
    let Some(target) = follow(path)?.filter(|_| is_replaceable) else {
        return File::options().append(true).open(path).map(Destination::Stream);
    };
    // Replacing a file needs leave to write its folder only, so the file's own is asked for here.
    if let Some(old) = &old {
        if old.permissions().readonly() {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is write-protected"));
        }
        File::options().append(true).open(&target)?;
    }
    let path = target.with_added_extension("tabiya-draft");
    if let Ok(stale) = File::open(&path) {
        if let Err(TryLockError::WouldBlock) = stale.try_lock() {
            return Err(io::Error::new(io::ErrorKind::WouldBlock, "another run is writing it"));
        }
        fs::remove_file(&path)?;
    }
    let file = private_if(old.is_some()).create_new(true).open(&path)?;
    let mut draft = Draft { file, path: Some(path), target, is_foreign: false };
    // Some file systems have no locks. Only the guard against a second run is lost there.
    _ = draft.file.try_lock();
    if let Some(old) = &old {
        draft.is_foreign = !make_like(&draft.file, old);
    }
    Ok(Destination::Draft(draft))
}

/// To read and write a file that, if it is new and private, nobody else can open meanwhile.
fn private_if(is_private: bool) -> fs::OpenOptions {
    let mut options = File::options();
    options.read(true).write(true);
    if is_private {
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    options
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

impl Draft {
    /// Opens or makes a file beside the target that nobody may read who may not read the target.
    pub(super) fn open_beside(&self, path: &Path) -> io::Result<File> {
        let file = private_if(true).create(true).truncate(false).open(path)?;
        make_like(&file, &self.file.metadata()?);
        Ok(file)
    }

    pub(super) fn replace_target(mut self, syncs: bool) -> io::Result<()> {
        if syncs {
            self.file.sync_all()?;
        }
        let Some(path) = self.path.take() else { return Ok(()) };
        let result =
            if self.is_foreign { self.copy(&path) } else { fs::rename(&path, &self.target) };
        // The draft is whole, and may be all that is left of hours of work.
        result.map_err(|error| {
            let kept = format!("{error}; what was written is kept in {}", path.display());
            io::Error::new(error.kind(), kept)
        })
    }

    /// Only writing into the file keeps an owner that this user cannot give.
    fn copy(&mut self, path: &Path) -> io::Result<()> {
        let mut target = File::create(&self.target)?;
        self.file.rewind()?;
        io::copy(&mut self.file, &mut target)?;
        target.sync_all()?;
        fs::remove_file(path)
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        if let Some(path) = &self.path {
            _ = fs::remove_file(path);
        }
    }
}
