//! A clean file of bare moves, written again with the habits that real files have.

use tabiya::{
    pgn::{Reader, Record},
    shakmaty::Role,
};

/// How the moves are spelt.
#[derive(Clone, Copy, PartialEq)]
enum Notation {
    Standard,
    Long,
    Uci,
}

/// Text and what stands in its place. `¤` stands for a letter of Windows-1252.
type Change = (&'static str, &'static str);

const WINDOWS_1252: &[Change] = &[("[White \"", "[White \"¤")];
const ZEROS: &[Change] = &[("O-O-O", "0-0-0"), ("O-O", "0-0")];
const ESCAPE: &[Change] = &[("[Event \"", "[Event \"\\\"A\\\" ")];
const CR: &[Change] = &[("\n", "\r")];
const NO_EQUALS: &[Change] = &[("=Q", "Q"), ("=N", "N"), ("=R", "R")];
const NO_CHECKS: &[Change] = &[("+ ", " "), ("+\n", "\n")];
const SIGNS: &[Change] = &[(" 10. ", " += 10. "), (" 20. ", " = 20. "), (" 30. ", " +- 30. ")];
const FIGURINES: &[Change] =
    &[(" N", " ♘"), (" B", " ♗"), (" R", " ♖"), (" Q", " ♕"), (" K", " ♔")];
const NO_RESULT: &[Change] = &[(" 1-0\n", "\n"), (" 0-1\n", "\n"), (" 1/2-1/2\n", "\n")];

pub(crate) struct Habit {
    pub(crate) name: &'static str,
    notation: Notation,
    has_tags: bool,
    changes: &'static [&'static [Change]],
}

const fn habit(name: &'static str, changes: &'static [&'static [Change]]) -> Habit {
    Habit { name, notation: Notation::Standard, has_tags: true, changes }
}

pub(crate) const CLEAN: Habit = habit("clean", &[]);

pub(crate) const HABITS: &[Habit] = &[
    habit("Windows-1252", &[WINDOWS_1252]),
    habit("0-0", &[ZEROS]),
    habit("\\\" in a tag", &[ESCAPE]),
    habit("CR", &[CR]),
    Habit { has_tags: false, ..habit("no tags", &[]) },
    habit("the first four", &[WINDOWS_1252, ZEROS, ESCAPE, CR]),
    Habit { has_tags: false, ..habit("no tags, 0-0, CR", &[ZEROS, CR]) },
    habit("CRLF", &[&[("\n", "\r\n")]]),
    Habit { notation: Notation::Long, ..habit("long algebraic", &[]) },
    Habit { notation: Notation::Uci, ..habit("UCI", &[]) },
    habit("e8Q", &[NO_EQUALS]),
    habit("no check marks", &[NO_CHECKS]),
    habit("signs", &[SIGNS]),
    habit("figurines", &[FIGURINES]),
    habit("no results", &[NO_RESULT]),
    habit("no dots", &[&[(". ", " "), (".\n", "\n")]]),
    habit("seven of them", &[WINDOWS_1252, ZEROS, ESCAPE, NO_EQUALS, NO_CHECKS, SIGNS, CR]),
];

impl Habit {
    /// The games that start from the usual position and have moves, since others need their tags.
    pub(crate) fn write(&self, clean: &[u8]) -> Vec<u8> {
        let (mut reader, mut record, mut text) = (Reader::new(clean), Record::new(), String::new());
        while reader.read_record(&mut record).expect("the corpus is clean") {
            if record.tags().get("FEN").is_some() || record.tokens().len() == 0 {
                continue;
            }
            let (tags, moves) = record.text().split_once("\n\n").expect("a blank line");
            if self.has_tags {
                text += &format!("{tags}\n\n");
            }
            match self.notation {
                Notation::Standard => text += moves,
                notation => text += &respell(&record, notation),
            }
        }
        let changes = self.changes.iter().copied().flatten();
        let text = changes.fold(text, |text, (from, to)| text.replace(from, to));
        let parts: Vec<_> = text.split('¤').map(str::as_bytes).collect();
        parts.join(&0xc9)
    }
}

fn respell(record: &Record, notation: Notation) -> String {
    let mut text = String::new();
    let plies = record.for_each_ply(|ply| {
        let Some(mv) = ply.mv() else { return };
        if ply.mover().is_white() {
            text += &format!("{}. ", ply.fullmoves());
        }
        let san = ply.san().to_string();
        match mv.from() {
            _ if notation == Notation::Uci => text += &ply.uci().to_string(),
            Some(from) if !mv.is_castle() => {
                text.extend((mv.role() != Role::Pawn).then(|| mv.role().upper_char()));
                let target = san.rfind(&mv.to().to_string()).expect("SAN names the target");
                text +=
                    &format!("{from}{}{}", if mv.is_capture() { 'x' } else { '-' }, &san[target..]);
            }
            _ => text += &san,
        }
        text.push(if ply.index() % 10 == 0 { '\n' } else { ' ' });
    });
    plies.expect("the corpus is legal");
    format!("{text}{}\n\n", record.result())
}
