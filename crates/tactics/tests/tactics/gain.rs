use tabiya_tactics::{Line, exchange, offered, shakmaty::Role};

use crate::line;

/// Such as `4: +2 R for N`: the length, the pawns, and what is won and lost.
fn gain(fen: &str, sans: &str) -> String {
    let (start, moves) = line(fen, sans);
    let Some(gain) = Line::after_mistake(&start, &moves).gain() else { return "none".into() };
    if let Some(moves) = gain.mate {
        return format!("{}: #{moves}", gain.len);
    }
    let letters = |roles: &[Role]| roles.iter().map(|role| role.upper_char()).collect::<String>();
    let lost =
        if gain.lost.is_empty() { "".into() } else { format!(" for {}", letters(&gain.lost)) };
    let promoted = gain.promoted.map(|role| format!("={}", role.upper_char())).unwrap_or_default();
    format!("{}: {:+} {}{promoted}{lost}", gain.len, gain.pawns, letters(&gain.won))
}

#[test]
fn the_line_is_cut_where_its_point_is_made() {
    let fork = "r3k3/7p/8/3N4/8/8/P7/4K3 b - - 0 1";
    assert_eq!(gain(fork, "h6 Nc7+ Kd7 Nxa8 h5 Nb6+ Kc6 Nc4"), "4: +5 R");
    // A later pawn is not the point.
    let later = "4k3/5p2/3b4/8/8/5N2/P7/4K3 b - - 0 1";
    assert_eq!(gain(later, "Be5 Nxe5 Kd8 Nxf7+ Ke7 Ne5"), "2: +3 B");
    assert_eq!(gain("4r2k/p5pp/7N/8/2Q5/8/8/K7 b - - 0 1", "a6 Qg8+ Rxg8 Nf7#"), "4: #2");
}

#[test]
fn what_is_paid_is_counted() {
    // The recapture that the line stops short of, and what the mistake itself took.
    assert_eq!(gain("r3k3/1p5p/8/3N4/8/8/P7/4K3 b - - 0 1", "Ra6 Nc7+ Kd7 Nxa6"), "4: +2 R for N");
    assert_eq!(gain("4k3/7p/3b4/8/8/8/P6P/6K1 b - - 0 1", "Bxh2+ Kxh2 h5"), "2: +2 B for P");
    // The even trade is no part of the gain.
    assert_eq!(gain("6k1/p5p1/5n2/3b2B1/8/8/8/3R2K1 b - - 0 1", "a6 Bxf6 gxf6 Rxd5"), "4: +3 B");
}

#[test]
fn a_man_is_traded_for_the_one_that_it_took() {
    // The recapture comes last.
    let fen = "3qk3/6pp/5n2/1N4B1/8/8/5PPP/4K3 w - - 0 1";
    assert_eq!(gain(fen, "Bxf6 Qa5+ Kf1 Qxb5+ Kg1 gxf6"), "6: +3 N");
    // The knight that took a bishop has moved on when it is taken.
    let fen = "4k3/1p4pp/8/5b2/1q1N4/8/5PPP/1B3K2 w - - 0 1";
    assert_eq!(gain(fen, "Nxf5 Qxb1+ Ke2 Qb2+ Kf3 Qf6 Kg3 Qe6 Nd6+ Qxd6+"), "10: +3 B");
}

#[test]
fn promotions() {
    assert_eq!(gain("7k/P7/8/8/8/8/8/K7 b - - 0 1", "Kg7 a8=Q Kf6"), "2: +8 =Q");
    assert_eq!(gain("r6k/1P5p/8/8/8/8/8/1RK5 b - - 0 1", "Rg8 b8=Q Rxb8 Rxb8+"), "4: +4 R for P");
}

#[test]
fn a_trade_or_a_draw_proves_nothing() {
    let trade = "3rk3/p7/8/8/8/8/P7/3RK3 b - - 0 1";
    for sans in ["", "a6", "a6 Rxd8+", "a6 Rxd8+ Kxd8", "Rxd1+ Kxd1"] {
        assert_eq!(gain(trade, sans), "none", "{sans}");
    }
    // The knight is free, but the queen hangs.
    assert_eq!(gain("3rk3/p7/8/3Q4/7n/6P1/8/4K3 b - - 0 1", "a6 gxh4"), "none");
    assert_eq!(gain("k7/r7/8/8/8/8/8/1Q2K3 b - - 0 1", "Rb7 Qb5 Rb6 Qxb6"), "none");
}

#[test]
fn exchanges_use_legal_captures() {
    let of = |fen, san| {
        let (start, moves) = line(fen, san);
        (exchange(&start, moves[0]), offered(&start, moves[0]).map(|man| man.square.to_string()))
    };
    assert_eq!(of("4k3/8/4p3/3p4/8/2N5/8/3QK3 w - - 0 1", "Nxd5"), (-1, None));
    assert_eq!(of("4k3/8/4p3/3p4/8/2N5/8/4K3 w - - 0 1", "Nxd5"), (-2, Some("d5".into())));
    assert_eq!(of("4k3/8/4p3/3p4/8/2N5/8/4RK2 w - - 0 1", "Nxd5"), (1, None));
    assert_eq!(of("4k3/8/4p3/3N4/8/8/P7/4K3 w - - 0 1", "a3"), (0, Some("d5".into())));
}
