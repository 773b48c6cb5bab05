//! A child and all that it starts, as a process group.

use std::{
    io,
    os::unix::process::CommandExt,
    process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio},
};

use rustix::process::{Pid, Signal, kill_process_group};

/// Ctrl-C reaches only the terminal's own process group, and a library must not take over signals.
/// So the engine's group is led by a shell that waits on a pipe from us. However this process ends,
/// the pipe closes, and the shell kills the group.
const GUARD: &str = "trap '' HUP INT TERM TSTP TTIN TTOU; read -r line; kill -s KILL 0";

/// Dropping this kills them all, and reaps the child.
#[derive(Debug)]
pub(super) struct Family {
    child: Child,
    /// `None` on a system without a shell, where there can be no wrapper script either.
    _guard: Option<Guard>,
}

#[derive(Debug)]
struct Guard(Child);

impl Family {
    pub(super) fn spawn(mut command: Command) -> io::Result<Self> {
        let guard = Guard::spawn().ok();
        if let Some(guard) = &guard {
            command.process_group(guard.group().as_raw_nonzero().get());
        }
        Ok(Self { child: command.spawn()?, _guard: guard })
    }

    pub(super) fn take_pipes(
        &mut self,
    ) -> (Option<ChildStdin>, Option<ChildStdout>, Option<ChildStderr>) {
        (self.child.stdin.take(), self.child.stdout.take(), self.child.stderr.take())
    }

    pub(super) fn id(&self) -> u32 {
        self.child.id()
    }

    pub(super) fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.child.try_wait()
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        // By itself, since the child may have left the group.
        if self.child.kill().is_ok() {
            _ = self.child.wait();
        }
    }
}

impl Guard {
    fn spawn() -> io::Result<Self> {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", GUARD]).env_clear().process_group(0);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().map(Self)
    }

    /// No other group can take this number, since the shell is not reaped before the kill.
    fn group(&self) -> Pid {
        Pid::from_child(&self.0)
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        _ = kill_process_group(self.group(), Signal::KILL);
        _ = self.0.wait();
    }
}
