//! The other Lichess variants.

use tabiya_pgn::{
    Game, NodeId,
    shakmaty::{
        Position,
        variant::{Variant, VariantPosition},
    },
};

#[test]
fn random_games_of_every_variant_survive_a_round_trip() {
    for (seed, variant) in Variant::ALL.into_iter().cycle().take(40).enumerate() {
        let mut position = VariantPosition::new(variant);
        let (mut game, mut last) = (Game::from_position(position.clone()), NodeId::ROOT);
        for ply in 0..150 {
            let moves = position.legal_moves();
            let Some(&mv) = moves.get((seed * 7919 + ply * ply * 31) % moves.len().max(1)) else {
                break;
            };
            last = game.add_move(last, mv).unwrap();
            position.play_unchecked(mv);
        }
        let read: Game = game.to_string().parse().unwrap();
        assert_eq!((&read, read.warnings()), (&game, &[][..]));
        assert_eq!(read.start().as_chess().is_some(), variant == Variant::Chess);
    }
}

#[test]
fn a_variant_has_its_own_rules() {
    assert!("[Variant \"Crazyhouse\"] 1. e4 d5 2. exd5 Qxd5 3. P@e4 @d4 *".parse::<Game>().is_ok());
    assert!("[Variant \"Antichess\"] 1. e4 d5 2. Nf3 *".parse::<Game>().is_err());
    assert!("1. e4 d5 2. exd5 Qxd5 3. P@e4 *".parse::<Game>().is_err());
}
