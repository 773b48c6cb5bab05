//! `tabiya export` as a whole process: its forms beside pgn-reader's bare replay, and its searches
//! beside `tabiya check` and pgn-extract. Needs a release build, pgn-extract, and Linux for its
//! figures of memory.

mod made_up;
#[allow(dead_code, reason = "the other benchmarks use more of it")]
mod peer;
mod race;
mod strong;

use std::{
    env,
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use race::race;

const SICILIAN: &str = "rnbqkbnr/pp1ppppp/8/2p5/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2";

/// The program stands two folders above this one's file. `|` parts the arguments.
fn tabiya(subcommand: &str, file: &Path, args: &str) -> Command {
    let program = env::current_exe().unwrap().parent().unwrap().with_file_name("tabiya");
    let mut command = Command::new(program);
    command.arg(subcommand).arg(file).args(args.split('|')).stderr(Stdio::null());
    command
}

fn stdout(command: &mut Command) -> Vec<u8> {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}");
    output.stdout
}

fn occurrences(command: &mut Command, text: &str) -> usize {
    memchr::memmem::find_iter(&stdout(command), text).count()
}

/// The best time of each command, with its output thrown away.
fn times<const N: usize>(commands: [Command; N]) -> [Duration; N] {
    let mut runs = commands.map(|mut command| {
        move || assert!(command.stdout(Stdio::null()).status().unwrap().success(), "{command:?}")
    });
    race(runs.each_mut().map(|run| run as &mut dyn FnMut()))
}

fn repeat(source: &Path, megabytes: usize, folder: &Path) -> PathBuf {
    let target = folder.join(format!("{megabytes}-{}", source.file_name().unwrap().display()));
    let (bytes, mut file) = (fs::read(source).unwrap(), File::create(&target).unwrap());
    for _ in 0..(megabytes * 1_000_000).div_ceil(bytes.len()) {
        file.write_all(&bytes).unwrap();
    }
    file.sync_all().unwrap();
    target
}

fn forms(file: &Path) {
    let counts = peer::peer::<true>(File::open(file).unwrap());
    let export = |args: &str| tabiya("export", file, &format!("--jobs|1|--to|{args}"));
    assert_eq!(occurrences(&mut export("jsonl"), "\"uci\":"), counts.moves);
    assert_eq!(occurrences(&mut export("epd"), "\n"), counts.moves + counts.games);

    println!("one job: time over pgn-reader's bare replay");
    for form in ["jsonl", "epd", "csv", "csv|--per|move", "parquet", "parquet|--per|move", "pgn"] {
        let mut peer = Command::new(env::current_exe().unwrap());
        peer.arg("--peer").arg(file);
        let [ours, theirs] = times([export(form), peer]);
        let (name, ratio) = (form.replace('|', " "), ours.div_duration_f64(theirs));
        let rate = counts.games as f64 / ours.as_secs_f64();
        println!("  {name:<20} {ratio:.2} ({ours:.0?}, {rate:.0} games a second)");
    }
}

/// pgn-extract takes its criteria from a file, after the flag given here.
fn searches(file: &Path, small: &Path, folder: &Path) {
    println!("searches, one job: time over check's on 100 MB; speed over pgn-extract's on 10 MB");
    let (position, fen) = (format!("--position|{SICILIAN}"), format!("FEN \"{SICILIAN}\""));
    for (name, flags, their_flag, criteria) in [
        ("tag", "--tag|WhiteElo>2400", "-t", "WhiteElo > \"2400\""),
        ("player", "--player|nobody-at-all", "-t", "Player \"nobody-at-all\""),
        ("position", &position, "-t", &fen),
        // The 0 is for how many plies the material has to stay.
        ("material", "--material|KRPvKR", "-z", "0 rp r"),
    ] {
        let ours = |file| tabiya("export", file, &format!("--jobs|1|--to|original|{flags}"));
        let [search, check] = times([ours(file), tabiya("check", file, "--jobs|1")]);

        let path = folder.join("criteria");
        fs::write(&path, format!("{criteria}\n")).unwrap();
        let mut theirs = Command::new("pgn-extract");
        theirs.arg("-s").arg(format!("{their_flag}{}", path.display()));
        theirs.arg(small).stderr(Stdio::null());
        let [found, expected] =
            [&mut ours(small), &mut theirs].map(|command| occurrences(command, "[Event "));
        assert_eq!(found, expected, "{name}");
        let [ours, theirs] = times([ours(small), theirs]);
        let (cost, gain) = (search.div_duration_f64(check), theirs.div_duration_f64(ours));
        println!("  {name:<10} {cost:.2} of check; {gain:.0}x pgn-extract ({found} games found)");
    }
}

