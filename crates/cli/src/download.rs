//! `tabiya download`: a player's games from Lichess or Chess.com.

use std::{ops::ControlFlow, path::PathBuf, process::ExitCode};

use anyhow::anyhow;
use tabiya::{
    download::{Account, Download, Error, Event, Summary},
    export::Form,
};

use crate::{
    Usage, files,
    filter::FilterArgs,
    progress,
    terminal::{self, count},
};

/// Get a player's games from Lichess or Chess.com
///
/// Run again, it adds only the games that are new, and leaves the rest of the file as it is. A
/// Lichess token is taken from LICHESS_TOKEN.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tabiya download lichess:NAME -o games.pgn
  tabiya download chess.com:NAME -o games.pgn --time-control rapid --limit 200")]
#[command(mut_arg("limit", |arg| arg.help("Take only the newest N games that are chosen")))]
#[command(mut_args(|arg| {
    let goes_by_place = ["sample", "rest", "seed", "shard", "game"].contains(&arg.get_id().as_str());
    arg.hide(goes_by_place)
}))]
pub(crate) struct Args {
    /// The site and the user name
    #[arg(value_name = "lichess:NAME|chess.com:NAME")]
    account: Account,
    /// Add the games to this PGN file [default: stdout]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Ask this server in place of the site's, such as a self-hosted Lichess
    #[arg(long, value_name = "URL")]
    server: Option<String>,
    /// Show no progress and no summary; warnings are still shown
    #[arg(short, long)]
    quiet: bool,
    #[command(flatten)]
    filter: FilterArgs,
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let site = args.account.site();
    let mut download = Download::new(args.account).filter(args.filter.to_filter()?);
    download = args.server.into_iter().fold(download, Download::server);
    let path = args.output.as_deref().filter(|path| !files::is_dash(path));
    if path.and_then(Form::of_path).is_some_and(|form| form != Form::Pgn) {
        return Err(
            Usage("a download is PGN; `tabiya export` makes the other forms of it".into()).into()
        );
    }

    let shows_bar = !args.quiet && !files::is_terminal(path);
    let bar = shows_bar.then(|| progress::start(None, "{human_pos} games received, {msg} new"));
    let mut so_far = Summary::default();
    let listener = |event| {
        match event {
            Event::Progress(summary) => so_far = summary,
            Event::Waiting(time) if !args.quiet => {
                terminal::note(format_args!(
                    "{site} asks for a pause; waiting {} s",
                    time.as_secs()
                ));
            }
            Event::Warning(text) => terminal::warning(terminal::escape(text)),
            _ => {}
        }
        if let Some(bar) = &bar {
            bar.set_position(so_far.received);
            bar.set_message(so_far.added.to_string());
        }
        ControlFlow::Continue(())
    };
    let outcome = match path {
        Some(path) => download.to_file(path, listener),
        None => download.to_writer(terminal::data(), listener),
    };
    progress::clear();
    let summary = outcome.map_err(|error| match error {
        Error::Invalid(why) => Usage(why).into(),
        Error::Io(error) => error.into(),
        _ if so_far.added > 0 && path.is_some() => {
            anyhow!(
                "{error}\nkept {}; run the same command again for the rest",
                count(so_far.added, "new game")
            )
        }
        _ => error.into(),
    })?;
    if !args.quiet {
        terminal::print(match path {
            Some(path) => {
                let (added, path) =
                    (count(summary.added, "new game"), terminal::escape(path.display()));
                format!("{added}; {path} has {}\n", count(summary.total, "game"))
            }
            None => format!("{}\n", count(summary.added, "game")),
        });
    }
    Ok(ExitCode::SUCCESS)
}
