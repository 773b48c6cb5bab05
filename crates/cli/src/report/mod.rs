//! `tabiya report`.

/// Sum up a player's reviewed games
#[derive(clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_: Args) -> anyhow::Result<std::process::ExitCode> {
    anyhow::bail!("`report` is not built yet")
}
