//! The flags that choose an engine and limit its searches.

use std::{
    ffi::{OsStr, OsString},
    path::PathBuf,
    time::Duration,
};

use anyhow::{anyhow, bail};
use tabiya::client::{EngineError, FaultKind, Launcher, Limit};

use crate::{Usage, terminal};

#[derive(clap::Args)]
#[command(next_help_heading = "Engine")]
pub(crate) struct EngineArgs {
    /// The engine to run [default: stockfish if it is installed, else builtin]
    ///
    /// A NAME is looked up in PATH and in /usr/games.
    #[arg(long, value_name = "builtin|NAME|PATH")]
    engine: Option<OsString>,
    /// Pass an argument to the engine's program, such as --engine-arg=--uci; may be repeated
    #[arg(long, value_name = "ARG", allow_hyphen_values = true, requires = "engine")]
    engine_arg: Vec<OsString>,
    /// Run the engine's program in this folder, where it looks for its network or book; a NAME is
    /// looked up there first
    #[arg(long, value_name = "DIR")]
    engine_dir: Option<PathBuf>,
    /// Set a UCI option, such as Hash=256; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse_option)]
    option: Vec<(String, String)>,
}

impl EngineArgs {
    /// Call this once: it may print a notice.
    pub(crate) fn launcher(&self) -> anyhow::Result<Launcher> {
        let engine = launcher(self.engine.as_deref(), &self.engine_arg, self.engine_dir.as_ref())?;
        if self.engine.is_none() && engine.get_program().is_none() {
            terminal::note("Stockfish was not found, so the weaker built-in engine is used");
        }
        Ok(self.option.iter().fold(engine, |engine, (name, value)| engine.option(name, value)))
    }
}

/// Takes `builtin`, a name or a path. With none it is Stockfish, or else the built-in engine.
pub(crate) fn launcher(
    name: Option<&OsStr>,
    args: &[OsString],
    dir: Option<&PathBuf>,
) -> anyhow::Result<Launcher> {
    let engine = Launcher::choose_in(name, dir.map(PathBuf::as_path), tabiya::engine::run)
        .map_err(|error| match error.fault() {
            Some(fault) => anyhow!("{fault}"),
            None => error.into(),
        })?;
    if engine.get_program().is_none() && (!args.is_empty() || dir.is_some()) {
        bail!(Usage("the built-in engine takes no --engine-arg and no --engine-dir".into()));
    }
    Ok(engine.args(args))
}

#[derive(clap::Args)]
#[group(multiple = false)]
#[command(next_help_heading = "Engine")]
pub(crate) struct LimitArgs {
    /// Search a position N plies deep
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Search N nodes of a position, such as 5000, 5k or 2.5M
    #[arg(long, value_name = "N", value_parser = parse_nodes)]
    nodes: Option<u64>,
    /// Search a position for this long, such as 500ms, 2.5s or 1m; a bare number is seconds
    #[arg(long, value_name = "T", value_parser = parse_time)]
    time: Option<Duration>,
}

impl LimitArgs {
    pub(crate) fn limit(&self) -> Option<Limit> {
        let Self { depth, nodes, time } = *self;
        depth.map(Limit::Depth).or(nodes.map(Limit::Nodes)).or(time.map(Limit::Time))
    }
}

/// A bad `--option` is wrong usage, though only the running engine can tell.
pub(crate) fn explain(error: EngineError) -> anyhow::Error {
    match error {
        EngineError::InvalidOption(_) => Usage(error.to_string()).into(),
        EngineError::EngineUnavailable(ref fault) if fault.kind == FaultKind::Junk => {
            anyhow!("{error}\nsome engines, such as GNU Chess, need --engine-arg=--uci")
        }
        _ => error.into(),
    }
}

pub(crate) fn parse_option(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("write NAME=VALUE, or NAME= for a button")?;
    Ok((name.into(), value.into()))
}

pub(crate) fn parse_nodes(text: &str) -> Result<u64, &'static str> {
    let text = text.replace('_', "").to_ascii_lowercase();
    let scaled = [("k", 1e3), ("m", 1e6), ("g", 1e9)].into_iter().find_map(|(suffix, scale)| {
        let nodes = text.strip_suffix(suffix)?.parse::<f64>().ok()? * scale;
        (nodes < u64::MAX as f64).then_some(nodes.round() as u64)
    });
    let nodes = scaled.or(text.parse().ok()).filter(|&nodes| nodes > 0);
    nodes.ok_or("write a number above zero, such as 5000, 5k or 2.5M")
}

pub(crate) fn parse_time(text: &str) -> Result<Duration, &'static str> {
    let units = [("ms", 0.001), ("s", 1.0), ("min", 60.0), ("m", 60.0), ("h", 3600.0), ("", 1.0)];
    let seconds = units.into_iter().find_map(|(unit, seconds)| {
        Some(text.strip_suffix(unit)?.trim().parse::<f64>().ok()? * seconds)
    });
    let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("write a time above zero, such as 500ms, 2.5s or 1m")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nodes_have_suffixes() {
        for (text, nodes) in [("7", 7), ("5k", 5000), ("2.5M", 2_500_000), ("1_000", 1000)] {
            assert_eq!(parse_nodes(text), Ok(nodes));
        }
        for text in ["", "k", "0", "0k", "-5k", "1.5", "nank", "infk", "1e30g", "5kb"] {
            assert!(parse_nodes(text).is_err(), "{text}");
        }
    }

    #[test]
    fn times_have_units() {
        for (text, millis) in [("500ms", 500), ("2.5s", 2500), ("3", 3000), ("1m", 60_000)] {
            assert_eq!(parse_time(text), Ok(Duration::from_millis(millis)));
        }
        for text in ["", "s", "0", "-1s", "inf", "nan", "1e99", "5 years"] {
            assert!(parse_time(text).is_err(), "{text}");
        }
    }
}
