//! An engine on a thread of this process.

use std::{
    io::{self, PipeReader, PipeWriter},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    time::Duration,
};

use tabiya_uci_analysis::EngineError;

use super::{Exit, Output, Transport, cannot_start, input::Input, spawn_thread};

/// An engine that is a function, on a thread joined to us by two pipes.
///
/// A thread cannot be killed. Dropping this closes both pipes, and the engine must then return.
#[derive(Debug)]
pub struct InProcess {
    input: Input,
    output: Output,
    ended: Receiver<Exit>,
    exit: Option<Exit>,
}

impl InProcess {
    /// Runs `engine`, which reads commands from its first argument and writes to its second.
    ///
    /// # Errors
    /// [`EngineError::EngineUnavailable`] if the system has no more pipes or threads to give.
    pub fn spawn(
        engine: impl FnOnce(PipeReader, PipeWriter) -> io::Result<()> + Send + 'static,
    ) -> Result<Self, EngineError> {
        let start = || {
            let ((commands, to_engine), (from_engine, responses)) = (io::pipe()?, io::pipe()?);
            let (end, ended) = mpsc::channel();
            spawn_thread("uci-engine", move || {
                let failed = |error: io::Error| Exit::Failed(error.to_string());
                end.send(engine(commands, responses).map_or_else(failed, |()| Exit::Finished))
            })?;
            let (input, output) = (Input::new(to_engine)?, Output::new(from_engine)?);
            Ok(Self { input, output, ended, exit: None })
        };
        start().map_err(|error| cannot_start("the engine's thread", error))
    }
}

impl Transport for InProcess {
    pipe_methods!();

    fn wait(&mut self, timeout: Duration) -> Option<Exit> {
        if self.exit.is_none() {
            self.exit = match self.ended.recv_timeout(timeout) {
                Ok(exit) => Some(exit),
                Err(RecvTimeoutError::Disconnected) => Some(Exit::Failed("it panicked".into())),
                Err(RecvTimeoutError::Timeout) => None,
            };
        }
        self.exit.clone()
    }
}
