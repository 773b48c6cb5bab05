//! `tabiya parse`: each game as a plain list.

use std::{fmt, io::Write, path::PathBuf, process::ExitCode};

use tabiya::{
    pgn::{Game, Node},
    shakmaty::san::SanPlus,
};

use crate::{
    files::{self, ReadArgs},
    tally::Tally,
};

/// List each game's tags, move pairs and result
///
/// It shows the main line with its comments. For variations and NAGs, use export.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tabiya parse -i game.pgn -o game.txt")]
pub(crate) struct Args {
    /// PGN files, plain or compressed, or folders or zip archives of them; - is stdin
    #[arg(short, long, required = true, value_name = "FILE", num_args = 1..)]
    input: Vec<PathBuf>,
    /// Write to this file instead of stdout
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    #[command(flatten)]
    read: ReadArgs,
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let inputs = args.read.inputs(&args.input)?;
    let path = files::or_stdout(args.output.as_deref());
    inputs.check_outputs(path, false, &[]).map_err(files::usage)?;
    let mut output = files::create(&inputs, Some(path))?;
    let mut tally = Tally::new(args.read);
    let lists = inputs.map_parallel(files::jobs(None), |record| {
        let game = record?.to_game()?;
        Ok((list(&game).to_string(), game.warnings().to_vec()))
    });
    for list in lists {
        match list {
            Ok((list, warnings)) => {
                tally.game(&warnings);
                output.write_all(list.as_bytes())?;
            }
            Err(error) => tally.error(&error),
        }
    }
    tally.finish();
    if let Some(old) = output.would_replace().filter(|_| tally.good == 0 && tally.errors > 0) {
        anyhow::bail!("no game could be read, so {} is left as it was", old.display());
    }
    output.finish()?;
    Ok(tally.status())
}

fn comments(node: Node<'_>) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        for (index, text) in node.comments().enumerate() {
            f.write_str(if index == 0 { "{ " } else { " { " })?;
            for word in text.split_ascii_whitespace() {
                f.write_str(word)?;
                f.write_str(" ")?;
            }
            f.write_str("}")?;
        }
        Ok(())
    })
}

fn half(half: Option<Node<'_>>) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        let Some(node) = half else { return Ok(()) };
        let SanPlus { san, suffix } = node.san();
        write!(f, "{san}{} {}", suffix.map_or(' ', |suffix| suffix.char()), comments(node))
    })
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
