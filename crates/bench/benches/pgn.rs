//! Reading PGN on one thread from memory, beside pgn-reader and esca.

mod race;

use std::{hint::black_box, ops::ControlFlow, path::PathBuf, time::Duration};

use pgn_reader::{RawComment, RawTag, SanPlus, Skip, Visitor};
use race::race;
use tabiya::{
    pgn::{Reader, Record, Token, internals},
    shakmaty::{CastlingMode, Chess, Move, Position, fen::Fen},
};

/// What a rival saw. All rivals of a row must agree on it.
#[derive(Debug, Default, PartialEq)]
struct Counts {
    games: usize,
    tags: usize,
    moves: usize,
    comment_bytes: usize,
    /// Of the moves' squares, so that both sides must have resolved each move alike.
    checksum: usize,
}

impl Counts {
    fn play(&mut self, mv: Move) {
        self.moves += 1;
        self.checksum += mv.from().map_or(0, usize::from) * 64 + usize::from(mv.to());
    }
}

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

/// pgn-reader's visitor: it counts tokens, or with `REPLAY` plays the main line.
struct Peer<const REPLAY: bool>(Counts);

impl<const REPLAY: bool> Visitor for Peer<REPLAY> {
    type Tags = Option<Chess>;
    type Movetext = Chess;
    type Output = ();

    fn begin_tags(&mut self) -> ControlFlow<(), Option<Chess>> {
        ControlFlow::Continue(None)
    }

    fn tag(
        &mut self,
        start: &mut Option<Chess>,
        name: &[u8],
        value: RawTag<'_>,
    ) -> ControlFlow<()> {
        if !REPLAY {
            black_box((name, value));
            self.0.tags += 1;
        } else if name == b"FEN" {
            let fen = Fen::from_ascii(value.as_bytes()).expect("the corpus is clean");
            *start = fen.into_position(CastlingMode::Standard).ok();
        }
        ControlFlow::Continue(())
    }

    fn begin_movetext(&mut self, start: Option<Chess>) -> ControlFlow<(), Chess> {
        ControlFlow::Continue(start.unwrap_or_default())
    }

    fn san(&mut self, position: &mut Chess, san: SanPlus) -> ControlFlow<()> {
        if REPLAY {
            let mv = san.san.to_move(position).expect("the corpus is legal");
            position.play_unchecked(mv);
            self.0.play(mv);
        } else {
            black_box(san);
            self.0.moves += 1;
        }
        ControlFlow::Continue(())
    }

    fn comment(&mut self, _: &mut Chess, comment: RawComment<'_>) -> ControlFlow<()> {
        if !REPLAY {
            self.0.comment_bytes += comment.as_bytes().len();
        }
        ControlFlow::Continue(())
    }

    fn begin_variation(&mut self, _: &mut Chess) -> ControlFlow<(), Skip> {
        ControlFlow::Continue(Skip(REPLAY))
    }

    fn end_game(&mut self, _: Chess) {
        self.0.games += 1;
    }
}

fn peer<const REPLAY: bool>(bytes: &[u8]) -> Counts {
    let mut visitor = Peer::<REPLAY>(Counts::default());
    pgn_reader::Reader::new(bytes).visit_all_games(&mut visitor).expect("the corpus is clean");
    visitor.0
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
