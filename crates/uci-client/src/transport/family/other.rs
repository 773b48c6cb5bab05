//! A child and all that it starts, as a job on Windows. Ctrl-C reaches the whole console there.

use std::{
    io,
    panic::AssertUnwindSafe,
    process::{ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus},
};

use process_wrap::std::{ChildWrapper, CommandWrap};

/// Dropping this kills them all, and reaps the child.
#[derive(Debug)]
pub(super) struct Family(AssertUnwindSafe<Box<dyn ChildWrapper>>);

impl Family {
    pub(super) fn spawn(command: Command) -> io::Result<Self> {
        let mut command = CommandWrap::from(command);
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        command.spawn().map(|child| Self(AssertUnwindSafe(child)))
    }

    pub(super) fn take_pipes(
        &mut self,
    ) -> (Option<ChildStdin>, Option<ChildStdout>, Option<ChildStderr>) {
        (self.0.stdin().take(), self.0.stdout().take(), self.0.stderr().take())
    }

    pub(super) fn id(&self) -> u32 {
        self.0.id()
    }

    /// Asks about the child alone: an engine has died though a helper of its own lives on.
    pub(super) fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.0.inner_mut().try_wait()
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        if self.0.start_kill().is_ok() {
            _ = self.0.inner_mut().wait();
        }
    }
}
