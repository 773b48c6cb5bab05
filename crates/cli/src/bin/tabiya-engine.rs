//! The `tabiya-engine` program: the built-in engine on stdin and stdout.

use std::{
    io::{self, Cursor, Write},
    process::ExitCode,
};

use clap::{CommandFactory, Parser, Subcommand, error::ErrorKind};
use tabiya::uci::{Dialect, UciCommand};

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
    #[command(
        after_help = "Examples:\n  tabiya-engine bench 10\n  tabiya-engine bench movetime 100"
    )]
    Bench {
        /// A depth, or limits as for UCI's go, such as: nodes 100000 [default: 13]
        #[arg(value_name = "DEPTH|LIMITS")]
        limits: Vec<String>,
    },
}

/// The engine would refuse bad limits too, but on stdout and with no exit status.
fn is_bench(line: &str) -> bool {
    let mut dialect = Dialect::default();
    (dialect.parse_bench, dialect.err_on_unused_input) = (true, true);
    match UciCommand::parse(line, dialect) {
        Ok(UciCommand::Bench(limits)) => !limits.infinite && !limits.ponder,
        _ => matches!(line.trim_start_matches("bench ").parse(), Ok(1..100_u32)),
    }
}

fn main() -> ExitCode {
    let result = match Cli::parse().command {
        None => tabiya::engine::run(io::stdin(), io::stdout()),
        Some(Command::Bench { limits }) => {
            let line = format!("bench {}", limits.join(" "));
            if !is_bench(&line) {
                let usage = "bench takes a depth from 1 to 99, or limits such as: nodes 100000";
                Cli::command().error(ErrorKind::InvalidValue, usage).exit();
            }
            tabiya::engine::run(Cursor::new(line), io::stdout())
        }
    };
    let Err(error) = result else { return ExitCode::SUCCESS };
    let _ = writeln!(io::stderr(), "error: {error}");
    ExitCode::FAILURE
}
