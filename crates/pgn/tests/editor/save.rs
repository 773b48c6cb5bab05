//! Saving one game back into its file.

use std::{fs, path::PathBuf};

use proptest::prelude::*;
use tabiya_pgn::{Format, Game, Location, Reader, Record, SaveError, StoredGame};
use tempfile::TempDir;

use crate::{config, parse};

const FIRST: &str = "[White \"Ada\"]\n\n1.e4   e5 1-0\n\n";
const SECOND: &str = "[White \"Bo\"]\n\n1.d4 d5 *";
const THIRD: &str = "\n\n\n[White \"Cy\"]\n\n1.c4 {a  b} *\n";

struct Scratch {
    path: PathBuf,
    folder: TempDir,
}

impl Scratch {
    fn new(bytes: impl AsRef<[u8]>) -> Scratch {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("club.pgn");
        fs::write(&path, bytes).unwrap();
        Scratch { path, folder }
    }

    fn bytes(&self) -> Vec<u8> {
        assert_eq!(fs::read_dir(&self.folder).unwrap().count(), 1, "a draft is left");
        fs::read(&self.path).unwrap()
    }

    /// Gives the last move of a game this prose.
    fn edit(&self, number: u64, prose: &str) -> Result<(), SaveError> {
        comment(StoredGame::open(&self.path, number)?, prose)
    }
}

fn comment(mut stored: StoredGame, prose: &str) -> Result<(), SaveError> {
    let mut game = stored.to_game()?;
    game.node_mut(game.last_node().id()).unwrap().set_prose(prose);
    stored.save(&game)
}

fn original() -> String {
    [FIRST, SECOND, THIRD].concat()
}

fn edited(prose: &str) -> String {
    format!("{FIRST}[White \"Bo\"]\n\n1. d4 d5 {{ {prose} }} *{THIRD}")
}

fn latin1(text: &str) -> Vec<u8> {
    text.chars().map(|c| u8::try_from(c).unwrap()).collect()
}

#[test]
fn every_other_byte_stays_in_any_encoding_and_with_any_line_end() {
    let encodings: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.into(),
        |text| format!("\u{feff}{text}").into(),
        |text| latin1(&text.replace("Cy", "Zoë")),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for (index, encode) in encodings.into_iter().enumerate() {
        for line_end in ["\n", "\r\n", "\r"] {
            let stored = |text: &str| encode(&text.replace('\n', line_end));
            let file = Scratch::new(stored(&original()));
            file.edit(2, "Très bien.\n\nNext.").unwrap();
            assert_eq!(
                file.bytes(),
                stored(&edited("Très bien.\n\nNext.")),
                "{index} {line_end:?}"
            );

            file.edit(1, "A").unwrap();
            let both = edited("Très bien.\n\nNext.").replace("1.e4   e5", "1. e4 e5 { A }");
            assert_eq!(file.bytes(), stored(&both), "{index} {line_end:?}");
        }
    }
}

#[test]
fn in_a_file_of_mixed_habits_a_game_keeps_its_own() {
    let first = "[White \"Zoë\"]\n\n1. e4 *\n\n".as_bytes();
    let second = |moves| latin1(&format!("[White \"Noël\"]\r\n\r\n{moves} *\r\n\r\n"));
    let file = Scratch::new([first, &second("1.d4"), first, b"\x1a"].concat());
    file.edit(2, "é").unwrap();
    assert_eq!(file.bytes(), [first, &second("1. d4 { é }"), first, b"\x1a"].concat());
    file.edit(3, "é").unwrap();
    assert!(file.bytes().ends_with("1. e4 { é } *\n\n\x1a".as_bytes()));
}

#[test]
fn a_named_encoding_is_kept() {
    let file =
        Scratch::new(b"[White \"\xd2\xe0\xeb\xfc\"]\n\n1. e4 *\n\n[White \"Bo\"]\n\n1. d4 *\n");
    let mut reader = Reader::open(&file.path).unwrap().encoding("windows-1251".parse().unwrap());
    let mut record = Record::new();
    reader.read_record_where(&mut record, |_, at| at.game == 2).unwrap();
    comment(StoredGame::from_record(&record).unwrap(), "Да").unwrap();
    assert!(file.bytes().ends_with(b"*\n\n[White \"Bo\"]\n\n1. d4 { \xc4\xe0 } *\n"));
}

#[test]
fn a_game_is_found_by_an_index() {
    let file = Scratch::new(original());
    let at = Location::at_offset(FIRST.len() as u64);
    let reader = Reader::starting_at(fs::File::open(&file.path).unwrap(), at).unwrap();
    let mut record = Record::new();
    reader.named(&file.path).read_record(&mut record).unwrap();
    comment(StoredGame::from_record(&record).unwrap(), "Hm").unwrap();
    assert_eq!(file.bytes(), edited("Hm").as_bytes());
}

#[test]
fn a_game_is_saved_again_and_again() {
    let file = Scratch::new(original());
    let mut stored = StoredGame::open(&file.path, 2).unwrap();
    let mut game = stored.to_game().unwrap();
    for prose in ["A much longer text.", "Short."] {
        game.node_mut(game.last_node().id()).unwrap().set_prose(prose);
        stored.save(&game).unwrap();
        assert_eq!(file.bytes(), edited(prose).as_bytes());
        assert_eq!(stored.to_game().unwrap(), game);
    }
    stored.save_with(&game, Format::new().without_comments().crlf()).unwrap();
    assert_eq!(file.bytes(), original().replace("1.d4", "1. d4").as_bytes());
}

