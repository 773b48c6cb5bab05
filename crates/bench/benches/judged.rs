//! How far `tabiya review` agrees with Lichess on games that Lichess judged, and its CPU time.
//!
//! *Found* is the share of Lichess's mistakes and blunders that we mark as either. *Agreed* is the
//! share of our mistakes and blunders that Lichess marked at all. The games with even numbers are
//! for reporting, and those with odd numbers for tuning. It needs a release build, and Linux.
//!
//! | Variable | Meaning |
//! |---|---|
//! | `JUDGED_ENGINES` | The engines, with commas between. The default is `builtin,stockfish`. |
//! | `JUDGED_GAMES` | Take only the first so many of the half's 150 games |
//! | `JUDGED_HALF` | `odd` or `even`, which is the default |
//! | `JUDGED_FLAGS` | More flags for `tabiya review`, such as `--nodes 50k` |

use std::{env, fs, path::Path, process::Command};

use tabiya::pgn::{Game, Nag, Reader};

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    None,
    Inaccuracy,
    MistakeOrBlunder,
}

fn marks(games: &[Game]) -> Vec<Mark> {
    let moves = games.iter().flat_map(Game::main_line);
    let mark = |nag| match nag {
        Nag::MISTAKE | Nag::BLUNDER => Some(Mark::MistakeOrBlunder),
        Nag::INACCURACY => Some(Mark::Inaccuracy),
        _ => None,
    };
    moves.map(|node| node.nags().find_map(mark).unwrap_or(Mark::None)).collect()
}

fn read(path: &Path) -> Vec<Game> {
    Reader::open(path).unwrap().games().map(Result::unwrap).collect()
}

/// The moves alone, so that the review sees nothing of Lichess's.
fn bare(game: &Game) -> String {
    let moves: String = game.main_line().map(|node| format!("{} ", node.san())).collect();
    format!("[Event \"?\"]\n\n{moves}*\n\n")
}

/// The CPU seconds of the processes that have been waited for, with their own children.
fn children_seconds() -> f64 {
    const TICKS_A_SECOND: f64 = 100.0;
    let stat = fs::read_to_string("/proc/self/stat").unwrap();
    let fields: Vec<&str> = stat.rsplit(')').next().unwrap().split_whitespace().collect();
    fields[13..15].iter().map(|ticks| ticks.parse::<f64>().unwrap()).sum::<f64>() / TICKS_A_SECOND
}

/// Of the grave marks in `these`, the share at which `those` has one that `counts`.
fn share(these: &[Mark], those: &[Mark], counts: impl Fn(Mark) -> bool) -> String {
    let grave = these.iter().zip(those).filter(|(this, _)| **this == Mark::MistakeOrBlunder);
    let (all, matched) = (grave.clone().count(), grave.filter(|(_, that)| counts(**that)).count());
    format!("{:.1}% ({matched} of {all})", 100.0 * matched as f64 / all as f64)
}

fn main() {
    let setting = |name, default: &str| env::var(name).unwrap_or(default.into());
    let shared = env::var_os("TABIYA_SHARED").expect("TABIYA_SHARED must name the corpus's parent");
    let skipped = match &*setting("JUDGED_HALF", "even") {
        "odd" => 0,
        "even" => 1,
        other => panic!("JUDGED_HALF is odd or even, not {other}"),
    };
    let all = read(&Path::new(&shared).join("review/lichess-judged.pgn"));
    let count = setting("JUDGED_GAMES", "150").parse().expect("JUDGED_GAMES is a number");
    let games: Vec<Game> = all.into_iter().skip(skipped).step_by(2).take(count).collect();
    let theirs = marks(&games);
    let dir = tempfile::tempdir().unwrap();
    let input = dir.path().join("bare.pgn");
    fs::write(&input, games.iter().map(bare).collect::<String>()).unwrap();

    println!("{} games, {} moves", games.len(), theirs.len());
    // The program stands two folders above this one's file.
    let program = env::current_exe().unwrap().parent().unwrap().with_file_name("tabiya");
    for (index, engine) in setting("JUDGED_ENGINES", "builtin,stockfish").split(',').enumerate() {
        let (output, before) = (dir.path().join(format!("{index}.pgn")), children_seconds());
        let mut command = Command::new(&program);
        command.arg("review").arg(&input).arg("-o").arg(&output).args(["--engine", engine]);
        let run = command.args(setting("JUDGED_FLAGS", "").split_whitespace()).output().unwrap();
        assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
        let (ours, seconds) = (marks(&read(&output)), children_seconds() - before);
        assert_eq!(ours.len(), theirs.len(), "every move is reviewed");
        println!(
            "{engine:10} found {}, agreed {}, {seconds:.0} s of CPU time",
            share(&theirs, &ours, |mark| mark == Mark::MistakeOrBlunder),
            share(&ours, &theirs, |mark| mark != Mark::None),
        );
    }
}
