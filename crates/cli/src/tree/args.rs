//! The flags of `tabiya tree`, and what they ask for.

use std::{
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use anyhow::bail;
use clap::value_parser;
use tabiya::openings::{Book, TreeOptions};

use super::root::RootArgs;
use crate::{
    Usage,
    files::{self, ReadArgs},
    filter::FilterArgs,
};

const SHAPE: &str = "The tree's shape";
const OUTPUT: &str = "Output";

/// Show what is played in a position, or write a repertoire, a book or a page of it
///
/// The tree goes by position, so all orders of moves count together. Its root is the start of
/// chess, or the position that --moves or --position gives.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tabiya tree games.pgn --player \"Ada Smith\" --as black --moves e4 c5
  tabiya tree games.pgn --min-games 5 -o book.bin --html tree.html
  tabiya tree book.bin --depth 3")]
pub(crate) struct Args {
    /// PGN files, plain or compressed, or folders or zip archives of them; - is stdin. Or else one
    /// Polyglot book, named *.bin
    #[arg(required = true, value_name = "FILE")]
    pub(super) files: Vec<PathBuf>,
    /// Read on N threads [default: one per core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    /// Go so many plies from the root [default: 1; for a repertoire, a book or a page 20, or all of
    /// an input that is a book or a repertoire]
    #[arg(long, value_name = "PLIES", help_heading = SHAPE)]
    #[arg(value_parser = value_parser!(u16).range(1..=TreeOptions::MAX_DEPTH as i64))]
    depth: Option<u16>,
    /// Count the variations of every game [default: only of games with no players and no result]
    #[arg(long, help_heading = SHAPE)]
    pub(super) variations: bool,
    /// Leave out the moves that fewer games have [default: 1]
    #[arg(long, value_name = "N", help_heading = SHAPE)]
    pub(super) min_games: Option<u32>,
    /// Stop with an error past so many different moves, which is what the memory follows
    #[arg(long, value_name = "N", help_heading = SHAPE)]
    #[arg(default_value_t = TreeOptions::DEFAULT_MAX_SIZE)]
    max_size: usize,

    /// Print JSON instead of the table
    #[arg(long, help_heading = OUTPUT)]
    json: bool,
    /// Write a repertoire (*.pgn), a Polyglot book (*.bin) or the JSON (*.json)
    #[arg(short, long, value_name = "FILE", help_heading = OUTPUT)]
    pub(super) output: Option<PathBuf>,
    /// Write a page to click through the tree in a browser
    #[arg(long, value_name = "FILE", help_heading = OUTPUT)]
    pub(super) html: Option<PathBuf>,

    // This comes first, since the filters take their values out of clap's matches.
    #[command(flatten)]
    pub(super) root: RootArgs,
    #[command(flatten)]
    pub(super) filter: FilterArgs,
    #[command(flatten)]
    pub(super) read: ReadArgs,
}

/// What a tree can be written as, besides the table.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    Json,
    Repertoire,
    Book,
    Page,
}

impl Args {
    /// The one input, if it is a book.
    pub(super) fn book(&self) -> anyhow::Result<Option<&Path>> {
        let book = self.files.iter().find(|path| Book::is_named(path));
        if book.is_some() && self.files.len() > 1 {
            bail!(Usage(
                "a book has no games to add to others, so it must be the only input".into()
            ));
        }
        Ok(book.map(PathBuf::as_path))
    }

    /// Each form that is asked for, and where it goes.
    pub(super) fn forms(&self) -> anyhow::Result<Vec<(Form, &Path)>> {
        let mut forms = Vec::new();
        if let Some(path) = self.output.as_deref() {
            forms.push((self.form_of(path)?, path));
        }
        if self.json && forms.iter().all(|&(form, _)| form != Form::Json) {
            forms.push((Form::Json, Path::new("-")));
        }
        forms.extend(self.html.as_deref().map(|path| (Form::Page, path)));
        if forms.iter().filter(|(_, path)| files::is_dash(path)).count() > 1 {
            bail!(Usage("only one output can go to stdout".into()));
        }
        Ok(forms)
    }

    fn form_of(&self, path: &Path) -> anyhow::Result<Form> {
        let advice = match &*files::form_ending(path) {
            "pgn" => return Ok(Form::Repertoire),
            "bin" if !files::is_packed(path) => return Ok(Form::Book),
            "json" => return Ok(Form::Json),
            "bin" => "no program reads a compressed book",
            "html" | "htm" => "a page is written with --html",
            _ if self.json => return Ok(Form::Json),
            "" => return Ok(Form::Repertoire),
            _ => "end its name in .pgn for a repertoire, .bin for a book, or .json",
        };
        bail!(Usage(format!("cannot write {} with -o: {advice}", path.display())))
    }

    /// The options but for the root.
    pub(super) fn shape(&self, forms: &[(Form, &Path)]) -> TreeOptions {
        let is_deep = forms.iter().any(|&(form, _)| form != Form::Json);
        let depth = self.depth.map(usize::from).or((!is_deep).then_some(1));
        let options = depth.into_iter().fold(TreeOptions::new(), TreeOptions::depth);
        options
            .variations(self.variations)
            .keep_games(forms.iter().any(|&(form, _)| form == Form::Page))
            .min_games(self.min_games.unwrap_or(1))
            .max_size(self.max_size)
            .jobs(files::jobs(self.jobs))
    }
}
