//! `tabiya elo`.

/// Rate the players of a PGN file
#[derive(clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_: Args) -> anyhow::Result<std::process::ExitCode> {
    anyhow::bail!("`elo` is not built yet")
}
