//! The filter, and how it is put together.

use std::{fmt, sync::Arc};

use tabiya_pgn::{
    Date, Error, Inputs, Record, Tags,
    shakmaty::{Color, Outcome},
};

use crate::{
    EcoRange, Ending, FilterError, GameNumbers, Material, Pace, PawnStructure, PlayerOutcome,
    PositionPattern, Sample, Shard, TagTest, by_moves::MoveTests, by_tags::TagTests,
    people::Player,
};

/// Says which games to choose. A new one chooses all.
///
/// A game must pass every test given, and a method called twice means either value, unless it
/// says otherwise. A game that lacks what a test asks about does not pass. After the tests come
/// [`invert`](Filter::invert), [`unique`](Filter::unique), [`sample`](Filter::sample),
/// [`shard`](Filter::shard) and [`limit`](Filter::limit), in that order.
///
/// Each method has the name of the program's flag, and [`set`](Filter::set) takes them as text.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Filter {
    pub(crate) tags: TagTests,
    pub(crate) moves: MoveTests,
    pub(crate) numbers: Option<GameNumbers>,
    pub(crate) amendment: Option<Hook<Option<Record>>>,
    /// Says of a game that the positions need not be on its main line.
    pub(crate) waiver: Option<Hook<bool>>,
    pub(crate) keys: Option<Hook<Result<Vec<u64>, Error>>>,
    pub(crate) checks_all: bool,
    pub(crate) invert: bool,
    pub(crate) unique: bool,
    pub(crate) sample: Option<Sample>,
    pub(crate) seed: u64,
    pub(crate) takes_rest: bool,
    pub(crate) shard: Option<Shard>,
    pub(crate) limit: Option<u64>,
}

/// A caller's function of a game.
pub(crate) struct Hook<T>(pub(crate) Arc<dyn Fn(&Record) -> T + Send + Sync>);

impl<T> Clone for Hook<T> {
    fn clone(&self) -> Hook<T> {
        Hook(Arc::clone(&self.0))
    }
}

impl<T> fmt::Debug for Hook<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Hook").finish_non_exhaustive()
    }
}

impl Filter {
    /// A filter that chooses every game.
    pub fn new() -> Filter {
        Filter::default()
    }

    /// Either side has this name, this surname or this FIDE ID. Case and accents do not count, and
    /// `Ada Smith` is also `Smith, Ada`, `Smith,A` and `Smith A`. After `=`, as in `=Ada Smith`, no
    /// initial stands for a name. Where a game has FIDE IDs, they settle whose it is.
    pub fn player(mut self, name: impl Into<String>) -> Filter {
        self.tags.players.push(Player::new(name.into()));
        self
    }

    /// The [`player`](Filter::player) has this colour. The last call counts. The flag is `--as`.
    pub fn playing_as(mut self, color: Color) -> Filter {
        self.tags.color = Some(color);
        self
    }

    /// The [`player`](Filter::player) won, drew or lost.
    pub fn outcome(mut self, outcome: PlayerOutcome) -> Filter {
        self.tags.outcomes.push(outcome);
        self
    }

    /// A tag passes this test. Of the tests of one tag with `=` and `~`, any will do. All other
    /// tests must hold, so two comparisons make a range.
    pub fn tag(mut self, test: TagTest) -> Filter {
        self.tags.tests.push(test);
        self
    }

    /// Both players are rated this or more. The last call counts, as for the other bounds.
    pub fn min_rating(mut self, rating: u16) -> Filter {
        self.tags.min_rating = Some(rating);
        self
    }

    /// Both players are rated this or less.
    pub fn max_rating(mut self, rating: u16) -> Filter {
        self.tags.max_rating = Some(rating);
        self
    }

    /// Played on or after this date. A partial date passes only if every day that it could be
    /// does, and a date that cannot be read gives a warning.
    pub fn since(mut self, date: Date) -> Filter {
        self.tags.since = Some(date);
        self
    }

    /// Played on or before this date, or within it if it is a year or a month.
    pub fn until(mut self, date: Date) -> Filter {
        self.tags.until = Some(date);
        self
    }

