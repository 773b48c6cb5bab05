//! Shows a tournament as it runs: a table that is redrawn on a terminal, and else a line a game.

use std::collections::HashSet;

use indicatif::{ProgressBar, ProgressStyle};
use tabiya::{
    shakmaty::Color,
    tournament::{Play, PlayedGame, Sprt},
};

use super::table;
use crate::{
    progress,
    terminal::{self, escape},
};

pub(super) struct Live {
    bar: ProgressBar,
    sprt: Option<Sprt>,
    is_quiet: bool,
    /// The players that were said to miss their limit.
    warned: HashSet<String>,
}

impl Live {
    pub(super) fn start(play: &Play, sprt: Option<Sprt>, is_quiet: bool) -> anyhow::Result<Self> {
        let bar = if is_quiet { ProgressBar::hidden() } else { progress::start(play.total(), "") };
        bar.set_style(ProgressStyle::with_template(match play.total() {
            Some(_) => "{msg}\n{wide_bar} {pos} of {len} games, {eta} left",
            None => "{msg}\n{spinner} {pos} games, {elapsed} so far",
        })?);
        let live = Self { bar, sprt, is_quiet, warned: HashSet::new() };
        live.draw(play);
        // The games that were in the file took no time, which would spoil the estimate.
        live.bar.reset_eta();
        Ok(live)
    }

    pub(super) fn show(&mut self, play: &Play, played: &PlayedGame) {
        let tag = |name| escape(played.game.tags().get(name).unwrap_or_default());
        let game = format!(
            "round {}, {} - {}: {}, {}",
            tag("Round"),
            tag("White"),
            tag("Black"),
            played.game.result(),
            escape(&played.ending)
        );
        if played.ending.forfeited_by().is_some() {
            terminal::warning(game);
        } else if self.bar.is_hidden() && !self.is_quiet {
            terminal::print(format!("{game}{}\n", self.running_score(play)));
        }
        for side in Color::ALL {
            let name = tag(side.fold_wb("White", "Black"));
            if let Some(how) = played.missed_limit[side]
                && self.warned.insert(name.clone())
            {
                terminal::warning(format_args!("{name} {how}"));
            }
        }
        self.draw(play);
    }

    fn draw(&self, play: &Play) {
        if !self.bar.is_hidden() {
            self.bar.set_message(table::figures(play.standings(), self.sprt.as_ref()));
            self.bar.set_position(play.played());
        }
    }

    /// Of the first of two players.
    fn running_score(&self, play: &Play) -> String {
        let [first, _] = play.standings().players() else { return String::new() };
        let results = &first.results;
        let mut score = format!(" | +{} ={} -{}", results.wins, results.draws, results.losses);
        if let Some(elo) = results.elo().filter(|elo| elo.elo_error.is_finite()) {
            score += &format!(", Elo {}", table::with_error(elo.elo, elo.elo_error));
        }
        if let Some(sprt) = self.sprt {
            score += &format!(", LLR {:.2}", sprt.llr(results));
        }
        score
    }
}
