//! Shows what happens in a review.

use std::{fmt::Display, process::ExitCode};

use anstyle::Style;
use indicatif::ProgressBar;
use tabiya::{
    pgn::Record,
    review::{Event, Failure, Note, ReviewedGame, Totals},
};

use super::summary;
use crate::{
    diagnose,
    files::ReadArgs,
    progress,
    tally::Tally,
    terminal::{self, RED, YELLOW, count},
};

/// After so many games that lack scores, that is a habit of the file, and they are only counted.
const GAMES_NAMED: u64 = 3;

pub(super) struct Messages {
    tally: Tally,
    read: ReadArgs,
    bar: Option<ProgressBar>,
    unscored: u64,
    partly_scored: u64,
}

impl Messages {
    pub(super) fn new(read: ReadArgs) -> Messages {
        Messages { tally: Tally::new(read), read, bar: None, unscored: 0, partly_scored: 0 }
    }

    pub(super) fn show(&mut self, event: Event<'_>) {
        match event {
            Event::Progress { judged, passed, total, .. } => self.advance(judged, passed, total),
            Event::Reviewed { record, game, skipped: false, .. } => {
                self.warn_of_gaps(record, game);
                terminal::print(summary::game(game));
            }
            Event::Failed { record, cause, .. } => {
                let is_unscored = *cause == Failure::NoScores;
                self.tally.errors += 1;
                self.unscored += u64::from(is_unscored);
                if !is_unscored || self.unscored <= GAMES_NAMED {
                    about(record, RED, "error", format_args!("not reviewed: {cause}"));
                }
            }
            Event::Restarted { record, cause, .. } => {
                about(
                    record,
                    YELLOW,
                    "warning",
                    format_args!("starting the engine again: {cause}"),
                );
            }
            Event::Unreadable(error) => self.tally.error(error),
            Event::Warnings(warnings) => self.tally.game(warnings),
            Event::Note(note) => show_note(note),
            _ => {}
        }
    }

    fn advance(&mut self, judged: u64, passed: u64, total: Option<u64>) {
        // Until then, the moves may still be being counted.
        if total.is_none() && judged + passed == 0 {
            return;
        }
        let bar = self.bar.get_or_insert_with(|| progress::start(total, "{human_pos} moves"));
        match total {
            // Work done earlier says nothing of how long the rest will take.
            Some(total) => {
                bar.set_length(total.saturating_sub(passed));
                bar.set_position(judged);
            }
            None => bar.set_position(judged + passed),
        }
    }

    fn warn_of_gaps(&mut self, record: &Record, game: &ReviewedGame) {
        let moves = &game.review().moves;
        let gaps = moves.iter().filter(|mv| mv.score.is_none() && !mv.is_checkmate()).count();
        self.partly_scored += u64::from(gaps > 0);
        let is_named = self.read.all_warnings || self.partly_scored <= GAMES_NAMED;
        if gaps > 0 && is_named && !self.read.quiet {
            let cause = format_args!(
                "{gaps} of {} moves have no readable score, so the figures leave them and their replies out",
                moves.len()
            );
            about(record, YELLOW, "warning", cause);
        }
    }

    pub(super) fn finish(mut self, totals: &Totals) -> ExitCode {
        self.tally.finish();
        // The summary of a single game says the same.
        if totals.reviewed > 1 {
            terminal::print(summary::totals(totals));
        }
        if totals.reviewed + self.tally.errors == 0 {
            terminal::note("there was no game to review");
        }
        if totals.skipped > 0 {
            terminal::note(format_args!("{} had a review already", count(totals.skipped, "game")));
        }
        if self.partly_scored > GAMES_NAMED && !self.read.all_warnings && !self.read.quiet {
            terminal::note(format_args!(
                "{} games have moves with no score; --all-warnings names them all",
                self.partly_scored
            ));
        }
        if self.unscored > 0 {
            terminal::note(format_args!(
                "{} of {} had no scores; --has-evals chooses only the games that have some",
                self.unscored,
                count(totals.reviewed + totals.failed, "game")
            ));
        }
        self.tally.status()
    }
}

fn about(record: &Record, style: Style, label: &str, cause: impl Display) {
    terminal::print(diagnose::headline(style, label, record.path(), record.location(), cause));
}

/// With the flags that bear on it.
fn show_note(note: &Note) {
    match note {
        Note::Resuming(_) | Note::Duplicates(_) | Note::Kept { .. } => terminal::note(note),
        Note::OtherSettings(_) | Note::Unused { .. } => {
            terminal::warning(format_args!("{note}; --start-over drops it"));
        }
        Note::LimitIgnored { .. } => {
            terminal::warning(format_args!("{note}; try another of --depth, --nodes and --time"));
        }
        _ => terminal::warning(note),
    }
}
