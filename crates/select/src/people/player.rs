//! The name that a user asked for.

use std::sync::Arc;

use tabiya_pgn::{Inputs, Tags, shakmaty::Color};

use super::{
    fide::FideIds,
    name::{Fit, Name, has_parts},
    person::fide_id,
    spelling::{Letters, fold},
};

/// A name is near if at most one letter in so many is wrong, and at most `MOST_SLIPS` in all.
const LETTERS_PER_SLIP: usize = 4;
const MOST_SLIPS: usize = 2;
/// A longer name is never offered, since the time to compare two grows with both lengths.
const LONGEST_OFFERED: usize = 100;

#[derive(Clone, Debug)]
pub(crate) struct Player {
    pub(crate) given: String,
    name: Name,
    /// It was given after `=`, so no initial stands for a name.
    pub(super) is_exact: bool,
    /// The name, if that is a number.
    fide_id: Option<u64>,
    ids_in_input: Option<Arc<FideIds>>,
    /// The letters of each surname that it could have, and the first of them.
    letters_by_surname: Vec<[Letters; 2]>,
    /// Each word, folded, to find the names that are near.
    words: Vec<(String, Letters)>,
    /// How many letters of a word may be wrong in such a name.
    slips: usize,
}

impl Player {
    pub(crate) fn new(given: String) -> Player {
        let text = given.trim().trim_start_matches('=');
        let (name, folded) = (Name::new(text), fold(text));
        let before_comma = folded.split(',').next().unwrap_or_default();
        Player {
            is_exact: given.trim().starts_with('='),
            fide_id: text.parse().ok(),
            ids_in_input: None,
            letters_by_surname: name
                .surnames()
                .map(|it| [it, &it[..it.ceil_char_boundary(1)]].map(Letters::of))
                .collect(),
            words: words(&folded).map(|word| (word.to_owned(), Letters::of(word))).collect(),
            slips: (before_comma.chars().count() / LETTERS_PER_SLIP).clamp(1, MOST_SLIPS),
            name,
            given,
        }
    }

    /// Lets the FIDE IDs of these inputs settle which games are the player's.
    pub(crate) fn look_in(&mut self, inputs: &Inputs) {
        if self.ids_in_input.is_none() && !self.is_exact {
            self.ids_in_input = FideIds::new(inputs).map(Arc::new);
        }
    }

    pub(super) fn by_name_alone(&self) -> Player {
        Player { ids_in_input: None, ..self.clone() }
    }

    /// Whether the player had this colour.
    pub(crate) fn is(&self, tags: Tags<'_>, side: Color) -> bool {
        match (fide_id(tags, side), &self.ids_in_input) {
            (Some(id), _) if self.fide_id.is_some() => self.fide_id == Some(id),
            (Some(id), Some(ids)) => ids.is_of(self, id),
            _ => {
                let least = if self.is_exact { Fit::Same } else { Fit::Shortened };
                tags.player(side).and_then(|name| self.fit(name)) >= Some(least)
            }
        }
    }

    pub(super) fn fit(&self, tag: &str) -> Option<Fit> {
        let letters = Letters::of(tag);
        let may_be_there = |[all, first]: &[Letters; 2]| {
            all.count_missing_from(letters) == 0
                && first.count_missing_from(Letters::initials_of(tag)) == 0
        };
        if !self.letters_by_surname.iter().any(may_be_there) {
            return None;
        }
        // Online, nearly every name is such, and needs no taking apart.
        if tag.is_ascii() && self.given.is_ascii() && !has_parts(tag) {
            let given = self.given.trim().trim_start_matches('=');
            return given.eq_ignore_ascii_case(tag).then_some(Fit::Same);
        }
        self.name.fit(&Name::new(tag))
    }

    /// How far the name in `tag` is from this one, if it is near: 0 if it is part of it.
    pub(super) fn distance(&self, tag: &str) -> Option<usize> {
        let (slips, letters) = (self.slips, Letters::of(tag));
        if tag.len().max(self.given.len()) > LONGEST_OFFERED
            || self.words.iter().all(|(_, word)| word.count_missing_from(letters) > slips)
        {
            return None;
        }
        let folded = fold(tag);
        // Each word that is wanted counts by the word of the name that is most like it. One near
        // word is enough, since databases shorten given names.
        let distances = self.words.iter().map(|(wanted, _)| {
            let distance = |word: &str| match wanted.len().abs_diff(word.len()) {
                _ if word.contains(wanted) && wanted.len() > MOST_SLIPS => 0,
                difference if difference > 2 * slips => slips + 1,
                _ => strsim::osa_distance(wanted, word),
            };
            words(&folded).map(distance).min().unwrap_or(usize::MAX).min(slips + 1)
        });
        let (nearest, sum) = distances.fold((usize::MAX, 0), |(nearest, sum), distance| {
            (nearest.min(distance), sum + distance)
        });
        (nearest <= slips).then_some(sum)
    }
}

fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split([' ', ',']).filter(|word| !word.is_empty())
}
