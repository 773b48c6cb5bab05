//! Editing and writing.

use std::time::Duration;

use tabiya_pgn::{
    EditError, Eval, Format, Game, MoveError, NodeId,
    shakmaty::{CastlingMode, Chess, Color, KnownOutcome, fen::Fen},
};

fn parse(text: &str) -> Game {
    text.parse().unwrap()
}

fn text(game: &Game) -> String {
    game.to_string().trim_end().to_owned()
}

#[test]
fn variations_are_promoted_and_removed_and_ids_survive() {
    let mut game = parse("1. e4 e5 ({Or} 1... c5 2. Nf3 (2. c3)) (1... e6) 2. Nf3 *");
    let replies: Vec<_> = game.root().next().unwrap().children().map(|node| node.id()).collect();
    let c3 = game.node(replies[1]).unwrap().children().nth(1).unwrap().id();
    game.promote_to_main_line(c3).unwrap();
    assert_eq!(text(&game), "1. e4 { Or } 1... c5 (1... e5 2. Nf3) (1... e6) 2. c3 (2. Nf3) *");
    game.remove(replies[1]).unwrap();
    assert_eq!(text(&game), "1. e4 { Or } 1... e5 (1... e6) 2. Nf3 *");
    assert_eq!(
        (game.add_san(c3, "d5"), game.remove(c3)),
        (Err(EditError::NoSuchNode), Err(EditError::NoSuchNode))
    );
    let d4 = game.add_san(replies[2], "d2d4").unwrap();
    assert!(d4 != c3 && game.node(c3).is_none());
    game.remove(NodeId::ROOT).unwrap();
    assert!(text(&game) == "*" && game.node(d4).is_none());
}

#[test]
fn bad_edits_change_nothing() {
    let mut game = parse("[White \"Ada\"]\n\n1. e4 *");
    let before = game.clone();
    assert_eq!(game.add_san(NodeId::ROOT, "e5"), Err(MoveError::Illegal.into()));
    assert_eq!(game.add_san(NodeId::ROOT, "Sf3").unwrap_err().to_string(), "`Sf3` is not a move");
    assert!(game.set_tag("A\"] [B", "x").is_err() && game.set_tag("", "x").is_err());
    assert!(game.set_tag("fen", "4k3/8/8/8/8/8/8/4K3 w - - 0 1").is_err());
    assert!(
        game.set_tag("Variant", "Heron").is_err() && game.set_tag("Variant", "Chess960").is_err()
    );
    assert_eq!(game, before);
}

#[test]
fn tags_keep_their_order_and_stay_in_step() {
    let mut game = parse("[Round \"1\"] [white \"A\"] [Round \"2\"] *");
    assert_eq!(game.tags().iter().len(), 3);
    game.set_tag("White", "B \"the \\ best\"\n]").unwrap();
    game.set_tag("Round", 3).unwrap();
    game.set_tag("FEN", "4k3/8/8/8/8/8/8/4K3 b - - 0 9").unwrap();
    game.set_result(KnownOutcome::Draw);
    let kd7 = game.add_san(NodeId::ROOT, "Kd7").unwrap();
    assert_eq!(game.node(kd7).unwrap().mover(), Color::Black);
    insta::assert_snapshot!(Format::new().seven_tag_roster().display(&game), @r#"
    [Event "?"]
    [Site "?"]
    [Date "????.??.??"]
    [Round "3"]
    [White "B \"the \\ best\" ]"]
    [Black "?"]
    [Result "1/2-1/2"]
    [FEN "4k3/8/8/8/8/8/8/4K3 b - - 0 9"]

    9... Kd7 1/2-1/2
    "#);
}

#[test]
fn a_game_starts_from_any_position() {
    let fen: Fen = "rk4r1/8/8/8/8/8/8/RK4R1 b KQkq - 0 5".parse().unwrap();
    let mut game = Game::from_position(fen.into_position::<Chess>(CastlingMode::Chess960).unwrap());
    game.add_san(NodeId::ROOT, "O-O-O").unwrap();
    assert_eq!(game.tags().get("Variant"), Some("Chess960"));
    assert_eq!(parse(&text(&game)), game);
    assert_eq!(Game::from_position(Chess::new()), Game::new());
}

#[test]
fn commands_are_typed_and_unknown_ones_survive() {
    let mut game = parse(
        "1. e4 {Fine [%eval 0.17,20] [%tqu a b] move. [%clk\n1:02:03.5]} {[%eval 9] [%emt 0.6][%cal Ge2e4,Rd2d4]} *",
    );
    let node = game.root().next().unwrap();
    assert_eq!((node.eval(), node.command("tqu")), (Some(Eval::Centipawns(17)), Some("a b")));
    assert_eq!(node.clock(), Some(Duration::from_millis(3_723_500)));
    assert_eq!((node.elapsed(), node.arrows().count()), (Some(Duration::from_millis(600)), 2));
    assert_eq!(node.prose().collect::<Vec<_>>(), ["Fine move."]);
    let mut node = game.node_mut(node.id()).unwrap();
    node.set_eval(Eval::Mate { winner: Color::Black, moves: 3 })
        .set_clock(Duration::from_micros(58_999_600));
    node.remove_command("emt").set_arrows([]).set_highlights(["Ge4".parse().unwrap()]);
    let comments: Vec<_> = node.as_node().comments().collect();
    assert_eq!(comments, ["Fine [%eval #-3] [%tqu a b] move. [%clk 0:00:59]", "[%csl Ge4]"]);

    let mate = parse("1. f3 e5 2. g4 Qh4# {[%eval #0]} 0-1");
    assert_eq!(
        mate.main_line().last().unwrap().eval(),
        Some(Eval::Mate { winner: Color::Black, moves: 0 })
    );
}

#[test]
fn lines_keep_to_their_width() {
    let game = parse(&format!(
        "1. e4 {{{}}} (1. d4 $1 {{[%clk 0:01:00]}}) e5 *",
        "some more words ".repeat(20)
    ));
    for width in [30, 79] {
        let text = Format::new().line_width(width).display(&game).to_string();
        assert!((width - 5..=width).contains(&text.lines().map(str::len).max().unwrap()), "{text}");
    }
    assert_eq!(
        Format::new().line_width(0).display(&game).to_string().trim_end().lines().count(),
        1
    );
}
