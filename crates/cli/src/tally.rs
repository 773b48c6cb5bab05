//! Counts a run's games, and shows their errors and as many warnings as are of use.

use std::{fmt::Write as _, process::ExitCode};

use tabiya::pgn::{Error, ErrorKind, Warning, WarningKind};

use crate::{
    diagnose,
    files::ReadArgs,
    progress,
    terminal::{self, BOLD, DIM},
};

/// After this many games with a kind of warning, it is a habit of the file and only counted.
const GAMES_SHOWN: u64 = 20;

/// After this many errors, the file is likely no PGN at all, and they are only counted.
const ERRORS_SHOWN: u64 = 100;

struct Kind {
    kind: WarningKind,
    games: u64,
    warnings: u64,
}

pub(crate) struct Tally {
    pub(crate) good: u64,
    pub(crate) bad: u64,
    pub(crate) errors: u64,
    pub(crate) warnings: u64,
    errors_hidden: u64,
    kinds: Vec<Kind>,
    read: ReadArgs,
}

impl Tally {
    pub(crate) fn new(read: ReadArgs) -> Tally {
        Tally { good: 0, bad: 0, errors: 0, warnings: 0, errors_hidden: 0, kinds: Vec::new(), read }
    }

    /// Counts a game that could be read, and shows its warnings.
    #[inline]
    pub(crate) fn game(&mut self, warnings: &[Warning]) {
        self.good += 1;
        warnings.iter().for_each(|warning| self.warn(warning));
    }

    /// The reader has folded a game's warnings of one kind into one, unless all are to be shown.
    fn warn(&mut self, warning: &Warning) {
        let kind = warning.kind();
        let index = self.kinds.iter().position(|seen| seen.kind == kind).unwrap_or_else(|| {
            self.kinds.push(Kind { kind, games: 0, warnings: 0 });
            self.kinds.len() - 1
        });
        let seen = &mut self.kinds[index];
        seen.games += 1;
        seen.warnings += u64::from(warning.count());
        self.warnings += u64::from(warning.count());
        // The counts beside the other kinds say that there are more.
        let is_worth_showing = seen.games <= GAMES_SHOWN && kind != WarningKind::TooMany;
        if !self.read.quiet && (self.read.all_warnings || is_worth_showing) {
            terminal::print(diagnose::warning(warning));
        }
    }

    /// Counts and shows a game that could not be read, or the point at which a file failed.
    pub(crate) fn error(&mut self, error: &Error) {
        if error.kind() != ErrorKind::RestOfLongGame {
            self.errors += 1;
            self.bad += u64::from(error.record().is_some());
            // A file that fails is always named, since all its further games are missing.
            let is_failure = matches!(error.kind(), ErrorKind::Io(_));
            if self.errors <= ERRORS_SHOWN || self.read.all_warnings || is_failure {
                terminal::print(diagnose::error(error));
            } else {
                self.errors_hidden += 1;
            }
        }
    }

    /// Clears the progress bar, and lists the warnings if some games' were not shown.
    pub(crate) fn finish(&mut self) {
        progress::clear();
        if let hidden @ 1.. = std::mem::take(&mut self.errors_hidden) {
            let hidden = terminal::count(hidden, "more error");
            terminal::note(format_args!("{hidden} not shown; --all-warnings shows them all"));
        }
        let mut kinds = std::mem::take(&mut self.kinds);
        let is_all_shown = kinds.iter().all(|seen| seen.games <= GAMES_SHOWN);
        if is_all_shown || self.read.all_warnings || self.read.quiet {
            return;
        }
        kinds.sort_by_key(|seen| std::cmp::Reverse(seen.games));
        let mut table = format!(
            "{BOLD}note{BOLD:#}: each kind was shown for {GAMES_SHOWN} games; --all-warnings shows the rest\n\
             {DIM}{:>12} {:>12}{DIM:#}\n",
            "games", "times"
        );
        for Kind { kind, games, warnings } in kinds {
            _ = writeln!(table, "{games:>12} {warnings:>12}  {kind}");
        }
        terminal::print(table);
    }

    pub(crate) fn status(&self) -> ExitCode {
        u8::from(self.errors > 0).into()
    }
}
