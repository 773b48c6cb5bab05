//! Kinds of irregular text, each in its several spellings.

use tabiya_pgn::{
    ErrorKind, Game, MoveError, Reader, Record, WarningKind,
    WarningKind::{MoveNumber, MoveSpelling, ResultSpelling, StrayCharacter, TagSyntax},
};

use crate::{assert_routes_agree, games, uci};

const OPENING: &str = "1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5";
const OPENING_UCI: &str = "e2e4 e7e5 g1f3 g8f6 f1c4 f8c5";

/// Reads the text before another game, which must come whole.
fn read(text: &str) -> Result<Game, tabiya_pgn::Error> {
    let text = format!("{text}\n\n[Event \"Next\"]\n\n1. c4 *\n");
    assert_routes_agree(text.as_bytes(), 3, usize::MAX);
    let [game, next] = <[_; 2]>::try_from(games(&text)).unwrap_or_else(|all| panic!("{all:?}"));
    assert_eq!(uci(&next.unwrap()), "c2c4");
    game
}

fn kinds(game: &Game) -> Vec<WarningKind> {
    let mut kinds: Vec<_> = game.warnings().iter().map(|warning| warning.kind()).collect();
    kinds.dedup();
    kinds
}

#[test]
fn castling_needs_no_hyphen() {
    for castling in ["00 00", "oo oo", "OO 0O", "00, 00"] {
        let game = read(&format!("{OPENING} 4. {castling} *")).unwrap();
        assert_eq!(uci(&game), format!("{OPENING_UCI} e1g1 e8g8"));
    }
    let game = read("[FEN \"r3k3/8/8/8/8/8/8/4K3 b q - 0 1\"]\n1... 000 *").unwrap();
    assert_eq!((uci(&game), kinds(&game)), ("e8c8".into(), vec![MoveSpelling]));
}

#[test]
fn digits_that_are_not_the_move_number_give_a_warning() {
    for moves in [
        "e4 44 e5",
        "e4 e5 10",
        "e4 e5 7. 2. Nf3",
        "e4 e5 3. {a} Nf3",
        "e4 e5 3.      Nf3",
        "e4 (d4 2.) e5",
    ] {
        assert_eq!(kinds(&read(&format!("1. {moves} *")).unwrap()), [MoveNumber], "{moves}");
    }
    for moves in
        ["e4 e5 2 Nf3", "e4 e5 2.", "e4 e5 2. {a} Nf3", "e4 1. ... e5", "e4 $2 e5\n% 9\nNf3"]
    {
        assert_eq!(kinds(&read(&format!("1. {moves} *")).unwrap()), [], "{moves}");
    }
}

#[test]
fn forfeits_are_wins_and_penalties_are_unknown() {
    let results = [
        ("1-0", "+:- +-- 1F-0F 1:0 1.0-0.0 +/- +-"),
        ("0-1", "-:+ --+ –:+ 0F-1F 0.0-1.0 -/+"),
        ("1/2-1/2", "0.5-0.5 0,5-0,5 ½:½ =:="),
        ("*", "1/2-0 0-1/2 ½-0 0-½ 0-0.5 0.5-0 0-0,5 1-0.5 1-1 0:0 -:- 0F-0F 0-0 ---"),
    ];
    for (meaning, spellings) in results {
        for text in spellings.split(' ') {
            for (moves, expected) in [(OPENING, OPENING_UCI), ("", "")] {
                let game = read(&format!("[Result \"{text}\"]\n\n{moves} {text}")).unwrap();
                assert_eq!(
                    (uci(&game).as_str(), game.result().as_str()),
                    (expected, meaning),
                    "{text}"
                );
                assert_eq!(game.tags().get("Result"), Some(text));
                assert_eq!(kinds(&game), [ResultSpelling], "{text}");
            }
        }
    }
}

#[test]
fn a_forfeit_may_say_so() {
    let game = read("[Result \"0-1 ff\"]\n\n0-1 ff").unwrap();
    assert_eq!((game.result().as_str(), kinds(&game)), ("0-1", vec![ResultSpelling]));
    assert_eq!(game.tags().result(), Some(game.result()));
}

#[test]
fn castling_before_move_five_is_no_result() {
    for moves in ["4. d3 0-0,5. c3", "4. d3 0-0.5.c3"] {
        let game = read(&format!("{OPENING} {moves} *")).unwrap();
        assert_eq!(uci(&game), format!("{OPENING_UCI} d2d3 e8g8 c2c3"));
    }
}

