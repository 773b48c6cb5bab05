//! The one way out to the GUI.

use std::{
    fmt::Display,
    io::{self, Write},
    sync::{Arc, Mutex, TryLockError},
};

use crate::{lock, protocol::UciInfo};

/// Writes whole lines from any thread. The first failure closes it.
#[derive(Clone)]
pub(crate) struct Output(Arc<Mutex<State>>);

struct State {
    writer: Option<Box<dyn Write + Send>>,
    failure: Option<io::Error>,
}

impl Output {
    pub(crate) fn new(writer: impl Write + Send + 'static) -> Output {
        Output(Arc::new(Mutex::new(State { writer: Some(Box::new(writer)), failure: None })))
    }

    pub(crate) fn send(&self, line: impl Display) {
        let line = format!("{line}\n");
        let state = &mut *lock(&self.0);
        if let Some(writer) = &mut state.writer
            && let Err(error) = writer.write_all(line.as_bytes()).and_then(|()| writer.flush())
        {
            *state = State { writer: None, failure: Some(error) };
        }
    }

    /// Never waits: while some thread is writing, it is open.
    pub(crate) fn is_closed(&self) -> bool {
        match self.0.try_lock() {
            Ok(state) => state.writer.is_none(),
            Err(error) => matches!(error, TryLockError::Poisoned(_)),
        }
    }

    /// Drops the writer, whoever still holds a clone, so that the GUI sees the end of its pipe.
    pub(crate) fn close(&self) -> io::Result<()> {
        let mut state = lock(&self.0);
        state.writer = None;
        state.failure.take().filter(|e| e.kind() != io::ErrorKind::BrokenPipe).map_or(Ok(()), Err)
    }
}

/// An `info string`. It may quote the GUI's line, so it is cut short and holds no control
/// characters.
pub(crate) fn diagnostic(message: impl Display) -> String {
    let mut text = String::new();
    for c in message.to_string().chars() {
        if text.len() >= 500 {
            text.push_str("...");
            break;
        } else if c.is_control() {
            text.extend(c.escape_default());
        } else {
            text.push(c);
        }
    }
    UciInfo::new().string(text).to_string()
}
