use std::{collections::BTreeMap, fs, io, num::NonZeroUsize, path::Path};

use tabiya_export::{Exporter, Form, Per, Split, SplitSummary, pgn::Inputs};

use crate::records;

fn split(
    exporter: &Exporter,
    text: &str,
    folder: &Path,
    inputs: &[&Path],
) -> io::Result<SplitSummary> {
    let mut writer = exporter.split_writer(folder, &Inputs::find(inputs)?, NonZeroUsize::MIN)?;
    for record in records(text) {
        writer.write(&exporter.render(&record).unwrap().0)?;
    }
    writer.finish()
}

fn files(folder: &Path) -> BTreeMap<String, String> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    let read = |it: fs::DirEntry| {
        (it.file_name().into_string().unwrap(), fs::read_to_string(it.path()).unwrap())
    };
    entries.map(read).collect()
}

fn by_event(form: Form) -> Exporter {
    Exporter::new(form).split(Split::ByTag("event".into()))
}

#[test]
fn a_value_is_never_a_path() {
    let long = "é".repeat(300);
    let cases = [
        ("Smith, Ada", "Smith, Ada"),
        ("../up", "___up"),
        ("/abs/olute", "_abs_olute"),
        ("C:\\\\x", "C__x"),
        ("a/b", "a_b"),
        ("a:b", "a_b~2"),
        ("A_B", "A_B~3"),
        ("a_b~2", "a_b_2"),
        ("-rf", "_rf"),
        (".hidden", "_hidden"),
        ("nul.txt", "_nul.txt"),
        ("COM1", "_COM1"),
        ("Петров\u{202e}", "Петров_"),
        (&long, &long[..100]),
        ("?", "unknown"),
        ("Unknown", "Unknown~2"),
    ];
    let game = |value: &str| format!("[Event \"{value}\"]\n\n1. e4 *\n\n");
    let top = tempfile::tempdir().unwrap();
    let folder = top.path().join("new/parts");
    let text = cases.map(|(value, _)| game(value)).concat().repeat(2);
    let summary = split(&by_event(Form::Original), &text, &folder, &[]).unwrap();

    let expected = cases.map(|(value, stem)| (format!("{stem}.pgn"), game(value).repeat(2)));
    assert_eq!((files(&folder), summary.written), (BTreeMap::from(expected), cases.len()));
    assert_eq!(summary.unknown, 2);
    assert_eq!(fs::read_dir(top.path().join("new")).unwrap().count(), 1);
}

#[test]
fn games_that_become_neighbours_stay_apart() {
    let text = "[White \"a\"]\n\n1. e4 e5\n\n[Event \"x\"]\n\n1. c4 *\n\n1. d4 d5 *\n";
    let folder = tempfile::tempdir().unwrap();
    split(&by_event(Form::Original), text, folder.path(), &[]).unwrap();
    let games = records(&files(folder.path())["unknown.pgn"]);
    assert_eq!(
        games.iter().map(|it| it.replay().unwrap().moves().len()).collect::<Vec<_>>(),
        [2, 2]
    );
}

#[test]
fn each_table_has_its_header_and_a_used_folder_needs_leave() {
    let folder = tempfile::tempdir().unwrap();
    let run = |games: u64, overwrites: bool| {
        let exporter = Exporter::new(Form::Csv).table(Per::Game, ["game"]);
        let exporter =
            exporter.split(Split::Every(games.try_into().unwrap())).overwrite(overwrites);
        let summary = split(&exporter, &"1. e4 *\n".repeat(5), folder.path(), &[]).ok()?;
        Some((summary.written, summary.replaced, summary.others))
    };
    assert_eq!((run(2, false), run(5, false)), (Some((3, 0, 0)), None));
    let expected = [("000001", "1\n2\n"), ("000002", "3\n4\n"), ("000003", "5\n")];
    let expected = expected.map(|(stem, rows)| (format!("{stem}.csv"), format!("game\n{rows}")));
    assert_eq!(files(folder.path()), BTreeMap::from(expected));
    assert_eq!(run(5, true), Some((1, 1, 2)));
    assert_eq!(files(folder.path())["000001.csv"], "game\n1\n2\n3\n4\n5\n");
}

#[test]
fn no_file_is_in_place_before_all_are_written() {
    let folder = tempfile::tempdir().unwrap();
    let exporter = Exporter::new(Form::Pgn).split(Split::Every(1.try_into().unwrap()));
    let inputs = Inputs::find([""; 0]).unwrap();
    let mut writer = exporter.split_writer(folder.path(), &inputs, NonZeroUsize::MIN).unwrap();
    for record in records(&"1. e4 *\n".repeat(3)) {
        writer.write(&exporter.render(&record).unwrap().0).unwrap();
    }
    assert!(!folder.path().join("000001.pgn").exists());
    drop(writer);
    assert_eq!(files(folder.path()), BTreeMap::new());
}

#[test]
fn an_input_is_never_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let (input, text) = (folder.path().join("club.pgn"), "[Event \"a\"] *\n[Event \"club\"] *\n");
    fs::write(&input, text).unwrap();
    let error =
        split(&by_event(Form::Pgn).overwrite(true), text, folder.path(), &[&input]).unwrap_err();
    assert!(error.to_string().contains("club.pgn is an input"), "{error}");
    assert_eq!(files(folder.path()), BTreeMap::from([("club.pgn".into(), text.into())]));
}
