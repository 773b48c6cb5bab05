//! Lines to and from an engine, with no chess in them.

/// The part of [`Transport`] that is the same for any engine with an `input` and an `output`.
macro_rules! pipe_methods {
    () => {
        fn send(&mut self, line: &str) -> io::Result<()> {
            self.input.send(line)
        }

        fn output(&self) -> &Output {
            &self.output
        }

        fn close_input(&mut self) {
            self.input.close();
        }
    };
}

#[cfg_attr(unix, path = "family/unix.rs")]
#[cfg_attr(not(unix), path = "family/other.rs")]
mod family;
mod in_process;
mod input;
mod output;
mod process;

use std::{fmt, io, process::ExitStatus, thread, time::Duration};

use tabiya_uci_analysis::{EngineError, Fault, FaultKind};

pub use self::{
    in_process::InProcess,
    output::{Output, RecvError},
    process::Process,
};
pub(crate) use self::{
    output::{Bell, Event},
    process::is_name,
};

/// A way to send lines to an engine and read its lines in order. Dropping it ends the engine.
///
/// A [`Client`](crate::Client) drives one. Use it directly to speak raw UCI:
///
/// ```no_run
/// use std::{process::Command, time::Duration};
/// use tabiya_uci_client::{Process, Transport};
///
/// let mut engine = Process::spawn(Command::new("stockfish"))?;
/// engine.uci()?;
/// while engine.output().recv(Duration::from_secs(5))? != "uciok" {}
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias = "UCIEngine")]
pub trait Transport: Send {
    /// Sends `line` as it is, and a line end. It must not block, even if the engine reads nothing.
    ///
    /// # Errors
    /// If the engine's input is known to be closed.
    fn send(&mut self, line: &str) -> io::Result<()>;

    /// What the engine writes.
    fn output(&self) -> &Output;

    /// Ends the engine's input, after all that was sent.
    fn close_input(&mut self);

    /// Waits at most `timeout` for the engine to end. Gives `None` if it still runs.
    fn wait(&mut self, timeout: Duration) -> Option<Exit>;

    /// Sends `uci`.
    ///
    /// # Errors
    /// As for [`send`](Self::send).
    fn uci(&mut self) -> io::Result<()> {
        self.send("uci")
    }

    /// Sends `isready`.
    ///
    /// # Errors
    /// As for [`send`](Self::send).
    fn is_ready(&mut self) -> io::Result<()> {
        self.send("isready")
    }

    /// Sends `quit`.
    ///
    /// # Errors
    /// As for [`send`](Self::send).
    fn quit(&mut self) -> io::Result<()> {
        self.send("quit")
    }
}

impl<T: Transport + ?Sized> Transport for Box<T> {
    fn send(&mut self, line: &str) -> io::Result<()> {
        (**self).send(line)
    }

    fn output(&self) -> &Output {
        (**self).output()
    }

    fn close_input(&mut self) {
        (**self).close_input();
    }

    fn wait(&mut self, timeout: Duration) -> Option<Exit> {
        (**self).wait(timeout)
    }

    fn uci(&mut self) -> io::Result<()> {
        (**self).uci()
    }

    fn is_ready(&mut self) -> io::Result<()> {
        (**self).is_ready()
    }

    fn quit(&mut self) -> io::Result<()> {
        (**self).quit()
    }
}

/// How an engine ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Exit {
    /// Its process ended with this status.
    Status(ExitStatus),
    /// It was no process, and ended well.
    Finished,
    /// It was no process, and ended with this error or panic.
    Failed(String),
}

impl Exit {
    /// Whether it ended well.
    pub fn success(&self) -> bool {
        matches!(self, Self::Status(status) if status.success()) || *self == Self::Finished
    }
}

impl fmt::Display for Exit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Status(status) => status.fmt(f),
            Self::Finished => f.write_str("finished"),
            Self::Failed(why) => write!(f, "failed: {why}"),
        }
    }
}

pub(crate) fn spawn_thread<T: Send + 'static>(
    name: &str,
    work: impl FnOnce() -> T + Send + 'static,
) -> io::Result<thread::JoinHandle<T>> {
    thread::Builder::new().name(name.into()).spawn(work)
}

pub(crate) fn cannot_start(what: impl fmt::Display, error: io::Error) -> EngineError {
    let message = format!("cannot start {what}: {error}");
    EngineError::EngineUnavailable(Fault::new(FaultKind::CannotStart, message))
}