#[test]
fn bad_games_count_and_stay_and_one_with_an_illegal_move_can_be_mended() {
    let broken = "[White \"X\"]\n\n1. e4 what *\n\n";
    let file = Scratch::new(format!("{broken}[White \"Y\"]\n\n1. e4 e4 *\n"));
    assert!(matches!(StoredGame::open(&file.path, 1), Err(SaveError::Read(_))));
    let mut stored = StoredGame::open(&file.path, 2).unwrap();
    stored.save(&stored.to_game().unwrap_err().legal_part().unwrap()).unwrap();
    assert_eq!(file.bytes(), format!("{broken}[White \"Y\"]\n\n1. e4 *\n").as_bytes());
}

#[test]
fn a_changed_file_is_refused() {
    for changed in [original() + FIRST, original().replace("d5", "d6")] {
        let file = Scratch::new(original());
        let stored = StoredGame::open(&file.path, 2).unwrap();
        let time = fs::metadata(&file.path).unwrap().modified().unwrap();
        fs::write(&file.path, &changed).unwrap();
        fs::File::options().write(true).open(&file.path).unwrap().set_modified(time).unwrap();
        let error = comment(stored, "Late.").unwrap_err();
        assert!(error.to_string().contains("club.pgn has changed"), "{error}");
        assert_eq!(file.bytes(), changed.as_bytes());
    }
}

#[test]
fn text_that_the_encoding_cannot_hold_is_refused() {
    let bytes = latin1(&original().replace("Ada", "Zoë"));
    let file = Scratch::new(&bytes);
    for (prose, character) in [("Таль", 'Т'), ("Ã©", 'Ã')] {
        let error = file.edit(2, prose).unwrap_err().to_string();
        assert!(
            error.contains(&format!("windows-1252, which cannot hold '{character}'")),
            "{error}"
        );
        assert_eq!(file.bytes(), bytes);
    }
}

#[test]
fn what_is_no_plain_game_of_a_file_is_refused() {
    for magic in [&b"\x1f\x8b\x08\0"[..], b"\x28\xb5\x2f\xfd", b"BZh91AY&SY", b"PK\x03\x04"] {
        let error = Scratch::new(magic).edit(1, "").unwrap_err();
        assert!(matches!(error, SaveError::Compressed { .. }), "{error}");
    }
    let file = Scratch::new(original());
    for number in [0, 4] {
        assert!(matches!(file.edit(number, ""), Err(SaveError::NoSuchGame { .. })));
    }
    assert!(matches!(StoredGame::open(&file.folder, 1), Err(SaveError::Io(_))));
    let mut record = Record::new();
    Reader::new(FIRST.as_bytes()).read_record(&mut record).unwrap();
    assert!(matches!(StoredGame::from_record(&record), Err(SaveError::NoFile)));
}

#[test]
fn a_game_that_would_join_the_one_before_is_refused() {
    let text = format!("[White \"Ada\"]\n\n{SECOND}");
    let file = Scratch::new(&text);
    let error = StoredGame::open(&file.path, 2).unwrap().save(&parse("1. e4 *")).unwrap_err();
    assert!(matches!(error, SaveError::RunsTogether { .. }), "{error}");
    assert_eq!(file.bytes(), text.as_bytes());
}

/// Games as files have them, each with what parts it from the next.
const ODD_GAMES: [&str; 8] = [
    FIRST,
    "[White \"Bo\"] 1. d4 * ",
    "\u{feff}[White \"Zoë\"]\r\n\r\n1. c4 0-1\r\n",
    "[White \"Cy\"]\n\n1. e4 e5\n\n",
    "[White \"Di\"]\n\n1. e4 1-0 {After.}\n\n",
    "%escape\n[White \"Ed\"]\n\n1. e4 * ; note\n\n",
    "1. Nf3 Nf6 1/2-1/2\n\n",
    "[White \"Flo\"]\n\n",
];

proptest! {
    #![proptest_config(config(64))]

    #[test]
    fn no_save_changes_another_game(
        parts in prop::collection::vec(prop::sample::select(&ODD_GAMES[..]), 1..5),
        chosen: prop::sample::Index,
    ) {
        let file = Scratch::new(parts.concat());
        let read = || -> Vec<Option<Game>> {
            Reader::open(&file.path).unwrap().games().map(Result::ok).collect()
        };
        let mut games = read();
        let index = chosen.index(games.len());
        let Some(game) = &mut games[index] else { return Ok(()) };
        game.node_mut(game.last_node().id()).unwrap().set_prose("Néw");
        match StoredGame::open(&file.path, index as u64 + 1).unwrap().save(game) {
            Ok(()) => prop_assert_eq!(read(), games),
            // An escape line belongs to the game before it only while that has no result.
            Err(SaveError::RunsTogether { .. }) if parts.concat().contains('%') => {
                prop_assert_eq!(file.bytes(), parts.concat().into_bytes());
            }
            Err(error) => prop_assert!(false, "{error}"),
        }
    }
}
