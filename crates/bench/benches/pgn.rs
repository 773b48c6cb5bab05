//! Reading PGN on one thread from memory, beside pgn-reader and esca.

mod habits;
mod peer;
#[path = "peer/plies.rs"]
mod plies;
mod race;

use std::{hint::black_box, path::PathBuf, time::Duration};

use peer::{Counts, peer};
use plies::Seen;
use race::race;
use tabiya::pgn::{Reader, Record, Token, internals};

fn each_record(mut reader: Reader<&[u8]>, mut visit: impl FnMut(&Record, &mut Counts)) -> Counts {
    let (mut record, mut counts) = (Record::new(), Counts::default());
    while reader.read_record(&mut record).expect("the corpus is clean") {
        counts.games += 1;
        visit(&record, &mut counts);
    }
    counts
}

fn tokens(reader: Reader<&[u8]>) -> Counts {
    each_record(reader, |record, counts| {
        counts.tags += record.tags().iter().map(black_box).fold(0, |count, _| count + 1);
        for token in record.tokens() {
            match token {
                Token::Move(mv) => {
                    black_box(mv);
                    counts.moves += 1;
                }
                Token::Comment(text) => counts.comment_bytes += text.len(),
                _ => {}
            }
        }
    })
}

fn replay(reader: Reader<&[u8]>) -> Counts {
    each_record(reader, |record, counts| {
        let replay = record.replay().expect("the corpus is legal");
        replay.moves().iter().flatten().for_each(|&mv| counts.play(mv));
    })
}

fn trees(bytes: &[u8]) -> (usize, usize) {
    let games = Reader::new(bytes).games().map(|game| game.expect("the corpus is legal"));
    games.fold((0, 0), |(games, moves), game| (games + 1, moves + game.main_line().count()))
}

fn esca_trees(bytes: &[u8]) -> (usize, usize) {
    let games = esca::pgn::Reader::new(bytes).map(|game| game.expect("the corpus is legal"));
    games.fold((0, 0), |(games, moves), game| (games + 1, moves + game.mainline().len()))
}

fn skip_moves(bytes: &[u8]) -> usize {
    let mut games = 0;
    let count = |_: tabiya::pgn::Tags<'_>| {
        games += 1;
        false
    };
    Reader::new(bytes).read_record_if(&mut Record::new(), count).expect("the corpus is clean");
    games
}

fn keys(bytes: &[u8]) -> Seen {
    let mut seen = Seen::default();
    each_record(Reader::new(bytes), |record, _| {
        let plies = record.for_each_ply(|ply| {
            if ply.index() > 0 {
                seen.add(ply.key() ^ black_box(ply).occupied().0);
            }
        });
        plies.expect("the corpus is legal");
    });
    seen
}

/// Every line is checked, though only the main line is given.
fn all_lines(bytes: &[u8]) -> Seen {
    let mut seen = Seen::default();
    each_record(Reader::new(bytes), |record, _| {
        let replay = record.replay().expect("the corpus is legal");
        replay.moves().iter().flatten().for_each(|mv| seen.add(mv.to().into()));
    });
    seen
}

/// What `tabiya check` does, warnings and all.
fn check(bytes: &[u8]) -> Counts {
    each_record(Reader::new(bytes).fold_warnings(), |record, counts| {
        let mut moves = 0;
        black_box(record.for_each_ply(|ply| moves = ply.index()).expect("the habits are legal"));
        counts.moves += moves;
    })
}

fn speed(bytes: &[u8], time: Duration) -> f64 {
    bytes.len() as f64 / time.as_secs_f64() / 1e6
}

fn row(work: &str, peer: &str, bytes: &[u8], [ours, theirs]: [Duration; 2]) {
    let ratio = theirs.div_duration_f64(ours);
    let (ours, theirs) = (speed(bytes, ours), speed(bytes, theirs));
    println!("  {work:<18}{ours:>6.0} MB/s {ratio:>6.2}x {peer} ({theirs:.0} MB/s)");
}

fn corpus_file(bytes: &[u8], wants: impl Fn(&str) -> bool) {
    const WITH_SHAKMATY: &str = "pgn-reader with shakmaty";
    let reader = || Reader::new(bytes);
    if wants("tokens") {
        let times = race([&mut || tokens(reader()), &mut || peer::<false>(bytes)]);
        row("tokens", "pgn-reader", bytes, times);
    }
    if wants("replay") {
        let times = race([&mut || replay(reader()), &mut || peer::<true>(bytes)]);
        row("replay", WITH_SHAKMATY, bytes, times);
    }
    if wants("keys") {
        let times = race([&mut || keys(bytes), &mut || plies::peer::<true>(bytes)]);
        row("plies with keys", WITH_SHAKMATY, bytes, times);
    }
    if wants("others") {
        let portable = || internals::portable(reader());
        let times = race([&mut || tokens(portable()), &mut || peer::<false>(bytes)]);
        row("tokens, portable", "pgn-reader", bytes, times);
        row("trees", "esca", bytes, race([&mut || trees(bytes), &mut || esca_trees(bytes)]));
        let [tags] = race([&mut || skip_moves(bytes)]);
        let [grammar] = race([&mut || tokens(internals::grammar_only(reader()))]);
        for (work, time) in [("tags only", tags), ("grammar alone", grammar)] {
            println!("  {work:<18}{:>6.0} MB/s", speed(bytes, time));
        }
    }
}

/// Arguments choose parts: tokens, replay, keys, variations, habits or one of them, and others.
fn main() {
    let parts: Vec<_> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    let wants = |part: &str| parts.is_empty() || parts.iter().any(|it| it == part);
    let shared = PathBuf::from(std::env::var_os("TABIYA_SHARED").expect("TABIYA_SHARED is set"));
    let read = |name: &str| std::fs::read(shared.join(name)).expect("the corpus");
    for name in ["lichess", "bare", "engine"] {
        println!("{name}.pgn");
        corpus_file(&read(&format!("corpus/{name}.pgn")), wants);
    }
    if wants("variations") {
        println!("lichess-judged.pgn");
        let bytes = &read("review/lichess-judged.pgn");
        let times = race([&mut || all_lines(bytes), &mut || plies::peer::<false>(bytes)]);
        row("all variations", "pgn-reader with shakmaty", bytes, times);
    }
    let is_wanted = |habit: &&habits::Habit| wants("habits") || wants(habit.name);
    if habits::HABITS.iter().any(|habit| is_wanted(&habit)) {
        println!("bare.pgn with habits: the time of a check, over that of the clean file");
        let bare = read("corpus/bare.pgn");
        let clean = habits::CLEAN.write(&bare);
        for habit in habits::HABITS.iter().filter(is_wanted) {
            let bytes = habit.write(&bare);
            let [time, clean] = race([&mut || check(&bytes), &mut || check(&clean)]);
            println!("  {:<18}{:>6.2}", habit.name, time.div_duration_f64(clean));
        }
    }
    if wants("others") {
        // Far more than any cache holds.
        let bytes = read("corpus/lichess.pgn").repeat(300);
        let [lines] = race([&mut || memchr::memchr_iter(b'\n', black_box(&bytes)).count()]);
        println!("memchr counts the lines of 1 GB in memory at {:.0} MB/s", speed(&bytes, lines));
    }
}