    /// The game has this [result](Record::result).
    pub fn result(mut self, result: impl Into<Outcome>) -> Filter {
        self.tags.results.push(result.into());
        self
    }

    /// The time control is this one, or of this class.
    pub fn time_control(mut self, pace: impl Into<Pace>) -> Filter {
        self.tags.paces.push(pace.into());
        self
    }

    /// The `ECO` tag is in this range.
    pub fn eco(mut self, range: EcoRange) -> Filter {
        self.tags.ecos.push(range);
        self
    }

    /// The main line has so many moves or more. A move is two plies, or a last lone one.
    pub fn min_moves(mut self, moves: usize) -> Filter {
        self.moves.min_moves = Some(moves);
        self
    }

    /// The main line has so many moves or fewer.
    pub fn max_moves(mut self, moves: usize) -> Filter {
        self.moves.max_moves = Some(moves);
        self
    }

    /// A move of the main line has a score in its comment.
    pub fn has_evals(mut self) -> Filter {
        self.moves.has_evals = true;
        self
    }

    /// The main line reaches this position.
    pub fn position(mut self, pattern: PositionPattern) -> Filter {
        self.moves.positions.push(pattern);
        self
    }

    /// The main line reaches the position after these moves, in any order. They may be written in
    /// any way that a PGN file may have them, with or without numbers.
    ///
    /// # Errors
    /// If a move cannot be read or played.
    pub fn moves(mut self, moves: &str) -> Result<Filter, FilterError> {
        self.moves.openings.push(PositionPattern::from_moves(moves)?);
        Ok(self)
    }

    /// The main line reaches this pawn structure.
    pub fn pawns(mut self, pawns: PawnStructure) -> Filter {
        self.moves.structures.push(pawns);
        self
    }

    /// The main line reaches this material.
    pub fn material(mut self, material: Material) -> Filter {
        self.moves.materials.push(material);
        self
    }

    /// The main line ends so.
    pub fn ends(mut self, ending: Ending) -> Filter {
        self.moves.endings.push(ending);
        self
    }

    /// The game has one of these numbers in its file.
    pub fn game(mut self, numbers: GameNumbers) -> Filter {
        self.numbers = Some(self.numbers.unwrap_or_default().and(numbers));
        self
    }

    /// Chooses the good games that fail the tests. With no test, it is [`rest`](Filter::rest).
    pub fn invert(self) -> Filter {
        Filter { invert: true, ..self }
    }

    /// Takes each game that passes the tests once, however its copies spell the players, the date
    /// and the round, and even if some stop early. The copy that stays has the notes of all.
    ///
    /// This reads the inputs twice, and keeps 16 bytes for each game in memory and about 200 in a
    /// temporary file.
    pub fn unique(self) -> Filter {
        Filter { unique: true, ..self }
    }

    /// Draws each game with this chance.
    pub fn sample(self, sample: Sample) -> Filter {
        Filter { sample: Some(sample), ..self }
    }

    /// Draws another [`sample`](Filter::sample). The default is 0.
    pub fn seed(self, seed: u64) -> Filter {
        Filter { seed, ..self }
    }

    /// Takes the games that the [`sample`](Filter::sample) leaves, in place of those that it draws.
    pub fn rest(self) -> Filter {
        Filter { takes_rest: true, ..self }
    }

    /// Takes only this shard. The errors and warnings of the other games are left to theirs.
    pub fn shard(self, shard: Shard) -> Filter {
        Filter { shard: Some(shard), ..self }
    }

    /// Stops reading when so many games have been chosen.
    pub fn limit(self, games: u64) -> Filter {
        Filter { limit: Some(games), ..self }
    }

    /// Puts another record in the place of each for which `amend` gives one, before the tests. Use
    /// it to fill in tags, such as the opening's.
    pub fn amend(
        self,
        amend: impl Fn(&Record) -> Option<Record> + Send + Sync + 'static,
    ) -> Filter {
        Filter { amendment: Some(Hook(Arc::new(amend))), ..self }
    }

    /// Checks the games that are not chosen too, which takes several times as long. A run needs
    /// that if it has to tell bad games from good ones, as one that [inverts](Filter::invert) does.
    pub fn check_all(self, checks_all: bool) -> Filter {
        Filter { checks_all, ..self }
    }

