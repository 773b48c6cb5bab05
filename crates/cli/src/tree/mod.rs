//! `tabiya tree`.

/// Show what is played in a position
#[derive(clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_: Args) -> anyhow::Result<std::process::ExitCode> {
    anyhow::bail!("`tree` is not built yet")
}
