//! The board against shakmaty, on random games from random positions.

use proptest::{prelude::*, test_runner::RngSeed};
use shakmaty::{EnPassantMode, fen::Fen, san::San};

use super::*;
use crate::replay::resolve::{is_marked_right, resolve};

const STARTS: [&str; 5] = [
    "K1N1k2r/8/1P6/8/8/6p1/8/8 b k - 0 1",
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    "1r2k1r1/pppppppp/8/8/8/8/PPPPPPPP/R3KR2 w FAgb - 0 1",
    "r3k2r/qq3nnn/8/2pP4/8/8/NNN2QQ1/R3K2R w KQkq c6 0 9",
];

/// The position with those of these pieces put on it that leave it playable. A king moves there.
fn set_up(fen: &str, changes: &[(u32, usize)]) -> Chess {
    let setup = fen.parse::<Fen>().unwrap().into_setup();
    let mode = CastlingMode::detect(&setup);
    changes.iter().fold(setup.position(mode).unwrap(), |chess: Chess, &(square, kind)| {
        let (mut setup, piece) =
            (chess.to_setup(EnPassantMode::Always), Role::ALL[kind / 2].of(Color::ALL[kind % 2]));
        if piece.role == Role::King {
            setup.board.discard_piece_at(setup.board.king_of(piece.color).unwrap());
        }
        setup.board.set_piece_at(Square::new(square), piece);
        playable(setup.position(mode)).unwrap_or(chess)
    })
}

/// Each move that looks possible at a glance, in several right and wrong spellings.
fn spellings(chess: &Chess) -> Vec<MoveToken> {
    let mut sans = CastlingSide::ALL.map(San::Castle).to_vec();
    for from in chess.us() {
        let piece = chess.board().piece_at(from).unwrap();
        let pushes = [8, 16, -8, -16].into_iter().filter_map(|step| from.offset(step));
        for to in attacks::attacks(from, piece, Bitboard::EMPTY).into_iter().chain(pushes) {
            for (file, capture) in [(None, false), (None, true), (Some(from.file()), true)] {
                let role = piece.role;
                sans.push(San::Normal { role, file, rank: None, capture, to, promotion: None });
            }
        }
    }
    let marks = [None, Some(shakmaty::san::Suffix::Check)];
    sans.into_iter()
        .flat_map(|san| marks.map(|mark| MoveToken::from(san).with_suffix(mark)))
        .collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, failure_persistence: None, rng_seed: RngSeed::Fixed(4), ..Default::default() })]

    #[test]
    fn agrees_with_shakmaty(start in 0..STARTS.len(), changes in prop::collection::vec((0..64u32, 0..12usize), 0..6), picks in prop::collection::vec(any::<usize>(), 80)) {
        let mut chess = set_up(STARTS[start], &changes);
        let (mut board, mut taken) = (Board::new(&chess), 0);
        let fen = |position: &GamePosition| Fen::from_position(position, EnPassantMode::Always);
        for pick in picks {
            for token in spellings(&chess) {
                let mut after = board.clone();
                let Some(mv) = after.play_regular(token).or_else(|| after.castle(token)) else {
                    prop_assert_eq!(&after.pieces[1..], &board.pieces[1..]);
                    continue;
                };
                prop_assert_eq!(resolve(token, &chess), Ok(Some(mv)));
                let expected = chess.clone().play(mv).unwrap();
                prop_assert!(is_marked_right(token, &expected) && token.is_capture() == mv.is_capture());
                prop_assert_eq!(fen(&after.to_position()), fen(&expected.into()));
                taken += 1;
            }
            let moves = chess.legal_moves();
            let Some(&mv) = moves.get(pick % moves.len().max(1)) else { break };
            let san = shakmaty::san::SanPlus::from_move_and_play_unchecked(&mut chess, mv);
            if board.play_regular(san.into()).or_else(|| board.castle(san.into())).is_none() {
                board = Board::new(&chess);
            }
        }
        prop_assert!(taken > 0 || chess.is_game_over());
    }
}
