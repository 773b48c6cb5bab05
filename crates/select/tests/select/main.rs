//! The filters, through the one call that runs them.

mod moves;
mod parts;
mod players;
mod tags;
mod unique;

use std::{fs, num::NonZeroUsize};

use tabiya_select::{Filter, Selection, pgn::Inputs};
use tempfile::TempDir;

/// `name value|name value`. A name alone is a switch.
fn filter(flags: &str) -> Filter {
    flags.split('|').filter(|flag| !flag.is_empty()).fold(Filter::new(), |filter, flag| {
        let (name, value) = flag.split_once(' ').unwrap_or((flag, "true"));
        filter.set(name, value).unwrap_or_else(|error| panic!("{flag}: {error}"))
    })
}

/// A folder with one file for each text.
struct Files(TempDir);

impl Files {
    fn new(texts: &[&str]) -> Files {
        let folder = tempfile::tempdir().unwrap();
        for (number, text) in texts.iter().enumerate() {
            fs::write(folder.path().join(format!("{number}.pgn")), text).unwrap();
        }
        Files(folder)
    }

    fn inputs(&self) -> Inputs {
        Inputs::find([self.0.path()]).unwrap()
    }

    /// Maps each game to its place in the whole input, from 1.
    fn select(&self, flags: &str, jobs: usize) -> Selection<u64> {
        let jobs = NonZeroUsize::new(jobs).unwrap();
        filter(flags).select(&self.inputs(), jobs, |record| record.index() + 1).unwrap()
    }

    fn chosen(&self, flags: &str) -> Vec<u64> {
        self.select(flags, 1).filter_map(|entry| entry.unwrap().value).collect()
    }
}

/// Each case is some flags, and the numbers of the games that they choose, one digit each.
#[track_caller]
fn assert_chosen(games: &[&str], cases: &[(&str, &str)]) {
    let files = Files::new(&[&games.join("\n\n")]);
    for (flags, expected) in cases {
        let chosen: String = files.chosen(flags).iter().map(u64::to_string).collect();
        assert_eq!(chosen, *expected, "{flags}");
    }
}

#[test]
fn malformed_values_are_refused() {
    let tags = "|=x|~|>3|Elo>|Elo>abc|Elo>inf|Elo=>2000|Elo=<2000|Elo==2000|Elo<>2000|Elo>>1|Elo!|\
        Elo!2|White Elo>1|Date>01/02/2024|WhiteElo>2024.01.01";
    for (name, values) in [
        ("tag", tags),
        ("as", "red|"),
        ("outcome", "won"),
        ("since", "01/02/2024|????.01.01|2024-13"),
        ("result", "1"),
        ("time-control", "fast"),
        ("eco", "Z1|B200|B30-B20|"),
        ("position", "8/8|e4"),
        ("moves", "e5|e4 games.pgn|e4 e5 Ke3|e4 * 1. d4 *"),
        ("material", "KRP|*KvK|KP**vK|KXvK|KvKvK|"),
        ("pawns", "8/8|e4"),
        ("game", "|0|3-2|1.5|a|-4|@no-such-file"),
        ("ends", "resignation"),
        ("sample", "1|5|101%|-1%|NaN|"),
        ("shard", "0/4|5/4|1/0|1|a/b"),
        ("min-rating", "-1|70000|1.5"),
        ("unique", "maybe"),
        ("colour", "white"),
    ] {
        for value in values.split('|') {
            assert!(Filter::new().set(name, value).is_err(), "{name} {value}");
        }
    }
    for flags in [
        "as white",
        "outcome win",
        "invert",
        "invert|unique|limit 3",
        "rest",
        "has-evals|sample 10%|invert",
    ] {
        assert!(filter(flags).validate().is_err(), "{flags}");
    }
}

#[test]
fn a_game_that_is_ruled_out_is_checked_on_request() {
    let files = Files::new(&["[A \"1\"] 1. e4 e4 *\n[A \"2\"] 1. e4+ *\n[A \"3\"] 1. d4 *\n"]);
    for flags in ["tag A=3", "moves d4", "tag A=3|unique", "invert|tag A<3", "sample 0%"] {
        let filter = filter(flags).check_all(true);
        let mut selection = filter.select(&files.inputs(), NonZeroUsize::MIN, |_| ()).unwrap();
        let warnings: Vec<_> =
            selection.by_ref().map(|entry| Some(entry.ok()?.warnings.len())).collect();
        assert_eq!(
            (warnings, selection.games_read()),
            (vec![None, Some(1), Some(0)], 2),
            "{flags}"
        );
    }
}

#[test]
fn errors_are_of_the_games_that_are_chosen_or_cannot_be_judged() {
    let games = ["1. e4 e4 *", "1. d4 d5 2. Kd3 *", "1. e4 what *", "1. Kd3 *", "1. d4 *"];
    let numbered = games.iter().zip(1..).map(|(moves, n)| format!("[A \"{n}\"]\n\n{moves}\n\n"));
    let files = Files::new(&[&numbered.collect::<String>()]);
    for (flags, expected) in [
        ("tag A=5", vec![]),
        ("tag A=2|tag A=3", vec![2, 3]),
        ("game 1,5", vec![1]),
        ("sample 0%", vec![]),
        ("moves d4|game 1,2,4,5", vec![2, 4]),
        ("tag A=5|invert", vec![1, 2, 3, 4]),
    ] {
        let bad = files.select(flags, 1).filter_map(|entry| Some(entry.err()?.location().game));
        assert_eq!(bad.collect::<Vec<_>>(), expected, "{flags}");
    }
}

#[test]
fn a_function_that_replays_gives_the_verdict() {
    let files = Files::new(&["1. e4 e4 *\n1. e4+ e5 *\n"]);
    let selection = Filter::new().select_and_replay(&files.inputs(), NonZeroUsize::MIN, |record| {
        let mut plies = 0;
        let warnings = record.for_each_ply(|ply| plies = ply.index())?;
        Ok((plies, warnings))
    });
    let found = selection.unwrap().map(|entry| entry.ok().map(|it| (it.value, it.warnings.len())));
    assert_eq!(found.collect::<Vec<_>>(), [None, Some((Some(2), 1))]);
}

#[test]
fn amended_tags_are_tested_and_handed_on() {
    let files = Files::new(&["[ECO \"A00\"] 1. g4 *\n[White \"a\"] 1. e4 *\n"]);
    let filter = filter("eco B").amend(|record| {
        let mut record = record.tags().get("ECO").is_none().then(|| record.clone())?;
        record.set_tag("ECO", "B00");
        Some(record)
    });
    let selection = filter.select(&files.inputs(), NonZeroUsize::MIN, |it| it.tags().iter().len());
    let values: Vec<_> = selection.unwrap().map(|entry| entry.unwrap().value).collect();
    assert_eq!(values, [None, Some(2)]);
}
