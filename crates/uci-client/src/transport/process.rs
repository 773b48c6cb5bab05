//! An engine in a child process.

use std::{
    io,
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

    /// The operating system's number for the process.
    pub fn id(&self) -> u32 {
        self.child.0.id()
    }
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
