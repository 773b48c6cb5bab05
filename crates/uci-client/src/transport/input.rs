//! Writes to an engine without ever blocking, although a full pipe blocks and has no timeout.
//!
//! What the pipe does not take at once goes to a thread. On Unix that is rare, and saves a change
//! of thread for each command. Elsewhere a pipe cannot be asked, so the thread writes everything.

use std::{
    io::{self, PipeWriter, Write},
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::SeqCst},
        mpsc,
    },
};

use super::spawn_thread;

#[derive(Debug)]
pub(super) struct Input(Option<Open>);

#[derive(Debug)]
struct Open {
    pipe: Arc<Pipe>,
    to_thread: mpsc::Sender<Vec<u8>>,
}

#[derive(Debug)]
struct Pipe {
    end: PipeWriter,
    /// The pieces that the thread has yet to write. Nothing may overtake them.
    queued: AtomicUsize,
}

#[cfg(unix)]
type Handle = std::os::fd::OwnedFd;
#[cfg(windows)]
type Handle = std::os::windows::io::OwnedHandle;
#[cfg(not(any(unix, windows)))]
type Handle = PipeWriter;

impl Input {
    pub(super) fn new(end: impl Into<Handle>) -> io::Result<Self> {
        let end = PipeWriter::from(end.into());
        #[cfg(unix)]
        rustix::io::ioctl_fionbio(&end, true)?;
        let pipe = Arc::new(Pipe { end, queued: AtomicUsize::new(0) });
        let (to_thread, pieces) = mpsc::channel::<Vec<u8>>();
        let theirs = pipe.clone();
        spawn_thread("uci-writer", move || -> io::Result<()> {
            for piece in pieces {
                theirs.write_waiting(&piece)?;
                theirs.queued.fetch_sub(1, SeqCst);
            }
            Ok(())
        })?;
        Ok(Self(Some(Open { pipe, to_thread })))
    }

    pub(super) fn send(&self, line: &str) -> io::Result<()> {
        let closed = || io::Error::new(io::ErrorKind::BrokenPipe, "the engine's input is closed");
        let Open { pipe, to_thread } = self.0.as_ref().ok_or_else(closed)?;
        let mut bytes = [line, "\n"].concat().into_bytes();
        if cfg!(unix) && pipe.queued.load(SeqCst) == 0 {
            // An error is left for the thread to meet again.
            let written = (&pipe.end).write(&bytes).unwrap_or(0);
            if written == bytes.len() {
                return Ok(());
            }
            bytes.drain(..written);
        }
        pipe.queued.fetch_add(1, SeqCst);
        to_thread.send(bytes).map_err(|_| closed())
    }

    pub(super) fn close(&mut self) {
        self.0 = None;
    }
}

impl Pipe {
    fn write_waiting(&self, mut bytes: &[u8]) -> io::Result<()> {
        while !bytes.is_empty() {
            match (&self.end).write(bytes) {
                Ok(written) => bytes = &bytes[written..],
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                #[cfg(unix)]
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                    use rustix::event::{PollFd, PollFlags, poll};
                    _ = poll(&mut [PollFd::new(&self.end, PollFlags::OUT)], None);
                }
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }
}
