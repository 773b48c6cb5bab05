//! What a review writes, and what the next one takes out again.

use tabiya_review::{AnnotateError, Review, analysis::Limit, pgn::Format};

use crate::{game, scripted};

const HARSH: [(i32, &str); 3] = [(20, "e4 e5"), (-300, "e5"), (-300, "e4")];
const MILD: [(i32, &str); 3] = [(20, "e4 e5"), (10, "e5"), (10, "e4")];

/// Version 1 of the format, which every later release must still recognise as its own.
const REVIEWED: &str = "[TabiyaReview \"version=1; limit=depth 5; engine=Script\"]\n\n\
    1. f3 $4 $15 { [%eval -3.0] [%clk 0:01:00] } { (0.15 → -3.00) Blunder. e4 was best. [%tabiya nag=4,line=5bed11c5,best=e4] } \
    (1. d4) (1. e4 e5) 1... e5 { Fine. } { [%eval -3.0] } *";

fn annotated(text: &str, script: &[(i32, &'static str)]) -> String {
    let mut game = game(text);
    Review::from_engine(&game, scripted(script), Limit::Depth(5))
        .wait()
        .unwrap()
        .annotate(&mut game)
        .unwrap();
    Format::new().line_width(0).display(&game).to_string().trim_end().to_owned()
}

fn moves(text: &str, script: &[(i32, &'static str)]) -> String {
    annotated(text, script).lines().last().unwrap().to_owned()
}

const WITH_WHY: &str = "[TabiyaReview \"version=1; limit=depth 5; engine=Script\"]\n\n\
    1. f3 $4 $15 { [%eval -3.0] [%clk 0:01:00] } { (0.15 → -3.00) Blunder. e4 was best. \
    After the answer e5, White goes from level to losing. \
    [%tabiya nag=4,line=5bed11c5,best=e4,why=10:b190e9ba,reply=e5,choices=e4:0.2,moves=35c6d6f7] } \
    (1. d4) (1. e4 e5) 1... e5 { Fine. } { [%eval -3.0] } { [%tabiya moves=dd5a8cf5] } *";

#[test]
fn a_review_adds_its_parts_and_is_repeatable() {
    assert_eq!(
        annotated("1. f3 $15 {[%eval 9] [%clk 0:01:00]} (1. d4) e5 {Fine.} *", &HARSH),
        WITH_WHY
    );
    assert_eq!(annotated(REVIEWED, &HARSH), WITH_WHY);
    assert_eq!(annotated(WITH_WHY, &HARSH), WITH_WHY);
}

#[test]
fn a_second_review_removes_only_the_first() {
    let expected = "1. f3 $15 { [%eval 0.1] [%clk 0:01:00] } (1. d4) \
        1... e5 { Fine. } { [%eval 0.1] } { [%tabiya moves=dd5a8cf5] } *";
    for text in [REVIEWED, WITH_WHY] {
        assert_eq!(moves(text, &MILD), expected);
        // As after a program that joins comments and wraps lines.
        let joined = text.replace("} { (", "\n(").replace(" was", "\nwas").replace(" go", "\ngo");
        assert_eq!(moves(&joined, &MILD), expected);
    }
}

#[test]
fn what_people_changed_since_is_theirs() {
    for (ours, theirs, kept) in [
        ("{ (0.15", "{ Oops (again). (0.15", "{ Oops (again). }"),
        ("] } (1. d4)", "] I know. } (1. d4)", "{ I know. }"),
        ("(1. e4 e5)", "(1. e4 e5 2. Nf3)", "(1. e4 e5 2. Nf3)"),
        ("(1. e4 e5)", "(1. e4 c5)", "(1. e4 c5)"),
        ("(1. e4 e5)", "(1. e4 { Try this } e5)", "Try this"),
        ("[%tabiya", "I think Qe7 was best. [%tabiya", "{ I think Qe7 was best. }"),
        ("to losing", "to LOST", "White goes from level to LOST. }"),
        ("After the", "Why? After the", "{ Why? }"),
        ("$4", "$5", "f3 $5 $15"),
    ] {
        let text = moves(&WITH_WHY.replace(ours, theirs), &MILD);
        assert!(
            text.contains(kept) && !text.contains("nag=") && !text.contains("Blunder"),
            "{text}"
        );
    }
}

#[test]
fn a_marked_move_gets_no_second_mark_and_keeps_its_own() {
    let text = annotated("1. f3?? e5 *", &HARSH);
    assert!(text.contains("1. f3 $4 { [%eval -3.0] } { e4 was best. After"), "{text}");
    assert!(text.contains("[%tabiya mark=4,line="), "{text}");
    assert!(moves(&text, &MILD).starts_with("1. f3 $4 { [%eval 0.1] } 1... e5"));
    let text = moves("1. f3!? (1. e4) e5 *", &HARSH);
    assert!(text.starts_with("1. f3 $5 { [%eval -3.0] } { e4 was best. After"), "{text}");
    assert!(text.contains("mark=4,pv=e4 e5,") && text.contains("] } (1. e4) 1... e5"), "{text}");
}

#[test]
fn evals_are_judged_and_left_as_they_are() {
    let mut game = game("1. f3 {[%eval -0.50,22]} e5 {[%eval -0.6]} 2. g4 {[%eval #-1]} Qh4# 0-1");
    Review::from_evals(&game).unwrap().annotate(&mut game).unwrap();
    let text = Format::new().line_width(0).display(&game).to_string();
    assert!(
        text.contains("scores=game") && text.contains("1. f3 $6 { [%eval -0.50,22] }"),
        "{text}"
    );
    assert!(
        text.contains(
            "{ (-0.60 → Mate in 1) Checkmate is now unavoidable. Allows Qh4#. [%tabiya nag=4,why=2:d83728af] } 2... Qh4# 0-1"
        ),
        "{text}"
    );
}

#[test]
fn another_game_or_a_newer_format_is_refused() {
    let review = Review::from_evals(&game(REVIEWED)).unwrap();
    assert_eq!(review.annotate(&mut game("1. f3 *")), Err(AnnotateError::OtherGame));
    assert_eq!(
        review.annotate(&mut game(&REVIEWED.replace("version=1", "version=2"))),
        Err(AnnotateError::NewerFormat)
    );
}
