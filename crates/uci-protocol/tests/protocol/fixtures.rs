use std::{fmt::Debug, fs, path::PathBuf};

use tabiya_uci_protocol::{ParseError, ParseErrorKind, UciResponse};

use crate::command;

fn fixture(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "../../fixtures/uci", name].iter().collect()
}

fn unescape(text: &str) -> String {
    let pieces = text.split(r"\\").map(|piece| piece.replace(r"\t", "\t").replace(r"\r", "\r"));
    pieces.collect::<Vec<_>>().join(r"\")
}

fn known_fields(line: &str) -> Result<UciResponse, ParseError> {
    let mut response = line.parse()?;
    if let UciResponse::Info(info) = &mut response {
        (info.unknown, info.broken) = Default::default();
    }
    Ok(response)
}

fn check<T: Debug + PartialEq + ToString>(
    parse: fn(&str) -> Result<T, ParseError>,
    raw: &str,
    expected: &str,
) {
    let parsed = match parse(raw) {
        Ok(parsed) => parsed,
        Err(error) => {
            let is_unknown = error.kind() == ParseErrorKind::UnknownCommand;
            return assert_eq!(if is_unknown { "UNKNOWN" } else { "ERROR" }, expected, "{raw:?}");
        }
    };
    assert_eq!(Ok(&parsed), parse(expected).as_ref(), "{raw:?}");
    // A field that both parses lose would slip through that, but not through this.
    let words = |line: &str| {
        let mut words: Vec<_> = line.split_whitespace().map(String::from).collect();
        words.retain(|word| word != "<empty>");
        words.sort();
        words
    };
    assert_eq!(words(&parsed.to_string()), words(expected), "{raw:?}");
}

#[test]
fn every_line_of_the_table_means_what_it_says() {
    let table = fs::read_to_string(fixture("lines.tsv")).unwrap();
    for row in table.lines().skip(1) {
        match &row.split('\t').map(unescape).collect::<Vec<_>>()[..] {
            [from, raw, expected, _] if from == "gui" => check(command, raw, expected),
            [_, raw, expected, _] => check(known_fields, raw, expected),
            _ => panic!("bad row {row:?}"),
        }
    }
    assert!(table.lines().count() > 105);
}

#[test]
fn transcripts() {
    for file in fs::read_dir(fixture("transcripts")).unwrap() {
        let path = file.unwrap().path();
        let read = |line: &str| match line.parse::<UciResponse>() {
            Ok(response) => {
                assert_eq!(known_fields(line).as_ref(), Ok(&response), "not all known: {line}");
                assert_eq!(response.to_string().parse().as_ref(), Ok(&response));
                format!("{response}\n")
            }
            Err(error) => format!("[{:?}] {line:?}\n", error.kind()),
        };
        let text: String = fs::read_to_string(&path).unwrap().lines().map(read).collect();
        insta::assert_snapshot!(path.file_stem().unwrap().to_str().unwrap(), text);
    }
}
