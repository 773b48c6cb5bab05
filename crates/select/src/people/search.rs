//! What one run has seen of a player: whether anyone has the name, and whether two people do.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
};

use tabiya_pgn::{Tags, shakmaty::Color};

use super::{Person, Player, name::Fit, person::Groups};

/// How many near names are offered, and how many choices an unclear name lists.
const OFFERED: usize = 3;
const LISTED: usize = 10;

/// The threads of a run share this.
#[derive(Debug)]
pub(crate) struct Search {
    player: Player,
    is_found: AtomicBool,
    nearest: Mutex<BTreeSet<(usize, String)>>,
}

/// A side of a game that is the player's, or has the player's surname.
#[derive(Debug)]
pub(crate) struct Sighting {
    pub(crate) person: Person,
    pub(crate) side: Color,
    pub(crate) is_player: bool,
}

impl Search {
    pub(crate) fn new(player: Player) -> Search {
        Search { player, is_found: AtomicBool::new(false), nearest: Mutex::default() }
    }

    /// Looks at one side of a game.
    pub(crate) fn look(&self, tags: Tags<'_>, side: Color) -> Option<Sighting> {
        let (name, is_player) = (tags.player(side)?, self.player.is(tags, side));
        if !self.is_found.load(Ordering::Relaxed) {
            if is_player {
                self.is_found.store(true, Ordering::Relaxed);
            } else if let Some(distance) = self.player.distance(name) {
                let mut nearest = self.nearest.lock().unwrap_or_else(PoisonError::into_inner);
                nearest.insert((distance, name.trim().to_owned()));
                if nearest.len() > OFFERED {
                    nearest.pop_last();
                }
            }
        }
        if !is_player && self.player.fit(name).is_none() {
            return None;
        }
        Some(Sighting { person: Person::of(tags, side)?, side, is_player })
    }

    pub(crate) fn missing(&self) -> Option<MissingPlayer> {
        let nearest = self.nearest.lock().unwrap_or_else(PoisonError::into_inner);
        let nearest = nearest.iter().map(|(_, name)| name.clone()).collect();
        let missing = MissingPlayer { name: self.player.given.clone(), nearest };
        (!self.is_found.load(Ordering::Relaxed)).then_some(missing)
    }

    /// `seen` has everyone who was sighted, and whether a game was chosen as theirs. Those games
    /// must all be one person's, and none may go by an initial that fits someone else too.
    pub(crate) fn one_person(&self, seen: &BTreeMap<Person, bool>) -> Result<(), UnclearPlayer> {
        let people: Vec<_> = seen.keys().cloned().collect();
        let groups = Groups::of(&people);
        let taken = seen.values().zip(&groups.of_person).filter(|(is_taken, _)| **is_taken);
        let taken: BTreeSet<usize> = taken.map(|(_, &group)| group).collect();
        let fit = |at: usize| self.player.fit(people[at].name());

        let mut choices = BTreeSet::new();
        for &number in &taken {
            let group = &groups.groups[number];
            if !group.rivals.is_empty() && !self.player.is_exact {
                let clear = group.rivals.iter().filter(|&&it| groups.groups[it].rivals.is_empty());
                choices.extend(clear.map(|&rival| people[groups.fullest(rival)].clone()));
                continue;
            }
            choices.insert(people[groups.fullest(number)].clone());
            // `Ada Smith` has found `Smith,A`, and the only one here with that initial is Anna.
            let fits: Vec<_> = group.members.iter().map(|&at| fit(at)).collect();
            if fits.contains(&Some(Fit::Namesake))
                && fits.iter().all(|&fit| fit < Some(Fit::Full))
                && fit(groups.fullest(number)) == Some(Fit::Namesake)
            {
                choices.insert(Person::new(self.player.given.clone()));
            }
        }
        if choices.len() < 2 {
            return Ok(());
        }
        // Unless the name itself fits several people, an initial in a game is what does.
        let fitting = choices.iter().filter(|it| self.player.fit(it.name()) >= Some(Fit::Full));
        let short = seen.iter().filter(|(_, is_taken)| **is_taken).map(|(person, _)| person);
        let short = short.min_by_key(|person| person.name().len()).filter(|_| fitting.count() < 2);
        let name = short.map_or(self.player.given.as_str(), Person::name).to_owned();
        Err(UnclearPlayer { name, choices: choices.into_iter().collect(), is_tag: short.is_some() })
    }
}

/// A name that is in no game. It displays as a sentence for the user, with control characters
/// escaped.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MissingPlayer {
    /// The name as it was given.
    pub name: String,
    /// Up to three names of the input that are much like it, the nearest first.
    pub nearest: Vec<String>,
}

impl fmt::Display for MissingPlayer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "no game has the player {:?}", self.name)?;
        let nearest: Vec<_> = self.nearest.iter().map(|name| format!("{name:?}")).collect();
        match nearest.len() {
            0 => Ok(()),
            1 => write!(f, "; the nearest name is {}", nearest[0]),
            _ => write!(f, "; the nearest names are {}", nearest.join(", ")),
        }
    }
}

/// A name that fits several people, whose games must not be added up. It displays as a sentence
/// that names them, and says how to choose.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UnclearPlayer {
    /// The name that was given, or the shortened one that it found in a game.
    pub name: String,
    /// The people whom it fits.
    pub choices: Vec<Person>,
    is_tag: bool,
}

impl fmt::Display for UnclearPlayer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let listed: Vec<_> = self.choices.iter().take(LISTED).map(Person::to_string).collect();
        write!(f, "{:?} fits {} people: {}", self.name, self.choices.len(), listed.join(", "))?;
        if self.choices.len() > LISTED {
            f.write_str(" and others")?;
        }
        let has_ids = self.choices.iter().any(|person| person.fide_id.is_some());
        f.write_str(match (self.is_tag, has_ids) {
            (true, _) => "; put = before the player's full name to leave out games with an initial",
            (false, true) => "; give the full name or the FIDE ID of one",
            (false, false) => "; give the full name of one",
        })
    }
}

impl std::error::Error for UnclearPlayer {}