#[test]
fn stray_characters_are_passed_over_with_a_warning() {
    for text in [
        "1. e4, e5 *",
        "1. e4 e5, *",
        "1. e4 e5 *,",
        "1. e4 {a}} e5 *",
        "1. e4 }e5 }*",
        "1. e4 e5 *\0",
        "1. e4 e5 *\n\0\0\n\0",
    ] {
        let game = read(text).unwrap();
        assert_eq!(
            (uci(&game), kinds(&game)),
            ("e2e4 e7e5".into(), vec![StrayCharacter]),
            "{text}"
        );
    }
    let error = read("1. e4 {a {b} e5 } *").unwrap_err();
    assert!(error.to_string().contains("do not nest"), "{error}");
    assert_eq!(read("1. e4 \0\0 e5 *").unwrap_err().kind(), ErrorKind::UnknownWord);
}

#[test]
fn a_tag_may_be_broken_anywhere() {
    let tags = [
        "[Event\n\"A b\"]",
        "[Event \r\n  \"A b\"]",
        "[Event \"A\nb\"]",
        "[Event \"A \r\nb\"]",
        "[Event \"A b\"\n]",
        "[Event \"A b\"]]",
    ];
    for tag in tags {
        let game = read(&format!("{tag}\n[White \"Ada\"]\n\n1. e4 *")).unwrap();
        assert_eq!(game.tags().iter().collect::<Vec<_>>(), [("Event", "A b"), ("White", "Ada")]);
        assert_eq!(kinds(&game), [TagSyntax], "{tag}");
    }
}

#[test]
fn a_small_b_is_whatever_can_move() {
    let game = read("1. e4 e5 2. bc4 nc6 3. bb5 b6 4. bxc6 dxc6 5. qh5 bc8-g4 *").unwrap();
    assert_eq!(uci(&game), "e2e4 e7e5 f1c4 b8c6 c4b5 b7b6 b5c6 d7c6 d1h5 c8g4");
    let both = "1. b3 d5 2. e3 d4 3. a3 c5 4. h3 c4 5. bxc4";
    let error = read(&format!("{both} nf6 *")).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Move(MoveError::PawnOrBishop));
    assert!(uci(&read(&format!("{both} Nf6 *")).unwrap()).ends_with("b3c4 g8f6"));
}

#[test]
fn piece_letters_may_be_of_any_alphabet() {
    let read = |letters: &str, moves: &str| {
        let text = format!("[FEN \"7k/P7/8/8/8/8/8/KN6 w - - 0 1\"]\n{moves} *");
        Reader::new(text.as_bytes()).piece_letters(letters.parse().unwrap()).games().next().unwrap()
    };
    for (letters, moves) in
        [("KDTLS", "a8=D+ Kh7 Sc3"), ("RDTAC", "a8D+ Rh7 Cc3"), ("КрФЛСК", "a8Ф+ Крh7 Кc3")]
    {
        assert_eq!(uci(&read(letters, moves).unwrap()), "a7a8q h8h7 b1c3");
    }
    assert!(read("KDTLS", "Cc3").unwrap_err().to_string().contains("--piece-letters KDTLS"));
}

#[test]
fn messages_name_the_cause() {
    for (text, cause) in [
        ("1. e4 e5 2. Sf3 *", "--piece-letters"),
        ("1. E4 E5 2. NF3 *", "small letters"),
        ("1. e4 d5 2. eхd5 *", "Cyrillic letter U+0445"),
        ("1. e4 e5 2. Кf3 *", "Cyrillic letter U+041A"),
        ("1. О-О *", "Cyrillic letter U+041E"),
        ("[Variant \"Capablanca\"]\n1. Ai3 *", "unknown variant: `Capablanca`"),
        ("[Variant \"wild/2\"]\n1. e4 *", "no FEN"),
    ] {
        let error = read(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_comment_with_tags_gives_a_warning() {
    for comment in ["{ 1-0\r\n\r\n[White \"Bo\"]\r\n1. d4 }", "{ 1-0 [Site \"x\"] 1. d4 }"] {
        assert_eq!(
            kinds(&read(&format!("1. e4 {comment} e5 *")).unwrap()),
            [WarningKind::GameInComment]
        );
    }
    assert_eq!(kinds(&read("1. e4 {[%c \"a\"] \"b\"} e5 *").unwrap()), []);
}

#[test]
fn a_flood_of_brackets_is_refused_from_its_start() {
    for (bracket, kind) in [("(", ErrorKind::TooDeep), (")", ErrorKind::UnopenedVariation)] {
        let text = format!("1. e4 {}", bracket.repeat(1 << 20));
        let error = Reader::new(text.as_bytes()).read_record(&mut Record::new()).unwrap_err();
        assert_eq!(error.kind(), kind);
        assert_eq!(error.record().unwrap().text(), text);
    }
}
