//! `tabiya match`.

/// Play engines against each other
#[derive(clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_: Args) -> anyhow::Result<std::process::ExitCode> {
    anyhow::bail!("`match` is not built yet")
}
