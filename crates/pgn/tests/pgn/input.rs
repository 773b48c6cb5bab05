//! Limits, offsets, archives and failing input.

use std::io::{self, Cursor, Read};

use tabiya_pgn::{ErrorKind, Game, Location, Reader, Record, WarningKind};

use crate::{Trickle, assert_routes_agree, games, records, uci};

const GOOD: &str = "[Event \"Good\"]\n\n1. e4 e5 1-0\n\n";

fn kinds(reader: Reader<impl Read>) -> Vec<Option<ErrorKind>> {
    reader.games().map(|game| game.err().map(|error| error.kind())).collect()
}

#[test]
fn a_long_game_costs_only_itself_and_keeps_its_bytes() {
    let text = format!("{GOOD}[Event \"Long\"]\n\n1. e4 {{{}}} *\n\n{GOOD}", "é ".repeat(3000));
    let reader = || Reader::new(text.as_bytes()).max_game_bytes(2000);
    assert_eq!(kinds(reader()), [None, Some(ErrorKind::TooLong), None]);
    let records: Vec<_> = records(reader(), 1).into_iter().filter_map(|item| item.0).collect();
    assert_eq!(records.iter().map(Record::text).collect::<String>(), text);
    assert_eq!(records.last().unwrap().location().game, 3);
    assert_eq!(kinds(Reader::new(text.as_bytes())), [None; 3]);
}

#[test]
fn an_unclosed_comment_before_more_than_the_limit_costs_one_game() {
    let text = format!("[Event \"Bad\"]\n\n1. e4 {{oops *\n\n{}", GOOD.repeat(100));
    let kinds = kinds(Reader::new(text.as_bytes()).max_game_bytes(1024));
    assert_eq!((kinds[0], &kinds[1..]), (Some(ErrorKind::UnclosedComment), &[None; 100][..]));
}

#[test]
fn depth_is_limited_and_nothing_recurses() {
    let nested =
        |depth| format!("[A \"b\"]\n\n1. e4 {}{} *\n", "(1. d4 ".repeat(depth), ")".repeat(depth));
    assert_eq!(kinds(Reader::new(nested(500).as_bytes())), [None]);
    assert_eq!(kinds(Reader::new(nested(501).as_bytes())), [Some(ErrorKind::TooDeep)]);

    let line = |n: usize| ["Nf3 Nf6 (Nc6 ", "Ng1 Nb4 (Nb8 "][n % 2];
    let text = format!("{}{} *", (0..20_000).map(line).collect::<String>(), ")".repeat(20_000));
    let game = Reader::new(text.as_bytes()).max_depth(usize::MAX).games().next().unwrap().unwrap();
    assert!(game.clone() == game);
    assert_eq!(format!("{game:?}").matches("N").count(), 60_000);
}

#[test]
fn each_of_many_unclosed_comments_is_one_error() {
    let text = "[Event \"x\"]\n\n1. e4 {oops *\n\n".repeat(5000);
    assert_eq!(kinds(Reader::new(text.as_bytes())), [Some(ErrorKind::UnclosedComment); 5000]);
}

#[test]
fn warnings_are_capped() {
    let game: Game = format!("{} *", "g1f3 g8f6 f3g1 f6g8 ".repeat(50)).parse().unwrap();
    assert_eq!((game.warnings().len(), game.warnings()[100].kind()), (101, WarningKind::TooMany));
}

#[test]
fn an_error_says_where_and_keeps_the_legal_part() {
    let bytes =
        [GOOD.as_bytes(), b"[White \"Zo\xe9\"] 1. e4 (1. Ke2 e5) (1. d4) e5 2. Nf3 *"].concat();
    let error = Reader::new(&bytes[..]).named("club.pgn").games().nth(1).unwrap().unwrap_err();
    assert_eq!(error.to_string(), "club.pgn:5:25: game 2: illegal move: `1. Ke2`");
    assert_eq!(&bytes[error.location().offset as usize..][..3], b"Ke2");
    assert_eq!(&error.record().unwrap().text()[error.span()], "Ke2");
    assert_eq!(error.position(), Some(Game::new().start()));
    assert!(
        error.legal_part().unwrap().to_string().ends_with("1. e4 (1. d4) 1... e5 2. Nf3 *\n\n")
    );
}

