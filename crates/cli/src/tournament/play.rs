//! `tabiya match`: plays engines against each other.

use std::{
    ffi::OsString,
    io::Write,
    num::{NonZeroU32, NonZeroU64, NonZeroUsize},
    path::PathBuf,
    process::ExitCode,
    time::Duration,
};

use anyhow::{anyhow, bail};
use tabiya::{
    analysis::Tablebases,
    client::{EngineError, FaultKind, Limit},
    tournament::{Adjudication, Control, Error, Openings, Play, Player, Sprt, Tournament},
};

use super::{SprtArgs, live::Live, players::SharedArgs, print_figures, table};
use crate::{
    Usage,
    engine::parse_time,
    files, progress,
    terminal::{self, count},
};

/// A match has so many by default, and an SPRT seldom needs fewer.
const USUAL_PAIRS: u64 = 50;
/// To count more would hold up the first game.
const MOST_OPENINGS_COUNTED: u64 = 10_000;

const EXAMPLES: &str = "Examples:
  tabiya match ./new ./old --tc 10+0.1 --book book.epd --sprt 0,5 -o games.pgn
  tabiya match builtin stockfish name=Weak option.Hash=1 nodes=500 --nodes 20k --games 20
  tabiya match ./a ./b ./c --gauntlet --chess960 --jobs 4";

/// Play engines against each other, with Elo and SPRT
///
/// Two engines play a match, and more a round robin. Each opening is played with both colours. With
/// -o, the same command carries on after an interruption.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Two or more of builtin, a NAME or a PATH, each followed by any settings of its own:
    /// name=TEXT, arg=ARG, dir=DIR, option.NAME=VALUE, and one of tc=, nodes=, depth= and time=
    #[arg(required = true, value_name = "ENGINE")]
    engines: Vec<OsString>,
    /// Add each game to this PGN file as it ends, and carry on from the games in it; - is stdout
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The games that every two opponents play [default: 100, and no limit with --sprt]
    #[arg(long, value_name = "N")]
    games: Option<NonZeroU64>,
    /// The first engine meets all the others, and they do not meet each other
    #[arg(long)]
    gauntlet: bool,
    /// Play N games at once
    #[arg(short, long, value_name = "N", default_value = "1")]
    jobs: NonZeroUsize,
    /// Print the final figures as one line of JSON
    #[arg(long)]
    json: bool,
    /// Show no progress; forfeits are always shown
    #[arg(short, long)]
    quiet: bool,
    #[command(flatten)]
    shared: SharedArgs,
    #[command(flatten)]
    openings: OpeningArgs,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    sprt: SprtArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Openings")]
struct OpeningArgs {
    /// Positions (.epd, .fen, .txt), a Polyglot book (.bin), or PGN [default: the start position]
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    /// Play at most N plies of each opening [default: all, and 16 of a Polyglot book]
    #[arg(long, value_name = "N", requires = "book")]
    book_plies: Option<usize>,
    /// Shuffle the openings by this number [default: in the book's order]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Play Chess960: from the book if there is one, and else from the 960 starts, shuffled
    #[arg(long)]
    chess960: bool,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Rules")]
struct RuleArgs {
    /// How far an engine may overstep before it loses on time, such as 20ms or 0 [default: 100ms]
    #[arg(long, value_name = "T", value_parser = parse_margin)]
    margin: Option<Duration>,
    /// Let engines think on their opponent's time
    #[arg(long)]
    ponder: bool,
    /// End a game when both engines see one side CP ahead for MOVES moves, such as 600,3
    #[arg(long, value_name = "CP,MOVES", value_parser = parse_numbers::<2>)]
    resign: Option<[u32; 2]>,
    /// Draw when both scores stay within CP for MOVES moves, after move AFTER, such as 10,8,40
    #[arg(long, value_name = "CP,MOVES,AFTER", value_parser = parse_numbers::<3>)]
    draw: Option<[u32; 3]>,
    /// End a game as soon as the Syzygy tables in this folder know its result
    #[arg(long, value_name = "DIR")]
    syzygy: Option<PathBuf>,
    /// Draw when each engine has made N moves
    #[arg(long, value_name = "N")]
    max_moves: Option<NonZeroU32>,
}

fn parse_margin(text: &str) -> Result<Duration, &'static str> {
    if matches!(text, "0" | "0ms" | "0s") { Ok(Duration::ZERO) } else { parse_time(text) }
}

fn parse_numbers<const N: usize>(text: &str) -> Result<[u32; N], String> {
    let numbers: Option<Vec<u32>> = text.split(',').map(|it| it.trim().parse().ok()).collect();
    let numbers = numbers.and_then(|numbers| numbers.try_into().ok());
    numbers.ok_or_else(|| format!("write {N} whole numbers with commas between them"))
}

