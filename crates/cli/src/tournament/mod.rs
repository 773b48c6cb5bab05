//! `tabiya match` and `tabiya elo`.

pub(crate) mod elo;
mod live;
pub(crate) mod play;
mod players;
mod table;

use std::io::Write;

use tabiya::tournament::{Model, Sprt, Standings};

use crate::{Usage, terminal};

#[derive(clap::Args)]
#[command(next_help_heading = "Sequential test")]
struct SprtArgs {
    /// Test whether the first engine leads by B Elo rather than by A, such as 0,5 or -5,0
    #[arg(long, value_name = "A,B", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// The kind of Elo that A and B are in: normalized or logistic
    #[arg(long, value_name = "MODEL", default_value_t, requires = "sprt")]
    sprt_model: Model,
    /// How often a lead of A may pass
    #[arg(long, value_name = "P", default_value_t = 0.05, requires = "sprt")]
    alpha: f64,
    /// How often a lead of B may fail
    #[arg(long, value_name = "P", default_value_t = 0.05, requires = "sprt")]
    beta: f64,
}

impl SprtArgs {
    fn sprt(&self) -> Result<Option<Sprt>, Usage> {
        let complete = |it: Sprt| it.with_model(self.sprt_model).with_errors(self.alpha, self.beta);
        self.sprt.map(complete).transpose().map_err(|error| Usage(error.to_string()))
    }
}

fn print_figures(standings: &Standings, sprt: Option<&Sprt>, json: bool) -> anyhow::Result<()> {
    let text = if json {
        table::remarks(standings, &standings.ratings()).into_iter().for_each(terminal::note);
        serde_json::to_string(&standings.summary(sprt))?
    } else {
        table::figures(standings, sprt)
    };
    Ok(writeln!(terminal::data(), "{text}")?)
}
