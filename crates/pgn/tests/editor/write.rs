//! The writer's layout and its standard tags.

use proptest::{prelude::*, sample::select};
use tabiya_pgn::{Format, Game, Reader};

use crate::{config, parse};

fn written(format: Format, pgn: &str) -> String {
    format.display(&parse(pgn)).to_string()
}

/// The tags on one line, without their punctuation.
fn standard_tags(pgn: &str) -> String {
    let format = Format::new().standard_tags();
    let text = written(format, pgn);
    assert_eq!(written(format, &text), text, "a second pass changes it");
    let game = parse(&text);
    let tags: Vec<_> = game.tags().iter().map(|(name, value)| format!("{name}={value}")).collect();
    tags.join(" ")
}

#[test]
fn a_fen_gets_its_set_up_tag() {
    const FEN: &str = "4k3/8/8/8/8/8/8/R3K3 w - - 0 1";
    let expected = format!("White=A SetUp=1 FEN={FEN}");
    for tags in ["[FEN", "[fen", "[SetUp \"0\"] [FEN", "[Setup \"1\"] [SetUp \"1\"] [FEN"] {
        assert_eq!(standard_tags(&format!("[White \"A\"] {tags} \"{FEN}\"] 1. Ra2 *")), expected);
    }
    assert_eq!(standard_tags("[SetUp \"1\"] 1. e4 *"), "SetUp=0");
    assert_eq!(standard_tags("[FEN \"\"] 1. e4 *"), "FEN=");
}

#[test]
fn the_result_tag_says_what_ends_the_moves() {
    for (tag, end, expected) in [
        ("1-0", "1-0", "Result=1-0"),
        ("½-½", "", "Result=1/2-1/2"),
        (" 0:1", "0-1", "Result=0-1"),
        ("?", "0-1", "Result=0-1"),
        ("*", "0-1", "Result=0-1"),
        ("1-0", "0-1", "Result=0-1 OriginalResult=1-0"),
        ("1-0", "*", "Result=* OriginalResult=1-0"),
        ("+:-", "1-0", "Result=1-0 OriginalResult=+:-"),
        ("1/2-0", "*", "Result=* OriginalResult=1/2-0"),
        ("White won", "1-0", "Result=1-0 OriginalResult=White won"),
    ] {
        assert_eq!(standard_tags(&format!("[Result \"{tag}\"]\n\n1. e4 {end}")), expected);
    }
}

#[test]
fn by_default_the_tags_stay_as_they_are() {
    let pgn = "[Result \"+:-\"]\n[FEN \"4k3/8/8/8/8/8/8/R3K3 w - - 0 1\"]\n\n1. Ra2 1-0\n\n";
    assert_eq!(parse(pgn).to_string(), pgn);
}

#[test]
fn commands_wrap_whether_or_not_they_touch() {
    let commands =
        ["[%eval 0.17,20]", "[%clk 1:59:58]", "[%emt 0:00:02]", "[%csl Ge4,Rd5]", "[%cal Ge2e4]"];
    for gap in [" ", ""] {
        let game = parse(&format!("1. e4 {{{}}} *", commands.repeat(3).join(gap)));
        let text = game.to_string();
        assert!(text.lines().all(|line| line.len() <= 79), "{text}");
        assert!(commands.iter().all(|command| text.matches(command).count() == 3), "{text}");
        assert_eq!(parse(&text), game);
    }
}

#[test]
fn a_quoted_operand_is_written_as_it_is() {
    let command = "[%c \"a] b  [c][%d e]\tf\",\"and some more words\"]";
    for width in [1, 30, 79] {
        let text = written(Format::new().line_width(width), &format!("1. e4 {{x {command} y}} *"));
        assert!(text.contains(command), "{text}");
    }
}

#[test]
fn paragraphs_are_kept_on_request() {
    let mut game = parse("1. e4 *");
    let comment = "One\ntwo.\n \n\n[1] Three.\n\n% Four.\n\n[Five \"x\"]";
    game.node_mut(game.last_node().id()).unwrap().add_comment(comment);
    let show = |format: Format| format.display(&game).to_string();
    assert_eq!(show(Format::new()), "1. e4 { One two. [1] Three. % Four. [Five \"x\"] } *\n\n");
    assert_eq!(
        show(Format::new().keep_paragraphs()),
        "1. e4 { One two.\n\n [1] Three.\n\n % Four. [Five \"x\"] } *\n\n"
    );
    assert!(show(Format::new().keep_paragraphs().line_width(0)).starts_with("1. e4 { One\ntwo."));
}

#[test]
fn crlf_ends_every_line() {
    let text = written(Format::new().crlf().keep_paragraphs(), "%x\n[A \"b\"]\n1. e4 {c\n\nd} *");
    assert_eq!(text, "%x\r\n[A \"b\"]\r\n\r\n1. e4 { c\r\n\r\nd } *\r\n\r\n");
}

#[rustfmt::skip]
const PIECES: &[&str] = &[
    " ", " ", "\n", "\n\n", "\n\n", "[", "]", "\"", ",", "%", "[%", "[%c ", "[%c \"", "\"]", "[%clk 0:01:00]",
    "[Event \"x\"]", "[ Site \"y\"]", "1-0", "1. e4", "\u{feff}", "\u{a0}", "é", "some-longer-word",
];

proptest! {
    #![proptest_config(config(2000))]

    #[test]
    fn no_layout_changes_a_game(
        pieces in prop::collection::vec(select(PIECES), 0..16),
        width in select(&[0, 1, 20, 40, 79][..]),
        paragraphs: bool,
        crlf: bool,
    ) {
        let mut game = parse("[Event \"One\"] 1. e4 e5 *");
        game.node_mut(game.main_line().next().unwrap().id())?.add_comment(pieces.concat());
        let format = Format::new().line_width(width);
        let format = if paragraphs { format.keep_paragraphs() } else { format };
        let format = if crlf { format.crlf() } else { format };
        let text = format.display(&game).to_string().repeat(2);
        let read: Vec<Game> = Reader::new(text.as_bytes()).games().collect::<Result<_, _>>()?;
        prop_assert_eq!(&read, &[game.clone(), game.clone()]);
        prop_assert_eq!(format.display(&read[0]).to_string().repeat(2), text);
        let count = |game: &Game| game.root().next().unwrap().commands().count();
        prop_assert_eq!(count(&read[0]), count(&game));
    }
}