#[test]
fn a_string_holds_exactly_one_game() {
    assert_eq!(uci(&GOOD.parse().unwrap()), "e2e4 e7e5");
    assert_eq!(" ".parse::<Game>().unwrap_err().kind(), ErrorKind::NotAGame);
    assert_eq!(GOOD.repeat(2).parse::<Game>().unwrap_err().kind(), ErrorKind::SeveralGames);
}

fn assert_offsets_work(bytes: &[u8]) {
    let all = records(Reader::new(bytes), 1);
    assert!(all.len() > 1);
    for (index, (record, _)) in all.iter().enumerate() {
        let reader = Reader::starting_at(Cursor::new(bytes), record.as_ref().unwrap().location());
        assert_eq!(records(reader.unwrap(), 1), all[index..]);
    }
}

#[test]
fn reading_starts_at_any_games_location() {
    let text = format!("\u{feff}{GOOD}[White \"Zoé 𝄞\"] 1. d4 * [A \"b\"] 1. Ke2 *\r\n{GOOD}");
    assert_offsets_work(text.as_bytes());
    assert_offsets_work(&text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    let reader =
        Reader::starting_at(Cursor::new(GOOD.repeat(3)), Location::at_offset(GOOD.len() as u64));
    assert_eq!(reader.unwrap().games().count(), 2);
}

struct Broken;

impl Read for Broken {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::other("unplugged"))
    }
}

#[test]
fn failing_input_gives_its_whole_games_then_one_error() {
    for (tail, line) in [("", 9), ("[Event \"Cut\"]\n\n1. e4 e5", 11)] {
        let text = GOOD.repeat(2) + tail;
        let reader = || Reader::new(Trickle(text.as_bytes().chain(Broken), 20));
        assert_eq!(kinds(reader()), [None, None, Some(ErrorKind::Io(io::ErrorKind::Other))]);
        assert_eq!(reader().games().last().unwrap().unwrap_err().location().line, line);
        assert_eq!(records(reader(), 2), records(reader(), 1));
    }
}

#[test]
fn parallel_reading_stops_when_asked_and_passes_on_a_panic() {
    let (text, jobs) = (GOOD.repeat(2000), 2.try_into().unwrap());
    let reader = || Reader::new(Trickle(text.as_bytes(), 500));
    let stop = |game| if game == 7 { Err(game) } else { Ok(()) };
    assert_eq!(
        reader().for_each_parallel(jobs, |record| record.unwrap().location().game, stop),
        Err(7)
    );
    let run = || {
        reader().for_each_parallel(
            jobs,
            |record| assert!(record.unwrap().location().game != 99),
            Ok::<(), ()>,
        )
    };
    assert!(std::panic::catch_unwind(run).is_err());
}

#[test]
fn unsupported_archives_are_named() {
    let error = games(b"PK\x03\x04rest").remove(0).unwrap_err();
    assert!(error.to_string().contains("packed with zip"), "{error}");
    #[cfg(not(feature = "gzip"))]
    assert!(
        games(b"\x1f\x8b\x08rest").remove(0).unwrap_err().to_string().contains("feature `gzip`")
    );
}

#[cfg(not(feature = "variant"))]
#[test]
fn a_variant_names_its_feature() {
    let error = "[Variant \"Atomic\"] 1. e4 *".parse::<Game>().unwrap_err();
    assert!(error.to_string().contains("feature `variant`"), "{error}");
}

#[cfg(all(feature = "zstd", feature = "gzip", feature = "bzip2"))]
#[test]
fn archives_of_several_parts_are_read_and_a_cut_is_reported() {
    use std::io::Write;
    fn drain(mut reader: impl Read) -> Vec<u8> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).unwrap();
        bytes
    }
    let text = GOOD.repeat(3);
    let mut long_window = zstd::Encoder::new(b"\x50\x2a\x4d\x18\x01\0\0\0!".to_vec(), 1).unwrap();
    long_window.window_log(28).unwrap();
    long_window.write_all(text.as_bytes()).unwrap();
    let parts = [
        long_window.finish().unwrap(),
        drain(flate2::read::GzEncoder::new(text.as_bytes(), Default::default())),
        drain(bzip2::read::BzEncoder::new(text.as_bytes(), Default::default())),
    ];
    for part in parts {
        let whole = part.repeat(2);
        assert_eq!(kinds(Reader::new(Trickle(&whole[..], 3))), [None; 6]);
        assert_offsets_work(&whole);
        let mut cut = games(&whole[..part.len() + 20]);
        assert!(cut.pop().unwrap().unwrap_err().to_string().contains("cut off"));
        assert!(cut.len() == 3 && cut.iter().all(Result::is_ok));
    }
}

