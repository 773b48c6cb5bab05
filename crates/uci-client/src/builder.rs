//! The settings of a client.

use std::{ffi::OsStr, fmt, process::Command, sync::Arc, time::Duration};

use tabiya_uci_analysis::{EngineError, Pending};

use crate::{Client, Process, Transport};

/// Settings for any number of [`Client`]s.
///
/// ```no_run
/// use tabiya_uci_client::Client;
///
/// let builder = Client::builder().option("Hash", 256).log(|line| eprintln!("{line}"));
/// let engine = builder.spawn("stockfish").wait()?;
/// # Ok::<(), tabiya_uci_client::EngineError>(())
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct ClientBuilder {
    pub(crate) options: Vec<(String, String)>,
    pub(crate) timeouts: Timeouts,
    pub(crate) log: Option<Log>,
}

pub(crate) type Log = Arc<dyn Fn(Traffic<'_>) + Send + Sync>;

impl ClientBuilder {
    /// Sets an option at the start, by the rules of [`Client::set_option`].
    pub fn option(mut self, name: impl Into<String>, value: impl fmt::Display) -> Self {
        self.options.push((name.into(), value.to_string()));
        self
    }

    /// Replaces the deadlines.
    pub fn timeouts(self, timeouts: Timeouts) -> Self {
        Self { timeouts, ..self }
    }

    /// The deadlines.
    pub fn get_timeouts(&self) -> Timeouts {
        self.timeouts
    }

    /// Shows every line to `log`, in order. It runs on the client's own thread and holds it up, so
    /// it should be quick.
    pub fn log(self, log: impl Fn(Traffic<'_>) + Send + Sync + 'static) -> Self {
        Self { log: Some(Arc::new(log)), ..self }
    }

    /// Starts a program as [`Client::spawn`] does, and [connects](Self::connect) to it.
    pub fn spawn(&self, program: impl AsRef<OsStr>) -> Pending<'static, Client> {
        let program = program.as_ref();
        let command = Command::new(Process::locate(program).unwrap_or_else(|| program.into()));
        self.try_connect(Process::spawn(command))
    }

    /// Greets the engine behind `transport`, sets the options, and waits until it is ready.
    ///
    /// It fails with [`InvalidOption`](EngineError::InvalidOption) for a bad option, and
    /// otherwise with [`EngineUnavailable`](EngineError::EngineUnavailable).
    pub fn connect(&self, transport: impl Transport + 'static) -> Pending<'static, Client> {
        Client::start(self.clone(), Box::new(transport))
    }

    pub(crate) fn try_connect(
        &self,
        transport: Result<impl Transport + 'static, EngineError>,
    ) -> Pending<'static, Client> {
        transport.map_or_else(|error| Pending::ready(Err(error)), |t| self.connect(t))
    }
}

impl fmt::Debug for ClientBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut f = f.debug_struct("ClientBuilder");
        f.field("options", &self.options).field("timeouts", &self.timeouts).finish_non_exhaustive()
    }
}

/// How long a client waits. Change the fields of the default; `Duration::MAX` means for ever.
///
/// A search that passes its limit or a deadline is told to stop. If the engine obeys, the result is
/// marked [`cut_off`](crate::EngineAnalysis::cut_off). An engine that misses any other deadline is
/// killed. Time in which this process is suspended does not count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[non_exhaustive]
pub struct Timeouts {
    /// For `uciok`: 10 seconds.
    pub start: Duration,
    /// For `readyok`, before which an engine may fill its hash or load a network: 30 seconds.
    pub ready: Duration,
    /// For a sign of progress in a search with no limit of time: 20 seconds. Deep
    /// searches report ever more rarely, so four times the time up to the last report is added.
    pub silence: Duration,
    /// For the whole of such a search: one hour.
    pub search: Duration,
    /// For a search that has used up its time limit or its clock: one second.
    pub overtime: Duration,
    /// For `bestmove` after `stop`: 5 seconds.
    pub stop: Duration,
    /// For the engine to end after `quit`: one second.
    pub quit: Duration,
}

impl Default for Timeouts {
    fn default() -> Self {
        let [start, ready, silence, search, overtime, stop, quit] =
            [10, 30, 20, 3600, 1, 5, 1].map(Duration::from_secs);
        Self { start, ready, silence, search, overtime, stop, quit }
    }
}

/// One line of the raw conversation. It displays after `>`, `<` or `!`, and is not escaped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Traffic<'a> {
    /// To the engine.
    Sent(&'a str),
    /// From its standard output.
    Received(&'a str),
    /// From its standard error.
    Stderr(&'a str),
}

impl fmt::Display for Traffic<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sent(line) => write!(f, "> {line}"),
            Self::Received(line) => write!(f, "< {line}"),
            Self::Stderr(line) => write!(f, "! {line}"),
        }
    }
}
