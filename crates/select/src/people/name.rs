//! A name taken apart into its surname and its given names.
//!
//! With a comma there is one way to do that. Without one there are several, as in `Loek van Wely`
//! or `Wang Hao`, and each is a [`Reading`]. Two names fit if some readings of theirs have the same
//! surname, and given names that agree as far as both go. An initial agrees with any name that it
//! starts.
//!
//! A name with a digit or `_` and no comma is a user's or an engine's, and fits only itself.

use super::spelling::{fold, key};

/// A name of more words is no person's.
const MOST_WORDS: usize = 8;
const TITLES: [&str; 9] = ["GM", "IM", "FM", "CM", "WGM", "WIM", "WFM", "WCM", "Dr"];

#[derive(Clone, Debug)]
pub(crate) struct Name {
    /// All of it, folded, with single spaces.
    whole: String,
    /// Nothing in it parts a surname from a given name, so it may well be a user name.
    is_one_word: bool,
    is_ascii: bool,
    readings: Vec<Reading>,
}

#[derive(Clone, Debug)]
struct Reading {
    /// Its words' keys, joined by spaces.
    surname: String,
    given: Vec<Word>,
    order: Order,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Order {
    /// `Smith, Ada`, `Smith A` and `SMITH Ada` show that the surname is first.
    SurnameFirst,
    /// `Ada Smith`, where nothing shows otherwise.
    SurnameLast,
    /// `Smith Ada`. It counts only beside a name that shows `Smith` to be a surname.
    Unlikely,
}

#[derive(Clone, Debug, PartialEq)]
struct Word {
    key: String,
    /// It is an initial, or the start of a name, such as `Vl.`
    is_short: bool,
    is_in_capitals: bool,
}

/// How well a name fits the one that is looked for, the best last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Fit {
    /// Only the surname is the same.
    Namesake,
    /// It has an initial where the other has a name, so it could be someone else's too.
    Shortened,
    /// It says all that the other does, and perhaps more.
    Full,
    /// It says just the same.
    Same,
}

impl Name {
    pub(crate) fn new(text: &str) -> Name {
        let text = text.trim();
        let has_small_letters = text.contains(char::is_lowercase);
        let readings = match text.split_once(',') {
            Some((surname, given)) => {
                let given = words(given, has_small_letters);
                vec![Reading::new(&words(surname, false), &given, Order::SurnameFirst)]
            }
            None if text.contains(|c: char| c.is_numeric() || c == '_') => Vec::new(),
            None if !has_parts(text) => {
                vec![Reading::new(&words(text, false), &[], Order::SurnameLast)]
            }
            None => readings(&words(without_title(text), has_small_letters)),
        };
        let whole = fold(text).split_whitespace().collect::<Vec<_>>().join(" ");
        Name { whole, is_one_word: !has_parts(text), is_ascii: text.is_ascii(), readings }
    }

    /// How `found` fits this name, which is looked for. A surname alone finds all who have it.
    pub(crate) fn fit(&self, found: &Name) -> Option<Fit> {
        if self.whole == found.whole {
            return Some(Fit::Same);
        }
        // The user `Ada-Smith` is not Ada Smith, and the users `bluefox` and `blufox` are two.
        if found.is_one_word && (!self.is_one_word || self.is_ascii && found.is_ascii) {
            return None;
        }
        let credible = self.pairs(found).filter(|(ours, theirs)| ours.is_credible_with(theirs));
        credible.map(|(ours, theirs)| ours.fit(theirs)).max()
    }

    /// Whether the two can be one person's. This is for when the moves of a game already say so,
    /// and takes the words in any order.
    pub(crate) fn could_be(&self, other: &Name) -> bool {
        self.whole == other.whole || self.pairs(other).any(|(ours, theirs)| ours.agrees(theirs))
    }

    /// Two names that fit in any way have one of these in common.
    pub(crate) fn surnames(&self) -> impl Iterator<Item = &str> {
        let surnames = self.readings.iter().map(|reading| reading.surname.as_str());
        surnames.chain(self.readings.is_empty().then_some(self.whole.as_str()))
    }

    /// Orders the spellings of a name: the one that says most is greatest.
    pub(super) fn fullness(&self) -> (usize, bool) {
        let letters = self.whole.chars().filter(|c| c.is_alphanumeric()).count();
        (letters, self.whole.contains(','))
    }

