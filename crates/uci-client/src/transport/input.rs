//! Writes to an engine on a thread, because a full pipe blocks without a timeout.

use std::{
    io::{self, Write},
    sync::mpsc,
};

use super::spawn_thread;

#[derive(Debug)]
pub(super) struct Input(Option<mpsc::Sender<String>>);

impl Input {
    pub(super) fn new(mut pipe: impl Write + Send + 'static) -> io::Result<Self> {
        let (sender, lines) = mpsc::channel::<String>();
        spawn_thread("uci-writer", move || -> io::Result<()> {
            while let Ok(mut text) = lines.recv() {
                text.extend(lines.try_iter());
                pipe.write_all(text.as_bytes())?;
            }
            Ok(())
        })?;
        Ok(Self(Some(sender)))
    }

    pub(super) fn send(&self, line: &str) -> io::Result<()> {
        let sent = self.0.as_ref().and_then(|sender| sender.send([line, "\n"].concat()).ok());
        sent.ok_or_else(|| {
            io::Error::new(io::ErrorKind::BrokenPipe, "the engine's input is closed")
        })
    }

    pub(super) fn close(&mut self) {
        self.0 = None;
    }
}
