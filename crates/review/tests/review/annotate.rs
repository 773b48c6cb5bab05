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

#[test]
fn a_review_adds_its_parts_and_is_repeatable() {
    assert_eq!(
        annotated("1. f3 $15 {[%eval 9] [%clk 0:01:00]} (1. d4) e5 {Fine.} *", &HARSH),
        REVIEWED
    );
    assert_eq!(annotated(REVIEWED, &HARSH), REVIEWED);
}

#[test]
fn a_second_review_removes_only_the_first() {
    let expected =
        "1. f3 $15 { [%eval 0.1] [%clk 0:01:00] } (1. d4) 1... e5 { Fine. } { [%eval 0.1] } *";
    assert_eq!(moves(REVIEWED, &MILD), expected);
    // As after a program that joins comments and wraps lines.
    assert_eq!(moves(&REVIEWED.replace("} { (", "\n(").replace(" was", "\nwas"), &MILD), expected);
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
        ("$4", "$5", "f3 $5 $15"),
    ] {
        let text = moves(&REVIEWED.replace(ours, theirs), &MILD);
        assert!(
            text.contains(kept) && !text.contains("tabiya") && !text.contains("Blunder"),
            "{text}"
        );
    }
}

#[test]
fn a_marked_move_gets_no_second_mark_and_keeps_its_own() {
    let text = annotated("1. f3?? e5 *", &HARSH);
    assert!(text.contains("1. f3 $4 { [%eval -3.0] } { e4 was best. [%tabiya line="), "{text}");
    assert!(moves(&text, &MILD).starts_with("1. f3 $4 { [%eval 0.1] } 1... e5"));
    assert!(
        moves("1. f3!? (1. e4) e5 *", &HARSH)
            .starts_with("1. f3 $5 { [%eval -3.0] } { [%tabiya pv=e4 e5] } (1. e4) 1... e5")
    );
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
            "{ (-0.60 → Mate in 1) Checkmate is now unavoidable. [%tabiya nag=4] } 2... Qh4# 0-1"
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
