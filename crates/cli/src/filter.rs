//! The flags that choose games.

use clap::{Arg, ArgAction, ArgMatches, Command};
use tabiya::select::{self, Selection};

use crate::{Usage, terminal};

const BY_TAGS: &str = "Choosing games by their tags (all must hold; a repeated flag means any)";
const BY_MOVES: &str = "Choosing games by their main line";
const AMONG: &str = "Choosing among those games";

/// The values stay text here, since the library parses them.
#[derive(clap::Args)]
pub(crate) struct FilterArgs {
    /// Either side has this name, in either order, or this surname; case and accents do not count
    #[arg(long, value_name = "NAME", help_heading = BY_TAGS)]
    player: Vec<String>,
    /// The player has this colour
    #[arg(long = "as", value_name = "COLOR", help_heading = BY_TAGS, requires = "player")]
    #[arg(value_parser = ["white", "black"], ignore_case = true)]
    color: Option<String>,
    /// The game went so for the player
    #[arg(long, help_heading = BY_TAGS, requires = "player")]
    #[arg(value_parser = ["win", "draw", "loss"], ignore_case = true)]
    outcome: Vec<String>,
    /// A tag is there (NAME), is or is not a value (NAME=VALUE, !=), contains a text (NAME~TEXT),
    /// or compares with a number or a date ('WhiteElo>2000', >=, <, <=)
    #[arg(long, value_name = "TEST", help_heading = BY_TAGS)]
    tag: Vec<String>,
    /// Both players are rated N or more
    #[arg(long, value_name = "N", help_heading = BY_TAGS)]
    min_rating: Option<String>,
    /// Both players are rated N or less
    #[arg(long, value_name = "N", help_heading = BY_TAGS)]
    max_rating: Option<String>,
    /// Played on or after this date, such as 2024, 2024-06 or 2024-06-15
    #[arg(long, value_name = "DATE", help_heading = BY_TAGS)]
    since: Option<String>,
    /// Played on or before this date
    #[arg(long, value_name = "DATE", help_heading = BY_TAGS)]
    until: Option<String>,
    /// Ended in 1-0, 0-1, 1/2-1/2 (or draw) or *
    #[arg(long, help_heading = BY_TAGS)]
    result: Vec<String>,
    /// Such as 180+2, or ultrabullet, bullet, blitz, rapid or classical
    #[arg(long, value_name = "CONTROL", help_heading = BY_TAGS)]
    time_control: Vec<String>,
    /// An ECO code, its start, or a range: B20, B2, B20-B99
    #[arg(long, value_name = "CODE", help_heading = BY_TAGS)]
    eco: Vec<String>,

    #[command(flatten)]
    moves: Moves,
    /// It reaches this position; only the fields given count, and never the clocks
    #[arg(long, value_name = "FEN", help_heading = BY_MOVES)]
    position: Vec<String>,
    /// It reaches exactly this material, with either colour, as in KRPvKR
    #[arg(long, value_name = "MEN", help_heading = BY_MOVES)]
    material: Vec<String>,
    /// Its last position is such
    #[arg(long, value_name = "HOW", help_heading = BY_MOVES, ignore_case = true)]
    #[arg(value_parser = ["checkmate", "stalemate", "repetition", "fifty-moves", "insufficient"])]
    ends: Vec<String>,
    /// It has N moves or more; a move is one by each side, or White's last
    #[arg(long, value_name = "N", help_heading = BY_MOVES)]
    min_moves: Option<String>,
    /// It has N moves or fewer
    #[arg(long, value_name = "N", help_heading = BY_MOVES)]
    max_moves: Option<String>,
    /// It has an engine's score in a comment
    #[arg(long, help_heading = BY_MOVES)]
    has_evals: bool,

    /// Choose the games that fail the tests above instead
    #[arg(long, help_heading = AMONG)]
    invert: bool,
    /// Leave out a game with the players, date, round, result and moves of an earlier one
    #[arg(long, help_heading = AMONG)]
    unique: bool,
    /// Draw each game with this chance, such as 1% or 0.01
    #[arg(long, value_name = "SHARE", help_heading = AMONG)]
    sample: Option<String>,
    /// Draw another sample [default: 0]
    #[arg(long, value_name = "N", help_heading = AMONG, requires = "sample")]
    seed: Option<String>,
    /// Take only every Nth game of the input, from the Kth
    #[arg(long, value_name = "K/N", help_heading = AMONG)]
    pub(crate) shard: Option<String>,
    /// Stop after N games have been chosen
    #[arg(long, value_name = "N", help_heading = AMONG)]
    limit: Option<String>,
}

impl FilterArgs {
    pub(crate) fn to_filter(&self) -> anyhow::Result<select::Filter> {
        let flags: [(&str, &[String]); 21] = [
            ("player", &self.player),
            ("as", self.color.as_slice()),
            ("outcome", &self.outcome),
            ("tag", &self.tag),
            ("min-rating", self.min_rating.as_slice()),
            ("max-rating", self.max_rating.as_slice()),
            ("since", self.since.as_slice()),
            ("until", self.until.as_slice()),
            ("result", &self.result),
            ("time-control", &self.time_control),
            ("eco", &self.eco),
            ("moves", &self.moves.0),
            ("position", &self.position),
            ("material", &self.material),
            ("ends", &self.ends),
            ("min-moves", self.min_moves.as_slice()),
            ("max-moves", self.max_moves.as_slice()),
            ("sample", self.sample.as_slice()),
            ("seed", self.seed.as_slice()),
            ("shard", self.shard.as_slice()),
            ("limit", self.limit.as_slice()),
        ];
        let mut filter = select::Filter::new();
        for (name, values) in flags {
            for value in values {
                filter = filter.set(name, value).map_err(|advice| {
                    Usage(format!("invalid value '{value}' for '--{name}': {advice}"))
                })?;
            }
        }
        let switches =
            [("has-evals", self.has_evals), ("invert", self.invert), ("unique", self.unique)];
        for (name, is_on) in switches {
            filter = filter.set(name, &is_on.to_string())?;
        }
        filter.validate().map_err(|error| Usage(error.to_string()))?;
        Ok(filter)
    }
}

/// Warns of each `--player` who is in no game, and offers the nearest names. If nothing was chosen,
/// it also names the tags that were asked about in vain.
pub(crate) fn report_missing_players<T>(selection: &Selection<T>) {
    selection.missing_players().iter().for_each(terminal::warning);
    if selection.games_chosen() == 0 && selection.games_read() > 0 {
        for name in selection.missing_tags() {
            let is_added = ["ECO", "Opening"].iter().any(|it| it.eq_ignore_ascii_case(name));
            let hint = if is_added { "; `export --add-opening` fills it in" } else { "" };
            terminal::warning(format_args!("no game has the tag {name:?}{hint}"));
        }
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
