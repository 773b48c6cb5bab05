//! The flags that choose games.

use std::str::FromStr;

use clap::{
    Arg, ArgAction, ArgMatches, Command,
    builder::{PossibleValuesParser, TypedValueParser},
};
use tabiya::{
    pgn::Date,
    select::{
        EcoRange, Ending, Filter, FilterError, GameNumbers, Material, Pace, PawnStructure,
        PlayerOutcome, Sample, Selection, Shard, TagTest, parse,
    },
    shakmaty::Outcome,
};

use crate::{
    Usage,
    terminal::{self, count},
};

const BY_TAGS: &str = "Choosing games by their tags (all must hold; a repeated flag means any)";
const BY_MOVES: &str = "Choosing games by their main line";
const AMONG: &str = "Choosing among those games";

#[derive(clap::Args)]
pub(crate) struct FilterArgs {
    /// Either side has this name, however it is spelled, or this surname or FIDE ID; after =, as in
    /// '=Ada Smith', no initial stands for a name
    #[arg(long, value_name = "NAME", help_heading = BY_TAGS)]
    player: Vec<String>,
    /// The player has this colour
    #[arg(long = "as", value_name = "COLOR", help_heading = BY_TAGS, requires = "player")]
    #[arg(value_parser = ["white", "black"], ignore_case = true)]
    color: Option<String>,
    /// The game went so for the player
    #[arg(long, help_heading = BY_TAGS, requires = "player")]
    #[arg(value_parser = one_of::<PlayerOutcome>(&["win", "draw", "loss"]), ignore_case = true)]
    outcome: Vec<PlayerOutcome>,
    /// A tag is there (NAME), is or is not a value (NAME=VALUE, !=), contains a text (NAME~TEXT),
    /// or compares with a number or a date ('WhiteElo>2000', >=, <, <=)
    #[arg(long, value_name = "TEST", help_heading = BY_TAGS)]
    tag: Vec<TagTest>,
    /// Both players are rated N or more
    #[arg(long, value_name = "N", help_heading = BY_TAGS)]
    min_rating: Option<u16>,
    /// Both players are rated N or less
    #[arg(long, value_name = "N", help_heading = BY_TAGS)]
    max_rating: Option<u16>,
    /// Played on or after this date, such as 2024, 2024-06 or 2024-06-15
    #[arg(long, value_name = "DATE", help_heading = BY_TAGS, value_parser = parse::date)]
    since: Option<Date>,
    /// Played on or before this date
    #[arg(long, value_name = "DATE", help_heading = BY_TAGS, value_parser = parse::date)]
    until: Option<Date>,
    /// Ended in 1-0, 0-1, 1/2-1/2 (or draw) or *
    #[arg(long, help_heading = BY_TAGS, value_parser = parse::result)]
    result: Vec<Outcome>,
    /// Such as 180+2, or ultrabullet, bullet, blitz, rapid, classical or correspondence
    #[arg(long, value_name = "CONTROL", help_heading = BY_TAGS)]
    time_control: Vec<Pace>,
    /// An ECO code, its start, or a range: B20, B2, B20-B99
    #[arg(long, value_name = "CODE", help_heading = BY_TAGS)]
    eco: Vec<EcoRange>,
    /// Its number in its file, as in the column `game`: 3,1401-1437, or @FILE for a long list
    #[arg(long, value_name = "NUMBERS", help_heading = BY_TAGS)]
    game: Vec<GameNumbers>,

    #[command(flatten)]
    moves: Moves,
    /// It reaches this position; only the fields given count, and never the clocks
    #[arg(long, value_name = "FEN", help_heading = BY_MOVES)]
    position: Vec<String>,
    /// It reaches the pawns of this FEN, wherever the pieces stand
    #[arg(long, value_name = "FEN", help_heading = BY_MOVES)]
    pawns: Vec<PawnStructure>,
    /// It reaches this material, with either colour, as in KRPvKR; P* is any number of pawns
    #[arg(long, value_name = "MEN", help_heading = BY_MOVES)]
    material: Vec<Material>,
    /// Its last position is such
    #[arg(long, value_name = "HOW", help_heading = BY_MOVES, ignore_case = true)]
    #[arg(value_parser = one_of::<Ending>(&["checkmate", "stalemate", "repetition", "fifty-moves", "insufficient"]))]
    ends: Vec<Ending>,
    /// It has N moves or more; a move is one by each side, or White's last
    #[arg(long, value_name = "N", help_heading = BY_MOVES)]
    min_moves: Option<usize>,
    /// It has N moves or fewer
    #[arg(long, value_name = "N", help_heading = BY_MOVES)]
    max_moves: Option<usize>,
    /// It has an engine's score in a comment
    #[arg(long, help_heading = BY_MOVES)]
    has_evals: bool,

