//! `tabiya analyze`: an engine's best lines in one position, or in many.

mod json;
mod many;
mod text;

use std::{
    ffi::OsString,
    fs::File,
    io,
    num::{NonZeroU32, NonZeroUsize},
    path::Path,
    process::ExitCode,
    time::Duration,
};

use anyhow::{Context, bail};
use tabiya::{
    analysis::{EngineAnalysis, Epd, GameOver, MissedLimit, Score, play_line},
    client::{AnalysisRequest, History, Launcher, Limit},
    files::Encoding,
};

use crate::{
    engine::{self, EngineArgs, LimitArgs},
    terminal,
};

const DEFAULT_LINES: usize = 3;
const DEFAULT_LIMIT: Limit = Limit::Time(Duration::from_secs(3));
/// How long a mate is looked for if no other limit is given, since there may be none.
const MATE_TIME: Duration = Duration::from_secs(10);
const LOST_RIGHTS: &str = "castling rights that standard chess cannot have are dropped; for \
                           Chess960, write them as the rooks' files, such as HAha";
/// Between the eight ranks.
const SLASHES_IN_A_FEN: usize = 7;

/// Show an engine's best lines in a position, or in each position of a file
///
/// Scores are from White's side. With no limit a search takes 3 seconds. EPD with bm, am or dm
/// is scored as a test suite.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  tabiya analyze --moves e4 c5 Nf3 --lines 3 --depth 18\n  tabiya analyze suite.epd --time 1s\n  tabiya analyze - --nodes 5k --json < positions.fen"
)]
pub(crate) struct Args {
    /// A position, or a file with a FEN or EPD on each line; - is stdin [default: the start position]
    #[arg(value_name = "FEN|FILE")]
    source: Option<OsString>,
    /// Play these moves first, in any spelling that PGN files have, or UCI's
    #[arg(long, value_name = "MOVE", num_args = 1..)]
    moves: Vec<String>,
    /// How many of the best moves to show [default: 3, and 1 in a test suite or with --mate]
    #[arg(long, value_name = "K")]
    lines: Option<NonZeroUsize>,
    /// Search until a mate in N moves or fewer is found; for 10 seconds, or up to another limit
    #[arg(long, value_name = "N")]
    mate: Option<NonZeroU32>,
    /// The file's encoding, such as windows-1251 or gbk [default: UTF-8, else Windows-1252]
    #[arg(long, value_name = "LABEL")]
    encoding: Option<Encoding>,
    /// Print one line of JSON for each position
    #[arg(long)]
    json: bool,
    /// Run N engines on the positions of a file [default: one per core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    limit: LimitArgs,
}

impl Args {
    fn launcher(&self) -> anyhow::Result<Launcher> {
        Ok(self.engine.launcher()?.client(|client| {
            let mut timeouts = client.get_timeouts();
            if self.limit() == Limit::Infinite {
                timeouts.search = MATE_TIME;
            }
            client.timeouts(timeouts)
        }))
    }

    /// The limit besides `--mate`.
    fn limit(&self) -> Limit {
        self.limit.limit().unwrap_or(if self.mate.is_some() {
            Limit::Infinite
        } else {
            DEFAULT_LIMIT
        })
    }

    fn mate(&self) -> Option<Limit> {
        self.mate.map(|moves| Limit::Mate(moves.get()))
    }

    fn lines(&self) -> usize {
        self.lines.map_or(if self.mate.is_some() { 1 } else { DEFAULT_LINES }, usize::from)
    }

    /// A search for a mate alone has no limit to miss.
    fn missed_limit(&self, analysis: &EngineAnalysis) -> Option<MissedLimit> {
        analysis.missed_limit(self.limit()).filter(|_| self.limit() != Limit::Infinite)
    }

    fn after_moves(&self, start: &History) -> anyhow::Result<History> {
        let mut game = start.clone();
        play_line(&mut game, &self.moves.join(" "))?;
        Ok(game)
    }
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let source = args.source.clone().unwrap_or("startpos".into());
    let (path, text) = (Path::new(&source), source.to_string_lossy().into_owned());
    if text == "-" {
        return many::run(args, "stdin", io::stdin());
    }
    if text != "startpos" && path.exists() {
        let file = File::open(path).with_context(|| format!("cannot open {text}"))?;
        return many::run(args, &text, file);
    }
    if text != "startpos" && text.matches('/').count() < SLASHES_IN_A_FEN {
        bail!("bad FEN {text:?}: it has too few ranks, and there is no such file");
    }
    let epd: Epd = text.parse()?;
    if epd.is_test() {
        return many::run(args, "the position", io::Cursor::new(text));
    }
    if epd.as_chess960().is_some() {
        terminal::warning(LOST_RIGHTS);
    }
    analyze_one(&args, &args.after_moves(epd.history())?)?;
    Ok(ExitCode::SUCCESS)
}

fn analyze_one(args: &Args, game: &History) -> anyhow::Result<()> {
    let engine = args.launcher()?;
    if matches!(game.game_over(), Some(GameOver::Checkmate | GameOver::Stalemate)) {
        return if args.json { json::print(game, None) } else { Ok(text::print_position(game)?) };
    }

    let mut client = engine.start().wait().map_err(engine::explain)?;
    let request = AnalysisRequest::new(game, args.limit()).with_lines(args.lines());
    let search = client.analyze(args.mate().into_iter().fold(request, AnalysisRequest::with_limit));
    let name = client.name();
    let analysis = if args.json {
        let analysis = search.wait()?;
        json::print(game, Some((name, &analysis)))?;
        analysis
    } else {
        text::print_position(game)?;
        text::follow(name, search)?
    };

    if args.lines.is_some_and(|lines| lines.get() > 1) && client.option("MultiPV").is_none() {
        terminal::note(format_args!("{name} gives only one line"));
    }
    if let Some(moves) = args.mate
        && analysis.score < Some(Score::Mate(moves.get()))
    {
        terminal::note(format_args!("no mate in {moves} was found; --time sets how long to look"));
    }
    if let Some(how) = args.missed_limit(&analysis) {
        terminal::warning(format_args!("{name} {how}"));
    }
    Ok(())
}
