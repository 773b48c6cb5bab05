//! Reading PGN on one thread from memory, beside pgn-reader and esca.

mod peer;
mod race;

use std::{hint::black_box, path::PathBuf, time::Duration};

use peer::{Counts, peer};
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

fn main() {
    let shared = PathBuf::from(std::env::var_os("TABIYA_SHARED").expect("TABIYA_SHARED is set"));
    for name in ["lichess", "bare", "engine"] {
        let bytes = std::fs::read(shared.join(format!("corpus/{name}.pgn"))).expect("the corpus");
        let bytes = bytes.as_slice();
        let speed = |time: Duration| bytes.len() as f64 / time.as_secs_f64() / 1e6;
        let row = |work: &str, peer: &str, ours: Duration, theirs: Duration| {
            let (ratio, ours, theirs) = (theirs.div_duration_f64(ours), speed(ours), speed(theirs));
            println!("  {work:<18}{ours:>6.0} MB/s {ratio:>6.2}x {peer} ({theirs:.0} MB/s)");
        };
        println!("{name}.pgn");
        let (reader, portable) =
            (|| Reader::new(bytes), || internals::portable(Reader::new(bytes)));

        let [ours, plain, theirs] =
            race([&mut || tokens(reader()), &mut || tokens(portable()), &mut || {
                peer::<false>(bytes)
            }]);
        row("tokens", "pgn-reader", ours, theirs);
        row("tokens, portable", "pgn-reader", plain, theirs);
        let [ours, theirs] = race([&mut || replay(reader()), &mut || peer::<true>(bytes)]);
        row("replay", "pgn-reader with shakmaty", ours, theirs);
        let [ours, theirs] = race([&mut || trees(bytes), &mut || esca_trees(bytes)]);
        row("trees", "esca", ours, theirs);

        let [tags] = race([&mut || skip_moves(bytes)]);
        let [grammar] = race([&mut || tokens(internals::grammar_only(reader()))]);
        let [lines] = race([&mut || memchr::memchr_iter(b'\n', black_box(bytes)).count()]);
        for (work, time) in
            [("tags only", tags), ("grammar alone", grammar), ("memchr, lines", lines)]
        {
            println!("  {work:<18}{:>6.0} MB/s", speed(time));
        }
    }
}
