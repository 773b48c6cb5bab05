//! The flags that choose an engine and limit its searches.

use std::{
    ffi::{OsStr, OsString},
    path::{Path, PathBuf},
    process::Command,
    time::Duration,
};

use anyhow::{Context, bail};
use tabiya::client::{
    Client, ClientBuilder, EngineError, FaultKind, InProcess, Limit, Process, Transport,
};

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
    /// Set a UCI option, such as Hash=256; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse_option)]
    option: Vec<(String, String)>,
}

impl EngineArgs {
    /// Call this once: it may print a notice.
    pub(crate) fn choose(&self) -> anyhow::Result<Engine> {
        let mut engine = match &self.engine {
            Some(name) => Engine::named(name, &self.engine_arg)?,
            None => Engine::named("stockfish".as_ref(), &[]).or_else(|_| {
                terminal::note("Stockfish was not found, so the weaker built-in engine is used");
                Engine::named("builtin".as_ref(), &[])
            })?,
        };
        engine.options.clone_from(&self.option);
        Ok(engine)
    }
}

#[derive(clap::Args)]
#[group(multiple = false)]
#[command(next_help_heading = "Engine")]
pub(crate) struct LimitArgs {
    /// Search a position N plies deep
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Search N nodes of a position
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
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

/// A chosen engine, which can be started any number of times and from any thread.
#[derive(Clone, Debug)]
pub(crate) struct Engine {
    /// `None` for the built-in engine.
    program: Option<PathBuf>,
    args: Vec<OsString>,
    options: Vec<(String, String)>,
}

impl Engine {
    /// Takes `builtin`, a name or a path.
    pub(crate) fn named(name: &OsStr, args: &[OsString]) -> anyhow::Result<Self> {
        let program = match name.to_str() {
            Some("builtin") if args.is_empty() => None,
            Some("builtin") => bail!(Usage("the built-in engine takes no --engine-arg".into())),
            _ => Some(locate(Path::new(name))?),
        };
        Ok(Self { program, args: args.to_vec(), options: Vec::new() })
    }

    /// Starts the engine, and says nothing to it.
    pub(crate) fn transport(&self) -> Result<Box<dyn Transport>, EngineError> {
        let Some(program) = &self.program else {
            return Ok(Box::new(InProcess::spawn(tabiya::engine::run)?));
        };
        let mut command = Command::new(program);
        command.args(&self.args);
        Ok(Box::new(Process::spawn(command)?))
    }

    /// Starts the engine with its options set.
    pub(crate) fn start(&self) -> Result<Client, EngineError> {
        let set =
            |builder: ClientBuilder, (name, value): &(String, String)| builder.option(name, value);
        self.options.iter().fold(Client::builder(), set).connect(self.transport()?).wait()
    }

    /// The program and its arguments. Empty for the built-in engine.
    pub(crate) fn command_line(&self) -> Vec<String> {
        let words = self
            .program
            .iter()
            .map(|program| program.as_os_str())
            .chain(self.args.iter().map(|arg| &**arg));
        words.map(|word| word.to_string_lossy().into_owned()).collect()
    }

    pub(crate) fn options(&self) -> &[(String, String)] {
        &self.options
    }
}

/// A bad `--option` is wrong usage, though only the running engine can tell.
pub(crate) fn blame(error: EngineError) -> anyhow::Error {
    match error {
        EngineError::InvalidOption(_) => Usage(error.to_string()).into(),
        EngineError::EngineUnavailable(ref fault) if fault.kind == FaultKind::Junk => {
            anyhow::anyhow!("{error}\nsome engines, such as GNU Chess, need --engine-arg=--uci")
        }
        _ => error.into(),
    }
}

fn locate(name: &Path) -> anyhow::Result<PathBuf> {
    if name.components().count() > 1 {
        return Ok(name.into());
    }
    Process::locate(name).with_context(|| {
        let (also, shown) = (if cfg!(unix) { " or /usr/games" } else { "" }, name.display());
        let hint = name.is_file().then(|| format!("; for the file here, write ./{shown}"));
        format!("no engine {shown} in PATH{also}{}", hint.unwrap_or_default())
    })
}

fn parse_option(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("write NAME=VALUE, or NAME= for a button")?;
    Ok((name.into(), value.into()))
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
    fn times_have_units() {
        for (text, millis) in [("500ms", 500), ("2.5s", 2500), ("3", 3000), ("1m", 60_000)] {
            assert_eq!(parse_time(text), Ok(Duration::from_millis(millis)));
        }
        for text in ["", "s", "0", "-1s", "inf", "nan", "1e99", "5 years"] {
            assert!(parse_time(text).is_err(), "{text}");
        }
    }
}
