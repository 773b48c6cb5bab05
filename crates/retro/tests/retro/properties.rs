//! Forward play is the judge, in both directions.

use std::collections::HashSet;

use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};
use tabiya_retro::{
    RetroPosition, Rules, UnMove,
    shakmaty::{Bitboard, Chess, Color, Position, Role, Setup, Square, attacks},
};

/// Every legal move is an unmove of its result, and leads back to where it came from.
fn moves_are_unmoves(before: &RetroPosition) {
    let chess = before.to_chess();
    for m in chess.legal_moves() {
        let after = chess.clone().play(m).unwrap();
        let after = RetroPosition::from_chess(&after, before.rules()).unwrap();
        let unmove = UnMove::try_from(m).unwrap();
        assert!(after.legal_unmoves().contains(&unmove), "{after} lacks {unmove}");
        assert_eq!(unmove.to_move(&after), Ok(m));
        assert!(after.predecessors(unmove).unwrap().contains(before), "{after}: {unmove}");
    }
}

/// Every unmove leads to legal positions from which its move leads back.
fn unmoves_are_moves(after: &RetroPosition) {
    let (unmoves, chess) = (after.legal_unmoves(), after.to_chess());
    assert_eq!(unmoves.iter().collect::<HashSet<_>>().len(), unmoves.len(), "{after}");
    for &unmove in &unmoves {
        let m = unmove.to_move(after).unwrap();
        let predecessors = after.predecessors(unmove).unwrap();
        assert_eq!(predecessors[0].to_chess(), after.retract(unmove).unwrap().to_chess());
        for before in predecessors {
            let checked = RetroPosition::from_chess(&before.to_chess(), after.rules());
            assert_eq!(checked.ok().as_ref(), Some(&before), "{after}: {unmove}");
            assert_eq!(before.to_chess().play(m).ok().as_ref(), Some(&chess), "{after}: {unmove}");
        }
    }
    let quiet = unmoves.into_iter().filter(|m| !m.is_uncapture() && !m.is_unpromotion());
    assert_eq!(HashSet::<_>::from_iter(after.quiet_unmoves()), quiet.collect());
}

fn both_ways(position: &RetroPosition) {
    moves_are_unmoves(position);
    unmoves_are_moves(position);
}

/// A random placement. Half of the pieces aim at a king, and kings and rooks like their homes.
fn placement(
    kings: [u8; 2],
    men: &[(u8, u8, u8)],
    turn: Color,
    rules: Rules,
) -> Option<RetroPosition> {
    let pick = |squares: Bitboard, n: u8| squares.into_iter().cycle().nth(n.into());
    let mut setup = Setup { turn, ..Setup::empty() };
    for (color, n) in Color::ALL.into_iter().zip(kings) {
        let castled = Bitboard(0x5400_0000_0000_0054) & color.backrank();
        let square = pick(if n < 160 { Bitboard::FULL } else { castled }, n)?;
        setup.board.set_piece_at(square, color.king());
    }
    for &(kind, aim, n) in men {
        let color = Color::from_white(kind & 1 == 0);
        let role = Role::ALL[usize::from(kind / 2 % 8).saturating_sub(3)];
        let king = setup.board.king_of(!color)?;
        let lines = attacks::attacks(king, role.of(!color), Bitboard::EMPTY);
        let squares = match (role, aim % 4) {
            (_, 0) => lines,
            (_, 1) => attacks::attacks(
                pick(attacks::king_attacks(king), aim)?,
                role.of(!color),
                Bitboard::EMPTY,
            ),
            (Role::Pawn, 2) => Bitboard(0x0000_3c3c_3c3c_0000),
            (Role::Rook, 2) => Bitboard(0xa900_0000_0000_00a9) & color.backrank(),
            _ => Bitboard::FULL,
        };
        let barred = if role == Role::Pawn { Bitboard::BACKRANKS } else { Bitboard::EMPTY };
        if let Some(square) = pick(squares & !barred & !setup.board.occupied(), n) {
            setup.board.set_piece_at(square, role.of(color));
            if setup
                .board
                .attacks_to(setup.board.king_of(!turn)?, turn, setup.board.occupied())
                .any()
            {
                setup.board.discard_piece_at(square);
            }
        }
    }
    // Rights and an en passant square are kept where they happen to be legal.
    let mut position = RetroPosition::from_setup(setup.clone(), rules).ok()?;
    for &(_, _, n) in men.iter().take(6) {
        let mut richer = setup.clone();
        match n % 2 {
            0 => richer.castling_rights.add(pick(Bitboard::CORNERS, n / 2)?),
            _ => richer.ep_square = Some(Square::new(turn.fold_wb(42, 18) + u32::from(n / 2 % 4))),
        }
        if let Ok(legal) = RetroPosition::from_setup(richer.clone(), rules) {
            (setup, position) = (richer, legal);
        }
    }
    Some(position)
}

fn placements() -> impl Strategy<Value = RetroPosition> {
    let men = prop::collection::vec(any::<(u8, u8, u8)>(), 0..26);
    let rules = prop::sample::select(&[Rules::Exact, Rules::Lenient][..]);
    (any::<[u8; 2]>(), men, any::<bool>(), rules)
        .prop_filter_map("illegal", |(kings, men, white, rules)| {
            placement(kings, &men, Color::from_white(white), rules)
        })
}

fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Config::default() }
}

proptest! {
    #![proptest_config(config(30))]

    #[test]
    fn in_random_games(choices in prop::collection::vec(any::<usize>(), 200)) {
        let mut chess = Chess::default();
        for choice in choices {
            let moves = chess.legal_moves();
            let Some(index) = choice.checked_rem(moves.len()) else { break };
            chess.play_unchecked(moves[index]);
            both_ways(&RetroPosition::from_chess(&chess, Rules::Exact).unwrap());
        }
    }
}

proptest! {
    #![proptest_config(config(10_000))]

    #[test]
    fn in_random_placements(position in placements()) {
        both_ways(&position);
    }
}
