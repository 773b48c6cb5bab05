use tabiya_tactics::{Line, Man, Tactic, Theme, themes};

use crate::line;

/// Such as `fork 1 Nc7 ke8 ra8`: the theme, its ply, and its men.
fn described(tactic: &Tactic) -> String {
    let man = |man: &Man| format!(" {}{}", man.piece.char(), man.square);
    let men: String = [tactic.by].iter().chain(&tactic.targets).map(man).collect();
    format!("{tactic} {}{men}", tactic.ply)
}

fn found(fen: &str, sans: &str) -> String {
    let (start, moves) = line(fen, sans);
    themes(&start, &moves).iter().map(described).collect::<Vec<_>>().join(", ")
}

#[test]
fn each_theme_has_its_men_and_its_ply() {
    for (fen, sans, expected) in [
        ("r3k3/7p/8/3N4/8/8/P7/4K3 b - - 0 1", "h6 Nc7+ Kd7 Nxa8", "fork 1 Nc7 ke8 ra8"),
        ("4k3/8/3b4/8/8/5N2/P7/4K3 b - - 0 1", "Be5 Nxe5", "hangingPiece 1 Ne5 be5"),
        ("r7/8/8/2k5/8/8/8/4KB2 b - - 0 1", "Kd5 Bg2+ Kd4 Bxa8", "skewer 1 Bg2 kd5 ra8"),
        ("4k3/q7/8/8/4N3/8/8/4RK2 b - - 0 1", "Qa4 Nc3+ Kd8 Nxa4", "discoveredAttack 1 Re1 ke8"),
        ("4k3/p7/8/8/4N3/8/8/4RK2 b - - 0 1", "a6 Nf6+", "doubleCheck 1 Nf6 ke8"),
        ("4k3/8/8/2n5/8/3P4/8/4RK2 b - - 0 1", "Ne4 Kg2 Kd8 dxe4", "pin 1 Re1 ke8 ne4"),
        ("4k3/7p/4b3/8/8/8/PPP5/2K5 b - - 0 1", "Bxa2 b3 h6 Kb2 h5 Kxa2", "trappedPiece 3 Kb2 ba2"),
        ("7k/P7/8/8/8/8/8/K7 b - - 0 1", "Kg7 a8=Q", "promotion 1 Qa8"),
        (
            "2r3k1/5ppp/8/8/8/8/5PPP/4R1K1 b - - 0 1",
            "Rc2 Re8#",
            "mateIn1 1 Re8 kg8, backRankMate 1 Re8 kg8",
        ),
        (
            "4r2k/p5pp/7N/8/2Q5/8/8/K7 b - - 0 1",
            "a6 Qg8+ Rxg8 Nf7#",
            "mateIn2 3 Nf7 kh8, smotheredMate 3 Nf7 kh8, sacrifice 1 Qg8",
        ),
        ("3qk3/p4p2/8/8/2B5/8/8/3QK3 b - - 0 1", "a6 Bxf7+ Kxf7 Qxd8", "deflection 1 Bf7 ke8"),
        (
            "6k1/p7/3q4/4N3/8/8/8/1K5R b - - 0 1",
            "a6 Rh8+ Kxh8 Nf7+ Kg7 Nxd6",
            "fork 3 Nf7 kh8 qd6, attraction 1 Rh8 kg8, sacrifice 1 Rh8",
        ),
        (
            "6k1/p5p1/5n2/3b2B1/8/8/8/3R2K1 b - - 0 1",
            "a6 Bxf6 gxf6 Rxd5",
            "capturingDefender 1 Bf6 nf6",
        ),
        ("3r2k1/7p/8/8/8/3B4/4K3/R2Q4 b - - 0 1", "Rxd3 Ra8+ Kg7 Qxd3", "intermezzo 1 Ra8 rd3"),
    ] {
        assert_eq!(found(fen, sans), expected, "{sans}");
    }
}

#[test]
fn look_alikes_are_not_named() {
    // The knight can be taken, the last move proves nothing, and a recapture is no gift.
    assert_eq!(found("r3k3/7p/1b6/3N4/8/8/P7/4K3 b - - 0 1", "h6 Nc7+ Bxc7 a3"), "sacrifice 1 Nc7");
    assert_eq!(found("r3k3/7p/8/3N4/8/8/P7/4K3 b - - 0 1", "h6 Nc7+"), "");
    assert_eq!(found("4k3/8/3b4/4N3/8/5N2/P7/4K3 b - - 0 1", "Bxe5 Nxe5"), "");
}

#[test]
fn a_line_can_begin_with_the_solver() {
    let (start, moves) = line("r3k3/8/8/3N4/8/8/P7/4K3 w - - 0 1", "Nc7+ Kd7 Nxa8");
    let tactics = Line::new(&start, &moves).themes();
    assert_eq!(described(&tactics[0]), "fork 0 Nc7 ke8 ra8");
    assert_eq!(tactics[0].squares().map(|square| square.to_string()).collect::<String>(), "c7e8a8");
    assert_eq!(tactics[0].pieces().map(|piece| piece.char()).collect::<String>(), "Nkr");
}

#[test]
fn names_are_read_as_people_type_them() {
    assert!(Theme::ALL.is_sorted());
    for theme in Theme::ALL {
        assert_eq!((theme.name().parse(), theme.words().parse()), (Ok(theme), Ok(theme)));
    }
    assert_eq!("Hanging-Piece".parse(), Ok(Theme::HangingPiece));
    assert_eq!(Theme::all_named("mate").unwrap(), Theme::ALL[..7]);
    assert_eq!(Theme::all_named("pin").unwrap(), [Theme::Pin]);
    let error = "spoon".parse::<Theme>().unwrap_err().to_string();
    assert!(error.starts_with("\"spoon\" is not a theme; the themes are mateIn1, "), "{error}");
}
