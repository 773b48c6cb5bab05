//! The tests that need no replay.

use tabiya_pgn::{
    Date, Record, Tags,
    shakmaty::{Color, Outcome},
};

use crate::{
    EcoRange, Pace, PlayerOutcome, TagTest,
    people::Player,
    values::{first_day, last_day},
};

#[derive(Clone, Debug, Default)]
pub(crate) struct TagTests {
    pub(crate) players: Vec<Player>,
    pub(crate) color: Option<Color>,
    pub(crate) outcomes: Vec<PlayerOutcome>,
    pub(crate) tests: Vec<TagTest>,
    pub(crate) min_rating: Option<u16>,
    pub(crate) max_rating: Option<u16>,
    pub(crate) since: Option<Date>,
    pub(crate) until: Option<Date>,
    pub(crate) results: Vec<Outcome>,
    pub(crate) paces: Vec<Pace>,
    pub(crate) ecos: Vec<EcoRange>,
}

/// A filter that was not given passes every game.
fn any<T>(choices: &[T], test: impl FnMut(&T) -> bool) -> bool {
    choices.is_empty() || choices.iter().any(test)
}

impl TagTests {
    pub(crate) fn is_empty(&self) -> bool {
        self.players.is_empty()
            && self.tests.is_empty()
            && self.min_rating.or(self.max_rating).is_none()
            && self.since.or(self.until).is_none()
            && self.results.is_empty()
            && self.paces.is_empty()
            && self.ecos.is_empty()
    }

    pub(crate) fn pass(&self, record: &Record) -> bool {
        let mut sides = self.sides(record.tags());
        any(&self.results, |&result| result == record.result())
            && self.may_pass(record.tags())
            && (self.outcomes.is_empty() || sides.any(|side| self.wants_side(record, side)))
    }

    /// All the tests but those of the result, which stands after the moves.
    pub(crate) fn may_pass(&self, tags: Tags<'_>) -> bool {
        self.has_ratings(tags)
            && (self.players.is_empty() || self.sides(tags).next().is_some())
            && self.has_tags(tags)
            && self.has_date(tags)
            && any(&self.ecos, |range| tags.get("ECO").is_some_and(|code| range.contains(code)))
            && any(&self.paces, |pace| pace.fits(tags))
    }

    pub(crate) fn sides(&self, tags: Tags<'_>) -> impl Iterator<Item = Color> {
        Color::ALL.into_iter().filter(move |&side| {
            self.color.is_none_or(|color| color == side)
                && self.players.iter().any(|player| player.is(tags, side))
        })
    }

    /// The tags that these tests ask about by name, each once.
    pub(crate) fn needed(&self) -> Vec<String> {
        let has_ratings = self.min_rating.or(self.max_rating).is_some();
        let of_flags = [
            ("WhiteElo", has_ratings),
            ("BlackElo", has_ratings),
            ("ECO", !self.ecos.is_empty()),
            ("TimeControl", !self.paces.is_empty()),
        ];
        let of_flags = of_flags.into_iter().filter_map(|(name, is_used)| is_used.then_some(name));
        let mut names: Vec<String> = Vec::new();
        for name in of_flags.chain(self.tests.iter().map(TagTest::given_name)) {
            if !names.iter().any(|other| other.eq_ignore_ascii_case(name)) {
                names.push(name.to_owned());
            }
        }
        names
    }

    pub(crate) fn go_by_date(&self) -> bool {
        self.since.or(self.until).is_some() || self.tests.iter().any(TagTest::compares_the_date)
    }

    /// Whether a player on this side of the game has the colour and the outcome that are wanted.
    pub(crate) fn wants_side(&self, record: &Record, side: Color) -> bool {
        let outcome = PlayerOutcome::of(record.result(), side);
        self.color.is_none_or(|color| color == side)
            && any(&self.outcomes, |&wanted| outcome == Some(wanted))
    }

    fn has_tags(&self, tags: Tags<'_>) -> bool {
        self.tests.iter().all(|test| {
            if !test.is_alternative() {
                return test.passes(tags);
            }
            let is_like = |other: &&TagTest| other.is_alternative() && other.name() == test.name();
            self.tests.iter().filter(is_like).any(|other| other.passes(tags))
        })
    }

    fn has_ratings(&self, tags: Tags<'_>) -> bool {
        if self.min_rating.or(self.max_rating).is_none() {
            return true;
        }
        let range = self.min_rating.unwrap_or(u16::MIN)..=self.max_rating.unwrap_or(u16::MAX);
        Color::ALL.iter().all(|&side| tags.rating(side).is_some_and(|it| range.contains(&it)))
    }

    fn has_date(&self, tags: Tags<'_>) -> bool {
        if self.since.or(self.until).is_none() {
            return true;
        }
        let Some(date) = tags.date().filter(|date| date.year().is_some()) else { return false };
        self.since.is_none_or(|since| first_day(date) >= first_day(since))
            && self.until.is_none_or(|until| last_day(date) <= last_day(until))
    }
}
