//! The engines of a match, each with the settings that follow it on the command line.

use std::{ffi::OsString, path::PathBuf, time::Duration};

use anyhow::bail;
use tabiya::{
    client::{Limit, Timeouts},
    tournament::{Control, Player},
};

use crate::{
    Usage,
    engine::{self, LimitArgs, parse_nodes, parse_option, parse_time},
};

const KEYS: &str = "name=, arg=, dir=, option.NAME=, tc=, nodes=, depth= or time=";

/// What holds for each engine that has no setting of its own.
#[derive(clap::Args)]
#[command(next_help_heading = "Engine")]
pub(super) struct SharedArgs {
    /// The clock, as [MOVES/]TIME[+INCREMENT]; TIME is SECONDS or MINUTES:SECONDS
    #[arg(long, value_name = "CLOCK", default_value = "10+0.1", conflicts_with = "LimitArgs")]
    tc: Control,
    #[command(flatten)]
    limit: LimitArgs,
    /// Set a UCI option of every engine, such as Hash=64; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse_option)]
    option: Vec<(String, String)>,
    /// Pass an argument to every engine's program; may be repeated
    #[arg(long, value_name = "ARG", allow_hyphen_values = true)]
    engine_arg: Vec<OsString>,
    /// Run every engine's program in this folder
    #[arg(long, value_name = "DIR")]
    engine_dir: Option<PathBuf>,
    /// How long a silent engine is waited for, beyond its clock [default: 5s to 30s, by what is due]
    #[arg(long, value_name = "T", value_parser = parse_time)]
    timeout: Option<Duration>,
}

/// One engine's own settings.
#[derive(Default)]
struct Entrant {
    program: OsString,
    name: Option<String>,
    args: Vec<OsString>,
    dir: Option<PathBuf>,
    options: Vec<(String, String)>,
    control: Option<Control>,
}

impl SharedArgs {
    /// `words` are the engines, each followed by its settings.
    pub(super) fn players(&self, words: &[OsString]) -> anyhow::Result<Vec<Player>> {
        let mut entrants: Vec<Entrant> = Vec::new();
        for word in words {
            let Some((key, value)) = word.to_str().and_then(as_setting) else {
                entrants.push(Entrant { program: word.clone(), ..Entrant::default() });
                continue;
            };
            let Some(entrant) = entrants.last_mut() else {
                bail!(Usage(format!("{key}={value} must follow the engine that it is for")));
            };
            entrant.set(key, value).map_err(|why| Usage(format!("{key}={value}: {why}")))?;
        }
        entrants.into_iter().map(|entrant| self.player(entrant)).collect()
    }

    fn player(&self, own: Entrant) -> anyhow::Result<Player> {
        let args = [&self.engine_arg[..], &own.args].concat();
        let dir = own.dir.as_ref().or(self.engine_dir.as_ref());
        let mut engine = engine::launcher(Some(&own.program), &args, dir)?;
        let is_own = |name: &str| own.options.iter().any(|(it, _)| it.eq_ignore_ascii_case(name));
        let shared = self.option.iter().filter(|(name, _)| !is_own(name));
        for (name, value) in shared.chain(&own.options) {
            engine = engine.option(name, value);
        }
        if let Some(timeout) = self.timeout {
            let mut timeouts = Timeouts::default();
            timeouts.start = timeout;
            timeouts.ready = timeout;
            timeouts.silence = timeout;
            timeouts.stop = timeout;
            engine = engine.client(|client| client.timeouts(timeouts));
        }
        let control = own.control.or(self.limit.limit().map(Control::Fixed));
        let player = Player::new(engine, control.unwrap_or_else(|| self.tc.clone()));
        Ok(match own.name {
            Some(name) => player.named(name),
            None => player,
        })
    }
}

/// A path with `=` in it has a folder before that, as in `./lr=0.1/engine`.
fn as_setting(word: &str) -> Option<(&str, &str)> {
    let (key, value) = word.split_once('=')?;
    (key.starts_with("option.") || !key.contains(std::path::is_separator)).then_some((key, value))
}

impl Entrant {
    fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        match key {
            "name" => self.name = Some(value.into()),
            "arg" => self.args.push(value.into()),
            "dir" => self.dir = Some(value.into()),
            "tc" => self.limit(value.parse::<Control>().map_err(|error| error.to_string())?)?,
            "nodes" => self.limit(Limit::Nodes(parse_nodes(value)?))?,
            "time" => self.limit(Limit::Time(parse_time(value)?))?,
            "depth" => {
                let depth = value.parse().ok().filter(|&depth| depth > 0);
                self.limit(Limit::Depth(depth.ok_or("write a number above zero")?))?;
            }
            _ => match key.strip_prefix("option.") {
                Some(name) => self.options.push((name.into(), value.into())),
                None => return Err(format!("an engine's setting is one of {KEYS}")),
            },
        }
        Ok(())
    }

    fn limit(&mut self, control: impl Into<Control>) -> Result<(), String> {
        match self.control.replace(control.into()) {
            Some(earlier) => Err(format!("this engine already plays with {earlier}")),
            None => Ok(()),
        }
    }
}
