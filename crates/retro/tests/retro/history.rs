//! Pasts, proof games and symmetries.

use std::collections::HashMap;

use tabiya_retro::{
    Others, Past, RetroPosition, Rules, Symmetry, UnMove,
    shakmaty::{Board, Chess, Position, Role, san::San},
};

use crate::{position, unmove};

const WORK: u64 = 5_000_000;

fn after(moves: &str) -> RetroPosition {
    let play = |chess: Chess, san: &str| {
        let m = san.parse::<San>().unwrap().to_move(&chess).unwrap();
        chess.play(m).unwrap()
    };
    RetroPosition::from_chess(&moves.split(' ').fold(Chess::default(), play), Rules::Exact).unwrap()
}

#[test]
fn a_past_is_legal_and_may_end_at_the_start() {
    let mut earlier = position("k1K5/8/8/8/8/8/7P/6B1 w");
    assert_eq!(earlier.past(200, 10), Past::GaveUp);
    let Past::Found(unmoves) = earlier.past(200, WORK) else { panic!() };
    assert_eq!((unmoves.len(), unmoves[0]), (200, unmove("Na8a7")));
    unmoves.into_iter().for_each(|unmove| earlier = earlier.retract(unmove).unwrap());

    let e4 = after("e4").retract(unmove("e4e2")).unwrap();
    assert_eq!(e4.past(50, WORK), Past::Found(Vec::new()));
    // Black has only the king to take back, and that comes from beside White's.
    assert_eq!(position("k7/p1K5/8/8/8/8/8/8 w").past(1, WORK), Past::None);
}

fn count_games(chess: &Chess, plies: u8, counts: &mut HashMap<Board, usize>) {
    if plies == 0 {
        *counts.entry(chess.board().clone()).or_default() += 1;
        return;
    }
    for m in chess.legal_moves() {
        count_games(&chess.clone().play(m).unwrap(), plies - 1, counts);
    }
}

#[test]
fn proof_games_are_as_many_as_trying_everything_finds() {
    let mut counts = HashMap::new();
    count_games(&Chess::default(), 4, &mut counts);
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|(board, _)| {
        (board.occupied().count(), board.white(), board.black(), board.pawns())
    });
    for (board, count) in counts.iter().take(1000).step_by(20).chain(counts.iter().step_by(1500)) {
        let found = position(&format!("{board} w")).proof_games(4, 1000, WORK);
        assert_eq!((found.games.len(), found.others), (*count, Others::None), "{board}");
    }
}

#[test]
fn the_bound_allows_for_every_kind_of_move() {
    for moves in [
        "e4 e5 Nf3 Nf6 Bc4 Bc5 O-O O-O",
        "d4 d5 Nc3 Nc6 Bf4 Bf5 Qd2 Qd7 O-O-O O-O-O Kb1",
        "e4 a6 e5 d5 exd6",
        "a4 b5 axb5 Nc6 b6 e5 bxc7 e4 cxd8=N",
        "h4 g5 hxg5 Nf6 gxf6 Rg8 fxe7 Rh8 exf8=R Kxf8",
        "Nf3 Nf6 Rg1 Rg8 Rh1 Rh8",
    ] {
        let (goal, plies) = (after(moves), moves.split(' ').count() as u8);
        let found = goal.proof_games(plies, 3, WORK);
        assert!(!found.games.is_empty() && found.others != Others::GaveUp, "{moves}");
        for game in found.games {
            let end = game.into_iter().fold(Chess::default(), |chess, m| chess.play(m).unwrap());
            assert_eq!(end.board(), goal.board());
        }
    }
}

#[test]
fn only_the_rights_that_are_given_are_compared() {
    let orban = "rnbqkbnr/pp3ppp/2p1p3/8/4P3/8/PPPP1PPP/RNBQK1NR w";
    let games = |fen: &str, plies| position(fen).proof_games(plies, 100, WORK).games.len();
    assert_eq!(["-", "KQ", "KQk"].map(|rights| games(&format!("{orban} {rights}"), 8)), [1, 1, 0]);
    let offer = "rnbqkbnr/1pp1pppp/p7/3pP3/8/8/PPPP1PPP/RNBQKBNR w -";
    assert_eq!(["-", "d6"].map(|square| games(&format!("{offer} {square}"), 4)), [2, 1]);
    assert_eq!(games(orban, 7), 0);
}

#[test]
fn a_symmetry_carries_the_unmoves_along() {
    let sorted = |mut unmoves: Vec<UnMove>| {
        unmoves.retain(|unmove| unmove.uncapture() != Some(Role::Pawn) && !unmove.is_unpromotion());
        unmoves.sort_by_key(UnMove::to_retro_uci);
        unmoves
    };
    let original = position("8/1k6/8/8/3n4/2R5/6K1/8 b");
    for symmetry in Symmetry::ALL {
        let moved = original.legal_unmoves().iter().map(|it| it.transform(symmetry)).collect();
        assert_eq!(sorted(original.transform(symmetry).unwrap().legal_unmoves()), sorted(moved));
        assert_eq!(position("4k3/8/8/8/8/8/8/4K2R b K").transform(symmetry), None);
    }
    let original = position("r3k3/8/8/8/3pP3/8/8/4K3 b q e3");
    assert_eq!(original.mirror().to_string(), "4k3/8/8/3Pp3/8/8/8/R3K3 w Q e6 0 1");
}
