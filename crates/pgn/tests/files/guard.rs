//! What keeps a run from replacing a file.

use std::{fs, io::Write, num::NonZeroUsize, path::Path};

use tabiya_pgn::{Clash, Inputs, Output, files::Lock};

use crate::{Scratch, game, whites};

/// Writes each game anew into `path`.
fn rewrite(inputs: &Inputs, path: &Path) -> Result<(), String> {
    let mut output = Output::create(path).unwrap().guard(inputs);
    for game in inputs.map_parallel(NonZeroUsize::MIN, |record| record?.to_game()).flatten() {
        output.write_game(game.to_string()).unwrap();
    }
    output.finish().map_err(|error| error.to_string())
}

#[test]
fn text_that_may_be_misread_never_replaces_its_only_copy() {
    let dir = Scratch::new();
    let path = dir.write("a.pgn", b"[White \"\xc8\xe2\xe0\xed\xee\xe2\"]\n\n1. e4 *\n");
    let inputs = || Inputs::find([&path]).unwrap();
    let cyrillic = || inputs().encoding("windows-1251".parse().unwrap());
    assert!(rewrite(&inputs(), &path).unwrap_err().contains("--encoding"));
    rewrite(&inputs(), &dir.path("other.pgn")).unwrap();
    assert!(rewrite(&inputs().encoding("utf-8".parse().unwrap()), &path).is_err());
    rewrite(&cyrillic(), &path).unwrap();
    assert!(rewrite(&cyrillic(), &path).unwrap_err().contains("in UTF-8 already"));
    assert_eq!(whites(&inputs()), ["Иванов"]);
}

#[test]
fn piece_letters_are_translated_only_once() {
    let dir = Scratch::new();
    let path = dir.write("a.pgn", "1. e4 e5 2. Fe2 Fe7 3. Cf3 Cf6 4. Tf1 Tf8 *");
    let french = || Inputs::find([&path]).unwrap().piece_letters("RDTFC".parse().unwrap());
    rewrite(&french(), &path).unwrap();
    assert!(rewrite(&french(), &path).unwrap_err().contains("--piece-letters"));
    assert!(dir.read("a.pgn").contains("4. Rf1 Rf8"));
}

#[test]
fn a_part_of_an_input_makes_a_new_file_but_replaces_none() {
    let dir = Scratch::new();
    let paths = [dir.write("a.pgn", game("Ada")), dir.write("b.pgn.gz", b"\x1f\x8b\x08")];
    let (inputs, old) = (Inputs::find(paths).unwrap(), dir.write("old.pgn", "old"));
    assert!(rewrite(&inputs, &old).unwrap_err().contains("could not be read to its end"));
    rewrite(&inputs, &dir.path("new.pgn")).unwrap();
    assert_eq!(dir.read("old.pgn"), "old");
    assert!(dir.read("new.pgn").contains("Ada"));
}

#[test]
fn a_change_during_the_run_is_kept_and_so_is_the_work() {
    let dir = Scratch::new();
    for (name, old) in [("a.pgn", Some("old")), ("b.pgn", None)] {
        old.map(|old| dir.write(name, old));
        let mut output = Output::create(dir.path(name)).unwrap();
        output.write_all(b"work").unwrap();
        dir.write(name, "changed");
        assert!(output.finish().unwrap_err().to_string().contains("changed during the run"));
        assert_eq!(
            [dir.read(name), dir.read(&format!("{name}.tabiya-kept-1"))],
            ["changed", "work"]
        );
    }
}

#[test]
fn appending_and_replacing_share_one_lock() {
    let dir = Scratch::new();
    let path = dir.write("a.pgn", "old");
    let lock = Lock::take(&path).unwrap();
    assert!(Output::create(&path).is_err() && Lock::take(&path).is_err());
    drop(lock);
    let output = Output::create(&path).unwrap();
    assert!(Lock::take(&path).is_err());
    drop(output);
    assert_eq!(dir.file_count(), 1);
}

/// As on a file system that has no locks.
#[test]
fn another_run_s_draft_is_never_published() {
    let dir = Scratch::new();
    let path = dir.write("a.pgn", "old");
    let mut first = Output::create(&path).unwrap();
    first.write_all(b"first").unwrap();
    fs::remove_file(dir.path("a.pgn.tabiya-draft")).unwrap();
    let mut second = Output::create(&path).unwrap();
    assert!(first.finish().is_err());
    assert_eq!(dir.read("a.pgn"), "old");
    second.write_all(b"second").unwrap();
    second.finish().unwrap();
    assert_eq!(dir.read("a.pgn"), "second");
}

#[test]
fn no_two_files_of_a_run_are_one() {
    let dir = Scratch::new();
    let (input, new) = (dir.write("a.pgn", game("Ada")), dir.path("sub/new.pgn"));
    let inputs = Inputs::find([&input]).unwrap();
    assert_eq!(inputs.check_outputs(&input, true, &[&new]), Ok(true));
    assert_eq!(inputs.check_outputs(&input, false, &[]), Err(Clash::OtherFormat));
    assert_eq!(inputs.check_outputs(&new, true, &[&input]), Err(Clash::InUse(input)));
    let same = dir.path("sub/./new.pgn");
    assert_eq!(inputs.check_outputs(&new, true, &[&same]), Err(Clash::InUse(same)));
}

#[cfg(feature = "zip")]
#[test]
fn a_zip_with_one_name_twice_is_refused() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/dupname.zip");
    assert!(Inputs::find([path]).unwrap_err().to_string().contains("two files named"));
}

#[test]
fn utf16_without_a_mark_is_read_only_when_it_is_named() {
    let dir = Scratch::new();
    let bytes: Vec<_> = game("Ada").encode_utf16().flat_map(u16::to_be_bytes).collect();
    let inputs = Inputs::find([dir.write("a.pgn", bytes)]).unwrap();
    assert!(whites(&inputs)[0].ends_with("--encoding utf-16be"));
    assert_eq!(whites(&inputs.encoding("utf-16be".parse().unwrap())), ["Ada"]);
}
