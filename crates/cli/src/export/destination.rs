//! Where the chosen games go: one output, or a folder.

use std::{io, path::PathBuf};

use anyhow::bail;
use tabiya::{
    export::{Exporter, Rendered, SplitWriter, Writer},
    pgn::Inputs,
};

use super::Args;
use crate::{
    files,
    terminal::{self, count},
};

pub(super) enum Destination {
    One { writer: Writer, target: Option<PathBuf>, is_terminal: bool },
    Folder { writer: Box<SplitWriter>, path: PathBuf },
}

impl Destination {
    pub(super) fn open(args: &Args, exporter: &Exporter, inputs: &Inputs) -> anyhow::Result<Self> {
        let (path, jobs) = (args.output.as_deref(), files::jobs(args.jobs));
        if let Some(path) = path.filter(|_| args.split().is_some()) {
            let writer = Box::new(exporter.split_writer(path, inputs, jobs)?);
            return Ok(Destination::Folder { writer, path: path.to_owned() });
        }
        let mut output = files::create(inputs, path)?;
        if args.rejects.is_some() {
            output = output.ignore_closed_pipe();
        }
        Ok(Destination::One {
            target: output.target().map(Into::into),
            is_terminal: files::is_terminal(path),
            writer: exporter.writer(output, jobs)?,
        })
    }

    #[inline]
    pub(super) fn write(&mut self, game: &Rendered) -> io::Result<()> {
        match self {
            // There each game should show beside its warnings.
            Destination::One { writer, is_terminal: true, .. } => {
                writer.write(game).and_then(|()| writer.flush())
            }
            Destination::One { writer, .. } => writer.write(game),
            Destination::Folder { writer, .. } => writer.write(game),
        }
    }

    /// `why_empty` is given if no game was written. Such a run must not empty a file.
    pub(super) fn finish(self, why_empty: Option<&str>) -> anyhow::Result<()> {
        match self {
            Destination::One { writer, target, .. } => {
                let old = target.filter(|path| path.metadata().is_ok_and(|it| it.len() > 0));
                if let (Some(why), Some(old)) = (why_empty, old) {
                    bail!("{why}, so {} is left as it was", old.display());
                }
                writer.finish()?;
            }
            Destination::Folder { writer, path } => {
                let (summary, path) = (writer.finish()?, path.display());
                let files = count(summary.written as u64, "file");
                match summary.replaced {
                    0 => terminal::note(format_args!("wrote {files} in {path}")),
                    old => terminal::note(format_args!("wrote {files} in {path}, replacing {old}")),
                }
                if summary.unknown > 0 {
                    let games = count(summary.unknown, "game");
                    terminal::note(format_args!("{games} had no value of that tag to split by"));
                }
                if summary.others > 0 {
                    let others = count(summary.others as u64, "such file");
                    terminal::warning(format_args!("{path} also holds {others} not from this run"));
                }
            }
        }
        Ok(())
    }
}