#[cfg(feature = "zstd")]
#[test]
fn pzstd_frames_give_the_same_games_on_any_number_of_threads() {
    let text: String = (0..9000).map(|round| format!("[Round \"{round}\"]\n{GOOD}")).collect();
    let framed = |bytes: &[u8], false_by: u32| {
        let frame = zstd::bulk::compress(bytes, 1).unwrap();
        let size = frame.len() as u32 + false_by;
        [&b"\x50\x2a\x4d\x18\x04\0\0\0"[..], &size.to_le_bytes(), &frame].concat()
    };
    let expected = crate::records(Reader::new(text.as_bytes()), 1);
    let (head, tail) = text.as_bytes().split_at(200_001);
    let files = [
        text.as_bytes().chunks(1 << 17).flat_map(|part| framed(part, 0)).collect(),
        text.as_bytes().chunks(7_001).flat_map(|part| framed(part, 0)).collect(),
        [framed(head, 0), framed(b"", 0), framed(tail, 0)].concat(),
        [framed(head, 0), zstd::bulk::compress(tail, 1).unwrap()].concat(),
        [framed(head, 5), framed(tail, 0)].concat(),
    ];
    for (file, jobs) in files.iter().flat_map(|file| [(file, 2), (file, 5)]) {
        assert!(crate::records(Reader::new(&file[..]), jobs) == expected);
    }

    let wide = |part: &[u16]| part.iter().flat_map(|unit| unit.to_le_bytes()).collect::<Vec<_>>();
    let units: Vec<_> = format!("\u{feff}{text}").encode_utf16().collect();
    let file: Vec<_> = units.chunks(99_999).flat_map(|part| framed(&wide(part), 0)).collect();
    assert!(crate::records(Reader::new(&file[..]), 2) == crate::records(Reader::new(&file[..]), 1));

    let (whole, mut damaged) = (&files[2], files[2].clone());
    damaged[whole.len() - 3..].fill(0);
    for (file, cause) in [(&whole[..whole.len() - 9], "cut off"), (&damaged, "damaged")] {
        let mut read = crate::records(Reader::new(file), 3);
        let error = read.pop().unwrap().1.unwrap();
        assert!(error.contains(cause), "{error}");
        assert!(read.len() > 1000, "{cause}");
        assert_eq!(read.iter().zip(&expected).find(|(read, expected)| read != expected), None);
    }
}

#[test]
fn a_game_cut_off_anywhere_does_not_spoil_the_one_joined_to_it() {
    let first = "[Event \"A\"]\n[Site \"here\"]\n\n1. e4 { [%clk 0:01:00] } 1... e5 $1 (1... c5 2. Nf3) 2. Nf3 1/2-1/2\n\n";
    let next = "[Event \"B\"]\n[Site \"there\"]\n\n1. d4 { [%clk 0:01:00] } 1... d5 0-1\n";
    // A lone first tag passes for a repeated tag of the next game, and is reported as that.
    for len in "[Event \"A\"]\n[Site".len()..first.len() {
        let text = first[..len].to_owned() + next;
        let games = games(&text);
        assert!(
            games.len() == 2 && games[1].as_ref().ok() == Some(&next.parse().unwrap()),
            "{text}"
        );
        let is_silent = games[0].as_ref().is_ok_and(|game| game.warnings().is_empty());
        assert_eq!(is_silent, first[len..].trim().is_empty(), "{text}");
    }
}

/// The scanner skips the middle of a long comment 64 bytes at a time.
#[test]
fn a_long_comment_hides_nothing_at_any_offset() {
    for inner in ["\n", "\r", "\r\n", "{", "} e5 {", "|", "~", "\x7f", "é", "[Event \"?\"]"] {
        let game = |at| {
            let (before, after) = ("z".repeat(at), "z".repeat(270 - at));
            format!("[White \"A\"]\n\n1. e4 {{{before}{inner}{after}}} *\n\n")
        };
        let text: String = (0..270).map(game).collect();
        assert_eq!(assert_routes_agree(text.as_bytes(), 1000, usize::MAX).len(), 270);
    }
}
