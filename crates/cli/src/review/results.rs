//! Hands each finished game to the output, the page and the summary.

use std::{path::Path, process::ExitCode};

use super::{Done, json, page::Page, report};
use crate::{
    diagnose,
    filter::Filter,
    input::{Bad, Tally},
    output::Output,
    terminal::{self, RED, YELLOW},
};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    Pgn,
    Json,
}

pub(super) struct Results<'a> {
    pub(super) tally: Tally,
    out: Output,
    form: Form,
    page: Option<Page>,
    filter: &'a Filter,
    totals: report::Totals,
    warned_of_limit: bool,
}

impl<'a> Results<'a> {
    pub(super) fn new(
        out: Output,
        form: Form,
        html: Option<&Path>,
        filter: &'a Filter,
    ) -> anyhow::Result<Self> {
        let (page, totals) = (html.map(Page::create).transpose()?, report::Totals::default());
        Ok(Results {
            tally: Tally::default(),
            out,
            form,
            page,
            filter,
            totals,
            warned_of_limit: false,
        })
    }

    pub(super) fn add(&mut self, (mut task, review): Done) -> anyhow::Result<()> {
        let focus: Vec<_> = self.filter.focus(task.game.tags()).collect();
        let annotated = review.and_then(|review| {
            review.annotate(&mut task.game).map(|()| review).map_err(|error| error.to_string())
        });
        let review = match annotated {
            Ok(review) => review,
            Err(why) => {
                let cause = format_args!("not reviewed: {why}");
                terminal::print(diagnose::headline(
                    RED,
                    "error",
                    Some(&task.path),
                    task.location,
                    cause,
                ));
                self.tally.errors += 1;
                return if self.form == Form::Pgn {
                    self.out.copy(&task.bytes, task.serial)
                } else {
                    Ok(())
                };
            }
        };
        let unscored =
            review.moves.iter().filter(|mv| mv.score.is_none() && !report::is_mate(mv)).count();
        if unscored > 0 {
            let cause = format_args!(
                "{unscored} of {} moves have no readable [%eval], so the figures leave them and their replies out",
                review.moves.len()
            );
            terminal::print(diagnose::headline(
                YELLOW,
                "warning",
                Some(&task.path),
                task.location,
                cause,
            ));
        }
        let line = || json::line(&task.game, task.location.game, &review, &focus);
        self.out.write(if self.form == Form::Json {
            line()? + "\n"
        } else {
            task.game.to_string()
        })?;
        self.out.flush()?;
        if let Some(page) = &mut self.page {
            page.add(&line()?)?;
        }
        terminal::print(report::game(&task.game, task.location.game, &review));
        self.totals.add(task.game.tags(), &review, &focus);
        if review.limit_ignored && !std::mem::replace(&mut self.warned_of_limit, true) {
            let (engine, limit) = (
                review.engine.as_deref().unwrap_or_default(),
                review.limit.map(|limit| limit.to_string()).unwrap_or_default(),
            );
            terminal::warning(format_args!(
                "{engine} ignores the limit `{limit}`, so its scores may be shallow or vary; try another of --depth, --nodes and --time"
            ));
        }
        Ok(())
    }

    pub(super) fn add_bad(&mut self, bad: &Bad) -> anyhow::Result<()> {
        if self.form == Form::Pgn { self.out.copy(&bad.bytes, bad.serial) } else { Ok(()) }
    }

    pub(super) fn finish(self) -> anyhow::Result<ExitCode> {
        self.out.finish_unless_failed(&self.tally)?;
        self.page.map(Page::finish).transpose()?;
        match self.tally.good + self.tally.errors {
            0 => terminal::note("there was no game to review"),
            _ => terminal::print(self.totals.table()),
        }
        Ok(self.tally.status())
    }
}
