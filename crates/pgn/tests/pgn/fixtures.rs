//! Every file in `fixtures/pgn` is a test.

use std::fmt::Write;

use serde_json::Value;
use tabiya_pgn::{ErrorKind, Game, Reader, Step};

use crate::{assert_routes_agree, files, fixtures, games, uci};

pub(crate) fn all() -> Vec<(String, Vec<u8>)> {
    ["valid", "invalid", "ordinary"].map(|folder| files(&fixtures().join(folder))).concat()
}

#[test]
fn valid_files_give_their_trees() {
    for (name, bytes) in files(&fixtures().join("valid")) {
        let mut report = String::new();
        for game in games(&bytes) {
            let game = game.unwrap_or_else(|error| panic!("{name}: {error}"));
            game.warnings()
                .iter()
                .for_each(|warning| writeln!(report, "warning: {warning}").unwrap());
            report += &game.to_string();
        }
        insta::assert_snapshot!(format!("valid-{name}"), report);
    }
}

#[test]
fn invalid_files_give_their_errors() {
    for (name, bytes) in files(&fixtures().join("invalid")) {
        let games = games(&bytes);
        assert!(games.iter().any(Result::is_err), "{name}");
        let line = |game: &Result<Game, tabiya_pgn::Error>| match game {
            Ok(game) => format!("ok: {}\n", uci(game)),
            Err(error) => format!(
                "error: {error}\n  legal part: {:?}\n",
                error.legal_part().as_ref().map(uci)
            ),
        };
        insta::assert_snapshot!(
            format!("invalid-{name}"),
            games.iter().map(line).collect::<String>()
        );
    }
}

#[test]
fn labelled_cases_match() {
    let expected: Value =
        serde_json::from_slice(&std::fs::read(fixtures().join("expected.json")).unwrap()).unwrap();
    let mut seen = 0;
    for (name, bytes) in all() {
        let Some(wanted) = expected[format!("{name}.pgn")]["games"].as_array() else { continue };
        let games = games(&bytes);
        assert_eq!(games.len(), wanted.len(), "{name}");
        for (game, wanted) in games.iter().zip(wanted) {
            match game {
                Ok(game) => check(&name, game, wanted),
                Err(error) => assert_eq!(wanted["line"], error.location().line, "{name}: {error}"),
            }
        }
        seen += 1;
    }
    assert_eq!(seen, expected.as_object().unwrap().len());
}

fn check(name: &str, game: &Game, wanted: &Value) {
    assert_eq!(wanted["uci"], uci(game), "{name}");
    assert_eq!(wanted["result"], game.result().as_str(), "{name}");
    let nags: Vec<_> = game.main_line().flat_map(|node| node.nags()).map(|nag| nag.0).collect();
    assert_eq!(wanted["nags"], Value::from(nags), "{name}");
    for (tag, value) in wanted["tags"].as_object().unwrap() {
        assert_eq!(game.tags().get(tag), value.as_str(), "{name}");
    }
    let (mut walk, mut variations) = (game.walk(), 0);
    let mut comments: Vec<_> = game.root().comments().collect();
    while let Some(step) = walk.next_step() {
        match step {
            Step::Move(node, _) => comments.extend(node.comments_before().chain(node.comments())),
            Step::VariationStart => variations += 1,
            Step::VariationEnd => {}
        }
    }
    assert_eq!(wanted["variations"], variations, "{name}");
    for text in wanted["comments"].as_array().unwrap() {
        assert!(
            comments.iter().any(|comment| comment.contains(text.as_str().unwrap())),
            "{name}: {text}"
        );
    }
}

#[test]
fn every_route_agrees_and_no_byte_is_lost() {
    for (name, bytes) in all() {
        let records = assert_routes_agree(&bytes, 1, usize::MAX);
        let joined: Vec<u8> = records
            .iter()
            .flat_map(|(record, _)| record.as_ref().unwrap().as_bytes())
            .copied()
            .collect();
        assert!(
            joined == bytes || name.starts_with("utf16") || name.starts_with("whitespace"),
            "{name}"
        );
    }
}

#[test]
fn line_ends_and_encodings_change_nothing() {
    let summary = |bytes: &[u8]| -> Vec<_> {
        let place = |error: tabiya_pgn::Error| {
            (error.kind(), error.location().line, error.location().column)
        };
        games(bytes).into_iter().map(|game| game.map_err(place)).collect()
    };
    for (name, bytes) in all() {
        let Some(text) = str::from_utf8(&bytes).ok().filter(|text| !text.contains(['\r', '\0']))
        else {
            continue;
        };
        let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let saved: [Vec<u8>; 5] = [
            text.replace('\n', "\r").into(),
            text.replace('\n', "\r\n").into(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            marked.into(),
        ];
        saved.iter().for_each(|saved| assert_eq!(summary(saved), summary(&bytes), "{name}"));
    }
}

#[test]
fn strict_refuses_exactly_the_games_with_warnings() {
    for (name, bytes) in files(&fixtures().join("valid")) {
        for (game, strict) in
            games(&bytes).into_iter().zip(Reader::new(&bytes[..]).strict().games())
        {
            let game = game.unwrap();
            match strict {
                Ok(_) => assert_eq!(game.warnings(), [], "{name}"),
                Err(error) => assert!(
                    game.warnings()
                        .iter()
                        .any(|warning| error.kind() == ErrorKind::Strict(warning.kind())
                            && error.location() == warning.location()),
                    "{name}: {error}"
                ),
            }
        }
    }
}

#[test]
fn a_legal_part_that_ends_in_mate_says_so() {
    let error = "1. f3 e5 2. g4 Qh4+ 3. h3 *".parse::<Game>().unwrap_err();
    assert_eq!(error.legal_part().unwrap().to_string(), "1. f3 e5 2. g4 Qh4# *\n\n");
}

#[test]
fn writing_the_output_again_changes_nothing() {
    for (name, bytes) in all() {
        let write = |bytes: &[u8]| -> String {
            let legal = games(bytes).into_iter();
            let legal = legal.filter_map(|game| game.map_or_else(|bad| bad.legal_part(), Some));
            legal.map(|game| game.to_string()).collect()
        };
        let once = write(&bytes);
        assert_eq!(write(once.as_bytes()), once, "{name}");
    }
}