    /// Choose the games that fail the tests above instead
    #[arg(long, help_heading = AMONG)]
    invert: bool,
    /// Take each game once, however its copies are spelled, with the notes of all
    #[arg(long, help_heading = AMONG)]
    unique: bool,
    /// Draw each game with this chance, such as 1% or 0.01
    #[arg(long, value_name = "SHARE", help_heading = AMONG)]
    sample: Option<Sample>,
    /// Take the games that the sample leaves instead
    #[arg(long, help_heading = AMONG, requires = "sample")]
    rest: bool,
    /// Draw another sample [default: 0]
    #[arg(long, value_name = "N", help_heading = AMONG, requires = "sample")]
    seed: Option<u64>,
    /// Take only every Nth game of the input, from the Kth
    #[arg(long, value_name = "K/N", help_heading = AMONG)]
    pub(crate) shard: Option<Shard>,
    /// Stop after N games have been chosen
    #[arg(long, value_name = "N", help_heading = AMONG)]
    limit: Option<u64>,
}

/// Words that the help lists, and the library reads.
fn one_of<T>(words: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = FilterError> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(words).try_map(|word| word.parse())
}

impl FilterArgs {
    pub(crate) fn to_filter(&self) -> anyhow::Result<Filter> {
        let invalid = |flag: &str, value: &str, advice: FilterError| {
            Usage(format!("invalid value '{value}' for '--{flag}': {advice}"))
        };
        let mut filter = Filter::new();
        filter = self.player.iter().fold(filter, Filter::player);
        if let Some(color) = &self.color {
            filter = filter.playing_as(parse::color(color)?);
        }
        filter = self.outcome.iter().copied().fold(filter, Filter::outcome);
        filter = self.tag.iter().cloned().fold(filter, Filter::tag);
        filter = self.min_rating.into_iter().fold(filter, Filter::min_rating);
        filter = self.max_rating.into_iter().fold(filter, Filter::max_rating);
        filter = self.since.into_iter().fold(filter, Filter::since);
        filter = self.until.into_iter().fold(filter, Filter::until);
        filter = self.result.iter().copied().fold(filter, Filter::result);
        filter = self.time_control.iter().cloned().fold(filter, Filter::time_control);
        filter = self.eco.iter().copied().fold(filter, Filter::eco);
        filter = self.game.iter().cloned().fold(filter, Filter::game);

        for moves in &self.moves.0 {
            filter = filter.moves(moves).map_err(|advice| invalid("moves", moves, advice))?;
        }
        for fen in &self.position {
            filter =
                filter.position(fen.parse().map_err(|advice| invalid("position", fen, advice))?);
        }
        filter = self.pawns.iter().copied().fold(filter, Filter::pawns);
        filter = self.material.iter().copied().fold(filter, Filter::material);
        filter = self.ends.iter().copied().fold(filter, Filter::ends);
        filter = self.min_moves.into_iter().fold(filter, Filter::min_moves);
        filter = self.max_moves.into_iter().fold(filter, Filter::max_moves);

        filter = self.sample.into_iter().fold(filter, Filter::sample);
        filter = self.seed.into_iter().fold(filter, Filter::seed);
        filter = self.shard.into_iter().fold(filter, Filter::shard);
        filter = self.limit.into_iter().fold(filter, Filter::limit);
        let switches: [(bool, Switch); 4] = [
            (self.has_evals, Filter::has_evals),
            (self.invert, Filter::invert),
            (self.unique, Filter::unique),
            (self.rest, Filter::rest),
        ];
        for (_, turn_on) in switches.into_iter().filter(|(is_on, _)| *is_on) {
            filter = turn_on(filter);
        }
        filter.validate().map_err(|error| Usage(error.to_string()))?;
        Ok(filter)
    }
}

type Switch = fn(Filter) -> Filter;

/// Warns of the players, tags and numbers that were asked for in vain, and counts the duplicates.
pub(crate) fn report_doubts<T>(selection: &Selection<T>) {
    selection.doubts().iter().for_each(terminal::warning);
    report_duplicates(selection);
}

pub(crate) fn report_duplicates<T>(selection: &Selection<T>) {
    if selection.duplicates() > 0 {
        terminal::note(format_args!("left out {}", count(selection.duplicates(), "duplicate")));
    }
}

/// The words after each `--moves`, joined. clap's derive would run those of all together.
struct Moves(Vec<String>);

impl clap::Args for Moves {
    fn augment_args(command: Command) -> Command {
        let arg = Arg::new("moves").long("moves").value_name("MOVE").help_heading(BY_MOVES);
        let help = "It reaches the position after these moves, in any order, as in e4 c5 Nf3; name the files first";
        command.arg(arg.help(help).num_args(1..).action(ArgAction::Append))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Moves::augment_args(command)
    }
}

impl clap::FromArgMatches for Moves {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Moves, clap::Error> {
        let lines = matches.get_occurrences::<String>("moves").into_iter().flatten();
        Ok(Moves(lines.map(|words| words.cloned().collect::<Vec<_>>().join(" ")).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Moves::from_arg_matches(matches).map(|moves| *self = moves)
    }
}
