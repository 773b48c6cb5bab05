//! A whole export: from inputs and a filter to finished files, with the guards against lost games.

mod folders;
mod settings;

use std::{
    io::{self, IsTerminal, Write},
    num::NonZeroUsize,
    path::{Path, PathBuf},
    sync::Arc,
    thread,
};

use tabiya_pgn::{Error, Inputs, Output, Warning, files::is_dash};
use tabiya_select::{Filter, Selection};

use self::folders::NewFolders;
pub use self::settings::Export;
use crate::{ExportError, Exporter, Form, Per, Rendered, SplitSummary, SplitWriter, Writer};

fn would_drop(why: &str) -> String {
    format!("-o names an input, which would lose games {why}; it is left as it was")
}

/// An [`Export`] at work. Take its [steps](Run::step) to the end, and then [`finish`](Run::finish).
/// If it is dropped before that, no file is replaced and no new folder is left.
#[derive(Debug)]
#[must_use]
pub struct Run {
    games: Selection<Rendered>,
    exporter: Exporter,
    destination: Destination,
    rejects: Option<Output>,
    /// The output is an input, so the run has to write every game or none.
    is_in_place: bool,
    doubt_of_output: Option<String>,
    has_errors: bool,
    /// It is dropped last, when the drafts in these folders have gone.
    new_folders: NewFolders,
}

/// What happened in one step of a [`Run`].
#[derive(Debug)]
#[non_exhaustive]
pub enum Step {
    /// A game was written or passed over. These are its warnings.
    Game(Vec<Warning>),
    /// A game was left out, or a file failed.
    BadGame(Error),
    /// Some of the work was done that comes before the first game.
    Preparing,
}

#[derive(Debug)]
enum Destination {
    /// `old` is the file that it would replace. On a terminal, each game shows beside its warnings.
    One {
        writer: Box<Writer>,
        old: Option<PathBuf>,
        is_terminal: bool,
    },
    Folder(Box<SplitWriter>),
}

impl Export {
    /// Checks the settings and the files, and opens the outputs. `stdout` stands for `-`.
    ///
    /// # Errors
    /// If the settings or the filter make no sense, an output would overwrite an input or another
    /// output, or a file cannot be made.
    pub fn start(
        &self,
        inputs: &Inputs,
        filter: &Filter,
        stdout: impl Write + Send + 'static,
    ) -> Result<Run, ExportError> {
        let (form, path, rejects) = (self.form()?, self.path(), self.rejects.as_deref());
        filter.validate().map_err(ExportError::usage)?;
        if form == Form::Original && filter.amends() {
            let why =
                "--to original changes nothing; --add-opening needs another form, such as --to pgn";
            return Err(ExportError::usage(why));
        }
        let is_terminal = is_dash(path) && io::stdout().is_terminal();
        if is_terminal && form.extension() == "parquet" {
            return Err(ExportError::usage("Parquet is not text; name a file with -o"));
        }
        let is_in_place = inputs
            .check_outputs(path, self.keeps_games(form), rejects.as_slice())
            .map_err(ExportError::usage)?;

        let mut stdout = Some(stdout);
        let mut create = |path: &Path| -> io::Result<Output> {
            let output = match stdout.take_if(|_| is_dash(path)) {
                Some(stdout) => Output::new(stdout),
                None => Output::create(path)?.guard(inputs),
            };
            // If one of two outputs is a pipe that closes, the other must still be finished.
            Ok(if rejects.is_some() { output.ignore_closed_pipe() } else { output })
        };
        let jobs = self.jobs.or(thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN);
        let mut exporter = self.exporter(form, inputs);
        exporter.scope.filter = Some(Arc::new(filter.clone()));
        let new_folders =
            self.split.as_ref().map(|_| NewFolders::missing(path)).unwrap_or_default();
        let destination = if self.split.is_some() {
            let writer = exporter.split_writer(path, inputs, jobs)?;
            Destination::Folder(Box::new(writer.apart_from(rejects)))
        } else {
            let output = create(path)?;
            let old = output.would_replace().map(Path::to_owned);
            Destination::One { writer: Box::new(exporter.writer(output, jobs)?), old, is_terminal }
        };
        let rejects = rejects.map(create).transpose()?;

        let mut filter = filter.clone();
        if is_in_place || rejects.is_some() {
            filter = filter.check_all(true);
        }
        if self.unique_positions {
            filter = exporter.scope.finding_new(exporter.positions(), filter);
        }
        let renderer = exporter.clone();
        let games = filter.select_and_replay(inputs, jobs, move |game| renderer.render(game));
        Ok(Run {
            games: games.map_err(ExportError::usage)?,
            exporter,
            destination,
            rejects,
            is_in_place,
            doubt_of_output: inputs.doubt_of_output(path),
            has_errors: false,
            new_folders,
        })
    }
}

