//! Cutting games, and moves in UCI.

use tabiya_export::{Exporter, Form, Notation, Per};

use crate::export;

const GAME: &str = "[PlyCount \"5\"]\n\n{Start} 1. e4 (1. d4 d5 2. c4) e5 {Open} 2. Nf3! \
    ({Or} 2. f4) ({Or else} 2. Nc3) Nc6 3. Bb5 1-0";

#[test]
fn every_line_is_cut() {
    let cut = |plies| export(&Exporter::new(Form::Pgn).max_plies(plies), GAME);
    assert_eq!(cut(2), "[PlyCount \"2\"]\n\n{ Start } 1. e4 (1. d4 d5) 1... e5 { Open } 1-0\n\n");
    assert_eq!(cut(0), "[PlyCount \"0\"]\n\n{ Start } 1-0\n\n");
    assert_eq!(cut(5), export(&Exporter::new(Form::Pgn), GAME));
}

#[test]
fn the_other_forms_are_cut_too() {
    let cut = |form| Exporter::new(form).max_plies(1);
    let after_e4 = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq -";
    assert_eq!(export(&cut(Form::Epd), GAME).lines().skip(1).collect::<Vec<_>>(), [after_e4]);
    let moves =
        r#""moves":[{"san":"e4","uci":"e2e4","variations":[[{"san":"d4","uci":"d2d4"}]]}]}"#;
    assert!(export(&cut(Form::Jsonl), GAME).trim_end().ends_with(moves));
    let table = cut(Form::Csv).table(Per::Game, ["plies", "moves", "final_fen"]);
    assert_eq!(
        export(&table, GAME),
        format!("plies,moves,final_fen\n1,\"e4\",\"{after_e4} 0 1\"\n")
    );
    assert_eq!(export(&cut(Form::Csv).table(Per::Move, ["ply"]), GAME), "ply\n1\n");
}

#[test]
fn a_bad_move_after_the_cut_is_still_an_error() {
    let record = &crate::records("1. e4 e5 2. Ke3 *")[0];
    for form in [Form::Original, Form::Pgn, Form::Jsonl, Form::Csv, Form::Epd] {
        assert!(Exporter::new(form).max_plies(1).render(record).is_err(), "{form:?}");
    }
}

#[test]
fn uci_is_the_bare_main_line() {
    let uci = |form| Exporter::new(form).notation(Notation::Uci);
    let text = format!("{GAME}\n\n[FEN \"4k3/P7/8/8/8/8/8/4K2R w K - 0 1\"] 1. O-O Kd7 2. a8=Q *");
    assert_eq!(
        export(&uci(Form::Pgn), &text),
        "[PlyCount \"5\"]\n\ne2e4 e7e5 g1f3 b8c6 f1b5 1-0\n\n\
        [SetUp \"1\"]\n[FEN \"4k3/P7/8/8/8/8/8/4K2R w K - 0 1\"]\n\ne1g1 e8d7 a7a8q *\n\n"
    );
    let table = uci(Form::Csv).table(Per::Game, ["moves"]).max_plies(2);
    assert_eq!(export(&table, &text), "moves\n\"e2e4 e7e5\"\n\"e1g1 e8d7\"\n");
}
