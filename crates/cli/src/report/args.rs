//! The flags of `tabiya report`, and what they ask for.

use std::{num::NonZeroUsize, path::PathBuf};

use anyhow::Context;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use tabiya::{
    openings::{Repertoire, RepertoireError},
    pgn::Inputs,
    review::{Phase, PuzzleChoice},
    shakmaty::Color,
    tactics::Theme,
};

use crate::{diagnose, files::ReadArgs, filter::FilterArgs, terminal};

const OUTPUT: &str = "Output";
const PUZZLES: &str = "Puzzles";
const REPERTOIRE: &str = "Repertoire";

/// Say what a player should work on, and sum up their games
///
/// It needs no engine. Results, colours and openings come from any games. The advice, the accuracy
/// and the tactics come from those that are reviewed, or have scores in their comments.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:
  tabiya report games.pgn --player Smith --html report.html
  tabiya report games.pgn --player Smith --puzzles forks.pgn --theme fork --count 20
  tabiya report games.pgn --player Smith --repertoire black.pgn",
    mut_arg("player", |arg| arg.required(true)),
    mut_arg("invert", |arg| arg.conflicts_with("player").hide(true))
)]
pub(crate) struct Args {
    /// PGN files, plain or compressed, or folders of them; - is stdin
    #[arg(required = true, value_name = "FILE")]
    pub(super) files: Vec<PathBuf>,
    /// Read on N threads [default: one per core]
    #[arg(short, long, value_name = "N")]
    pub(super) jobs: Option<NonZeroUsize>,

    /// Write the report to this file instead of stdout
    #[arg(short, long, value_name = "OUT", help_heading = OUTPUT)]
    pub(super) output: Option<PathBuf>,
    /// Write it as one line of JSON, as an OUT named .json does
    #[arg(long, help_heading = OUTPUT)]
    pub(super) json: bool,
    /// Also write a page with charts, the games and practice
    #[arg(long, value_name = "FILE", help_heading = OUTPUT)]
    pub(super) html: Option<PathBuf>,

    /// Also write the player's mistakes as positions to solve: PGN, or EPD for an OUT named .epd
    #[arg(long, value_name = "OUT", help_heading = PUZZLES)]
    pub(super) puzzles: Option<PathBuf>,
    /// Only those whose solution has one of these themes, such as fork, mateIn2 or mate
    #[arg(long, value_delimiter = ',', value_parser = Theme::all_named)]
    #[arg(requires = "puzzles", help_heading = PUZZLES)]
    theme: Vec<Themes>,
    /// Only those where the move that was played allowed one of these themes
    #[arg(long, value_name = "THEME", value_delimiter = ',', value_parser = Theme::all_named)]
    #[arg(requires = "puzzles", help_heading = PUZZLES)]
    allowed: Vec<Themes>,
    /// Only those of these phases
    #[arg(long, value_delimiter = ',', value_parser = phases(), ignore_case = true)]
    #[arg(requires = "puzzles", help_heading = PUZZLES)]
    phase: Vec<Phase>,
    /// Only the first N
    #[arg(long, value_name = "N", requires = "puzzles", help_heading = PUZZLES)]
    count: Option<NonZeroUsize>,

    /// List where the games leave this repertoire: PGN with variations, or a Polyglot book named
    /// *.bin. It can be given several times
    #[arg(long, value_name = "FILE", help_heading = REPERTOIRE)]
    repertoire: Vec<PathBuf>,
    /// The player's colour in it [default: the one that it is clearly for, else both]
    #[arg(long, value_name = "COLOR", requires = "repertoire", help_heading = REPERTOIRE)]
    repertoire_for: Option<Colors>,

    #[command(flatten)]
    pub(super) filter: FilterArgs,
    #[command(flatten)]
    pub(super) read: ReadArgs,
}

/// What one word of `--theme` stands for. clap would read `Vec<Vec<_>>` as groups of words.
type Themes = Vec<Theme>;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Colors {
    White,
    Black,
    Both,
}

fn phases() -> impl TypedValueParser<Value = Phase> {
    PossibleValuesParser::new(["opening", "middlegame", "endgame"]).try_map(|name| {
        let is_named = |phase: &Phase| phase.to_string().eq_ignore_ascii_case(&name);
        Phase::ALL.into_iter().find(is_named).context("not a phase")
    })
}

impl Args {
    pub(super) fn puzzle_choice(&self) -> PuzzleChoice {
        let choice = PuzzleChoice::new()
            .themes(self.theme.concat())
            .allowed(self.allowed.concat())
            .phases(self.phase.iter().copied());
        self.count.into_iter().fold(choice, |choice, count| choice.count(count.get()))
    }

    /// Each is read alone, since one may be for White and another for Black.
    pub(super) fn repertoire_files(&self) -> anyhow::Result<Vec<Inputs>> {
        self.repertoire.iter().map(|path| self.read.inputs(std::slice::from_ref(path))).collect()
    }

    pub(super) fn repertoire(&self, files: &[Inputs]) -> anyhow::Result<Option<Repertoire>> {
        let colors = self.repertoire_for.map(|colors| match colors {
            Colors::White => &[Color::White][..],
            Colors::Black => &[Color::Black],
            Colors::Both => &Color::ALL,
        });
        let mut whole = None;
        for (file, path) in files.iter().zip(&self.repertoire) {
            let part = Repertoire::open(file, colors).map_err(|error| match error {
                RepertoireError::Pgn(error) => {
                    terminal::print(diagnose::error(&error));
                    anyhow::anyhow!("it must be read whole")
                }
                error => error.into(),
            });
            let part =
                part.with_context(|| format!("cannot use {} as a repertoire", path.display()))?;
            whole.get_or_insert_with(Repertoire::default).merge(&part);
        }
        Ok(whole)
    }
}
