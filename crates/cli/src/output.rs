//! Where data goes: stdout, or a file that is replaced only when the run has succeeded.

use std::{
    fs::{self, File},
    io::{self, BufWriter, IsTerminal, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, bail};

use crate::{Usage, input, terminal};

pub(crate) struct Output {
    writer: BufWriter<Box<dyn Write + Send>>,
    draft: Option<Draft>,
    is_terminal: bool,
    /// What the last game copied lacks to end in a blank line.
    gap: &'static [u8],
    /// That game's place among all that were read.
    copied: u64,
}

/// The file beside the target that takes the writes. Its name is fixed, so that the next run
/// clears away what a killed one left.
struct Draft {
    file: File,
    path: PathBuf,
    target: PathBuf,
}

/// The name of a file that belongs to `target`.
pub(crate) fn beside(target: &Path, ending: &str) -> PathBuf {
    target.with_added_extension(ending)
}

/// Refuses flags that name one file for two purposes.
pub(crate) fn keep_apart(
    inputs: &input::Inputs,
    output: Option<&Path>,
    flag: &str,
    path: &Path,
) -> anyhow::Result<()> {
    let place = |path: &Path| {
        let path = std::path::absolute(path).ok()?;
        path.canonicalize()
            .ok()
            .or_else(|| Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?)))
    };
    let output = output.unwrap_or(Path::new("-"));
    let is_device = path.exists() && !path.is_file();
    if inputs.include(path)
        || !is_device && (path == output || place(path).is_some_and(|it| Some(it) == place(output)))
    {
        bail!(Usage(format!("{flag} needs a file of its own, and {} is in use", path.display())));
    }
    Ok(())
}

/// The refusal of a run that would replace its input with less.
pub(crate) fn would_drop(why: &str) -> String {
    format!("-o names an input, which would lose games {why}; it is left as it was")
}

/// Whether `-o` names an input. That is refused at once if the output is not plain PGN.
pub(crate) fn is_in_place(
    inputs: &input::Inputs,
    path: Option<&Path>,
    keeps: Keeps,
) -> anyhow::Result<bool> {
    let Some(path) = path.filter(|path| inputs.include(path)) else { return Ok(false) };
    if keeps == Keeps::Less || input::unpacked_name(path).is_some() {
        bail!(Usage(would_drop("to another format")));
    }
    Ok(true)
}

/// How much of a game an output format holds.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Keeps {
    Pgn,
    Less,
}

impl Output {
    /// `None` and `-` are stdout.
    pub(crate) fn create(path: Option<&Path>) -> anyhow::Result<Output> {
        let (writer, draft, is_terminal) = match path.filter(|path| !input::is_dash(path)) {
            None => (terminal::data(), None, io::stdout().is_terminal()),
            Some(path) => {
                let (file, draft) =
                    open(path).with_context(|| format!("cannot write {}", path.display()))?;
                (Box::new(file) as _, draft, false)
            }
        };
        let writer = BufWriter::with_capacity(if is_terminal { 0 } else { 1 << 16 }, writer);
        Ok(Output { writer, draft, is_terminal, gap: b"", copied: 0 })
    }

    pub(crate) fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    /// The file that will be replaced.
    pub(crate) fn target(&self) -> Option<&Path> {
        self.draft.as_ref().map(|draft| &*draft.target)
    }

    fn named<T>(&self, result: io::Result<T>) -> anyhow::Result<T> {
        result.with_context(|| {
            format!("cannot write {}", self.target().unwrap_or("the output".as_ref()).display())
        })
    }

    /// Writes, after a blank line if the last game copied had none.
    pub(crate) fn write(&mut self, bytes: impl AsRef<[u8]>) -> anyhow::Result<()> {
        let gap = std::mem::take(&mut self.gap);
        let result =
            self.writer.write_all(gap).and_then(|()| self.writer.write_all(bytes.as_ref()));
        self.named(result)
    }

    /// Writes a game as its file had it. Nothing comes between games that were neighbours there.
    pub(crate) fn copy(&mut self, bytes: &[u8], serial: u64) -> anyhow::Result<()> {
        if std::mem::replace(&mut self.copied, serial) + 1 == serial && !bytes.is_empty() {
            self.gap = b"";
        }
        self.write(bytes)?;
        let space = &bytes[bytes.trim_ascii_end().len()..];
        let count = |end| space.iter().filter(|&&byte| byte == end).count();
        self.gap = match count(b'\n').max(count(b'\r')) {
            _ if bytes.is_empty() => b"",
            0 => b"\n\n",
            1 if space.ends_with(b"\r\n") => b"\r\n",
            1 => b"\n",
            _ => b"",
        };
        Ok(())
    }

    pub(crate) fn flush(&mut self) -> anyhow::Result<()> {
        let result = self.writer.flush();
        self.named(result)
    }

    /// Puts the file in place. Without this, it is thrown away.
    pub(crate) fn finish(mut self) -> anyhow::Result<()> {
        self.flush()?;
        let Some(Draft { file, path, target }) = &self.draft else { return Ok(()) };
        self.named(file.sync_all().and_then(|()| fs::rename(path, target)))?;
        if let Some(draft) = &mut self.draft {
            draft.path.clear();
        }
        Ok(())
    }

    /// Finishes, unless the run found errors and no good game: that must not empty a file.
    pub(crate) fn finish_unless_failed(self, tally: &input::Tally) -> anyhow::Result<()> {
        match self.target() {
            Some(target) if tally.good == 0 && tally.errors > 0 && target.exists() => {
                bail!("no game could be read, so {} is left as it was", target.display())
            }
            _ => self.finish(),
        }
    }
}

fn open(path: &Path) -> io::Result<(File, Option<Draft>)> {
    let old = fs::metadata(path).ok();
    // A device or a pipe cannot be replaced, only written to.
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Ok((File::options().write(true).open(path)?, None));
    }
    let target = if path.is_symlink() { path.canonicalize()? } else { path.to_owned() };
    let path = beside(&target, "tabiya-draft");
    if let Ok(stale) = File::open(&path) {
        if let Err(fs::TryLockError::WouldBlock) = stale.try_lock() {
            return Err(io::Error::other("another run is writing it"));
        }
        fs::remove_file(&path)?;
    }
    let draft = Draft { file: File::create_new(&path)?, path, target };
    // Some file systems have no locks. Only the guard against a second run is lost there.
    _ = draft.file.try_lock();
    if let Some(old) = old {
        draft.file.set_permissions(old.permissions())?;
    }
    Ok((draft.file.try_clone()?, Some(draft)))
}

impl Drop for Draft {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.path);
    }
}
