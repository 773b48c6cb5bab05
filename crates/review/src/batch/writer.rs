//! Hands each finished game to the output, the page, the totals and the caller.

use std::io::{self, Write};

use tabiya_pgn::{self as pgn, ErrorKind, Output};

use super::{
    BatchError, Event, Note, Tell, Totals,
    source::Item,
    worker::{Attempt, Success},
};
#[cfg(feature = "page")]
use crate::{Page, Reporter, UnscoredGame, select::Filter};

/// A report, and the filter that says whose it is.
#[cfg(feature = "page")]
type PlayersReport = (Reporter, Filter);

pub(super) struct Writer {
    output: Output,
    is_json: bool,
    totals: Totals,
    has_noted_limit: bool,
    /// The page, and the report for it.
    #[cfg(feature = "page")]
    page: Option<(Page<Output>, Option<PlayersReport>)>,
}

impl Writer {
    pub(super) fn new(output: Output, is_json: bool) -> Writer {
        Writer {
            output,
            is_json,
            totals: Totals::default(),
            has_noted_limit: false,
            #[cfg(feature = "page")]
            page: None,
        }
    }

    #[cfg(feature = "page")]
    pub(super) fn with_page(self, page: Output, filter: &Filter) -> io::Result<Writer> {
        let report = (filter.players().len() > 0).then(|| (Reporter::new(), filter.clone()));
        let page = Some((Page::new(page.ignore_closed_pipe())?, report));
        Ok(Writer { output: self.output.ignore_closed_pipe(), page, ..self })
    }

    pub(super) fn output(&self) -> &Output {
        &self.output
    }

    pub(super) fn add(
        &mut self,
        item: Item<Attempt>,
        tell: &mut Tell<'_>,
    ) -> Result<(), BatchError> {
        if let Item::Chosen(_, warnings) | Item::LeftOut(warnings) = &item
            && !warnings.is_empty()
        {
            tell(Event::Warnings(warnings))?;
        }
        match item {
            Item::Chosen(attempt, _) => self.add_attempt(attempt, tell),
            Item::LeftOut(_) => Ok(()),
            Item::Unreadable(error) => self.add_unreadable(&error, tell),
            Item::Kept(record) => Ok(self.copy(&record)?),
            Item::KeptLine(line) => Ok(self.output.write_all(line.as_bytes())?),
            Item::End(notes) => notes?.iter().try_for_each(|note| tell(Event::Note(note))),
        }
    }

    fn add_attempt(&mut self, attempt: Attempt, tell: &mut Tell<'_>) -> Result<(), BatchError> {
        let Attempt { record, restarts, outcome } = attempt;
        let record = &record;
        restarts.iter().try_for_each(|cause| tell(Event::Restarted { record, cause }))?;
        let Success { game, text, skipped } = match outcome {
            Ok(success) => success,
            Err(cause) => {
                self.totals.failed += 1;
                self.copy(record)?;
                #[cfg(feature = "page")]
                if let Some((page, Some((reporter, filter)))) = &mut self.page
                    && cause == super::Failure::NoScores
                    && let Ok(game) = record.to_game()
                {
                    let (number, sides) = (record.location().game, filter.sides(record.tags()));
                    let game = UnscoredGame::new(game, number, sides);
                    page.add_unscored(game.game(), number, game.sides())?;
                    reporter.add_unscored(&game);
                }
                return tell(Event::Failed { record, cause: &cause });
            }
        };

        match text {
            Some(json) if self.is_json => self.output.write_all(json.as_bytes())?,
            Some(pgn) => self.output.write_game(pgn)?,
            None => self.copy(record)?,
        }
        self.output.flush()?;
        #[cfg(feature = "page")]
        if let Some((page, reporter)) = &mut self.page {
            page.add(&game)?;
            reporter.iter_mut().for_each(|(reporter, _)| reporter.add(&game));
        }
        self.totals.add(&game);
        self.totals.skipped += u64::from(skipped);
        tell(Event::Reviewed { record, game: &game, skipped })?;

        let review = game.review();
        if let (Some(engine), Some(limit)) = (&review.engine, review.limit)
            && review.limit_ignored
            && !self.has_noted_limit
        {
            self.has_noted_limit = true;
            tell(Event::Note(&Note::LimitIgnored { engine: engine.clone(), limit }))?;
        }
        Ok(())
    }

    fn add_unreadable(
        &mut self,
        error: &pgn::Error,
        tell: &mut Tell<'_>,
    ) -> Result<(), BatchError> {
        if let Some(record) = error.record() {
            self.copy(record)?;
        }
        // The first part of such a game has been reported.
        if error.kind() == ErrorKind::RestOfLongGame {
            return Ok(());
        }
        self.totals.unreadable += 1;
        tell(Event::Unreadable(error))
    }

    fn copy(&mut self, record: &pgn::Record) -> io::Result<()> {
        if self.is_json { Ok(()) } else { self.output.copy(&record.into()) }
    }

    pub(super) fn finish(self, notes: &mut Vec<Note>) -> io::Result<Totals> {
        let is_empty = self.totals.reviewed == 0;
        let mut finish = |output: Output| match output.target() {
            Some(old) if is_empty && old.exists() => {
                notes.push(Note::LeftAsItWas(old.into()));
                Ok(())
            }
            _ => output.finish(),
        };
        // The output comes last: once it has replaced an input, the kept reviews fit no game.
        #[cfg(feature = "page")]
        if let Some((page, reporter)) = self.page {
            finish(page.finish(reporter.map(|(reporter, _)| reporter.report()).as_ref())?)?;
        }
        finish(self.output)?;
        Ok(self.totals)
    }
}
