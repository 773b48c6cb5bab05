use std::collections::HashSet;

use tabiya_retro::{
    MoveKind, Officer, UnMove, Victim,
    shakmaty::{Move, Role, Square},
};

use crate::unmove;

#[test]
fn every_prefix_has_its_meaning() {
    let cases = [
        ("g3e2", MoveKind::Normal, None, None),
        ("Pe2e4", MoveKind::Uncapture(Victim::Pawn), Some(Role::Pawn), Some(Square::E2)),
        ("Qa8h1", MoveKind::Uncapture(Victim::Queen), Some(Role::Queen), Some(Square::A8)),
        ("Bb2b3", MoveKind::Uncapture(Victim::Bishop), Some(Role::Bishop), Some(Square::B2)),
        ("Ub8b7", MoveKind::Unpromotion(None), None, None),
        (
            "UNe8e7",
            MoveKind::Unpromotion(Some(Officer::Knight)),
            Some(Role::Knight),
            Some(Square::E8),
        ),
        ("Ed3e4", MoveKind::EnPassant, Some(Role::Pawn), Some(Square::D4)),
    ];
    for (text, kind, victim, square) in cases {
        let m = UnMove::from_retro_uci(text).unwrap();
        assert_eq!(m, UnMove::new(m.from, m.to, kind));
        assert!(text.ends_with(&format!("{}{}", m.from, m.to)));
        assert_eq!((m.uncapture(), m.uncapture_square()), (victim, square), "{text}");
        assert_eq!(m.is_uncapture(), victim.is_some());
        assert_eq!(m.is_unpromotion(), text.starts_with('U'));
        assert_eq!(m.is_en_passant(), text.starts_with('E'));
    }
    assert_eq!(unmove("Ua1a2").mirror(), unmove("Ua8a7"));
    assert_eq!(format!("{:>6}|", unmove("e4e2")), "  e4e2|");
}

#[test]
fn exactly_twelve_prefixes_are_read_and_written_back() {
    let letters = || (' '..='~').map(String::from).chain([String::new()]);
    let mut accepted = HashSet::new();
    for text in letters().flat_map(|a| letters().map(move |b| format!("{a}{b}h8a1"))) {
        if let Ok(m) = text.parse::<UnMove>() {
            assert_eq!(m.to_retro_uci(), text);
            accepted.insert(m);
        }
    }
    assert_eq!(accepted.len(), 12);
}

#[test]
fn errors_say_what_is_wrong() {
    let cases = [
        ("", "1: expected a file (a-h) or one of E, U, P, N, B, R, Q, found the end"),
        ("Ke1e2", "1: expected a file (a-h) or one of E, U, P, N, B, R, Q, found 'K'"),
        ("♞f3g1", "1: expected a file (a-h) or one of E, U, P, N, B, R, Q, found '♞'"),
        ("UPe8e7", "2: expected a file (a-h) or one of N, B, R, Q, found 'P'"),
        ("ENd6e5", "2: expected a file (a-h), found 'N'"),
        ("e9e2", "2: expected a rank (1-8), found '9'"),
        ("e4š2", "3: expected a file (a-h), found 'š'"),
        ("e4E2", "3: expected a file (a-h), found 'E'"),
        ("e4e", "4: expected a rank (1-8), found the end"),
        ("e8e7q", "5: expected the end, found 'q'"),
        ("e4e2\n", "5: expected the end, found '\\n'"),
    ];
    for (text, message) in cases {
        let error = text.parse::<UnMove>().unwrap_err();
        assert_eq!(error.to_string(), format!("invalid retro-UCI at character {message}"));
    }
}

#[test]
fn moves_outside_standard_chess_have_no_unmove() {
    let (from, to) = (Square::B7, Square::A8);
    let capture = |role, promotion| Move::Normal {
        role: Role::Pawn,
        from,
        to,
        capture: Some(role),
        promotion,
    };
    for m in [
        Move::Put { role: Role::Queen, to },
        Move::Castle { king: Square::F1, rook: Square::H1 },
        Move::Castle { king: Square::E1, rook: Square::G1 },
        capture(Role::King, None),
        capture(Role::Pawn, Some(Role::Queen)),
    ] {
        assert!(UnMove::try_from(m).is_err(), "{m}");
    }
    let castle = Move::Castle { king: Square::E8, rook: Square::A8 };
    assert_eq!(UnMove::try_from(castle), Ok(unmove("c8e8")));
}
