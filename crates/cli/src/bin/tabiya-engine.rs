//! The `tabiya-engine` program: the built-in engine on stdin and stdout.

use std::{
    io::{self, Cursor, Write},
    process::ExitCode,
};

use clap::{Parser, Subcommand};

/// A small chess engine. With no command it speaks UCI on stdin and stdout.
#[derive(Parser)]
#[command(
    name = "tabiya-engine",
    version,
    after_help = "Example:\n  printf 'position startpos moves e2e4\\ngo depth 12\\n' | tabiya-engine"
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Search a fixed set of positions, and print the nodes and the speed
    #[command(after_help = "Example:\n  tabiya-engine bench 10")]
    Bench {
        /// How many plies deep [default: 13]
        #[arg(value_parser = clap::value_parser!(u32).range(1..100))]
        depth: Option<u32>,
    },
}

fn main() -> ExitCode {
    let result = match Cli::parse().command {
        None => tabiya::engine::run(io::stdin(), io::stdout()),
        Some(Command::Bench { depth }) => {
            let line = depth.map_or("bench".into(), |depth| format!("bench {depth}"));
            tabiya::engine::run(Cursor::new(line), io::stdout())
        }
    };
    let Err(error) = result else { return ExitCode::SUCCESS };
    let _ = writeln!(io::stderr(), "error: {error}");
    ExitCode::FAILURE
}
