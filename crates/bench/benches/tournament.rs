//! Matches of Stockfish against itself: the moves a second at one node a move, beside a bare loop
//! over the same pipes and beside python-chess, and then the losses on time at 0.2+0.002.
//!
//! `PYTHON` names an interpreter that has python-chess. `TABIYA_TIMED_GAMES` changes the 500 games
//! with clocks, which take some minutes and need a quiet machine.

use std::{
    env,
    io::{BufRead, BufReader, Write},
    path::{Path, PathBuf},
    process::{Child, ChildStdin, ChildStdout, Command, Stdio},
    time::{Duration, Instant},
};

use tabiya::{
    client::{Launcher, Limit, Process},
    pgn::{Game, TimeControl},
    shakmaty::CastlingMode,
    tournament::{Control, Ending, Openings, Player, Tournament},
};

const GAMES: u64 = 40;
const ROUNDS: usize = 7;
const TIMED_GAMES: u64 = 500;
const BOOK_PLIES: usize = 4;

/// The moves of each game in UCI's spelling, and the time from the end of the first game to the end
/// of the last. So no rival is charged for starting its engines.
struct Run {
    games: Vec<Vec<String>>,
    time: Duration,
}

fn in_this_crate(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn tournament(program: &Path, control: Control, folder: &Path) -> Tournament {
    let book = Openings::open(in_this_crate("../../fixtures/tournament/openings.pgn")).unwrap();
    let player = Player::new(Launcher::program(program), control);
    let tournament = Tournament::new([player.clone(), player]);
    tournament.openings(book.max_plies(BOOK_PLIES)).output(folder.join("games.pgn"))
}

fn uci_moves(game: &Game) -> Vec<String> {
    let moves = game.main_line().filter_map(|node| node.mv());
    moves.map(|m| m.to_uci(CastlingMode::Standard).to_string()).collect()
}

/// All that a match does: rules, clocks, statistics and the PGN file.
fn ours(program: &Path) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let play = tournament(program, Limit::Nodes(1).into(), folder.path()).games(GAMES).start();
    let ends: Vec<_> = play.unwrap().map(|played| (played.unwrap().game, Instant::now())).collect();
    let time = ends[ends.len() - 1].1 - ends[0].1;
    Run { games: ends.iter().map(|(game, _)| uci_moves(game)).collect(), time }
}

struct Pipes {
    child: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    line: String,
}

impl Pipes {
    fn open(program: &Path) -> Self {
        let mut command = Command::new(program);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let input = child.stdin.take().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        Self { child, input, output, line: String::new() }
    }

    fn ask(&mut self, commands: &str, answer: &str) -> &str {
        self.input.write_all(commands.as_bytes()).unwrap();
        loop {
            self.line.clear();
            assert!(self.output.read_line(&mut self.line).unwrap() > 0, "the engine has ended");
            if self.line.starts_with(answer) {
                return &self.line;
            }
        }
    }
}

impl Drop for Pipes {
    fn drop(&mut self) {
        self.input.write_all(b"quit\n").unwrap();
        self.child.wait().unwrap();
    }
}

/// It knows no chess, so it is told how each game opens and how long it is.
fn bare(program: &Path, model: &[Vec<String>]) -> Run {
    let mut engines = [Pipes::open(program), Pipes::open(program)];
    let (mut games, mut ends) = (Vec::new(), Vec::new());
    for model in model {
        for engine in &mut engines {
            engine.ask("ucinewgame\nisready\n", "readyok");
        }
        let mut moves = model[..BOOK_PLIES].to_vec();
        let mut position = format!("position startpos moves {}", moves.join(" "));
        while moves.len() < model.len() {
            let engine = &mut engines[moves.len() % 2];
            let answer = engine.ask(&format!("{position}\ngo nodes 1\n"), "bestmove");
            let best = answer.split_whitespace().nth(1).unwrap();
            position.extend([" ", best]);
            moves.push(best.into());
        }
        games.push(moves);
        ends.push(Instant::now());
    }
    Run { games, time: ends[ends.len() - 1] - ends[0] }
}

/// `None` if there is no python-chess.
fn python_chess(program: &Path, model: &[Vec<String>]) -> Option<Run> {
    let mut python = Command::new(env::var_os("PYTHON").unwrap_or("python3".into()));
    python.arg(in_this_crate("benches/tournament.py")).arg(program);
    python.args(model.iter().map(|moves| moves[..BOOK_PLIES].join(" ")));
    let output = python.output().ok().filter(|output| output.status.success())?;
    let text = String::from_utf8(output.stdout).unwrap();
    let (games, seconds) = text.trim_end().rsplit_once('\n').unwrap();
    let games = games.lines().map(|game| game.split(' ').map(String::from).collect()).collect();
    Some(Run { games, time: Duration::from_secs_f64(seconds.parse().unwrap()) })
}

fn moves_a_second(program: &Path) {
    let model = ours(program).games;
    let moves: usize = model[1..].iter().map(|moves| moves.len() - BOOK_PLIES).sum();
    let rate = |run: Run| {
        assert!(run.games == model, "the rivals played different games");
        moves as f64 / run.time.as_secs_f64()
    };
    let (mut our_rate, mut bare_rate, mut python_rate) = (0.0, 0.0, 0.0);
    for _ in 0..ROUNDS {
        our_rate = rate(ours(program)).max(our_rate);
        bare_rate = rate(bare(program, &model)).max(bare_rate);
        python_rate = python_chess(program, &model).map_or(0.0, rate).max(python_rate);
    }
    println!("One node a move: {moves} moves, the best of {ROUNDS} rounds");
    println!("  tabiya       {our_rate:>7.0} moves a second\n  bare loop    {bare_rate:>7.0}");
    if python_rate > 0.0 {
        println!("  python-chess {python_rate:>7.0}, so tabiya is {:.1}x", our_rate / python_rate);
    } else {
        println!("  python-chess did not run: set PYTHON to an interpreter that has it");
    }
    println!("  {:.2} of the bare loop (target at least 0.7)", our_rate / bare_rate);
}

fn losses_on_time(program: &Path) {
    let games = env::var("TABIYA_TIMED_GAMES").map_or(TIMED_GAMES, |games| games.parse().unwrap());
    let folder = tempfile::tempdir().unwrap();
    let clock: TimeControl = "0.2+0.002".parse().unwrap();
    let tournament = tournament(program, clock.into(), folder.path()).jobs(2.try_into().unwrap());

    let (mut on_time, mut faults, mut lowest) = (0, 0, Duration::MAX);
    for played in tournament.games(games).start().unwrap() {
        let played = played.unwrap();
        on_time += u32::from(matches!(played.ending, Ending::Time { .. }));
        faults += u32::from(matches!(played.ending, Ending::Fault { .. }));
        lowest = played.game.main_line().filter_map(|node| node.clock()).fold(lowest, Ord::min);
    }
    println!("0.2+0.002 with two jobs and the default margin: {games} games");
    println!("  {on_time} lost on time, by anyone's fault (target 0), and {faults} other forfeits");
    println!("  the lowest clock after a move was {lowest:?}");
}

fn main() {
    let program = Process::locate("stockfish").expect("this benchmark needs Stockfish");
    moves_a_second(&program);
    losses_on_time(&program);
}
