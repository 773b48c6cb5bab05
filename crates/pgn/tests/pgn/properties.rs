//! Seeded property tests.

use std::sync::LazyLock;

use proptest::{prelude::*, sample::select, test_runner::RngSeed};
use tabiya_pgn::{
    Format, Game, Nag, NodeId, Reader, Record, Step, WarningKind,
    shakmaty::{Position, san::SanPlus},
};

use crate::{assert_routes_agree, games};

/// What means something to a reader, for odd text and for mutations.
#[rustfmt::skip]
const PIECES: &[&str] = &[
    " ", " ", "\n", "\n\n", "\r", "\r\n", "\t", "{", "}", "(", ")", "[", "]", "\"", "\\", ";", "%", "\n%", "$", "$1",
    "!", "?", "*", "1-0", "0-1", " 1/2-1/2 ", ".", "1.", "1", "0", "e4", "Nf3", "O-O", "--", "x", "+", "#", "=Q", "-",
    "[Event \"x\"]", "\n\n[Event \"x\"]\n", "[%clk 0:01:00]", "é", "\u{a0}", "\u{feff}", "\u{1a}", "\0", "(Q)", "/", ":",
    "00", "0-0", "0-0.5", "+:-", "--+", "+-", "=", "±", "½-½", ",", "]]", "<>", " e.p.", "g1f3", "e8Q", "♘", "…", "nf3", "12 ",
    "a-word-that-is-long-enough-to-force-a-line-break-somewhere",
];

fn odd_text() -> impl Strategy<Value = String> {
    prop::collection::vec(select(PIECES), 0..12).prop_map(|pieces| pieces.concat())
}

/// A game built by random edits.
fn game() -> impl Strategy<Value = Game> {
    let edit = (0..20u8, any::<prop::sample::Index>(), any::<u8>(), odd_text());
    prop::collection::vec(edit, 0..70).prop_map(|edits| {
        let (mut game, mut ids) = (Game::new(), vec![NodeId::ROOT]);
        for (kind, index, number, text) in edits {
            let id = if kind < 8 { ids[ids.len() - 1] } else { *index.get(&ids) };
            let (position, text) = (game.position(id).unwrap(), text.as_str());
            let (moves, comment) = (position.legal_moves(), text.replace('}', ""));
            match kind {
                0..11 if !moves.is_empty() => {
                    ids.push(game.add_move(id, moves[usize::from(number) % moves.len()]).unwrap());
                }
                11 => ids.extend(game.add_move(id, None)),
                12 => _ = game.node_mut(id).unwrap().add_nag(Nag(number)),
                13 | 14 => _ = game.node_mut(id).unwrap().add_comment(comment),
                15 => _ = game.node_mut(id).unwrap().set_comments_before([comment]),
                16 => game
                    .set_tag(["Event", "White", "My_Tag"][usize::from(number) % 3], text)
                    .unwrap(),
                17 => game.promote(id).unwrap(),
                18 if number < 60 => game.remove(id).unwrap(),
                _ => game.promote_to_main_line(id).unwrap(),
            }
            ids.retain(|&id| game.node(id).is_some());
        }
        game
    })
}

const REGULAR: &str = "[Event \"One\"]\n[Result \"1-0\"]\n\n{Start} 1. e4 { [%clk 0:01:00] } 1... e5 2.Nf3!? $14 \
    (2. f4 exf4 {a (gambit)} (2... d5)) Nc6 3. Bb5 a6\r\n4. Bxc6 dxc6 5. O-O f6 1-0\n\n\
    [Event \"A title so long that it does not fit in one block of the scanner at all\"]\r\n\r\n1. d4 d5 1/2-1/2\n\n\
    [Event \"Three\"]\n\n1. f3 e5 2. g4 Qh4# *\n";

static SEEDS: LazyLock<Vec<Vec<u8>>> =
    LazyLock::new(|| crate::fixtures::all().into_iter().map(|file| file.1).collect());

/// Regular games, or fixtures, with a few bytes put in and taken out.
fn mutated() -> impl Strategy<Value = Vec<u8>> {
    let seed =
        prop_oneof![Just(REGULAR.as_bytes().to_vec()), crate::habits::mix(), select(&SEEDS[..])];
    let change = (any::<prop::sample::Index>(), 0..3usize, select(PIECES), any::<u8>());
    (seed, prop::collection::vec(change, 0..4)).prop_map(|(mut bytes, changes)| {
        for (index, cut, piece, byte) in changes {
            let at = index.index(bytes.len() + 1);
            let piece = if byte > 0xe0 { &[byte] } else { piece.as_bytes() };
            bytes.splice(at..bytes.len().min(at + cut), piece.iter().copied());
        }
        bytes
    })
}

