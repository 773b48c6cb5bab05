//! Finds a player however the name is written, and keeps the names that came nearest.

use std::{
    collections::BTreeSet,
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
};

use unicode_normalization::UnicodeNormalization;

/// How many near names are offered.
const OFFERED: usize = 3;
/// A name is near if at most one letter in so many is wrong, and at most `MOST_SLIPS` in all.
const LETTERS_PER_SLIP: usize = 4;
const MOST_SLIPS: usize = 2;
/// A longer name is never offered, since the time to compare two grows with both lengths.
const LONGEST_OFFERED: usize = 100;

/// A name that the user gave.
#[derive(Clone, Debug)]
pub(crate) struct Player {
    pub(crate) given: String,
    name: Name,
    letters: Letters,
    letters_by_word: Vec<Letters>,
    /// How many letters of a word may be wrong in a name that is near.
    slips: usize,
}

/// A name in lower case and without accents, its words joined by one space.
#[derive(Clone, Debug)]
struct Name {
    /// What stands before the comma, or all of it.
    first_part: String,
    /// `smith ada` for `Smith, Ada`.
    as_written: String,
    /// `ada smith` for `Smith, Ada`.
    as_spoken: String,
}

impl Name {
    fn new(text: &str) -> Name {
        let folded = fold(text);
        let (first, second) = folded.split_once(',').unwrap_or((&folded, ""));
        let join = |parts: [&str; 2]| {
            let words = parts.into_iter().flat_map(str::split_whitespace);
            words.collect::<Vec<_>>().join(" ")
        };
        Name {
            first_part: join([first, ""]),
            as_written: join([first, second]),
            as_spoken: join([second, first]),
        }
    }
}

fn fold(text: &str) -> String {
    const ACCENTS: std::ops::RangeInclusive<char> = '\u{300}'..='\u{36f}';
    let mut folded = String::with_capacity(text.len());
    for c in text.nfkd().filter(|c| !ACCENTS.contains(c)).flat_map(char::to_lowercase) {
        // Unicode does not take these apart.
        match c {
            'ß' => folded.push_str("ss"),
            'æ' => folded.push_str("ae"),
            'œ' => folded.push_str("oe"),
            'þ' => folded.push_str("th"),
            'đ' | 'ð' => folded.push('d'),
            'ħ' => folded.push('h'),
            'ı' => folded.push('i'),
            'ł' => folded.push('l'),
            'ø' => folded.push('o'),
            'ς' => folded.push('σ'),
            '’' => folded.push('\''),
            _ => folded.push(c),
        }
    }
    folded
}

/// Which of the letters a to z a name has, one bit each. That rules out nearly every name without
/// folding it.
#[derive(Clone, Copy, Debug)]
struct Letters(u32);

impl Letters {
    fn of(name: &str) -> Letters {
        let bits = |text: &str| {
            let letters = text.bytes().filter(u8::is_ascii_alphabetic);
            letters.fold(0, |bits, letter| bits | 1 << (letter.to_ascii_lowercase() - b'a'))
        };
        Letters(if name.is_ascii() { bits(name) } else { bits(&fold(name)) })
    }

    fn count_missing_from(self, other: Letters) -> usize {
        (self.0 & !other.0).count_ones() as usize
    }
}

impl Player {
    pub(crate) fn new(given: String) -> Player {
        let name = Name::new(&given);
        Player {
            letters: Letters::of(&given),
            letters_by_word: name.as_spoken.split(' ').map(Letters::of).collect(),
            slips: (name.first_part.chars().count() / LETTERS_PER_SLIP).clamp(1, MOST_SLIPS),
            name,
            given,
        }
    }

    pub(crate) fn is(&self, tag: &str) -> bool {
        if self.letters.count_missing_from(Letters::of(tag)) > 0 {
            return false;
        }
        let (wanted, name) = (&self.name, Name::new(tag));
        wanted.as_spoken == name.as_spoken
            || wanted.as_written == name.as_written
            || wanted.as_written == name.first_part
    }

    /// How far the name in `tag` is from this one, if it is near: 0 if it is part of it.
    fn distance(&self, tag: &str) -> Option<usize> {
        let (wanted, slips, letters) = (&self.name, self.slips, Letters::of(tag));
        if tag.len().max(self.given.len()) > LONGEST_OFFERED
            || self.letters_by_word.iter().all(|word| word.count_missing_from(letters) > slips)
        {
            return None;
        }
        let folded = fold(tag);
        let words = || folded.split([' ', ',']).filter(|word| !word.is_empty());
        // Each word that is wanted counts by the word of the name that is most like it. One near
        // word is enough, since databases shorten given names.
        let distances = wanted.as_spoken.split(' ').map(|wanted| {
            let distance = |word: &str| match wanted.len().abs_diff(word.len()) {
                _ if word.contains(wanted) && wanted.len() > MOST_SLIPS => 0,
                difference if difference > 2 * slips => slips + 1,
                _ => strsim::osa_distance(wanted, word),
            };
            words().map(distance).min().unwrap_or(usize::MAX).min(slips + 1)
        });
        let (nearest, sum) = distances.fold((usize::MAX, 0), |(nearest, sum), distance| {
            (nearest.min(distance), sum + distance)
        });
        (nearest <= slips).then_some(sum)
    }
}

/// What the threads of one run have seen of a [`Player`].
#[derive(Debug, Default)]
pub(crate) struct Search {
    found: AtomicBool,
    nearest: Mutex<BTreeSet<(usize, String)>>,
}

impl Search {
    pub(crate) fn note<'a>(&self, player: &Player, names: impl Iterator<Item = &'a str>) {
        if self.found.load(Ordering::Relaxed) {
            return;
        }
        for name in names {
            if player.is(name) {
                self.found.store(true, Ordering::Relaxed);
            } else if let Some(distance) = player.distance(name) {
                let mut nearest = self.nearest.lock().unwrap_or_else(PoisonError::into_inner);
                nearest.insert((distance, name.trim().to_owned()));
                if nearest.len() > OFFERED {
                    nearest.pop_last();
                }
            }
        }
    }

    /// The nearest names, if the player was not found.
    pub(crate) fn nearest(&self) -> Option<Vec<String>> {
        let nearest = self.nearest.lock().unwrap_or_else(PoisonError::into_inner);
        let names = nearest.iter().map(|(_, name)| name.clone());
        (!self.found.load(Ordering::Relaxed)).then(|| names.collect())
    }
}
