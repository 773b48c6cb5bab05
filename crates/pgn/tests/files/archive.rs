use std::io::{Cursor, Write};

use tabiya_pgn::Inputs;
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

use crate::{Scratch, game, whites};

/// How an entry of the list at an archive's end starts, and where its fields are.
const ENTRY: &[u8] = b"PK\x01\x02";
const FLAGS: usize = 8;
const METHOD: usize = 10;
const OFFSET: usize = 42;

fn zip<'a>(
    method: CompressionMethod,
    files: impl IntoIterator<Item = (&'a str, String)>,
) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(name, SimpleFileOptions::default().compression_method(method)).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn two_games() -> Vec<u8> {
    zip(CompressionMethod::STORE, [("a.pgn", game("Ada")), ("b.pgn", game("Bo"))])
}

fn places(bytes: &[u8], text: &[u8]) -> Vec<usize> {
    memchr::memmem::find_iter(bytes, text).collect()
}

#[test]
fn an_archive_is_like_a_folder() {
    for method in [CompressionMethod::STORE, CompressionMethod::DEFLATE] {
        let files = [
            ("week/2.PGN", "1. d4 d5 *".to_owned()),
            ("readme.txt", game("no")),
            ("__MACOSX/week/._1.pgn", "\0\x05".to_owned()),
            ("week/1.pgn", "\u{feff}[White \"a\"]\r\n\r\n1. e4 e5".to_owned()),
        ];
        let dir = Scratch::new();
        let path = dir.write("twic.zip", zip(method, files));
        for path in [path, dir.path("")] {
            let inputs = Inputs::find([path]).unwrap();
            assert_eq!(dir.names(&inputs), ["twic.zip/week/1.pgn", "twic.zip/week/2.PGN"]);
            assert_eq!(whites(&inputs), ["a", "?"]);
            assert!(inputs.passed_over() == 2 && inputs.contains(dir.path("twic.zip")));
        }
    }
}

#[test]
fn an_archive_is_known_by_its_bytes() {
    let dir = Scratch::new();
    let inputs = Inputs::find([dir.write("download.pgn", two_games())]).unwrap();
    assert_eq!(whites(&inputs), ["Ada", "Bo"]);
}

#[test]
fn a_name_in_an_archive_is_only_text() {
    let dir = Scratch::new();
    let outside = dir.write("outside.pgn", game("outside"));
    let files = [("../outside.pgn", game("a")), (outside.to_str().unwrap(), game("b"))];
    let inputs = Inputs::find([dir.write("x.zip", zip(CompressionMethod::STORE, files))]).unwrap();
    let mut found = whites(&inputs);
    found.sort();
    assert_eq!(found, ["a", "b"]);
    assert!(!inputs.contains(outside));
}

#[test]
fn a_file_that_cannot_be_trusted_or_unpacked_says_why_and_the_next_is_read() {
    const LZMA: u8 = 14;
    let bytes = two_games();
    let entry = places(&bytes, ENTRY)[0];
    for (at, byte, says) in [
        (places(&bytes, b"Ada")[0], b'I', "earlier games are suspect"),
        (entry + FLAGS, 1, "needs a password"),
        (entry + METHOD, LZMA, "not packed with deflate"),
    ] {
        let (dir, mut bytes) = (Scratch::new(), bytes.clone());
        bytes[at] = byte;
        let found = whites(&Inputs::find([dir.write("x.zip", bytes)]).unwrap());
        let [.., error, last] = &found[..] else { panic!("{found:?}") };
        assert!(error.contains(says) && error.contains("a.pgn") && last == "Bo", "{found:?}");
    }
}

#[test]
fn an_archive_that_cannot_be_listed_is_refused_at_once() {
    let bytes = two_games();
    let mut overlapping = bytes.clone();
    overlapping[places(&bytes, ENTRY)[1] + OFFSET] = 0;
    for (bytes, says) in [
        (&bytes[..bytes.len() / 2], "damaged or cut off"),
        (&overlapping, "overlap"),
        (&zip(CompressionMethod::STORE, [("a.cbv", String::new())]), "holds no .pgn file"),
        (&zip(CompressionMethod::STORE, []), "holds no .pgn file"),
    ] {
        let dir = Scratch::new();
        let error = Inputs::find([dir.write("x.zip", bytes)]).unwrap_err().to_string();
        assert!(error.contains(says) && error.contains("x.zip"), "{error}");
    }
}

#[test]
fn too_many_files_are_refused() {
    let names: Vec<_> = (0..=100_000).map(|number| number.to_string()).collect();
    let bytes = zip(CompressionMethod::STORE, names.iter().map(|name| (&**name, String::new())));
    let dir = Scratch::new();
    let error = Inputs::find([dir.write("x.zip", bytes)]).unwrap_err().to_string();
    assert!(error.contains("over 100000 files"), "{error}");
}