impl Run {
    /// Takes the next game, and writes it if it is chosen. `None` after the last.
    ///
    /// # Errors
    /// If writing fails, or the output is an input and would lose a game.
    pub fn step(&mut self) -> Result<Option<Step>, ExportError> {
        // The step before has shown why.
        if self.is_in_place && self.has_errors {
            return Err(ExportError::Unfit(would_drop("that could not be read")));
        }
        if self.games.prepare() {
            return Ok(Some(Step::Preparing));
        }
        let entry = match self.games.next() {
            None => return Ok(None),
            Some(Ok(entry)) => entry,
            Some(Err(error)) => {
                self.has_errors = true;
                if let (Some(rejects), Some(record)) = (&mut self.rejects, error.record()) {
                    rejects.copy(&record.into())?;
                }
                return Ok(Some(Step::BadGame(error)));
            }
        };
        match entry.value {
            Some(mut game) => {
                self.exporter.retain_rows(&mut game, &entry.is_new);
                self.destination.write(&game)?;
            }
            None if self.is_in_place => return Err(ExportError::usage(would_drop("to a filter"))),
            None => {}
        }
        Ok(Some(Step::Game(entry.warnings)))
    }

    /// The choice of games so far, with its counts.
    pub fn selection(&self) -> &Selection<Rendered> {
        &self.games
    }

    /// After the last step: what the user should be warned of, as sentences. These are the
    /// [selection's](Selection::doubts), and those about the output and its columns.
    pub fn doubts(&self) -> Vec<String> {
        let mut doubts = self.games.doubts();
        doubts.extend(self.games.one_person_each().err().map(|unclear| unclear.to_string()));
        for name in self.exporter.missing_tags().filter(|_| self.games.games_chosen() > 0) {
            let is_of_move = Per::of_column(name) == Per::Move;
            let hint = if is_of_move { "; in CSV it needs --per move" } else { "" };
            doubts.push(format!("no game had the tag {name:?}, so that column is empty{hint}"));
        }
        doubts.extend(self.doubt_of_output.clone());
        doubts
    }

    /// Takes any steps that are left, and puts the files in place. For a split, it says what it did
    /// to the folder.
    ///
    /// # Errors
    /// As [`step`](Run::step), and if a file that holds anything would be replaced by no game, or by
    /// the games of an input that was cut off.
    pub fn finish(mut self) -> Result<Option<SplitSummary>, ExportError> {
        while self.step()?.is_some() {}
        let (chosen, read) = (self.games.games_chosen(), self.games.games_read());
        if self.is_in_place && self.games.is_cut_short() {
            return Err(ExportError::usage(would_drop("to a filter")));
        }
        let rejects = self.rejects.map(Output::close).transpose()?;
        let publish_rejects = || rejects.map_or(Ok(()), |rejects| rejects.publish());
        match self.destination {
            Destination::One { old: Some(old), .. } if chosen == 0 => {
                publish_rejects()?;
                let is_unreadable = read == 0 && self.has_errors;
                let why =
                    if is_unreadable { "no game could be read" } else { "no game was chosen" };
                Err(ExportError::Unfit(format!("{why}, so {} is left as it was", old.display())))
            }
            Destination::One { writer, .. } => {
                publish_rejects()?;
                writer.finish()?;
                Ok(None)
            }
            Destination::Folder(writer) => {
                let summary = writer.finish()?;
                self.new_folders.keep();
                publish_rejects()?;
                Ok(Some(summary))
            }
        }
    }
}

impl Destination {
    #[inline]
    fn write(&mut self, game: &Rendered) -> io::Result<()> {
        match self {
            Destination::One { writer, is_terminal: true, .. } => {
                writer.write(game).and_then(|()| writer.flush())
            }
            Destination::One { writer, .. } => writer.write(game),
            Destination::Folder(writer) => writer.write(game),
        }
    }
}
