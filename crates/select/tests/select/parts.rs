//! Numbers, samples, shards and the limit.

use crate::{Files, assert_chosen};

#[test]
fn games_by_number() {
    let games = ["1. e4 *"; 6];
    assert_chosen(
        &games,
        &[("game 5,2-3", "235"), ("game 1-4|game 2,6", "12346"), ("game 2-5|invert", "16")],
    );
    let files = Files::new(&[&games.join("\n")]);
    let list = files.0.path().join("list.csv");
    std::fs::write(&list, "\u{feff}\"Game\"\r\n4.0\r\n2\r\n").unwrap();
    let mut selection = files.select(&format!("game @{}", list.display()), 1);
    assert_eq!(selection.by_ref().count(), 4);
    assert!(selection.games_chosen() == 2 && selection.is_cut_short());

    let mut selection = files.select("game 2,9", 1);
    selection.by_ref().for_each(drop);
    assert_eq!(selection.doubts(), ["there is no game 9, since the last is 6"]);
    assert_eq!(Files::new(&["1. e4 *\n1. d4 *\n"; 2]).chosen("game 2"), [2, 4]);
}

#[test]
fn the_limit_says_whether_it_cut_anything_off() {
    let files = Files::new(&["1. e4 *\n1. d4 *\n"]);
    for (limit, is_cut) in [(0, true), (1, true), (2, false), (3, false)] {
        let mut selection = files.select(&format!("limit {limit}"), 1);
        assert_eq!(selection.by_ref().count(), limit.min(2));
        assert_eq!(selection.is_cut_short(), is_cut, "{limit}");
    }
}

#[test]
fn a_sample_depends_on_its_seed_alone() {
    let half = format!("1. e4 {{{}}} *\n\n", "x".repeat(200)).repeat(5000);
    let files = Files::new(&[&half, &half]);
    let sample = files.chosen("sample 10%|seed 7");
    assert!((900..1100).contains(&sample.len()), "{}", sample.len());
    // People repeat a sample by its seed, so these must never change.
    assert_eq!(sample[..5], [13, 63, 74, 87, 91]);

    let parallel = files.select("sample 0.1|seed 7", 3).filter_map(|entry| entry.unwrap().value);
    assert_eq!(parallel.collect::<Vec<_>>(), sample);
    assert_ne!(files.chosen("sample 10%|seed 8"), sample);
    assert!(files.chosen("sample 1%|seed 7").iter().all(|game| sample.contains(game)));
    assert_eq!(
        files.chosen("sample 10%|seed 7|result *|rest"),
        files.chosen("sample 10%|seed 7|invert")
    );

    let mut all = [files.chosen("sample 10%|seed 7|invert"), sample].concat();
    all.sort();
    assert_eq!((all.len(), all), (10_000, files.chosen("sample 100%")));
}

#[test]
fn shards_add_up_to_the_input_with_its_errors_and_warnings() {
    let games = ["1. e4 *", "1. e5 *", "[A \"b\"] 1. d4+ *", "1. c4 ( *", "[A \"c\"] 1. Nf3 *"];
    let text = games.map(|game| format!("[Event \"e\"]\n{game}\n\n")).concat();
    let files = Files::new(&[&text, &text.repeat(3)]);
    let seen = |flags: &str| -> Vec<String> {
        let entries = files.select(flags, 2).filter_map(|entry| match entry {
            Ok(entry) if entry.value.is_none() && entry.warnings.is_empty() => None,
            Ok(entry) => Some(format!("{entry:?}")),
            Err(error) => Some(error.to_string()),
        });
        entries.collect()
    };
    for flags in ["", "tag A", "unique", "sample 50%"] {
        let mut whole = seen(flags);
        whole.sort();
        for count in [1, 3, 7, 50] {
            let shards = (1..=count).flat_map(|k| seen(&format!("{flags}|shard {k}/{count}")));
            let mut joined: Vec<_> = shards.collect();
            joined.sort();
            assert_eq!(joined, whole, "{flags} in {count}");
        }
    }
    assert_eq!(seen("").len(), 20);
    let second = files.select("shard 2/4", 1).filter_map(|entry| entry.ok()?.value);
    assert_eq!(second.collect::<Vec<_>>(), [6, 10, 18]);
}
