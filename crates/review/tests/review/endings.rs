//! Endings that the tables settle, whatever the engine makes of them.

use tabiya_review::{
    Mark, Review, ReviewedGame, Reviewer,
    analysis::{ChessEngine, Tablebases},
    pgn::Game,
};
use tabiya_uci_client::Client;

use crate::{LIMIT, game, games, scripted, shared};

fn review(game: &Game, mut engine: impl ChessEngine) -> Review {
    let tables = Tablebases::open(shared("syzygy")).unwrap();
    let mut reviewer = Reviewer::new(game, LIMIT).unwrap().syzygy(tables);
    while reviewer.next_move(&mut engine).wait().unwrap().is_some() {}
    let review = reviewer.into_review();
    crate::stored::assert_reads_back(game.clone(), review.clone());
    review
}

#[test]
#[ignore = "needs TABIYA_SHARED"]
fn only_a_move_that_changes_the_result_is_marked() {
    let marked = |game: &Game| -> Vec<_> {
        let review = review(game, Client::in_process(tabiya_engine::run).wait().unwrap());
        review.moves.iter().filter_map(|mv| Some((mv.san.to_string(), mv.mark()?))).collect()
    };
    let marked: Vec<_> = games(shared("cases/endings.pgn"))[..3].iter().map(marked).collect();
    assert_eq!(marked, [vec![], vec![], vec![("e4".into(), Mark::Blunder)]]);
}

#[test]
#[ignore = "needs TABIYA_SHARED"]
fn the_engines_own_choice_is_no_excuse() {
    let game = game("[FEN \"8/8/3k4/8/3K4/8/4P3/8 w - - 0 2\"] 2. e4 *");
    let review = review(&game, scripted(&[(300, "e4 Ke6"), (300, "Ke6")]));
    let game = ReviewedGame::new(game, review).unwrap();
    let why = game.explanation(0).unwrap().why.as_deref();
    assert_eq!(why, Some("After the answer Ke6, White goes from winning to level."));
    assert!(game.puzzle_epd(&game.exercises()[0]).contains(" bm e3"));
}

#[test]
#[ignore = "needs TABIYA_SHARED"]
fn a_win_that_comes_after_the_fiftieth_move_is_none() {
    for (clock, mark) in [(0, Some(Mark::Blunder)), (95, None)] {
        let game = game(&format!("[FEN \"8/8/8/4k3/8/8/8/K2R4 w - - {clock} 90\"] 90. Rd4 *"));
        let review = review(&game, scripted(&[(500, "Kb2"), (0, "Kxd4")]));
        assert_eq!(review.moves[0].mark(), mark);
    }
}
