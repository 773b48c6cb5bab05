//! The board against shakmaty, on random games from random positions.

use proptest::{prelude::*, test_runner::RngSeed};
use shakmaty::{
    CastlingSide, EnPassantMode, Move, attacks, fen::Fen, san::SanPlus, zobrist::Zobrist64,
};

use super::*;
use crate::{MoveToken, move_token::Parts};

const STARTS: [&str; 8] = [
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1",
    "rk4r1/1P4P1/8/8/8/8/1p4p1/qRK4R w HBga - 0 1",
    "7k/8/5KQ1/8/8/8/8/8 w - - 0 1",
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
    let mut tokens = CastlingSide::ALL.map(MoveToken::castle).to_vec();
    for from in chess.us() {
        let piece = chess.board().piece_at(from).unwrap();
        let pushes = [8, 16, -8, -16].into_iter().filter_map(|step| from.offset(step));
        for to in attacks::attacks(from, piece, Bitboard::EMPTY).into_iter().chain(pushes) {
            let (role, file, rank) = (Some(piece.role), Some(from.file()), Some(from.rank()));
            let promotions = match piece.role {
                Role::Pawn => &[None, Some(Role::Knight), Some(Role::Queen), Some(Role::King)][..],
                _ => &[None],
            };
            for &promotion in promotions {
                for (role, file, rank, capture) in [
                    (role, None, None, false),
                    (role, None, None, true),
                    (role, file, None, true),
                    (role, file, None, false),
                    (role, None, rank, false),
                    (None, file, rank, false),
                ] {
                    tokens.push(MoveToken::normal(Parts {
                        role,
                        file,
                        rank,
                        capture,
                        to,
                        promotion,
                    }));
                }
            }
        }
    }
    tokens
}

fn play(board: &mut Board, token: MoveToken) -> Option<Move> {
    let completed = if token.is_squares_only() { board.complete(token) } else { token };
    board.play_regular(completed).or_else(|| board.play_unusual(token))
}

fn assert_same(board: &Board, chess: &Chess) {
    let fen = |chess: &Chess, mode| Fen::from_position(chess, mode).to_string();
    let mut written = Vec::new();
    board.write_fen(&mut written);
    assert_eq!(String::from_utf8(written).unwrap(), fen(chess, EnPassantMode::Legal));
    assert_eq!(fen(&board.to_chess(), EnPassantMode::Always), fen(chess, EnPassantMode::Always));
    assert_eq!(board.is_check(), chess.is_check(), "{chess:?}");
    assert_eq!(board.has_legal_move(), !chess.legal_moves().is_empty(), "{chess:?}");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, failure_persistence: None, rng_seed: RngSeed::Fixed(4), ..Default::default() })]

    #[test]
    fn agrees_with_shakmaty(start in 0..STARTS.len(), changes in prop::collection::vec((0..64u32, 0..12usize), 0..6), picks in prop::collection::vec(any::<usize>(), 60)) {
        let mut chess = set_up(STARTS[start], &changes);
        let mut board = Board::new(&chess);
        let keys = KeyCache::default();
        for pick in picks {
            for token in spellings(&chess) {
                let mut after = board.clone();
                let expected = token.to_move(&chess).ok().flatten();
                let Some(mv) = play(&mut after, token) else {
                    // Castling written as the king's two squares is left to shakmaty.
                    prop_assert!(expected.is_none_or(Move::is_castle), "{} in {:?}", token, chess);
                    prop_assert_eq!(&after.pieces[1..], &board.pieces[1..]);
                    continue;
                };
                prop_assert_eq!(expected, Some(mv));
                let mut expected = chess.clone();
                let san = SanPlus::from_move_and_play_unchecked(&mut expected, mv);
                let is_answered = || after.has_legal_move();
                prop_assert_eq!(after.respell(token, &Some(mv), is_answered).to_san(), san);
                assert_same(&after, &expected);
            }
            let moves = chess.legal_moves();
            let Some(&mv) = moves.get(pick % moves.len().max(1)) else { break };
            let san = SanPlus::from_move_and_play_unchecked(&mut chess, mv);
            prop_assert_eq!(play(&mut board, san.into()), Some(mv));
            if pick % 7 != 0 {
                let key = chess.zobrist_hash::<Zobrist64>(EnPassantMode::PseudoLegal).0;
                prop_assert_eq!([board.key(Some(mv), &keys), board.key(Some(mv), &keys)], [key; 2]);
            }
        }
    }
}

#[test]
fn a_pinned_pawn_counts_in_the_key_but_not_in_the_fen() {
    let board = Board::new(&set_up("8/8/8/K2pP2r/8/8/8/7k w - d6 0 2", &[]));
    assert_eq!(board.key(None, &KeyCache::default()), 0xe51a_f365_da04_15d8);
    assert_eq!(board.legal_ep_square(), None);
}
