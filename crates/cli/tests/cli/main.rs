//! Runs the programs as a user would. One test binary, because linking is slow.

mod analyze;
mod probe;
mod retro;
mod usage;

use std::{
    io::Write,
    path::Path,
    process::{Command, Stdio},
    thread,
};

/// How a run ended.
#[derive(Debug)]
struct Run {
    code: i32,
    stdout: String,
    stderr: String,
}

/// `tabiya` with these arguments, in the top folder of the workspace.
fn command(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tabiya"));
    command.args(args).current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."));
    command
        .env("NO_COLOR", "1")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

fn tabiya(args: &[&str]) -> Run {
    tabiya_with(args, "")
}

fn tabiya_with(args: &[&str], stdin: impl AsRef<[u8]>) -> Run {
    let mut child = command(args).spawn().unwrap();
    let (mut pipe, bytes) = (child.stdin.take().unwrap(), stdin.as_ref().to_vec());
    thread::spawn(move || pipe.write_all(&bytes));
    let output = child.wait_with_output().unwrap();
    Run {
        code: output.status.code().unwrap(),
        stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
        stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
    }
}