/// The two searches that leave most games unread.
fn skipping(lichess: &Path, bare: &Path) {
    let export = |file, flags| tabiya("export", file, &format!("--jobs|1|--to|original|{flags}"));
    let by_rating = || export(lichess, format!("--min-rating|{}", strong::RATING));
    let found = occurrences(&mut by_rating(), "[Event ");
    assert_eq!(found, strong::count(File::open(lichess).unwrap()));
    let mut peer = Command::new(env::current_exe().unwrap());
    peer.arg("--strong").arg(lichess);
    let [ours, theirs] = times([by_rating(), peer]);
    let gain = theirs.div_duration_f64(ours);
    println!(
        "--min-rating 2400: {gain:.2}x pgn-reader skipping by tags ({found} games; target 2x)"
    );

    let by_moves = export(bare, "--moves|d4 Nf6 c4 g6 Nc3 d5".into());
    let [search, check] = times([by_moves, tabiya("check", bare, "--jobs|1")]);
    println!("--moves on bare: {:.2}x check (target 4x)", check.div_duration_f64(search));
}

fn adding_openings(bare: &Path) {
    let export = |more| tabiya("export", bare, &format!("--jobs|1|--to|csv{more}"));
    let games = occurrences(&mut export(""), "\n") - 1;
    let [with, without] = times([export("|--add-opening"), export("")]);
    let each = with.saturating_sub(without).div_f64(games as f64);
    let ratio = with.div_duration_f64(without);
    println!(
        "--add-opening on bare, to CSV: {each:.1?} more a game, {ratio:.1} times in all (target 1.5)"
    );
}

fn parquet(lichess: &Path, file: &Path, huge: &Path) {
    let games = peer::peer::<true>(File::open(lichess).unwrap()).games;
    let bytes = stdout(&mut tabiya("export", lichess, "--to|parquet")).len();
    println!("Parquet of lichess.pgn: {} bytes a game", bytes / games);
    for per in ["game", "move"] {
        let export =
            |file, jobs| tabiya("export", file, &format!("--to|parquet|--per|{per}|--jobs|{jobs}"));
        let [one, two] = times([export(file, 1), export(file, 2)]);
        let (gain, (time, peak)) = (one.div_duration_f64(two), watch(export(huge, 2)));
        println!("  per {per}: {gain:.2}x with two jobs; 1 GB takes {time:.1?} and {peak:.0} MB");
    }
}

/// A run's time, and its peak memory in MB.
fn watch(mut command: Command) -> (Duration, f64) {
    let (start, mut peak) = (Instant::now(), 0.0);
    let mut child = command.stdout(Stdio::null()).spawn().unwrap();
    while child.try_wait().unwrap().is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let kilobytes = status.split("VmHWM:").nth(1).and_then(|it| it.split_whitespace().next());
        peak = kilobytes.map_or(peak, |text| text.parse::<f64>().unwrap() / 1000.0);
        thread::sleep(Duration::from_millis(5));
    }
    assert!(child.wait().unwrap().success());
    (start.elapsed(), peak)
}

fn main() {
    if let [_, flag, file] = &env::args().collect::<Vec<_>>()[..]
        && flag == "--peer"
    {
        return println!("{:?}", peer::peer::<true>(File::open(file).unwrap()));
    }
    if let [_, flag, file] = &env::args().collect::<Vec<_>>()[..]
        && flag == "--strong"
    {
        return println!("{}", strong::count(File::open(file).unwrap()));
    }
    let shared = PathBuf::from(env::var_os("TABIYA_SHARED").expect("TABIYA_SHARED is set"));
    let (lichess, folder) = (shared.join("corpus/lichess.pgn"), tempfile::tempdir().unwrap());
    let [small, file] = [10, 100].map(|megabytes| repeat(&lichess, megabytes, folder.path()));
    println!("lichess and bare, repeated to 100 MB");
    forms(&file);
    searches(&file, &small, folder.path());
    let bare = repeat(&shared.join("corpus/bare.pgn"), 100, folder.path());
    skipping(&file, &bare);
    adding_openings(&bare);
    parquet(&lichess, &file, &repeat(&lichess, 1000, folder.path()));

    println!("about as much of games that do not repeat");
    made_up::write(&lichess, 42_000, true, &file);
    made_up::write(&lichess, 120_000, false, &bare);
    forms(&file);
    skipping(&file, &bare);
    adding_openings(&bare);
}
