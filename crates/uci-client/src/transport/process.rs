//! An engine in a child process.

use std::{
    env, io,
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use tabiya_uci_analysis::EngineError;

use super::{Exit, Output, Transport, cannot_start, input::Input};

/// An engine that is a program. Dropping this kills and reaps it.
#[derive(Debug)]
pub struct Process {
    child: Reaped,
    input: Input,
    output: Output,
}

#[derive(Debug)]
struct Reaped(Child);

impl Drop for Reaped {
    fn drop(&mut self) {
        if self.0.kill().is_ok() {
            let _ = self.0.wait();
        }
    }
}

impl Process {
    /// Runs `command`, with pipes in place of its three standard streams.
    ///
    /// # Errors
    /// [`EngineError::EngineUnavailable`] if it cannot be run.
    pub fn spawn(mut command: Command) -> Result<Self, EngineError> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let started = command.spawn().map(Reaped).and_then(|mut child| {
            let (Some(stdin), Some(stdout), Some(stderr)) =
                (child.0.stdin.take(), child.0.stdout.take(), child.0.stderr.take())
            else {
                return Err(io::ErrorKind::BrokenPipe.into());
            };
            let output = Output::new(stdout)?;
            output.add_stderr(stderr)?;
            Ok(Self { child, input: Input::new(stdin)?, output })
        });
        started.map_err(|error| cannot_start(command.get_program().display(), error))
    }

    /// Finds the program of this name in `PATH`, or else in `/usr/games`, where Debian installs
    /// engines. A path with a folder in it is no name, and gives `None`.
    pub fn locate(name: impl AsRef<Path>) -> Option<PathBuf> {
        let name = Some(name.as_ref()).filter(|name| name.components().count() == 1)?;
        let spellings = [name.into(), name.with_added_extension(env::consts::EXE_EXTENSION)];
        let listed = env::var_os("PATH").unwrap_or_default();
        env::split_paths(&listed)
            .filter(|folder| !folder.as_os_str().is_empty())
            .chain(cfg!(unix).then(|| "/usr/games".into()))
            .flat_map(|folder| spellings.each_ref().map(|spelling| folder.join(spelling)))
            .find(|path| is_program(path))
    }

    /// The operating system's number for the process.
    pub fn id(&self) -> u32 {
        self.child.0.id()
    }
}

fn is_program(path: &Path) -> bool {
    #[cfg(unix)]
    if !path.metadata().is_ok_and(|m| std::os::unix::fs::MetadataExt::mode(&m) & 0o111 != 0) {
        return false;
    }
    path.is_file()
}

impl Transport for Process {
    fn send(&mut self, line: &str) -> io::Result<()> {
        self.input.send(line)
    }

    fn output(&self) -> &Output {
        &self.output
    }

    fn close_input(&mut self) {
        self.input.close();
    }

    fn wait(&mut self, timeout: Duration) -> Option<Exit> {
        // The standard library cannot wait for a child with a timeout.
        let start = Instant::now();
        loop {
            if let Some(status) = self.child.0.try_wait().ok()? {
                return Some(Exit::Status(status));
            }
            let left = timeout.checked_sub(start.elapsed())?;
            let nap =
                (start.elapsed() / 4).clamp(Duration::from_micros(200), Duration::from_millis(20));
            thread::sleep(nap.min(left));
        }
    }
}
