//! `tabiya parse`: each game as a plain list.

use std::{fmt, num::NonZeroUsize, ops::ControlFlow, path::PathBuf, process::ExitCode};

use indicatif::ProgressBar;
use tabiya::{
    pgn::{Game, Node},
    shakmaty::san::SanPlus,
};

use crate::{
    input::{Inputs, ReadArgs, Tally},
    output::{self, Keeps, Output},
};

/// List each game's tags, move pairs and result
///
/// It shows the main line with its comments. For variations and NAGs, use export.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tabiya parse -i game.pgn -o game.txt")]
pub(crate) struct Args {
    /// PGN files, plain or compressed, or folders of them; - is stdin
    #[arg(short, long, required = true, value_name = "FILE", num_args = 1..)]
    input: Vec<PathBuf>,
    /// Write to this file instead of stdout
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    #[command(flatten)]
    read: ReadArgs,
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let inputs = Inputs::find(&args.input, args.read)?;
    output::is_in_place(&inputs, args.output.as_deref(), Keeps::Less)?;
    let (mut out, mut tally) = (Output::create(args.output.as_deref())?, Tally::default());
    inputs.read(
        NonZeroUsize::MIN,
        &ProgressBar::hidden(),
        |record, _| {
            record.to_game().map(|game| (list(&game).to_string(), game.warnings().to_vec()))
        },
        |entry, _| {
            tally.note(entry).map_or(Ok(()), |text| out.write(text))?;
            Ok(ControlFlow::Continue(()))
        },
    )?;
    out.finish_unless_failed(&tally)?;
    Ok(tally.status())
}

fn comments(node: Node<'_>) -> String {
    let words = |text: &str| text.split_ascii_whitespace().collect::<Vec<_>>().join(" ");
    node.comments().map(|text| format!("{{ {} }}", words(text))).collect::<Vec<_>>().join(" ")
}

fn half(half: Option<Node<'_>>) -> String {
    let Some(node) = half else { return String::new() };
    let SanPlus { san, suffix } = node.san();
    format!("{san}{} {}", suffix.map_or(' ', |suffix| suffix.char()), comments(node))
}

/// The layout of the pgn_parser crate's program, blanks and all.
fn list(game: &Game) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        writeln!(f, "Game Metadata")?;
        game.tags().iter().try_for_each(|(name, value)| writeln!(f, "{name}: {value}"))?;
        writeln!(f, "\nList of moves")?;
        if game.root().comments().next().is_some() {
            writeln!(f, "{}", comments(game.root()))?;
        }
        for pair in game.move_pairs() {
            writeln!(
                f,
                "Move #{}\nWhite: {} Black: {}",
                pair.number,
                half(pair.white),
                half(pair.black)
            )?;
        }
        writeln!(f, "\nGame Result\n{}\n", game.result())
    })
}
