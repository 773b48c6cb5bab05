//! An engine in a child process.

use std::{
    io,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use tabiya_uci_analysis::EngineError;

use super::{Exit, Output, Transport, cannot_start, family::Family, input::Input};

/// An engine that is a program. Dropping this kills and reaps it, with all that it has started.
///
/// On Unix that is a process group of its own, which is also killed if this process ends in any
/// way, by Ctrl-C for example. On Windows it is a job.
#[derive(Debug)]
pub struct Process {
    family: Family,
    input: Input,
    output: Output,
}

impl Process {
    /// Runs `command`, with pipes in place of its three standard streams.
    ///
    /// # Errors
    /// [`EngineError::EngineUnavailable`] if it cannot be run.
    pub fn spawn(mut command: Command) -> Result<Self, EngineError> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let program = command.get_program().to_owned();
        let started = Family::spawn(command).and_then(|mut family| {
            let (Some(stdin), Some(stdout), Some(stderr)) = family.take_pipes() else {
                return Err(io::ErrorKind::BrokenPipe.into());
            };
            let output = Output::new(stdout)?;
            output.add_stderr(stderr)?;
            Ok(Self { family, input: Input::new(stdin)?, output })
        });
        started.map_err(|error| cannot_start(program.display(), error))
    }

    /// Finds the program of this name in `PATH`, or else in `/usr/games`, where Debian installs
    /// engines. A path with a folder in it is no name, and gives `None`.
    pub fn locate(name: impl AsRef<Path>) -> Option<PathBuf> {
        let name = name.as_ref();
        let in_games = || cfg!(unix).then(|| Self::locate_in(name, "/usr/games")).flatten();
        is_name(name).then(|| which::which_global(name).ok().or_else(in_games))?
    }

    /// The program at this relative path from `folder`, if there is one.
    pub(crate) fn locate_in(name: &Path, folder: impl AsRef<Path>) -> Option<PathBuf> {
        which::which(Path::new(".").join(folder).join(name)).ok()
    }

    /// The operating system's number for the process.
    pub fn id(&self) -> u32 {
        self.family.id()
    }
}

pub(crate) fn is_name(program: &Path) -> bool {
    program.components().count() == 1
}

impl Transport for Process {
    pipe_methods!();

    fn wait(&mut self, timeout: Duration) -> Option<Exit> {
        // The standard library cannot wait for a child with a timeout.
        let start = Instant::now();
        loop {
            if let Some(status) = self.family.try_wait().ok()? {
                return Some(Exit::Status(status));
            }
            let left = timeout.checked_sub(start.elapsed())?;
            let nap =
                (start.elapsed() / 4).clamp(Duration::from_micros(200), Duration::from_millis(20));
            thread::sleep(nap.min(left));
        }
    }
}