impl OpeningArgs {
    fn openings(&self) -> Result<Openings, Error> {
        let mut openings = match &self.book {
            Some(path) => Openings::open(path)?,
            None if self.chess960 => {
                return Ok(Openings::all_chess960().seed(self.seed.unwrap_or(0)));
            }
            None => Openings::default(),
        };
        if self.chess960 {
            openings = openings.chess960();
        }
        if let Some(plies) = self.book_plies {
            openings = openings.max_plies(plies);
        }
        if let Some(seed) = self.seed {
            openings = openings.seed(seed);
        }
        Ok(openings)
    }
}

impl RuleArgs {
    fn apply(&self, mut tournament: Tournament) -> anyhow::Result<Tournament> {
        let mut adjudication = Adjudication::new();
        if let Some([centipawns, moves]) = self.resign {
            adjudication = adjudication.resign(centipawns, moves);
        }
        if let Some([centipawns, moves, after]) = self.draw {
            adjudication = adjudication.draw(centipawns, moves, after);
        }
        if let Some(moves) = self.max_moves {
            adjudication = adjudication.max_moves(moves.get());
        }
        if let Some(margin) = self.margin {
            tournament = tournament.margin(margin);
        }
        if self.ponder {
            tournament = tournament.ponder();
        }
        if let Some(folder) = &self.syzygy {
            tournament = tournament.syzygy(Tablebases::open(folder)?);
        }
        Ok(tournament.adjudication(adjudication))
    }
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let games_to_stdout = args.output.as_deref().is_some_and(files::is_dash);
    if games_to_stdout && args.json {
        bail!(Usage("--json and -o - cannot both have stdout".into()));
    }
    let sprt = args.sprt.sprt()?;
    let mut play = start(&args, sprt)?;
    let mut live = Live::start(&play, sprt, args.quiet)?;
    while let Some(played) = play.next() {
        let played = played.map_err(explain)?;
        if games_to_stdout {
            terminal::data().write_all(played.game.to_string().as_bytes())?;
        }
        live.show(&play, &played);
    }
    progress::clear();
    if sprt.is_some() && play.is_only_repeating() {
        terminal::warning(
            "the test ends, since the games only repeat; give a --book with more openings",
        );
    }
    if games_to_stdout {
        terminal::print(table::figures(play.standings(), sprt.as_ref()) + "\n");
    } else {
        print_figures(play.standings(), sprt.as_ref(), args.json)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn start(args: &Args, sprt: Option<Sprt>) -> anyhow::Result<Play> {
    let players = args.shared.players(&args.engines)?;
    let openings = args.openings.openings()?;
    let warnings = warnings(args, &players, &openings);

    let mut tournament = Tournament::new(players).openings(openings).jobs(args.jobs);
    if let Some(games) = args.games {
        tournament = tournament.games(games.get());
    }
    if args.gauntlet {
        tournament = tournament.gauntlet();
    }
    if let Some(sprt) = sprt {
        tournament = tournament.sprt(sprt);
    }
    if let Some(path) = args.output.as_ref().filter(|path| !files::is_dash(path)) {
        tournament = tournament.output(path);
    }
    let play = args.rules.apply(tournament)?.start().map_err(explain)?;

    warnings.into_iter().for_each(terminal::warning);
    if let Some(path) = args.output.as_ref().filter(|_| play.resumed() > 0) {
        let games = count(play.resumed(), "game");
        terminal::note(format_args!("carrying on from the {games} in {}", path.display()));
    }
    Ok(play)
}

/// Settings that work, but make the figures worth less than they seem.
fn warnings(args: &Args, players: &[Player], openings: &Openings) -> Vec<String> {
    let mut warnings = Vec::new();
    let is_timed = players.iter().any(|player| {
        !matches!(player.control(), Control::Fixed(Limit::Nodes(_) | Limit::Depth(_)))
    });
    let thinking = args.jobs.get().saturating_mul(if args.rules.ponder { 2 } else { 1 });
    let cores = files::jobs(None).get();
    if is_timed && thinking > cores {
        let cores = count(cores as u64, "core");
        warnings.push(format!("{thinking} engines think at once on {cores}, so they lose time"));
    }
    let pairs = args.games.map_or(USUAL_PAIRS, |games| games.get().div_ceil(2));
    let needed = pairs.min(MOST_OPENINGS_COUNTED);
    let different = openings.distinct().take(needed as usize).count() as u64;
    if different < needed {
        warnings.push(format!(
            "with {} the games may repeat, and a repeat counts for nothing; give a {}--book",
            count(different, "different opening"),
            if args.openings.book.is_some() { "larger " } else { "" }
        ));
    }
    if openings.loses_chess960_rights() {
        warnings.push("the book has castling rights that are dropped without --chess960".into());
    }
    warnings
}

fn explain(error: Error) -> anyhow::Error {
    match &error {
        Error::Settings(_) | Error::Engine { error: EngineError::InvalidOption(_), .. } => {
            Usage(error.to_string()).into()
        }
        Error::Engine { error: EngineError::EngineUnavailable(fault), .. }
            if fault.kind == FaultKind::Junk =>
        {
            anyhow!("{error}\nsome engines, such as GNU Chess, need arg=--uci after their name")
        }
        _ => error.into(),
    }
}