    /// Gives each game some keys, such as those of its positions, and has
    /// [`Entry::is_new`](crate::Entry::is_new) say which of them no earlier game had. Games outside
    /// the sample or the shard count too, so a sample and its rest share no new key.
    pub fn find_new(
        self,
        keys: impl Fn(&Record) -> Result<Vec<u64>, Error> + Send + Sync + 'static,
    ) -> Filter {
        Filter { keys: Some(Hook(Arc::new(keys))), ..self }
    }

    /// The filter for these inputs and no others, whose FIDE IDs then count in
    /// [`sides`](Filter::sides) as they do in the choice.
    pub fn for_inputs(&self, inputs: &Inputs) -> Filter {
        let mut filter = self.clone();
        filter.tags.players.iter_mut().for_each(|player| player.look_in(inputs));
        filter
    }

    /// Whether it [amends](Filter::amend) games.
    pub fn amends(&self) -> bool {
        self.amendment.is_some()
    }

    /// The colour given to [`playing_as`](Filter::playing_as).
    pub fn color(&self) -> Option<Color> {
        self.tags.color
    }

    /// The ply after which the main line has shown all the positions, pawns and material that the
    /// filter asks for. `None` if it asks for none, or the game lacks one.
    pub fn hit(&self, record: &Record) -> Option<usize> {
        self.moves.hit(record)
    }

    /// The names given to [`player`](Filter::player).
    pub fn players(&self) -> impl ExactSizeIterator<Item = &str> {
        self.tags.players.iter().map(|player| player.given.as_str())
    }

    /// The sides of a game that [`player`](Filter::player) and [`playing_as`](Filter::playing_as)
    /// name, White first.
    pub fn sides(&self, tags: Tags<'_>) -> impl Iterator<Item = Color> {
        self.tags.sides(tags)
    }

    /// The positions given to [`moves`](Filter::moves) and [`position`](Filter::position).
    pub fn positions(&self) -> impl Iterator<Item = &PositionPattern> {
        self.moves.openings.iter().chain(&self.moves.positions)
    }

    fn without_positions(mut self) -> Filter {
        self.moves.openings.clear();
        self.moves.positions.clear();
        self
    }

    /// The filter for a tree whose root is its [position](Filter::positions). A game that `waives`
    /// accepts need not reach that on its main line. With [`invert`](Filter::invert), the position
    /// is no test at all, since the games that miss the root make no tree.
    ///
    /// # Errors
    /// As [`validate`](Filter::validate).
    #[doc(hidden)]
    pub fn for_tree(
        &self,
        waives: impl Fn(&Record) -> bool + Send + Sync + 'static,
    ) -> Result<Filter, FilterError> {
        let filter = match self.invert {
            true => self.clone().without_positions(),
            false => Filter { waiver: Some(Hook(Arc::new(waives))), ..self.clone() },
        };
        filter.validate().map(|()| filter)
    }

    /// Checks that the filters make sense together. [`select`](Filter::select) does so too.
    ///
    /// # Errors
    /// If a colour or an outcome has no player, or it is unclear what to invert.
    pub fn validate(&self) -> Result<(), FilterError> {
        let needs_player = self.tags.color.is_some() || !self.tags.outcomes.is_empty();
        if needs_player && self.tags.players.is_empty() {
            return Err(FilterError::new("`as` and `outcome` need a `player`"));
        }
        if self.invert && !self.has_tests() && self.sample.is_none() {
            return Err(FilterError::new(
                "there is nothing to invert; give a test of the games, or a sample",
            ));
        }
        if self.invert && self.sample.is_some() && (self.has_tests() || self.takes_rest) {
            return Err(FilterError::new(
                "it is unclear whether to invert the tests or the sample; \
                for the games that a sample leaves, give `rest` in place of `invert`",
            ));
        }
        if self.takes_rest && self.sample.is_none() {
            return Err(FilterError::new("`rest` needs a `sample`"));
        }
        Ok(())
    }

    pub(crate) fn has_tests(&self) -> bool {
        !self.tags.is_empty() || !self.moves.is_empty() || self.numbers.is_some()
    }
}
