//! The `tabiya` program as a whole process. Needs a release build, pgn-extract, pzstd, Stockfish, and
//! Linux for its figures of memory and CPU time.

mod made_up;
mod peer;
mod race;

use std::{
    env,
    fs::{self, File},
    io::Write,
    path::Path,
    process::{Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use race::race;

/// The program stands two folders above this one's file.
fn tabiya(args: &[&str], file: &Path) -> Command {
    let mut command =
        Command::new(env::current_exe().unwrap().parent().unwrap().with_file_name("tabiya"));
    command.args(args).arg(file).stderr(Stdio::null());
    command
}

fn stdout(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}");
    String::from_utf8(output.stdout).unwrap()
}

/// The counts of games and moves that `tabiya check` starts its line with.
fn check(jobs: &str, file: &Path) -> String {
    stdout(&mut tabiya(&["check", "--jobs", jobs], file)).split(", 0 errors").next().unwrap().into()
}

fn repeat(source: &Path, megabytes: usize, target: &Path) {
    let (bytes, mut file) = (fs::read(source).unwrap(), File::create(target).unwrap());
    (0..(megabytes * 1_000_000).div_ceil(bytes.len()))
        .for_each(|_| file.write_all(&bytes).unwrap());
    file.sync_all().unwrap();
}

/// Like [`repeat`], with random names and some random digits in the comments. Plain copies would
/// pack to nothing.
fn vary(source: &Path, megabytes: usize, target: &Path) {
    let (text, mut bytes) = (fs::read_to_string(source).unwrap(), Vec::new());
    let mut random = 1u64;
    for line in text.split_inclusive('\n').cycle() {
        if bytes.len() >= megabytes * 1_000_000 && line.starts_with("[Event ") {
            break;
        }
        let is_name = ["[Site ", "[White ", "[Black "].iter().any(|name| line.starts_with(name));
        let mut is_inside = false;
        bytes.extend(line.bytes().map(|byte| {
            is_inside =
                matches!(byte, b'{') || is_inside && byte != b'}' || is_name && byte == b'"';
            random = random.wrapping_mul(6364136223846793005).wrapping_add(1);
            match byte {
                b'a'..=b'z' if is_inside && is_name => b'a' + (random >> 40) as u8 % 26,
                b'1'..=b'9' if is_inside && random >> 62 == 0 => b'1' + (random >> 40) as u8 % 9,
                _ => byte,
            }
        }));
    }
    fs::write(target, bytes).unwrap();
}

/// A run's time, its peak memory in MB, and its own share of the CPU time with its children's.
fn watch(mut command: Command) -> (Duration, f64, f64) {
    let (start, mut child) = (Instant::now(), command.stdout(Stdio::null()).spawn().unwrap());
    let proc = |file: &str| fs::read_to_string(format!("/proc/{}/{file}", child.id())).unwrap();
    let mut peak = 0.0;
    // The times are final once the process has ended, and stay until it is waited for.
    let stat = loop {
        let status = proc("status");
        let kilobytes =
            status.split_once("VmHWM:").and_then(|(_, rest)| rest.split_whitespace().next());
        peak = kilobytes.map_or(peak, |text| text.parse::<f64>().unwrap() / 1000.0);
        match proc("stat") {
            stat if stat.contains(") Z ") => break stat,
            _ => thread::sleep(Duration::from_millis(5)),
        }
    };
    let ticks: Vec<f64> =
        stat.split(' ').skip(13).take(4).map(|field| field.parse().unwrap()).collect();
    assert!(child.wait().unwrap().success());
    (start.elapsed(), peak, (ticks[0] + ticks[1]) / ticks.iter().sum::<f64>())
}

fn main() {
    if let [_, flag, file] = &env::args().collect::<Vec<_>>()[..]
        && flag == "--peer"
    {
        let counts = peer::peer::<true>(File::open(file).unwrap());
        return print!("{} games, {} moves", counts.games, counts.moves);
    }
    let corpus =
        Path::new(&env::var_os("TABIYA_SHARED").expect("TABIYA_SHARED is set")).join("corpus");
    let (lichess, folder) = (corpus.join("lichess.pgn"), tempfile::tempdir().unwrap());
    let big = folder.path().join("big.pgn");

    println!("tabiya check, on each file repeated to 100 MB, and on as much of different games");
    for name in ["lichess", "bare", "engine", "made up"] {
        match name {
            "made up" => made_up::write(&lichess, 42_000, true, &big),
            _ => repeat(&corpus.join(name).with_extension("pgn"), 100, &big),
        }
        let mut peer = || stdout(Command::new(env::current_exe().unwrap()).arg("--peer").arg(&big));
        let [one, two, theirs] =
            race([&mut || check("1", &big), &mut || check("2", &big), &mut peer]);
        let (ratio, gain) = (theirs.div_duration_f64(one), one.div_duration_f64(two));
        println!(
            "  {name:<8} --jobs 1: {one:.0?}, {ratio:.2}x pgn-reader; --jobs 2: {gain:.2}x again"
        );
    }
    let packed = folder.path().join("big.pgn.zst");
    vary(&lichess, 200, &big);
    stdout(Command::new("pzstd").args(["-q", "-12", "-o"]).args([&packed, &big]));
    let [one, two] = race([&mut || check("1", &packed), &mut || check("2", &packed)]);
    let peak = watch(tabiya(&["check", "--jobs", "2"], &packed)).1;
    let (size, gain) = (packed.metadata().unwrap().len() / 1_000_000, one.div_duration_f64(two));
    println!(
        "  200 MB of lichess as {size} MB of pzstd: {one:.0?}; --jobs 2: {gain:.2}x, {peak:.1} MB of memory"
    );

    for megabytes in [100, 1000] {
        repeat(&lichess, megabytes, &big);
        let runs = (0..5).map(|_| watch(tabiya(&["check", "--jobs", "2"], &big)));
        let (time, peak) =
            runs.fold((Duration::MAX, 0.0), |best, run| (run.0.min(best.0), run.1.max(best.1)));
        println!("  {megabytes} MB of lichess, --jobs 2: {time:.0?} and {peak:.1} MB of memory");
    }

    let export = |jobs| tabiya(&["export", "--to", "pgn", "--jobs", jobs], &lichess);
    let mut rivals = [export("1"), export("2"), Command::new("pgn-extract")];
    rivals[2].arg("-s").arg(&lichess).stderr(Stdio::null());
    let games = rivals.each_mut().map(|command| stdout(command).matches("[Event ").count());
    assert_eq!(games, [games[0]; 3]);
    let [mut one, mut two, mut theirs] =
        rivals.map(|mut command| move || command.stdout(Stdio::null()).status().unwrap());
    let [one, two, theirs] = race([&mut one, &mut two, &mut theirs]);
    let [one, two] = [one, two].map(|ours| theirs.div_duration_f64(ours));
    println!(
        "rewriting lichess.pgn: {one:.1}x pgn-extract ({theirs:.0?}) with one job, {two:.1}x with two"
    );

    let review = |jobs| {
        watch(tabiya(
            &["review", "--engine", "stockfish", "--limit", "20", "--jobs", jobs],
            &lichess,
        ))
    };
    let [(one, _, share), (two, ..)] = ["1", "2"].map(review);
    let (share, gain) = (100.0 * share, one.div_duration_f64(two));
    println!(
        "reviewing 20 games: {one:.0?} with one job, {share:.2}% of it ours; {gain:.2}x as fast with two"
    );
}
