//! `tabiya tree` beside `tabiya check` and polyglot, as whole processes, and what opening names
//! cost. Needs a release build, polyglot, and Linux for its figure of memory.

mod made_up;
mod race;

use std::{
    env, fs,
    path::Path,
    process::{Command, Stdio},
    thread,
    time::Duration,
};

use race::race;

const TREE: [&str; 3] = ["tree", "--depth", "20"];

/// The program stands two folders above this one's file.
fn tabiya(args: &[&str], file: &Path) -> Command {
    let mut command =
        Command::new(env::current_exe().unwrap().parent().unwrap().with_file_name("tabiya"));
    command.arg(args[0]).arg(file).args(&args[1..]);
    command
}

/// Runs a command, and throws its output away.
fn runner(mut command: Command) -> impl FnMut() {
    command.stdout(Stdio::null()).stderr(Stdio::null());
    move || assert!(command.status().is_ok_and(|status| status.success()), "{command:?}")
}

fn peak_megabytes(mut command: Command) -> f64 {
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let mut peak = 0.0;
    while child.try_wait().unwrap().is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let kibibytes = status.split_once("VmHWM:").and_then(|it| it.1.split_whitespace().next());
        peak = kibibytes.map_or(peak, |text| text.parse::<f64>().unwrap() * 1024.0 / 1e6);
        thread::sleep(Duration::from_millis(2));
    }
    assert!(child.wait().unwrap().success());
    peak
}

fn repeat(source: &Path, megabytes: usize, target: &Path) {
    let bytes = fs::read(source).unwrap();
    fs::write(target, bytes.repeat((megabytes * 1_000_000).div_ceil(bytes.len()))).unwrap();
}

/// The whole tree is built, and only its most played lines are printed.
fn beside_check(name: &str, file: &Path) {
    let mut tree = tabiya(&TREE, file);
    tree.args(["--min-games", "1000"]);
    let [tree, check] = race([&mut runner(tree), &mut runner(tabiya(&["check"], file))]);
    println!("  {name:<26} {tree:.0?}, {:.2}x the time of check", tree.div_duration_f64(check));
}

fn beside_polyglot(name: &str, file: &Path, folder: &Path) {
    let book = |jobs| {
        let mut command = tabiya(&TREE, file);
        command.args(["--jobs", jobs, "-o"]).arg(folder.join("ours.bin"));
        runner(command)
    };
    let mut polyglot = Command::new("polyglot");
    polyglot.args(["make-book", "-max-ply", "20", "-min-game", "1", "-pgn"]).arg(file);
    polyglot.arg("-bin").arg(folder.join("theirs.bin"));
    let [one, two, theirs] = race([&mut book("1"), &mut book("2"), &mut runner(polyglot)]);
    let [one, two] = [one, two].map(|ours| theirs.div_duration_f64(ours));
    println!("  {name:<26} {one:.1}x polyglot ({theirs:.0?}) with one job, {two:.1}x with two");
}

fn main() {
    let corpus =
        Path::new(&env::var_os("TABIYA_SHARED").expect("TABIYA_SHARED is set")).join("corpus");
    let folder = tempfile::tempdir().unwrap();
    let big = folder.path().join("big.pgn");
    let real = corpus.join("lichess.pgn");

    println!("a tree to 20 plies, on all cores");
    for name in ["lichess.pgn", "bare.pgn"] {
        repeat(&corpus.join(name), 100, &big);
        beside_check(&format!("100 MB of {name}"), &big);
    }
    made_up::write(&real, 1_000_000, false, &big);
    beside_check("a million different games", &big);
    let mut book = tabiya(&TREE, &big);
    book.arg("-o").arg(folder.path().join("ours.bin"));
    println!("  the book of those takes {:.0} MB of memory", peak_megabytes(book));

    println!("a Polyglot book to 20 plies");
    made_up::write(&real, 30_000, false, &big);
    beside_polyglot("30,000 different games", &big, folder.path());
    repeat(&corpus.join("lichess.pgn"), 30, &big);
    beside_polyglot("30 MB of lichess.pgn", &big, folder.path());

    println!("export --to csv --add-opening");
    let costs = |name: &str| {
        let plain = tabiya(&["export", "--to", "csv"], &big);
        let named = tabiya(&["export", "--to", "csv", "--add-opening"], &big);
        let [plain, named] = race([&mut runner(plain), &mut runner(named)]);
        println!(
            "  {name:<26} {named:.0?}, {:.2}x the time without",
            named.div_duration_f64(plain)
        );
    };
    repeat(&corpus.join("bare.pgn"), 100, &big);
    costs("100 MB of bare.pgn");
    made_up::write(&real, 100_000, false, &big);
    costs("100,000 different games");
}
