//! Which mistakes make exercises, and which moves solve them.

use tabiya_review::{
    Phase, PuzzleChoice, Review, ReviewedGame, analysis::Epd, pgn::Format, tactics::Theme,
};

use crate::{
    LIMIT, game,
    script::{Answer, MATE, Scripted},
    scripted,
};

const QUEEN: &str = "[FEN \"r4rk1/pp3ppp/8/3q4/2P1P3/8/PP3PPP/R1Q2RK1 w - - 0 20\"] 20. h3 *";
const FORK: &str = "[FEN \"r3k3/7p/8/1N6/8/8/7P/4K3 w - - 0 1\"] 1. h3 *";

/// As it is read back from its PGN.
fn reviewed(text: &str, engine: Scripted) -> ReviewedGame {
    let mut game = game(text);
    Review::from_engine(&game, engine, LIMIT).wait().unwrap().annotate(&mut game).unwrap();
    ReviewedGame::from_evals(game.to_string().parse().unwrap()).unwrap()
}

fn with_list(text: &str, list: &[Answer], after: Answer) -> ReviewedGame {
    reviewed(text, scripted(&[list[0], after]).list(0, list))
}

/// The movetext of each puzzle, up to the move that was played.
fn solutions(game: &ReviewedGame) -> Vec<String> {
    let movetext = |puzzle| {
        let text = Format::new().line_width(0).display(&puzzle).to_string();
        let (head, tail) = text.trim_end().lines().last().unwrap().split_once(" $4").unwrap();
        head.rsplit_once(" (").unwrap().0.to_owned() + tail.split_once("})").unwrap().1
    };
    game.puzzles().into_iter().map(movetext).collect()
}

#[test]
fn every_move_as_good_as_the_best_is_accepted() {
    let list = [(900, "exd5 Rad8 Qd2"), (850, "cxd5"), (0, "Re1"), (0, "Qe3"), (0, "f3")];
    let game = with_list(QUEEN, &list, (0, "Qxe4"));
    assert_eq!(solutions(&game), ["{ White to move. } 20. exd5 (20. cxd5) *"]);
    assert_eq!(game.puzzles()[0].tags().get("Themes"), Some("hangingPiece"));

    let line = game.puzzle_epd(&game.exercises()[0]);
    assert!(
        line.contains(" w - - bm exd5 cxd5; id \"game 1, move 20 of White\"; pv exd5;"),
        "{line}"
    );
    assert_eq!(line.parse::<Epd>().unwrap().best_moves(), game.exercises()[0].accepted[0]);
}

#[test]
fn an_unfair_position_gives_none() {
    let cases: [(&str, &[Answer]); 5] = [
        ("lost", &[(-300, "exd5"), (-900, "Re1")]),
        ("too many", &[(90, "exd5"), (80, "cxd5"), (80, "Re1"), (70, "Qe3"), (-500, "f3")]),
        ("no end to the list", &[(90, "exd5"), (80, "cxd5")]),
        ("in doubt", &[(90, "exd5"), (30, "cxd5"), (-500, "f3")]),
        ("the played move is good", &[(90, "exd5"), (80, "h3"), (-500, "f3")]),
    ];
    for (name, list) in cases {
        let game = with_list(QUEEN, list, (-950, "Qxe4"));
        assert!(game.review().moves[0].mark().is_some() && game.exercises().is_empty(), "{name}");
    }
}

#[test]
fn the_solution_goes_to_its_point_while_it_is_fair() {
    let fork = |later: &[Answer]| {
        let best = (400, "Nc7+ Kd7 Nxa8 Ke6");
        let engine = scripted(&[best, (-200, "Kd7")]).list(0, &[best, (-200, "Nd4")]);
        reviewed(FORK, engine.list(2, later))
    };
    let game = fork(&[(400, "Nxa8"), (390, "Nb5"), (-200, "h4")]);
    assert_eq!(solutions(&game), ["{ White to move. } 1. Nc7+ 1... Kd7 2. Nxa8 (2. Nb5) *"]);
    let crowded = fork(&[(400, "Nxa8"), (390, "Nb5"), (390, "h4"), (390, "h3")]);
    assert_eq!(solutions(&crowded), ["{ White to move. } 1. Nc7+ *"]);

    let count = |mut choice: PuzzleChoice| choice.take(&game).len() + choice.take(&game).len();
    assert_eq!(count(PuzzleChoice::new().themes([Theme::Pin, Theme::Fork])), 2);
    assert_eq!(count(PuzzleChoice::new().phases([Phase::Endgame]).count(1)), 1);
    assert_eq!(count(PuzzleChoice::new().themes([Theme::Pin])), 0);
    assert_eq!(count(PuzzleChoice::new().allowed([Theme::Fork])), 0);
    assert_eq!(count(PuzzleChoice::new().phases([Phase::Opening])), 0);
}

#[test]
fn all_the_shortest_mates_are_accepted() {
    let text = "[FEN \"6k1/5ppp/8/8/8/8/5PPP/RR4K1 w - - 0 1\"] 1. h3 *";
    let slower = [(MATE - 3, "Ra7"), (MATE - 4, "Rb7"), (MATE - 5, "Ra6"), (MATE - 5, "Rb6")];
    let game = with_list(text, &[&[(MATE - 1, "Ra8#")], &slower[..]].concat(), (600, "h6"));
    assert_eq!(solutions(&game), ["{ White to move and mate in 1. } 1. Ra8# (1. Rb8#) *"]);
}

#[test]
fn a_review_with_no_list_gives_an_unchecked_exercise() {
    let text = "1. f3?? { (0.15 → -3.00) Blunder. e4 was best. } { [%eval -3] } (1. e4 e5) *";
    let exercises = ReviewedGame::from_evals(game(text)).unwrap().exercises();
    assert_eq!((exercises[0].solution.len(), exercises[0].is_checked), (1, false));
}
