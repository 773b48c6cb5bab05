//! Playing, reordering, merging and finding nodes.

use tabiya_pgn::{EditError, Game, MoveError, NodeId, NodePath, shakmaty::Position};

use crate::{at, parse, text};

#[test]
fn side_lines_keep_their_opening_comments() {
    let mut game = parse("1. e4 ({A} 1. d4) ({B} 1. c4) ({C} 1. g3) *");
    game.move_variation(at(&game, "d4"), 2).unwrap();
    assert_eq!(text(&game), "1. e4 ({ B } 1. c4) ({ A } 1. d4) ({ C } 1. g3) *");
    game.move_variation(at(&game, "c4"), usize::MAX).unwrap();
    assert_eq!(text(&game), "1. e4 ({ A } 1. d4) ({ C } 1. g3) ({ B } 1. c4) *");
    game.move_variation(at(&game, "e4"), 1).unwrap();
    assert_eq!(text(&game), "{ A } 1. d4 (1. e4) ({ C } 1. g3) ({ B } 1. c4) *");
    game.move_variation(NodeId::ROOT, 3).unwrap();
    assert_eq!(game.root().children().count(), 4);
}

#[test]
fn a_move_that_is_there_is_found() {
    let mut game = parse("1. e4 e5 (1... c5) *");
    let (e4, c5) = (at(&game, "e4"), at(&game, "e4 c5"));
    assert_eq!(game.play_san(e4, "c7c5"), Ok(c5));
    assert_eq!(game.play_move(e4, game.node(c5).unwrap().mv()), Ok(c5));
    assert_eq!(game.play_line(c5, [""; 0]), Ok(c5));
    let last = game.play_line(NodeId::ROOT, ["e4", "c5", "Nf3", "--"]).unwrap();
    assert_eq!(text(&game), "1. e4 e5 (1... c5 2. Nf3 --) *");
    assert_eq!(game.node(last).unwrap().ply(), 4);
}

#[test]
fn a_line_is_added_whole_or_not_at_all() {
    let mut game = parse("1. e4 *");
    assert_eq!(game.play_line(NodeId::ROOT, ["d4", "d5", "d5"]), Err(MoveError::Illegal.into()));
    assert!(matches!(game.play_line(NodeId::ROOT, ["d4", "what"]), Err(EditError::Syntax(_))));
    assert_eq!(text(&game), "1. e4 *");
}

#[test]
fn a_line_can_be_shakmaty_moves() {
    let source = parse(
        "1. e4 Nf6 2. e5 d5 3. exd6 e6 4. dxc7 Be7 5. cxb8=N O-O 6. d4 Rxb8 7. Bf4 a6 8. Nc3 a5 \
         9. Qd2 a4 10. O-O-O *",
    );
    let mut game = Game::new();
    game.play_line(NodeId::ROOT, source.main_line().filter_map(|node| node.mv())).unwrap();
    assert_eq!(game, source);
}

#[test]
fn an_id_can_be_found_inside_the_call_that_edits() -> Result<(), EditError> {
    let mut game = parse("1. e4 e5 (1... c5) (1... e6) 2. Qh5 Nc6 3. Qxf7+ Kxf7 *");
    game.remove(game.positions().find(|(_, after)| after.is_check()).unwrap().0.id())?;
    game.remove(game.move_pairs().nth(1).unwrap().black.unwrap().id())?;
    game.promote(game.root().next().unwrap().children().nth(2).unwrap().id())?;
    game.remove(game.main_line().nth(1).unwrap().id())?;
    assert_eq!(text(&game), "1. e4 e5 (1... c5) 2. Qh5 *");
    Ok(())
}

#[test]
fn nodes_know_where_they_are() {
    let game = parse("[FEN \"4k3/8/8/8/8/8/8/R3K3 b - - 0 9\"] 9... Kd7 (9... Kf7 10. Ra7+) Ra2 *");
    let facts = |moves| {
        let node = game.node(at(&game, moves)).unwrap();
        (node.ply(), node.is_main_line())
    };
    assert_eq!(facts(""), (0, true));
    assert_eq!(facts("Kd7 Ra2"), (2, true));
    assert_eq!(facts("Kf7 Ra7+"), (2, false));
    assert_eq!(game.last_node().id(), at(&game, "Kd7 Ra2"));
    assert_eq!(Game::new().last_node().id(), NodeId::ROOT);
}

#[test]
fn a_path_holds_after_reordering_and_reading_again() {
    let mut game = parse("1. e4 (1. d4) (1. e4 {Again.} f6 2. Qh5+) *");
    let again = game.root().children().nth(2).unwrap();
    let stored = again.next().unwrap().next().unwrap().path().to_string();
    assert_eq!(stored, "e4/2 f6 Qh5");
    game.promote(at(&game, "d4")).unwrap();
    let game = parse(&text(&game));
    assert_eq!(game.node_at(&stored.parse().unwrap()).unwrap().san().to_string(), "Qh5+");
    assert!(game.node_at(&"e4 f6".parse().unwrap()).is_none());
    let error = "e4 e5/0".parse::<NodePath>().unwrap_err();
    assert_eq!(error.to_string(), "`e5/0` is not a move in SAN");
}

#[cfg(feature = "serde")]
#[test]
fn a_path_is_stored_as_text() {
    let path: NodePath = serde_json::from_str("\"e4 -- O-O/3 a8=Q\"").unwrap();
    assert_eq!(serde_json::to_string(&path).unwrap(), "\"e4 -- O-O/3 a8=Q\"");
}

#[test]
fn merging_joins_moves_and_notes_once() {
    let mut game = parse("{Start} 1. e4! {Best. [%clk 0:01:00] [%cal Ge2e4]} e5 ({Or} 1... c5) *");
    let other = parse(
        "{Start} 1. e4! $14 {[%clk 0:09:00] [%eval 0.2] Best.} {New. [%cal Ge2e4,Rd2d4]} \
         e6 ({Or}{Else} 1... c5 2. Nf3) (1... e5 2. f4) 1-0",
    );
    for _ in 0..2 {
        game.merge(&other).unwrap();
        assert_eq!(
            text(&game).replace('\n', " "),
            "{ Start } 1. e4 $1 $14 { Best. [%clk 0:01:00] [%cal Ge2e4,Rd2d4] } { [%eval 0.2] } \
             { New. } 1... e5 ({ Or } { Else } 1... c5 2. Nf3) (1... e6) 2. f4 *"
        );
    }
}

#[test]
fn merging_a_reordered_copy_doubles_no_comment() {
    let original = parse("1. e4 e5 ({Or} 1... c5) *");
    let mut promoted = original.clone();
    promoted.promote(at(&original, "e4 c5")).unwrap();
    for (first, second) in [(&original, &promoted), (&promoted, &original)] {
        let mut game = first.clone();
        game.merge(second).unwrap();
        assert_eq!(&game, first);
    }
}

#[test]
fn games_from_other_positions_do_not_merge() {
    let mut game = parse("1. e4 *");
    let other = parse("[FEN \"4k3/8/8/8/8/8/8/R3K3 w - - 0 1\"] 1. Ra2 *");
    assert_eq!(game.merge(&other), Err(EditError::OtherStart));
    assert_eq!(text(&game), "1. e4 *");
}
