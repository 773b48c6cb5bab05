//! Phases, clocks and openings.

use tabiya_review::{GameContext, Phase, Review, pgn::Game, shakmaty::Color};

use crate::{fixture, game, games, shared};

/// The first board of the middlegame and of the endgame.
fn division(game: &Game) -> [Option<usize>; 2] {
    let context = GameContext::of(game);
    [Phase::Middlegame, Phase::Endgame]
        .map(|phase| context.plies(phase).next().map(|index| index + 1))
}

#[test]
fn games_are_divided_as_on_lichess() {
    assert_eq!(division(&games(fixture("../immortal-game.pgn"))[0]), [Some(19), None]);
    assert_eq!(division(&games(fixture("cases/fifty-move-draw.pgn"))[0]), [None, Some(1)]);
}

#[test]
#[ignore = "needs TABIYA_SHARED"]
fn so_are_real_ones() {
    let games = games(shared("review/lichess-judged.pgn"));
    for (id, middle, end) in [
        ("ASZaQYyr", 20, Some(53)),
        ("2VBYMC41", 24, Some(54)),
        ("R8qWzjyH", 25, None),
        ("R20prIvf", 12, None),
        ("M9tMcqB0", 37, None),
        ("15FFTNPo", 18, Some(51)),
        ("LlJqlKVz", 28, Some(75)),
    ] {
        let game = games.iter().find(|game| game.tags().get("Site").unwrap().ends_with(id));
        assert_eq!(division(game.unwrap()), [Some(middle), end], "{id}");
    }
    let count = |phases| {
        games[..150].iter().filter(|game| division(game).iter().flatten().count() == phases).count()
    };
    assert_eq!([2, 1, 0].map(count), [102, 43, 5]);
}

#[test]
fn a_part_starts_from_the_score_before_it() {
    let text = "1. e4 {[%eval 5]} e5 {[%eval 5]} 2. d4 {[%eval 5]} d5 {[%eval 5]} *";
    let review = Review::from_evals(&game(text)).unwrap();
    assert_eq!(review.summary_of(Color::Black, 1..3).accuracy, Some(100.0));
    assert_eq!(review.summary_of(Color::Black, 3..4).accuracy, None);
    assert_eq!(review.summary_of(Color::Black, 7..9).moves, 0);
}

#[test]
fn time_spent_allows_for_what_the_clock_gains() {
    let spent = |control: &str, clocks: &[&str]| {
        let moves = ["Nf3", "Nf6", "Ng1", "Ng8"].iter().cycle();
        let both = clocks.iter().flat_map(|clock| [clock, clock]);
        let text: String =
            moves.zip(both).map(|(san, clock)| format!("{san} {{[%{clock}]}} ")).collect();
        let context = GameContext::of(&game(&format!("[TimeControl \"{control}\"]\n\n{text}*")));
        context
            .moves
            .iter()
            .step_by(2)
            .map(|mv| mv.time_spent.map(|time| time.as_secs()))
            .collect::<Vec<_>>()
    };
    assert_eq!(spent("180+2", &["clk 3:00", "clk 2:55", "emt 9"]), [None, Some(7), Some(9)]);
    assert_eq!(
        spent("2/60:30", &["clk 50", "clk 70", "clk 65", "clk 60"]),
        [None, Some(10), Some(5), Some(5)]
    );
    assert_eq!(spent("?", &["clk 50", "clk 65"]), [None, None]);
}

#[test]
fn a_forced_move_is_known() {
    let context = GameContext::of(&games(fixture("cases/only-move-from-evals.pgn"))[0]);
    assert_eq!(
        context.moves.iter().map(|mv| mv.forced).collect::<Vec<_>>(),
        [false, false, false, true]
    );
}