    /// The readings of both that have the same surname.
    fn pairs<'a>(&'a self, other: &'a Name) -> impl Iterator<Item = (&'a Reading, &'a Reading)> {
        self.readings.iter().flat_map(move |ours| {
            let alike = other.readings.iter().filter(move |theirs| ours.surname == theirs.surname);
            alike.map(move |theirs| (ours, theirs))
        })
    }
}

pub(super) fn has_parts(text: &str) -> bool {
    text.contains(|c: char| c.is_whitespace() || c == ',' || c == '.')
}

fn without_title(text: &str) -> &str {
    let split = text.split_once(' ');
    let titled = split.filter(|(first, rest)| {
        TITLES.contains(&first.trim_end_matches('.')) && has_parts(rest.trim())
    });
    titled.map_or(text, |(_, rest)| rest)
}

/// If `capitals_stand_out`, the `TL` of `Petrosian,TL` is two initials.
fn words(text: &str, capitals_stand_out: bool) -> Vec<Word> {
    let parts = text.split(|c: char| c.is_whitespace() || c == '-' || c == ',');
    let mut parts = parts.flat_map(|part| part.split_inclusive('.')).peekable();
    let mut words = Vec::new();
    while let Some(part) = parts.next() {
        let letters = part.trim_end_matches('.');
        let key = key(letters);
        let count = key.chars().count();
        let is_in_capitals = capitals_stand_out && letters.chars().all(char::is_uppercase);
        let has_no_vowel = key.is_ascii() && !key.contains(['a', 'e', 'i', 'o', 'u', 'y']);
        // The `SO` of `SO Wesley` is a surname.
        if count == 2 && is_in_capitals && (has_no_vowel || parts.peek().is_none()) {
            let initial = |c: char| Word { key: c.into(), is_short: true, is_in_capitals };
            words.extend(key.chars().map(initial));
        } else if count > 0 {
            // In a script without case, one sign can be a whole name.
            let is_initial = count == 1 && key.starts_with(char::is_lowercase);
            let is_cut = part.ends_with('.') || count == 2 && has_no_vowel && !words.is_empty();
            words.push(Word { key, is_short: is_initial || is_cut, is_in_capitals });
        }
    }
    words
}

/// Every way to cut a name without a comma in two.
fn readings(words: &[Word]) -> Vec<Reading> {
    if words.len() > MOST_WORDS {
        return Vec::new();
    }
    let can_be_surname = |words: &[Word]| words.last().is_some_and(|word| !word.is_short);
    let mut readings = Vec::new();
    if can_be_surname(words) {
        readings.push(Reading::new(words, &[], Order::SurnameLast));
    }
    for (front, back) in (1..words.len()).map(|at| words.split_at(at)) {
        let is_shown = back.iter().all(|word| word.is_short)
            || front.iter().all(|word| word.is_in_capitals && !word.is_short);
        if can_be_surname(front) {
            let order = if is_shown { Order::SurnameFirst } else { Order::Unlikely };
            readings.push(Reading::new(front, back, order));
        }
        if can_be_surname(back) {
            let order = if is_shown { Order::Unlikely } else { Order::SurnameLast };
            readings.push(Reading::new(back, front, order));
        }
    }
    readings
}

impl Reading {
    fn new(surname: &[Word], given: &[Word], order: Order) -> Reading {
        let surname: Vec<_> = surname.iter().map(|word| word.key.as_str()).collect();
        Reading { surname: surname.join(" "), given: given.to_vec(), order }
    }

    fn is_credible_with(&self, other: &Reading) -> bool {
        match (self.order, other.order) {
            (Order::Unlikely, order) | (order, Order::Unlikely) => order == Order::SurnameFirst,
            _ => true,
        }
    }

    fn agrees(&self, other: &Reading) -> bool {
        let starts = |short: &Word, long: &Word| short.is_short && long.key.starts_with(&short.key);
        let mut pairs = self.given.iter().zip(&other.given);
        pairs.all(|(a, b)| a.key == b.key || starts(a, b) || starts(b, a))
    }

    fn fit(&self, found: &Reading) -> Fit {
        let mut pairs = self.given.iter().zip(&found.given);
        if !self.agrees(found) || found.given.is_empty() && !self.given.is_empty() {
            Fit::Namesake
        } else if pairs.clone().any(|(ours, theirs)| ours.key.len() > theirs.key.len())
            || self.given.len() > found.given.len()
        {
            Fit::Shortened
        } else if self.given.len() == found.given.len() && pairs.all(|(a, b)| a.key == b.key) {
            Fit::Same
        } else {
            Fit::Full
        }
    }
}
