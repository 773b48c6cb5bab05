//! The filters that mean more to a tree than a choice of games.

use clap::{ArgMatches, Command, parser::ValueSource};

use crate::filter::FilterArgs;

/// This has no flags of its own, and looks at those of [`FilterArgs`].
pub(super) struct RootArgs {
    /// Whether the filter looks for the root's men on the root's squares.
    pub(super) is_filtered_for: bool,
    /// A filter that was given and is not the root.
    pub(super) other_filter: Option<String>,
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
        let filters = <FilterArgs as clap::Args>::augment_args(Command::new("filters"));
        let other_filter = filters
            .get_arguments()
            .filter(|arg| {
                matches.value_source(arg.get_id().as_str()) == Some(ValueSource::CommandLine)
            })
            .filter_map(clap::Arg::get_long)
            .find(|flag| !matches!(*flag, "moves" | "position"));
        Ok(RootArgs {
            is_filtered_for: matches.contains_id("position") && !matches.get_flag("invert"),
            other_filter: other_filter.map(str::to_owned),
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        RootArgs::from_arg_matches(matches).map(|root| *self = root)
    }
}
