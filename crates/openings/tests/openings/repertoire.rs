//! Repertoires: in a tree, and held against games.

use tabiya_openings::{
    Book, Repertoire, Tree, TreeOptions,
    pgn::{
        Game,
        shakmaty::{Color, san::San},
    },
};

use crate::{tree_of, written};

/// For Black, as its shape shows.
const LINES: &str = "1. e4 (1. d4 Nf6 2. c4 (2. Bf4 g6) g6 3. Nc3 Bg7) c5 \
    2. Nf3 (2. c3 Nf6) Nc6 (2... f5? 3. exf5) *";

fn of(pgn: &str) -> Repertoire {
    Repertoire::from_games(&[pgn.parse().unwrap()], None)
}

/// Such as `4 d6 for Nc6`, or nothing.
fn left(repertoire: &Repertoire, moves: &str, color: Color) -> String {
    let game: Game = format!("{moves} *").parse().unwrap();
    let Some(left) = repertoire.departure(&game, color) else { return String::new() };
    let san = |&mv| San::from_move(&left.position, mv).to_string();
    let expected: Vec<_> = left.expected.iter().map(san).collect();
    format!("{} {} for {}", left.ply, san(&left.played), expected.join(" "))
}

#[test]
fn a_game_leaves_where_it_never_comes_back() {
    let repertoire = Repertoire::from_games(&[LINES.parse().unwrap()], Some(&[Color::Black]));
    for (moves, expected) in [
        ("e4 c5 Nf3 d6 d4", "4 d6 for Nc6"),
        ("e4 c5 Nf3 f5", "4 f5 for Nc6"),
        ("e4 c5 Nc3 Nc6", "3 Nc3 for Nf3 c3"),
        ("c4 Nf6 d4 g6 Nc3 d5", "6 d5 for Bg7"),
        ("Nf3 c5 e4 Nc6 d4", ""),
        ("e4 c5 Nf3 Nc6 Bb5 g6", ""),
        ("e4 c5", ""),
    ] {
        assert_eq!(left(&repertoire, moves, Color::Black), expected, "{moves}");
    }
    assert_eq!(left(&repertoire, "c4", Color::White), "");
}

#[test]
fn it_is_for_one_colour_only_where_that_is_clear() {
    let colors = |pgn: &str| of(pgn).colors().map(Color::char).collect::<String>();
    assert_eq!(colors("1. e4 e5 2. Nf3 Nc6 3. Bb5 (3. Bc4) *"), "wb");
    assert_eq!(colors("[Event \"My White repertoire\"] 1. e4 *"), "w");
    assert_eq!(colors("[Event \"Black and White repertoire\"] 1. e4 *"), "wb");
    assert_eq!(colors("[Orientation \"black\"] 1. e4 c5 *"), "b");
    assert_eq!(colors("*"), "");
    assert_eq!(colors(LINES), "b");
}

#[test]
fn a_book_is_a_repertoire_even_with_only_one_sides_moves() {
    let tree = tree_of(&LINES.replace(" (2... f5? 3. exf5)", ""), TreeOptions::new());
    let whole = written(&tree);
    let is_blacks = |entry: &&[u8]| entry[8] & 0b1000 != 0;
    let half: Vec<u8> = whole.chunks(16).filter(is_blacks).flatten().copied().collect();
    for bytes in [whole, half] {
        let repertoire = Repertoire::from_book(&Book::read(&bytes[..]).unwrap(), None).unwrap();
        assert!(repertoire.colors().eq([Color::Black]));
        assert_eq!(left(&repertoire, "c4 Nf6 d4 g6 Nc3 d5", Color::Black), "6 d5 for Bg7");
        assert_eq!(left(&repertoire, "d4 Nf6 c4 g6 g3", Color::Black), "5 g3 for Nc3");
        assert_eq!(left(&repertoire, "e4 c5 c3 Nf6 e5", Color::Black), "");
    }
}

fn moves_of(tree: &Tree) -> Vec<String> {
    let mut moves: Vec<_> = tree.walk().map(|it| format!("{}{}", it.depth, it.mv.san())).collect();
    moves.sort();
    moves
}

#[test]
fn variations_count_in_a_repertoire_or_when_asked_for() {
    let pgn = "1. e4 (1. d4 d5) (1. e4 c5) e5";
    let all = ["1d4", "1e4", "2c5", "2d5", "2e5"];
    assert_eq!(moves_of(&tree_of(&format!("{pgn} *"), TreeOptions::new())), all);
    for played in [format!("{pgn} 1-0"), format!("[White \"Ada\"] {pgn} *")] {
        assert_eq!(moves_of(&tree_of(&played, TreeOptions::new())), ["1e4", "2e5"]);
        let tree = tree_of(&played, TreeOptions::new().variations(true));
        assert_eq!(moves_of(&tree), all);
        // It is still one game.
        let stats = tree.stats(tree.root());
        assert_eq!((stats.games(), stats.top_games().count()), (1, 1));
        assert!(tree.walk().all(|it| it.mv.stats().games() == 1 && it.mv.share() == 1.0));
    }
}

#[test]
fn a_root_can_be_in_a_variation() {
    let options = TreeOptions::new().moves("d4 Nf6").unwrap().depth(2);
    assert_eq!(moves_of(&tree_of(LINES, options)), ["1Bf4", "1c4", "2g6", "2g6"]);
}

#[test]
fn a_repertoire_and_a_book_are_taken_whole_unless_a_depth_is_set() {
    let long = "a3 (d4) a6 b3 b6 c3 c6 d3 d6 e3 e6 f3 f6 g3 g6 h3 h6 a4 a5 b4 b5 c4 c5 d4 d5 *";
    let tree = tree_of(long, TreeOptions::new());
    assert_eq!(tree.walk().count(), 25);
    assert_eq!(tree_of(long, TreeOptions::new().depth(20)).walk().count(), 21);
    let again = tree_of(&tree.to_repertoire().unwrap().to_string(), TreeOptions::new());
    assert_eq!(written(&again), written(&tree));

    // An entry that no line reaches, with its learning data.
    let bytes = [written(&tree), vec![0xff; 8], vec![3, 28, 0, 1, 0, 0, 0, 7]].concat();
    let book = Book::read(&bytes[..]).unwrap();
    let tree = Tree::from_book(&book, TreeOptions::new()).unwrap();
    assert_eq!((tree.walk().count(), tree.unreached_entries(), written(&tree)), (25, 1, bytes));
    assert_eq!(written(&Tree::from_book(&book, TreeOptions::new().depth(2)).unwrap()).len(), 48);
}

#[test]
fn a_database_of_games_is_refused() {
    use tabiya_openings::{RepertoireError, pgn::Inputs};

    let file = tempfile::NamedTempFile::new().unwrap();
    let game = format!("[Event \"?\"]\n\n{}*\n\n", "Nf3 Nf6 Ng1 Ng8 ".repeat(250));
    std::fs::write(&file, game.repeat(1001)).unwrap();
    let opened = Repertoire::open(&Inputs::find([file.path()]).unwrap(), None);
    assert!(matches!(opened, Err(RepertoireError::TooLarge)));
}
