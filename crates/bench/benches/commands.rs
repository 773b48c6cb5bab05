//! Every command and Python call on one game, a thousand and a million, as whole processes on all
//! cores. Needs a release build, and 5 GB for temporary files.
//!
//! The Python calls are timed if `TABIYA_PYTHON` names a Python that has the package and pyarrow.

mod made_up;

use std::{
    env,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    time::{Duration, Instant},
};

const COUNTS: [usize; 3] = [1, 1000, 1_000_000];

/// The file of games follows each.
const OF_GAMES: [&str; 17] = [
    "check",
    "export --to pgn",
    "export --to jsonl",
    "export --to epd",
    "export --to csv",
    "export --to csv --per move",
    "export --to parquet",
    "export --to parquet --per move",
    "export --to csv --add-opening",
    "export --to original --player Ada",
    "export --to original --material KRPvKR",
    "export --to original --unique",
    "tree --depth 20 --min-games 1000",
    "review --from-evals --has-evals",
    "report --player Ada",
    "elo",
    "parse --input",
];

/// Those that read no games, or whose time is the engine's, with the least work that they can do.
const OTHERS: [&str; 4] = [
    "analyze --engine builtin --depth 1",
    "match builtin builtin name=B --depth 1 --games 2",
    "probe builtin",
    "retro 4k3/8/8/8/8/8/4P3/4K3",
];

const PYTHON_PRELUDE: &str = "
import os, sys, tabiya
games = sys.argv[1]
def drain(table):
    import pyarrow
    for batch in pyarrow.RecordBatchReader.from_stream(table): pass
";
const IN_PYTHON: [&str; 6] = [
    "drain(tabiya.games(games))",
    "drain(tabiya.moves(games))",
    "tabiya.export(games, os.devnull, to='jsonl')",
    "tabiya.tree(games).moves()",
    "tabiya.review(games, os.devnull, from_evals=True, has_evals=True)",
    "tabiya.report(games, player='Ada')",
];

/// The best of two runs, or of as many as start within a second. The first may wait for the disk.
fn time(command: &mut Command) -> Duration {
    command.stdout(Stdio::null()).stderr(Stdio::null());
    let (begun, mut best, mut runs) = (Instant::now(), Duration::MAX, 0);
    while runs < 2 || begun.elapsed() < Duration::from_secs(1) {
        let start = Instant::now();
        assert!(command.status().unwrap().success(), "{command:?}");
        (best, runs) = (best.min(start.elapsed()), runs + 1);
    }
    best
}

/// The program stands two folders above this one's file.
fn tabiya(args: &str) -> Command {
    let mut command =
        Command::new(env::current_exe().unwrap().parent().unwrap().with_file_name("tabiya"));
    command.args(args.split(' '));
    command
}

fn row(name: &str, files: &[PathBuf], command: impl Fn() -> Command) {
    let times = files.iter().map(|file| format!("{:>10.1?}", time(command().arg(file))));
    println!("{name:<66}{}", times.collect::<String>());
}

fn main() {
    let shared = env::var_os("TABIYA_SHARED").expect("TABIYA_SHARED is set");
    let folder = tempfile::tempdir().unwrap();
    let files = COUNTS.map(|count| {
        let file = folder.path().join(format!("{count}.pgn"));
        made_up::write(&Path::new(&shared).join("corpus/lichess.pgn"), count, true, &file);
        file
    });

    println!("{:<66}{}", "games", COUNTS.map(|count| format!("{count:>10}")).concat());
    for args in OF_GAMES {
        row(args, &files, || tabiya(args));
    }
    for args in OTHERS {
        println!("{args:<66}{:>10.1?}", time(&mut tabiya(args)));
    }
    let Some(python) = env::var_os("TABIYA_PYTHON") else { return };
    for call in IN_PYTHON {
        row(call, &files, || {
            let mut command = Command::new(&python);
            command.arg("-c").arg(format!("{PYTHON_PRELUDE}{call}"));
            command
        });
    }
}
