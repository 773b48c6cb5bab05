//! No sequence of commands and small edits loses a game, a note or a letter.

use std::{collections::BTreeSet, fs};

use crate::{Scratch, tabiya};

const FILES: [&str; 3] = ["a.pgn", "b.pgn", "c.pgn"];
const MOVES: [&str; 4] =
    ["1. f3 e5 2. g4 Qh4# 0-1", "1. a4 h5 2. Ra3 Rh6 3. Rb3 *", "1. e4 e4 *", "0-1"];

/// Commands that must leave all that any file has. `X` and `Y` are files, which may be one.
const KEEPING: [&str; 19] = [
    "review X -o Y --skip-reviewed ENGINE",
    "review X -o Y --skip-reviewed --since 2025 ENGINE",
    "review X -o Y --skip-reviewed --from-evals",
    "review X -o X ENGINE",
    "review X -o X --from-evals",
    "review X -o X --limit 1 ENGINE",
    "review X -o X --encoding windows-1251 ENGINE",
    "review X Y -o Y --unique ENGINE",
    "review X --from-evals --html X",
    "export X -o X",
    "export X -o X --to original --unique",
    "export X Y -o Y --unique",
    "export X -o X --to csv",
    "export X -o X --encoding windows-1251",
    "export X --rejects X",
    "report X --player Ada -o X",
    "tree X -o X",
    "parse -i X -o X",
    "match builtin builtin name=B --depth 1 --max-moves 2 --games 2 -o X",
];
/// Those that are told to replace `Y`, and may do so only if they succeed in writing it.
const REPLACING: [&str; 2] = ["export X -o Y", "review X -o Y ENGINE"];

struct Dice(u64);

impl Dice {
    fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % count
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }
}

/// Each game's name and each note is a word of its own, such as `GAME7Ж`. It may be in either encoding.
fn words(path: &str) -> BTreeSet<String> {
    let bytes = fs::read(path).unwrap();
    let words = bytes.split(|byte| b" \n\"{}".contains(byte));
    let ours = words.filter(|word| word.starts_with(b"GAME") || word.starts_with(b"NOTE"));
    let text = |word: &[u8]| match word.strip_suffix(b"\xc6") {
        Some(rest) => format!("{}Ж", String::from_utf8_lossy(rest)),
        None => String::from_utf8_lossy(word).into_owned(),
    };
    ours.map(text).collect()
}

fn add_game(path: &str, number: usize, dice: &mut Dice) {
    let letter = dice.pick(&[&b""[..], b"", b"", "Ж".as_bytes(), b"\xc6"]);
    let (year, moves) = (dice.pick(&[2024, 2026]), dice.pick(&MOVES));
    let head = format!("\n[Date \"{year}.01.01\"]\n[Black \"Ada\"]\n[White \"GAME{number}");
    let tail = format!("\"]\n\n{moves}\n\n");
    let old = fs::read(path).unwrap();
    fs::write(path, [&old, head.as_bytes(), letter, tail.as_bytes()].concat()).unwrap();
}

/// Types it into a comment that is there, or before a first move.
fn add_note(path: &str, number: usize, dice: &mut Dice) {
    let mut bytes = fs::read(path).unwrap();
    let is_place = |&at: &usize| bytes[at..].starts_with(b"}") || bytes[at..].starts_with(b"\n1. ");
    let places: Vec<_> = (0..bytes.len()).filter(is_place).collect();
    if !places.is_empty() {
        let at = dice.pick(&places);
        let note = format!(" NOTE{number} ");
        let note = if bytes[at] == b'}' { note } else { format!("\n{{{note}}}") };
        bytes.splice(at..at, note.bytes());
        fs::write(path, bytes).unwrap();
    }
}

#[test]
fn every_game_and_note_stays() {
    let mut changes = 0;
    for seed in 0..12 {
        let (dir, mut dice) = (Scratch::new(), Dice(seed));
        let paths = FILES.map(|name| dir.write(name, ""));
        for step in 0..30 {
            let [x, y] = [(); 2].map(|()| &*paths[dice.below(paths.len())]);
            match dice.below(if step < 4 { 1 } else { 6 }) {
                0 => add_game(x, step, &mut dice),
                1 => add_note(x, step, &mut dice),
                roll => {
                    let replaces = roll == 2 && x != y;
                    let line = if replaces { dice.pick(&REPLACING) } else { dice.pick(&KEEPING) };
                    let line = line.replace("ENGINE", "--engine builtin --nodes 50");
                    let args: Vec<_> = line
                        .split(' ')
                        .map(|word| match word {
                            "X" => x,
                            "Y" => y,
                            other => other,
                        })
                        .collect();
                    let (before, old) =
                        (paths.each_ref().map(|it| words(it)), fs::read(y).unwrap());
                    let run = tabiya(&args);
                    changes += usize::from(fs::read(y).unwrap() != old);
                    for (path, before) in paths.iter().zip(before) {
                        let is_replaced =
                            replaces && path == y && !run.stderr.contains("left as it");
                        let lost: Vec<_> = before.difference(&words(path)).cloned().collect();
                        assert!(
                            is_replaced || lost.is_empty(),
                            "{seed}: {args:?} lost {lost:?}: {run:?}"
                        );
                    }
                }
            }
        }
    }
    assert!(changes > 30, "only {changes} runs wrote anything");
}
