//! `tabiya tree`: what is played in a position.

mod args;
mod root;
mod table;

use std::{io::Write, path::Path, process::ExitCode};

use anyhow::{Context, anyhow, bail};
use tabiya::{
    openings::{Book, Tree, TreeBuilder, TreeError, TreeOptions},
    pgn::{Format, Inputs, Output},
    review::TreePage,
    select::Filter,
    shakmaty::Color,
};

pub(crate) use self::args::Args;
use self::args::Form;
use crate::{
    Usage, files, filter, progress,
    tally::Tally,
    terminal::{self, count},
};

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let (forms, filter) = (args.forms()?, args.filter.to_filter()?);
    let options = args.shape(&forms).root_of(&filter).map_err(with_advice)?;
    let inputs = args.read.inputs(&args.files)?;
    let mut outputs = open_outputs(&forms, &inputs)?;
    let (tree, status) = match args.book()? {
        Some(path) => (read_book(&args, path, options)?, ExitCode::SUCCESS),
        None => read_games(&args, inputs, &filter, options)?,
    };

    outputs.iter().try_for_each(|(_, output)| tree.check_output(output))?;
    let unreached = tree.unreached_entries() as u64;
    if unreached > 0 && forms.iter().any(|&(form, _)| form != Form::Book) {
        let moves = count(unreached, "move");
        terminal::warning(format_args!(
            "no line from the start position reaches {moves} of the book; only a .bin keeps those"
        ));
    }
    // A form that is refused must not leave the others half replaced, so all are finished last.
    for (form, output) in &mut outputs {
        match form {
            Form::Json => tree.write_json(output)?,
            Form::Book => tree.write_book(output)?,
            Form::Repertoire => {
                let game = tree.to_repertoire().map_err(with_advice)?;
                write!(output, "{}", Format::new().seven_tag_roster().display(&game))?;
            }
            Form::Page => page(&filter, &tree)?.write(output)?,
        }
    }
    let is_stdout_free = outputs.iter().all(|(_, output)| output.target().is_some());
    let finished = outputs.into_iter().map(|(_, output)| output.close());
    finished.collect::<Result<Vec<_>, _>>()?.into_iter().try_for_each(|file| file.publish())?;
    if is_stdout_free {
        // The files have the whole tree, and the screen need not scroll through it too.
        table::print(&tree, forms.is_empty())?;
    }
    Ok(status)
}

/// A file that cannot be written is reported before any game is read.
fn open_outputs(forms: &[(Form, &Path)], inputs: &Inputs) -> anyhow::Result<Vec<(Form, Output)>> {
    let paths: Vec<&Path> = forms.iter().map(|&(_, path)| path).collect();
    if let Some((first, others)) = paths.split_first() {
        inputs.check_outputs(first, false, others).map_err(files::usage)?;
    }
    let open = |&(form, path)| {
        let output = files::create(inputs, Some(path))?;
        // If one goes to a pipe that closes, the others must still be finished.
        Ok((form, if forms.len() > 1 { output.ignore_closed_pipe() } else { output }))
    };
    forms.iter().map(open).collect()
}

fn read_book(args: &Args, path: &Path, options: TreeOptions) -> anyhow::Result<Tree> {
    let about_games = args.root.other_filter.as_deref().or(args.min_games.map(|_| "min-games"));
    if let Some(flag) = about_games {
        bail!(Usage(format!("a book has weights and no games, so --{flag} cannot be used")));
    }
    let tree = Book::open(path).and_then(|book| Tree::from_book(&book, options));
    tree.with_context(|| path.display().to_string())
}

fn read_games(
    args: &Args,
    inputs: Inputs,
    filter: &Filter,
    options: TreeOptions,
) -> anyhow::Result<(Tree, ExitCode)> {
    let mut games = options.select(&progress::of_reading(inputs), filter).map_err(with_advice)?;
    let mut builder = TreeBuilder::new(options);
    let mut tally = Tally::new(args.read);
    for game in &mut games {
        match game {
            Ok(entry) => {
                tally.game(&entry.warnings);
                if let Some(game) = entry.value {
                    builder.add(game).map_err(with_advice)?;
                }
            }
            Err(error) => tally.error(&error),
        }
    }
    let tree = builder.finish().map_err(with_advice)?;
    tally.finish();
    filter::report_doubts(&games);
    games.one_person_each()?;

    let counted = u64::from(tree.stats(tree.root()).games());
    let mut note =
        format!("counted {counted} of {}", count(games.games_read() + tally.bad, "game"));
    if tally.bad > 0 {
        note += &format!("; {} could not be read", tally.bad);
    }
    match games.games_chosen() - counted {
        0 => {}
        missed if args.root.is_filtered_for && !args.variations => {
            note += &format!(
                "; {missed} had this board with another turn, other rights or other rules"
            );
        }
        missed => note += &format!("; {missed} did not reach the root, or had other rules"),
    }
    terminal::note(note);
    Ok((tree, tally.status()))
}

fn page(filter: &Filter, tree: &Tree) -> anyhow::Result<TreePage> {
    let page = TreePage::new(tree).map_err(with_advice)?;
    let players = filter.players().collect::<Vec<_>>().join(" or ");
    Ok(match filter.color() {
        Some(Color::White) => page.title(players + " with White"),
        Some(Color::Black) => page.title(players + " with Black").bottom(Color::Black),
        None if players.is_empty() => page,
        None => page.title(players),
    })
}

/// Says which flags make a tree that is too large smaller. A bad root is wrong usage.
fn with_advice(error: TreeError) -> anyhow::Error {
    let advice = match error {
        TreeError::TooLarge { .. } => {
            "a lower --depth, or a filter such as --min-rating or --sample, makes it smaller; \
             --max-size raises the limit"
        }
        TreeError::TooLargeToWrite { min_games: Some(games), .. } => {
            &format!("--min-games {games} or a lower --depth makes it fit")
        }
        TreeError::TooLargeToWrite { .. } => "a lower --depth makes it fit",
        TreeError::BadRoot(why) => return Usage(why).into(),
        _ => return error.into(),
    };
    anyhow!("{error}; {advice}")
}
