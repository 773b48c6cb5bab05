use std::{fs, path::Path};

use tabiya_tournament::{Adjudication, Openings, Tournament};

use crate::script::{after, between, play, scoring};

fn tournament(path: &Path) -> Tournament {
    between([scoring(0), scoring(0)])
        .openings(Openings::from_histories([after("e4"), after("d4"), after("c4")]))
        .adjudication(Adjudication::new().max_moves(1))
        .output(path)
}

/// Each game's round, White and result, in the order of the file.
fn games(path: &Path) -> Vec<String> {
    let games = tabiya_tournament::pgn::Reader::new(fs::File::open(path).unwrap()).games();
    let describe = |game: tabiya_tournament::pgn::Game| {
        assert_eq!(game.main_line().count(), 3);
        ["Round", "White", "Result"].map(|tag| game.tags().get(tag).unwrap()).join(" ")
    };
    games.map(|game| describe(game.unwrap())).collect()
}

#[test]
fn a_file_that_was_cut_anywhere_is_made_whole() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.pgn");
    play(tournament(&path));
    let (whole, expected) = (fs::read(&path).unwrap(), games(&path));
    let near_the_seams = [1, 8, whole.len() / 2 - 3, whole.len() / 2 + 3, whole.len() - 3];
    let last_ones = whole.len() - 2..=whole.len();
    for length in (0..whole.len()).step_by(7).chain(near_the_seams).chain(last_ones) {
        fs::write(&path, &whole[..length]).unwrap();
        let mut play = tournament(&path).games(3).start().unwrap();
        assert_eq!(play.resumed() + play.by_ref().count() as u64, 3);
        assert_eq!(games(&path), [&expected[..], &["2 A 1/2-1/2".into()]].concat(), "{length}");
    }
}

#[test]
fn only_the_missing_games_are_played_whatever_the_order() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.pgn");
    let texts =
        Vec::from_iter(play(tournament(&path).games(6)).iter().map(|it| it.game.to_string()));
    let mut expected = games(&path);
    // As an editor on Windows would save it.
    let kept = ["\u{feff}", &texts[0], &texts[5], &texts[3]].concat().replace('\n', "\r\n");
    fs::write(&path, kept).unwrap();
    assert_eq!(play(tournament(&path).games(6).jobs(2.try_into().unwrap())).len(), 3);
    let mut found = games(&path);
    found.sort();
    expected.sort();
    assert_eq!(found, expected);
}

#[test]
fn any_other_file_is_refused_and_left_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.pgn");
    play(tournament(&path));
    let ours = fs::read_to_string(&path).unwrap();
    let utf16 = format!("\u{feff}{ours}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (bytes, tournament, words) in [
        (ours.clone().into_bytes(), tournament(&path).ponder(), "another match"),
        (ours.clone().into_bytes(), tournament(&path).openings(Openings::default()), "another"),
        (ours.repeat(2).into_bytes(), tournament(&path), "twice"),
        (utf16, tournament(&path), "UTF-8"),
        (b"[Event \"Club\"]\n\n1. e4".to_vec(), tournament(&path), "another match"),
        (b"Dear diary\n".to_vec(), tournament(&path), "left as it was"),
    ] {
        fs::write(&path, &bytes).unwrap();
        let error = tournament.start().unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
        assert_eq!(fs::read(&path).unwrap(), bytes);
    }
}

#[test]
fn two_runs_cannot_share_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.pgn");
    let _first = tournament(&path).start().unwrap();
    assert!(tournament(&path).start().unwrap_err().to_string().contains("is writing it"));
}

#[test]
fn finished_games_stay_however_they_were_edited() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.pgn");
    play(tournament(&path));
    let ours = fs::read_to_string(&path).unwrap();
    let bare: String = ours.split('}').map(|piece| piece.split('{').next().unwrap()).collect();
    let no_result = |text: &str| text.trim_end().trim_end_matches("1/2-1/2").to_owned();
    for edited in [
        no_result(&bare),
        bare,
        ours.replace("} 1/2", "} $10 1/2").replace("}\n1/2", "} $10 1/2"),
        no_result(&ours) + "{ White is worse }",
        no_result(&ours).replace("book", "book, my own"),
    ] {
        fs::write(&path, &edited).unwrap();
        assert_eq!(play(tournament(&path).games(3)).len(), 1, "{edited}");
        assert!(fs::read_to_string(&path).unwrap().starts_with(&edited));
    }
}

#[test]
fn games_go_to_the_file_that_an_editor_has_put_in_place() {
    let folder = tempfile::tempdir().unwrap();
    let (path, saved) = (folder.path().join("games.pgn"), folder.path().join("saved"));
    let mut play = tournament(&path).start().unwrap();
    play.next().unwrap().unwrap();
    fs::copy(&path, &saved).and_then(|_| fs::rename(&saved, &path)).unwrap();
    assert_eq!((play.count(), games(&path).len()), (1, 2));
}