fn assert_notation_is_right(game: &Game) {
    let mut walk = game.walk();
    while let Some(step) = walk.next_step() {
        if let Step::Move(node, before) = step {
            let san =
                node.mv().map_or(before.san(None), |mv| SanPlus::from_move(before.clone(), mv));
            assert_eq!(
                (node.san(), node.number(), node.mover()),
                (san, before.fullmoves().get(), before.turn())
            );
        }
    }
}

fn config(cases: u32) -> ProptestConfig {
    let factor = std::env::var("TABIYA_MORE_CASES").map_or(1, |it| it.parse().unwrap());
    ProptestConfig {
        cases: cases * factor,
        rng_seed: RngSeed::Fixed(2026),
        failure_persistence: None,
        ..Default::default()
    }
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn trees_survive_a_round_trip(written in prop::collection::vec(game(), 1..4), width in 0..90usize) {
        let format = Format::new().line_width(width);
        let text: String = written.iter().map(|game| format.display(game).to_string()).collect();
        let read: Vec<_> = games(&text).into_iter().map(Result::unwrap).collect();
        prop_assert_eq!(&read, &written);
        read.iter().for_each(assert_notation_is_right);
        for warning in read.iter().flat_map(Game::warnings) {
            prop_assert!(matches!(warning.kind(), WarningKind::EmptyGame | WarningKind::OpenBrace | WarningKind::GameInComment));
        }
        #[cfg(feature = "serde")]
        prop_assert_eq!(serde_json::from_str::<Vec<Game>>(&serde_json::to_string(&written)?)?, written);
    }

    #[test]
    fn no_comment_breaks_out(text in odd_text()) {
        let mut game: Game = "1. e4 e5 *".parse()?;
        game.node_mut(NodeId::ROOT)?.add_comment(&text);
        let read: Game = game.to_string().parse()?;
        game.node_mut(NodeId::ROOT)?.set_comments([text.replace('}', "｝")]);
        prop_assert_eq!(read, game);
    }

    #[test]
    fn long_games_are_cut_alike_on_every_route(parts in prop::collection::vec((mutated(), 0..1500usize), 1..4), step in 50..3000usize) {
        let pad = |(bytes, len): &(Vec<u8>, usize)| [&bytes[..bytes.len() / 3], &b"x ".repeat(*len), &bytes[bytes.len() / 3..]].concat();
        assert_routes_agree(&parts.iter().flat_map(pad).collect::<Vec<_>>(), step, 1024);
    }
}

proptest! {
    #![proptest_config(config(700))]

    #[test]
    fn every_route_agrees_on_mutated_games(bytes in mutated(), step in 7..300usize) {
        assert_routes_agree(&bytes, step, usize::MAX);
        for game in games(&bytes).into_iter().filter_map(|game| game.map_or_else(|error| error.legal_part(), Some)) {
            assert_notation_is_right(&game);
            let text = game.to_string();
            prop_assert_eq!(text.parse::<Game>()?.to_string(), text);
        }
    }

    /// A word that is put among the moves changes the game, or gives a warning or an error. Only
    /// dots and the next move's own number say nothing.
    #[test]
    fn no_text_is_skipped_in_silence(word in "[0-9]{1,4}[.]{0,3}|[-+0-9=/:.,OZaex#<>]{1,4}|[!-~]{1,3}", place in 0..12usize) {
        let words = ["1.", "e4", "e5", "2.", "Nf3", "{a}", "Nf6", "3.", "Bc4", "$3", "Bc5", "*"];
        let numbers = [1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 4];
        let game = |words: &[&str]| format!("[Event \"x\"]\n\n {}\n", words.join(" "));
        let text = game(&[&words[..place], &[&word], &words[place..]].concat());
        assert_routes_agree(text.as_bytes(), 9, usize::MAX);
        if let [Ok(read)] = &games(&text)[..] {
            let says_nothing = word.split('.').all(|part| part.is_empty() || part.parse() == Ok(numbers[place]));
            let is_unchanged = *read == game(&words).parse::<Game>()?;
            prop_assert!(says_nothing || !is_unchanged || !read.warnings().is_empty(), "{text}");
        }
    }

    #[test]
    fn skipping_finds_the_same_games(bytes in mutated()) {
        let keep = |tags: tabiya_pgn::Tags<'_>| tags.get("Event").is_some_and(|event| event.starts_with(['A', 'T']));
        let all = crate::records(Reader::new(&bytes[..]), 1).into_iter();
        let expected: Vec<_> = all.filter(|item| item.1.is_none()).filter_map(|item| item.0).filter(|record| keep(record.tags())).collect();
        let (mut reader, mut record, mut kept) = (Reader::new(&bytes[..]), Record::new(), Vec::new());
        loop {
            match reader.read_record_if(&mut record, keep) {
                Ok(true) => kept.push(record.clone()),
                Ok(false) => break,
                Err(_) => {}
            }
        }
        prop_assert_eq!(kept, expected);
    }
}
