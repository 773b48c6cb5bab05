//! `tabiya export`: the chosen games in another form.

mod csv;
pub(crate) mod jsonl;

use std::{
    io::Write,
    num::NonZeroUsize,
    ops::ControlFlow,
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::bail;
use tabiya::{
    pgn::{Format, Game, Record},
    shakmaty::{EnPassantMode, fen::Epd},
};

use crate::{
    Usage,
    filter::Filter,
    input::{self, Inputs, ReadArgs, Tally},
    output::{self, Keeps, Output},
    progress,
};

/// Choose games, and write them as PGN, JSON lines, CSV or EPD
///
/// A bad game is reported and left out, and the exit status is then 1.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  tabiya export games.pgn --to jsonl\n  tabiya export dump.pgn.zst --to original --min-rating 2400 --time-control rapid -o strong.pgn"
)]
pub(crate) struct Args {
    /// PGN files, plain or compressed, or folders of them; - is stdin
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// What to write
    #[arg(long, value_name = "FORMAT")]
    to: To,
    /// Write to this file instead of stdout
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Keep the bad games in this file, as they were
    #[arg(long, value_name = "FILE")]
    rejects: Option<PathBuf>,
    /// Read on N threads [default: one per core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// For CSV: any tag names, and file, game, plies, moves, fen or final_fen
    #[arg(long, value_name = "A,B,…", value_delimiter = ',')]
    columns: Vec<String>,
    #[command(flatten)]
    layout: Layout,
    #[command(flatten)]
    filter: Filter,
    #[command(flatten)]
    read: ReadArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum To {
    /// The games byte for byte
    Original,
    /// The games rewritten in standard PGN
    Pgn,
    /// One JSON object per game, with all its moves and comments
    Jsonl,
    /// One row per game
    Csv,
    /// One line per position of the main line
    Epd,
}

#[derive(clap::Args)]
#[command(next_help_heading = "For --to pgn")]
struct Layout {
    /// Start each game with the seven standard tags
    #[arg(long)]
    seven_tag_roster: bool,
    /// The longest line of moves, or 0 for one line [default: 79]
    #[arg(long, value_name = "N")]
    line_width: Option<usize>,
    /// Leave out comments, with their clocks and evaluations
    #[arg(long)]
    no_comments: bool,
    /// Leave out variations
    #[arg(long)]
    no_variations: bool,
    /// Leave out NAGs
    #[arg(long)]
    no_nags: bool,
}

impl Layout {
    fn format(&self) -> Format {
        let changes = [
            (self.seven_tag_roster, Format::seven_tag_roster as fn(Format) -> Format),
            (self.no_comments, Format::without_comments),
            (self.no_variations, Format::without_variations),
            (self.no_nags, Format::without_nags),
        ];
        let format = self.line_width.map_or(Format::new(), |width| Format::new().line_width(width));
        changes.iter().filter(|change| change.0).fold(format, |format, change| change.1(format))
    }
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let Args { to, filter, .. } = &args;
    let (format, columns) = (args.layout.format(), csv::Columns::new(&args.columns));
    if *to != To::Pgn && format != Format::new() {
        bail!(Usage("the flags that shape PGN need --to pgn".into()));
    }
    if *to != To::Csv && !args.columns.is_empty() {
        bail!(Usage("--columns needs --to csv".into()));
    }
    let (inputs, path) = (Inputs::find(&args.files, args.read)?, args.output.as_deref());
    let keeps = if matches!(to, To::Original | To::Pgn) { Keeps::Pgn } else { Keeps::Less };
    let in_place = output::is_in_place(&inputs, path, keeps)?;
    args.rejects
        .iter()
        .try_for_each(|rejects| output::keep_apart(&inputs, path, "--rejects", rejects))?;
    let mut out = Output::create(path)?;
    let mut rejects = args.rejects.as_deref().map(|path| Output::create(Some(path))).transpose()?;
    if *to == To::Csv {
        out.write(columns.header())?;
    }

    let render = |record: &Record, game: &Game, file: &Path| match to {
        To::Original => record.as_bytes().to_vec(),
        To::Pgn => format.display(game).to_string().into_bytes(),
        To::Jsonl => jsonl::line(game, record.location().game),
        To::Csv => columns.row(game, file, record.location().game),
        To::Epd => epd(game),
    };
    let (mut tally, mut chooser) = (Tally::default(), filter.chooser());
    let bar = if out.is_terminal() {
        indicatif::ProgressBar::hidden()
    } else {
        progress::bytes(inputs.bytes())
    };
    inputs.read(
        input::jobs(args.jobs),
        &bar,
        |record, file| {
            let game = record.to_game()?;
            let chosen =
                filter.test(&game).map(|candidate| (candidate, render(record, &game, file)));
            Ok((chosen, game.warnings().to_vec()))
        },
        |entry, serial| {
            match tally.note(entry) {
                Ok(Some((candidate, bytes))) if chooser.admit(candidate) => {
                    if *to == To::Original { out.copy(&bytes, serial) } else { out.write(bytes) }?;
                }
                Ok(_) if in_place => bail!(Usage(output::would_drop("to a filter"))),
                Ok(_) => {}
                Err(_) if in_place => bail!(output::would_drop("that could not be read")),
                Err(bad) => rejects
                    .iter_mut()
                    .try_for_each(|rejects| rejects.copy(&bad.bytes, bad.serial))?,
            }
            // In place, only the end of the input shows that the limit cut nothing off.
            Ok(if chooser.is_full() && !in_place {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            })
        },
    )?;
    progress::clear();
    rejects.map(Output::finish).transpose()?;
    out.finish_unless_failed(&tally)?;
    Ok(tally.status())
}

fn epd(game: &Game) -> Vec<u8> {
    let mut lines = Vec::new();
    for (_, position) in game.positions() {
        _ = writeln!(lines, "{}", Epd::from_position(&position, EnPassantMode::Legal));
    }
    lines
}
