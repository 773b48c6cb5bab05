use tabiya_uci_protocol::{
    GameOver, History, HistoryError, UciCommand, UciPosition,
    shakmaty::{CastlingMode, Color, KnownOutcome},
};

use crate::{command, moves};

fn play(fen: &str, list: &str) -> History {
    let mut game =
        if fen.is_empty() { History::default() } else { History::from_fen(fen).unwrap() };
    moves(list).into_iter().for_each(|m| game.play_uci(m).unwrap());
    game
}

fn sent(game: &History) -> String {
    UciPosition::from(game).to_string()
}

#[test]
fn it_knows_why_a_game_is_over() {
    let (shuffle, waddle) = ("g1f3 g8f6 f3g1 f6g8 ", "e8e7 e1e2 e7e8 e2e1 ");
    for (fen, list, why) in [
        ("", "f2f3 e7e5 g2g4 d8h4".into(), Some(GameOver::Checkmate)),
        ("7k/5Q2/6K1/8/8/8/8/8 b - -", String::new(), Some(GameOver::Stalemate)),
        ("7k/8/8/8/8/8/1r6/KN6 w - -", "a1b2".into(), Some(GameOver::InsufficientMaterial)),
        // White has 271 moves.
        ("kBQQQQQQ/BR5Q/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/QQQQQQQK w - -", String::new(), None),
        ("", shuffle.into(), None),
        ("", shuffle.repeat(2), Some(GameOver::Repetition)),
        // The first of three like boards differs by a castling right, or by a capture en passant.
        ("4k3/8/8/8/8/8/8/4K2R b K -", waddle.repeat(2), None),
        ("4k3/8/8/8/1p6/8/P7/4K3 w - -", format!("a2a4 {}", waddle.repeat(2)), None),
        (
            "4k3/8/8/1p6/8/8/P7/4K3 w - -",
            format!("a2a4 {}", waddle.repeat(2)),
            Some(GameOver::Repetition),
        ),
        ("7k/8/6K1/8/8/8/8/R7 w - - 98 90", "a1b1".into(), None),
        ("7k/8/6K1/8/8/8/8/R7 w - - 99 90", "a1b1".into(), Some(GameOver::FiftyMoves)),
        ("7k/8/6K1/8/8/8/8/R7 w - - 99 90", "a1a8".into(), Some(GameOver::Checkmate)),
    ] {
        assert_eq!(play(fen, &list).game_over(), why, "{fen} {list}");
    }
    let black_wins = KnownOutcome::Decisive { winner: Color::Black };
    assert_eq!(play("", "f2f3 e7e5 g2g4 d8h4").outcome(), Some(black_wins));
}

#[test]
fn a_command_is_played_out_and_spelt_for_its_castling_mode() {
    let line = "position startpos moves e2e4 e7e5 g1f3 g8f6 f1c4 f8c5 e1h1";
    let Ok(UciCommand::Position(position)) = command(line) else { panic!() };
    let played = |mode| sent(&History::from_uci(&position, mode).unwrap());
    assert_eq!(played(CastlingMode::Chess960), line);
    assert_eq!(played(CastlingMode::Standard), line.replace("e1h1", "e1g1"));
    assert_eq!(play("4k3/8/8/8/8/8/8/RK6 w A -", "b1a1").castling_mode(), CastlingMode::Chess960);

    let late = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 4 3";
    assert_eq!(sent(&play(late, "")), format!("position fen {late}"));
}

#[test]
fn a_null_move_starts_anew_from_a_fen() {
    assert_eq!(
        sent(&play("", "e2e4 0000 d2d4")),
        "position fen rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 1 2 moves d2d4"
    );
}

#[test]
fn counters_and_castling_mode_tell_histories_apart() {
    let at = |counters| play(&format!("7k/8/6K1/8/8/8/8/R7 w - - {counters}"), "a1b1");
    let usual = |mode| History::from_uci(&UciPosition::startpos(), mode).unwrap();
    let [standard, chess960] = [CastlingMode::Standard, CastlingMode::Chess960].map(usual);
    assert_ne!(at("0 90"), at("99 90"));
    assert_ne!(standard, chess960);
    let all = [at("0 90"), at("0 90"), at("0 1"), standard, History::default(), chess960];
    assert_eq!(std::collections::HashSet::from(all).len(), 4);
}

#[test]
fn what_is_illegal_is_refused_and_changes_nothing() {
    let checked = play("", "e2e4 f7f6 d1h5");
    let mut game = checked.clone();
    assert!(game.play(None).is_err() && game.play(checked.moves()[1]).is_err());
    let error = game.play_uci(moves("a7a6")[0]).unwrap_err();
    assert!(error.to_string().starts_with("illegal move a7a6 in rnbqkbnr/ppppp1pp/5p2/7Q/"));
    assert_eq!(game, checked);
    for fen in ["", "e4", "8/8/8/8/8/8/8/8 w - -", "4k3/8/8/8/8/8/8/4K3"] {
        assert!(matches!(History::from_fen(fen), Err(HistoryError::BadFen { .. })), "{fen}");
    }
}

#[cfg(feature = "serde")]
#[test]
fn the_stored_form_is_checked_on_the_way_in() {
    let game = play("4k3/8/8/8/8/8/8/RK6 w A -", "b1a1");
    let stored = r#"{"fen":"4k3/8/8/8/8/8/8/RK6 w Q - 0 1","moves":["b1a1"],"chess960":true}"#;
    assert_eq!(serde_json::to_string(&game).unwrap(), stored);
    assert_eq!(serde_json::from_str::<History>(stored).unwrap(), game);
    assert!(serde_json::from_str::<History>(&stored.replace("b1a1", "b1b5")).is_err());
}

#[test]
fn taking_back_restores_the_position_and_its_repetitions() {
    let mut game = History::default();
    assert_eq!(game.take_back(), None);
    for m in "g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8".split(' ') {
        game.play_uci(m.parse().unwrap()).unwrap();
    }
    let before = game.clone();
    game.play_uci("e2e4".parse().unwrap()).unwrap();
    assert_eq!(game.take_back().unwrap().to_string(), "e2-e4");
    assert_eq!((&game, game.position()), (&before, before.position()));
    assert_eq!(game.game_over(), Some(GameOver::Repetition));
}

#[test]
fn a_fen_loses_only_the_rights_that_cannot_hold() {
    for (given, kept) in [
        ("r3k2r/8/8/8/8/8/8/4K3 w KQkq - 0 1", "r3k2r/8/8/8/8/8/8/4K3 w kq - 0 1"),
        ("r3k2r/8/8/8/8/8/8/4K1R1 w KQkq e6 0 1", "r3k2r/8/8/8/8/8/8/4K1R1 w kq - 0 1"),
        ("4rkr1/4p1p1/8/8/8/8/8/5K1R w K - 0 1", "4rkr1/4p1p1/8/8/8/8/8/5K1R w - - 0 1"),
        ("4rkr1/4p1p1/8/8/8/8/8/5K1R w H - 0 1", "4rkr1/4p1p1/8/8/8/8/8/5K1R w K - 0 1"),
    ] {
        assert_eq!(sent(&play(given, "")), format!("position fen {kept}"));
    }
}
