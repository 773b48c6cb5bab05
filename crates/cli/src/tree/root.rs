//! The filters that mean more to a tree than a choice of games.

use anyhow::bail;
use clap::{ArgMatches, Command, parser::ValueSource};
use tabiya::{
    openings::TreeOptions,
    select::{Filter, PositionPattern},
    shakmaty::Color,
};

use crate::{Usage, filter::FilterArgs};

/// This has no flags of its own, and looks at those of [`FilterArgs`].
pub(super) struct RootArgs {
    moves: Option<String>,
    fen: Option<String>,
    inverts: bool,
    /// `--as`.
    pub(super) color: Option<Color>,
    /// A filter that was given and is not the root.
    pub(super) other_filter: Option<String>,
}

impl RootArgs {
    pub(super) fn place(
        &self,
        options: TreeOptions,
        filter: &Filter,
    ) -> anyhow::Result<TreeOptions> {
        if filter.positions().count() > 1 {
            bail!(Usage("a tree has one root, so give --moves or --position only once".into()));
        }
        if let Some(moves) = &self.moves {
            return Ok(options.moves(moves)?);
        }
        let Some(fen) = &self.fen else { return Ok(options) };
        let pattern: PositionPattern = fen.parse()?;
        let options = options
            .fen(fen)
            .map_err(|error| Usage(format!("--position cannot be a root: {error}")))?;
        // A FEN may leave out fields, and then the first game to get there fills them in.
        Ok(options.position_where(move |ply| pattern.matches(ply)))
    }

    /// `--invert` is about the other tests: the games that miss the root make no tree.
    pub(super) fn choice(&self, filter: Filter) -> anyhow::Result<Filter> {
        let filter = if self.inverts { filter.without_positions() } else { filter };
        if filter.validate().is_err() {
            bail!(Usage("--invert leaves the root as it is, so it needs another filter".into()));
        }
        Ok(filter)
    }

    /// Whether every game that the filter chooses has the root's men on the root's squares.
    pub(super) fn is_filtered_for(&self) -> bool {
        self.fen.is_some() && !self.inverts
    }
}

impl clap::Args for RootArgs {
    fn augment_args(command: Command) -> Command {
        command
    }

    fn augment_args_for_update(command: Command) -> Command {
        command
    }
}

impl clap::FromArgMatches for RootArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<RootArgs, clap::Error> {
        let text =
            |id| Some(matches.get_many::<String>(id)?.cloned().collect::<Vec<_>>().join(" "));
        let filters = <FilterArgs as clap::Args>::augment_args(Command::new("filters"));
        let other_filter = filters
            .get_arguments()
            .filter(|arg| {
                matches.value_source(arg.get_id().as_str()) == Some(ValueSource::CommandLine)
            })
            .filter_map(clap::Arg::get_long)
            .find(|flag| !matches!(*flag, "moves" | "position"));
        Ok(RootArgs {
            moves: text("moves"),
            fen: text("position"),
            inverts: matches.get_flag("invert"),
            color: text("color").and_then(|color| color.to_lowercase().parse().ok()),
            other_filter: other_filter.map(str::to_owned),
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        RootArgs::from_arg_matches(matches).map(|root| *self = root)
    }
}
