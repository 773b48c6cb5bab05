//! `uci-protocol` cannot link `pgn`, which is under the GPL, so two rules stand in both.

use proptest::{prelude::*, test_runner::RngSeed};
use tabiya_pgn::{Game, GamePosition, NodeId};
use tabiya_uci_analysis::{
    History,
    protocol::UciPosition,
    shakmaty::{CastlingMode, Chess, EnPassantMode, Position},
};

const BOARDS: [&str; 10] = [
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR",
    "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR",
    "r3k3/8/8/8/8/8/4P3/4K3",
    "4rkr1/4p1p1/8/8/8/8/8/5K1R",
    "4k3/8/8/8/3pP3/8/8/R3K2R",
    "4k3/8/8/8/8/P7/PPPPPPPP/4K3",
    "4k3/8/3N1N2/8/8/8/8/4K3",
    "4k3/8/8/8/8/8/8/4K3[Q]",
    "8/8/8/8/8/8/8/8",
    "e4",
];

#[test]
fn a_fen_is_read_alike() {
    let facts =
        |position: &Chess| (position.to_setup(EnPassantMode::Always), position.castles().mode());
    let rights = ["", " w", " b -", " w KQkq", " w K", " b Hh", " w HFhf", "  w\tQ"];
    let ends = ["", " -", " e3", " e6 7 30", " - 0 0", " - 3+3 0 1", " - x"];
    let mut accepted = 0;
    for fen in
        BOARDS.iter().flat_map(|a| rights.map(|b| ends.map(|c| format!("{a}{b}{c}")))).flatten()
    {
        for (mode, variant) in [(CastlingMode::Standard, ""), (CastlingMode::Chess960, "Chess960")]
        {
            let mut command = UciPosition::startpos();
            command.fen = Some(fen.clone());
            let ours = History::from_uci(&command, mode).ok().map(|game| facts(game.position()));
            let theirs = GamePosition::from_fen(&fen, variant).ok();
            assert_eq!(ours, theirs.map(|it| facts(it.as_chess().unwrap())), "{fen} {variant}");
            accepted += usize::from(ours.is_some());
        }
    }
    assert!(accepted > 200, "{accepted}");
}

const ENDINGS: [&str; 5] = [
    "7k/8/6K1/8/8/8/8/R7 w - - 90 80",
    "7k/5K2/8/8/8/8/8/6Q1 w - - 0 1",
    "7k/8/8/8/8/8/1r6/KN6 w - - 0 1",
    "k7/8/p1p1p1p1/P1P1P1P1/8/8/8/K7 w - - 0 1",
    "4k2r/8/8/8/1p6/8/P7/4K2R w Kk - 0 1",
];

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_game_ends_alike(
        fen in prop::sample::select(&ENDINGS[..]),
        choices in prop::collection::vec(prop_oneof![0..2_usize, 0..64_usize], 0..40),
    ) {
        let mut history = History::from_fen(fen).unwrap();
        let (mut game, mut last) = (Game::from_position(history.start().clone()), NodeId::ROOT);
        for choice in choices {
            let legal = history.position().legal_moves();
            let Some(&m) = legal.get(choice % legal.len().max(1)) else { break };
            history.play(m).unwrap();
            last = game.add_move(last, m).unwrap();
            prop_assert_eq!(format!("{:?}", history.game_over()), format!("{:?}", game.game_over()));
        }
    }
}
