//! Prose, commands and marks.

use tabiya_pgn::{Eval, Nag, NodeMut};

use crate::parse;

/// The comments of `1. e4` after an edit.
fn edited(notes: &str, edit: impl FnOnce(&mut NodeMut<'_>)) -> Vec<String> {
    let mut game = parse(&format!("1. e4 {notes} *"));
    edit(&mut game.node_mut(game.last_node().id()).unwrap());
    game.last_node().comments().map(str::to_owned).collect()
}

#[test]
fn new_prose_keeps_every_command() {
    let cases: [(&str, &str, &[&str]); 7] = [
        ("", "New.", &["New."]),
        ("{[%clk 0:01:00]}", "New.", &["New.", "[%clk 0:01:00]"]),
        ("{[%eval 0.1,9] Old.}", "New.", &["[%eval 0.1,9] New."]),
        ("{A [%a 1] b} {c [%z \"] x\"]} {d}", "New.", &["New. [%a 1]", "[%z \"] x\"]"]),
        ("{Old. [%cal Ge2e4]}", " ", &["[%cal Ge2e4]"]),
        ("{Old.}", "One.\r\n\r\nTwo.", &["One.\n\nTwo."]),
        ("{Old. [%eval 0.1]}", "[%eval 9]", &["[ %eval 9] [%eval 0.1]"]),
    ];
    for (before, prose, after) in cases {
        assert_eq!(edited(before, |node| _ = node.set_prose(prose)), after, "{before}");
    }
}

#[test]
fn a_depth_is_read_set_and_kept() {
    let score = Eval::Centipawns(-50);
    let keep = |node: &mut NodeMut<'_>| {
        _ = node.set_eval_with_depth(score, node.as_node().score_depth());
    };
    assert_eq!(edited("{[%eval 0.17,20]}", keep), ["[%eval -0.5,20]"]);
    assert_eq!(edited("{[%eval 0.17]}", keep), ["[%eval -0.5]"]);
    assert_eq!(edited("{[%eval 0.17,20]}", |node| _ = node.set_eval(score)), ["[%eval -0.5]"]);
    let depth = |pgn| parse(pgn).last_node().score_depth();
    assert_eq!(depth("1. e4 {[%eval high,35] [%eval #3,41]} *"), Some(41));
    // ChessBase writes centipawns.
    assert_eq!(depth("1. e4 {[%eval 17,35]} *"), Some(35));
}

#[test]
fn any_command_is_read_and_set_by_name() {
    let game = parse("1. e4 {[%a 1] x [%b]} {[%c \"a] b\",2]} *");
    let all: Vec<_> = game.last_node().commands().collect();
    assert_eq!(all, [("a", "1"), ("b", ""), ("c", "\"a] b\",2")]);
    assert_eq!(edited("", |node| _ = node.set_command("c", all[2].1)), ["[%c \"a] b\",2]"]);
    assert_eq!(edited("", |node| _ = node.set_command("c", "1] [%d 2")), ["[%c 1) (%d 2]"]);
}

#[test]
fn a_mark_is_added_once_and_can_be_removed() {
    let mut game = parse("1. e4! $14 {Kept.} *");
    let mut node = game.node_mut(game.last_node().id()).unwrap();
    node.add_nag(Nag::GOOD).add_nag(Nag(36)).add_nag(Nag(36));
    assert_eq!(node.as_node().nags().collect::<Vec<_>>(), [Nag::GOOD, Nag(14), Nag(36)]);
    node.remove_nag(Nag(14)).remove_nag(Nag::BLUNDER);
    assert_eq!(crate::text(&game), "1. e4 $1 $36 { Kept. } *");
}
