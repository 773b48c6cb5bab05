//! The thread that reads. It never touches the engine, so no search can keep it waiting.

use std::{
    io::{self, Read},
    sync::Arc,
    time::Instant,
};

use crate::{
    SearchLimits,
    backlog::{Backlog, Job},
    lines::{Line, Lines, MAX_LINE},
    output::{Output, diagnostic},
    protocol::{Dialect, ParseErrorKind, UciCommand, UciResponse},
    salvage::salvage_go,
    signal::Signal,
};

pub(crate) struct Reader {
    pub(crate) backlog: Arc<Backlog>,
    pub(crate) output: Output,
    /// The names of the author's commands.
    pub(crate) commands: Vec<String>,
}

impl Reader {
    /// Reads until `quit`, the end of the input or the end of the output.
    pub(crate) fn read(&self, input: impl Read) -> io::Result<()> {
        let mut lines = Lines::new(input);
        let mut dialect = Dialect::default();
        dialect.clamp_negatives = true;
        dialect.parse_position_kiwipete = true;

        while !self.output.is_closed() {
            let Some(line) = lines.read()? else { return Ok(()) };
            let Line::Text(line) = line else {
                self.complain(&format!("ignored a line of more than {MAX_LINE} bytes"));
                // No other command grows so long.
                self.push(Job::LosePosition, 0);
                continue;
            };
            if let Some(job) = self.own_command(&line) {
                self.push(job, line.len());
                continue;
            }
            match UciCommand::parse(&line, dialect) {
                Ok(UciCommand::Quit) => {
                    self.backlog.quit();
                    return Ok(());
                }
                Ok(UciCommand::Stop) => self.backlog.stop(),
                Ok(UciCommand::PonderHit) => self.backlog.ponderhit(),
                Ok(UciCommand::IsReady) => {
                    self.push(Job::Reply(UciResponse::ReadyOk.to_string()), 0)
                }
                Ok(UciCommand::Go(limits)) => self.go(limits, line.len()),
                Ok(command) => self.push(Job::Plain(command), line.len()),
                Err(error) if error.kind() == ParseErrorKind::UnknownCommand => {
                    self.complain(&format!("unknown command: {}", error.token()));
                }
                Err(error) => {
                    self.complain(&error.to_string());
                    match error.command() {
                        Some("go") => self.go(salvage_go(&line, dialect), line.len()),
                        Some("position") => self.push(Job::LosePosition, 0),
                        _ => {}
                    }
                }
            }
        }
        self.backlog.stop();
        Ok(())
    }

    fn go(&self, limits: SearchLimits, len: usize) {
        let signal = Arc::new(Signal::new(&limits));
        self.push(Job::Go { limits, signal, read_at: Instant::now() }, len);
    }

    /// The command with the longest name that `line` starts with, word for word.
    fn own_command(&self, line: &str) -> Option<Job> {
        let matches = self.commands.iter().enumerate().filter_map(|(index, name)| {
            let rest = name.split(' ').try_fold(line.trim_ascii(), |rest, word| {
                let (first, rest) = rest.split_once([' ', '\t']).unwrap_or((rest, ""));
                (first == word).then(|| rest.trim_ascii_start())
            })?;
            Some((index, rest))
        });
        let (index, arguments) = matches.min_by_key(|(_, rest)| rest.len())?;
        let signal = Arc::new(Signal::new(&SearchLimits::new()));
        Some(Job::Command { index, arguments: arguments.to_owned(), signal })
    }

    fn complain(&self, message: &str) {
        let line = diagnostic(message);
        let len = line.len();
        self.push(Job::Reply(line), len);
    }

    fn push(&self, job: Job, len: usize) {
        if let Some(reply) = self.backlog.push(job, len) {
            self.output.send(reply);
        }
    }
}
