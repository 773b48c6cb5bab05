//! The `tabiya` program: arguments, files and display.

mod analyze;
mod check;
mod diagnose;
mod download;
mod engine;
mod export;
mod files;
mod filter;
mod parse;
mod probe;
mod progress;
mod report;
mod retro;
mod review;
mod tally;
mod terminal;
mod tournament;
mod tree;

use std::{io, process::ExitCode};

use clap::{CommandFactory, Parser, Subcommand};

/// Review, check and export chess games, and work with UCI engines.
#[derive(Parser)]
#[command(
    name = "tabiya",
    version,
    after_help = "Example:\n  tabiya review games.pgn -o reviewed.pgn"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Download(download::Args),
    Review(review::Args),
    Report(report::Args),
    Check(check::Args),
    Export(export::Args),
    Tree(tree::Args),
    Parse(parse::Args),
    Analyze(analyze::Args),
    Match(Box<tournament::play::Args>),
    Elo(tournament::elo::Args),
    /// List the moves that could have led to a position, or the games that reach it
    Retro(retro::Args),
    Probe(probe::Args),
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  tabiya completions bash > ~/.local/share/bash-completion/completions/tabiya"
    )]
    Completions {
        /// The shell that will load the script
        shell: clap_complete::Shell,
    },
}

/// Wrong usage that clap cannot see. It ends the program with status 2.
#[derive(Debug)]
struct Usage(String);

impl std::fmt::Display for Usage {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Usage {}

fn run(command: Command) -> anyhow::Result<ExitCode> {
    match command {
        Command::Download(args) => download::run(args),
        Command::Review(args) => review::run(args),
        Command::Report(args) => report::run(args),
        Command::Tree(args) => tree::run(args),
        Command::Match(args) => tournament::play::run(*args),
        Command::Elo(args) => tournament::elo::run(args),
        Command::Check(args) => check::run(args),
        Command::Export(args) => export::run(args),
        Command::Parse(args) => parse::run(args),
        Command::Analyze(args) => analyze::run(args),
        Command::Retro(args) => retro::run(args),
        Command::Probe(args) => probe::run(args),
        Command::Completions { shell } => {
            // clap_complete panics when a write fails, so it gets a buffer.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "tabiya", &mut script);
            io::Write::write_all(&mut terminal::data(), &script)?;
            Ok(ExitCode::SUCCESS)
        }
    }
}

fn main() -> ExitCode {
    run(Cli::parse().command).unwrap_or_else(|error| {
        progress::clear();
        if error.downcast_ref::<io::Error>().is_some_and(|e| e.kind() == io::ErrorKind::BrokenPipe)
        {
            return ExitCode::SUCCESS;
        }
        terminal::error(format_args!("{error:#}"));
        ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
    })
}
