use std::{
    fs,
    io::ErrorKind,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

use tabiya_pgn::Inputs;

use crate::{Scratch, game, whites};

#[test]
fn a_folder_gives_its_pgn_files_by_name_and_counts_the_others() {
    let dir = Scratch::new();
    for name in ["b.pgn", "a/z.PGN", "a/notes.txt", "c.cbh", "._b.pgn", "fake.zip"] {
        dir.write(name, game(name));
    }
    let inputs = Inputs::find([dir.path("")]).unwrap();
    assert_eq!(dir.names(&inputs), ["a/z.PGN", "b.pgn"]);
    assert_eq!(inputs.passed_over(), 4);
    assert_eq!(whites(&inputs), ["a/z.PGN", "b.pgn"]);
}

#[test]
fn a_file_that_is_named_is_read_whatever_its_ending() {
    let dir = Scratch::new();
    let inputs = Inputs::find([dir.write("notes.txt", game("a"))]).unwrap();
    assert_eq!((whites(&inputs), inputs.passed_over()), (vec!["a".to_owned()], 0));
}

#[test]
fn a_missing_path_and_a_folder_without_games_fail_at_once() {
    let dir = Scratch::new();
    let good = dir.write("good.pgn", game("a"));
    dir.write("other/notes.txt", "");
    for (name, says) in [("missing.pgn", "cannot read"), ("other", "holds no .pgn file")] {
        let error = Inputs::find([&good, &dir.path(name)]).unwrap_err();
        let text = error.to_string();
        assert_eq!(error.kind(), ErrorKind::NotFound);
        assert!(text.contains(says) && text.contains(name), "{text}");
    }
}

#[test]
fn the_end_of_a_file_ends_its_game() {
    let dir = Scratch::new();
    let paths = [dir.write("a.pgn", "[White \"a\"]\n\n1. e4 e5"), dir.write("b.pgn", "1. d4 d5 *")];
    assert_eq!(whites(&Inputs::find(paths).unwrap()), ["a", "?"]);
}

#[test]
fn a_file_that_fails_does_not_stop_the_next() {
    let dir = Scratch::new();
    let paths = ["a", "gone", "c"].map(|name| dir.write(name, game(name)));
    let inputs = Inputs::find(&paths).unwrap();
    fs::remove_file(&paths[1]).unwrap();
    let found = whites(&inputs);
    assert!(found.len() == 3 && found[1].contains("gone") && found[2] == "c", "{found:?}");
}

#[test]
fn progress_adds_up_to_the_length() {
    let dir = Scratch::new();
    let paths = ["a", "b"].map(|name| dir.write(name, game(name).repeat(9)));
    let read = Arc::new(AtomicU64::new(0));
    let counter = Arc::clone(&read);
    let inputs = Inputs::find(paths).unwrap();
    let inputs = inputs.on_progress(move |len| _ = counter.fetch_add(len, Ordering::Relaxed));
    assert_eq!(inputs.map_parallel(2.try_into().unwrap(), |_| ()).count(), 18);
    assert_eq!(inputs.bytes(), Some(read.load(Ordering::Relaxed)));
    assert_eq!(Inputs::find(["-"]).unwrap().bytes(), None);
}

#[cfg(unix)]
#[test]
fn an_input_is_known_under_any_name() {
    let dir = Scratch::new();
    let (input, other) = (dir.write("in/a.pgn", game("a")), dir.write("b.pgn", game("a")));
    std::os::unix::fs::symlink(&input, dir.path("soft")).unwrap();
    fs::hard_link(&input, dir.path("hard")).unwrap();
    let inputs = Inputs::find([dir.path("in")]).unwrap();
    for name in ["soft", "hard", "in/../in/a.pgn"] {
        assert!(inputs.contains(dir.path(name)), "{name}");
    }
    assert!(!inputs.contains(other) && !inputs.contains(dir.path("missing")));
}

#[cfg(unix)]
#[test]
fn a_link_to_a_folder_is_counted_and_not_followed() {
    let dir = Scratch::new();
    dir.write("a.pgn", game("a"));
    std::os::unix::fs::symlink(dir.path(""), dir.path("loop")).unwrap();
    let inputs = Inputs::find([dir.path("")]).unwrap();
    assert_eq!((inputs.paths().len(), inputs.passed_over()), (1, 1));
}
