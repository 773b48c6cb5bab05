use std::{
    io,
    sync::atomic::{AtomicU32, Ordering::SeqCst},
    thread,
    time::Duration,
};

use tabiya_tournament::{
    Adjudication, Ending, Error, Hypothesis, Openings, Player, Sprt, Tournament,
    client::{Launcher, Limit, Timeouts},
    pgn::{Eval, Game, TimeControl},
};

use crate::script::*;

fn clock(text: &str) -> TimeControl {
    text.parse().unwrap()
}

fn crashing() -> Launcher {
    engine(|_| Err(io::Error::other("out of {cheese} [%eval 9]")))
}

#[test]
fn every_rule_ends_a_game() {
    for (fen, moves, result, words) in [
        ("6k1/5ppp/8/8/8/8/8/R3K3 w - - 99 80", "a1a8", "1-0", "Checkmate"),
        ("7k/8/8/6Q1/8/8/8/K7 w - -", "g5g6", "1/2-1/2", "stalemate"),
        ("7k/8/8/8/8/8/1r6/KN6 w - -", "a1b2", "1/2-1/2", "insufficient material"),
        ("7k/8/8/8/8/8/8/KR6 w - - 99 80", "b1b2", "1/2-1/2", "fifty"),
        ("7k/8/8/8/8/8/8/KR6 w - -", "b1b2 h8h7 b2b1 h7h8", "1/2-1/2", "repetition"),
    ] {
        let played = &play(between([reciting(moves), reciting(moves)]).openings(from_fen(fen)))[0];
        assert_eq!(tags(played, &["Result", "Termination"]), format!("{result} normal"));
        assert!(played.ending.to_string().contains(words), "{}", played.ending);
        let read: Game = played.game.to_string().parse().unwrap();
        assert!(read.tags().get("FEN").unwrap().starts_with(fen));
    }
}

#[test]
fn a_fault_loses_the_game_and_the_match_goes_on() {
    let mut impatient = Timeouts::default();
    impatient.silence = Duration::from_millis(20);
    impatient.stop = Duration::from_millis(20);
    let mute = engine(|_| Ok("info string hm".into()));
    for (faulty, termination, words) in [
        (crashing(), "abandoned", "cheese"),
        (reciting("e1e8"), "illegal move", "e1e8"),
        (reciting("0000"), "illegal move", "no move"),
        (mute.client(|client| client.timeouts(impatient)), "stalled connection", "no bestmove"),
    ] {
        let mut play = between([faulty, scoring(0)]).start().unwrap();
        for (played, result) in play.by_ref().map(Result::unwrap).zip(["0-1", "1-0"]) {
            assert_eq!(
                tags(&played, &["Result", "Termination"]),
                format!("{result} {termination}")
            );
            let read: Game = played.game.to_string().parse().unwrap();
            assert!(read.last_node().comments().any(|it| it.contains(words)), "{read}");
            assert_ne!(read.last_node().eval(), Some(Eval::Centipawns(900)));
        }
        assert_eq!(play.standings().players()[0].forfeits, 2);
    }
}

#[test]
fn an_engine_that_crashed_plays_the_next_game() {
    let searches = AtomicU32::new(0);
    let once = engine(move |game| match searches.fetch_add(1, SeqCst) {
        0 => Err(io::Error::other("bad luck")),
        _ => Ok(format!("bestmove {}", first_move(game))),
    });
    let games = play(between([once, scoring(0)]).adjudication(Adjudication::new().max_moves(2)));
    assert_eq!(tags(&games[0], &["Termination"]), "abandoned");
    assert_eq!(tags(&games[1], &["Termination", "PlyCount"]), "adjudication 4");
}

#[test]
fn a_flag_loses_unless_the_other_side_cannot_mate() {
    let slow = engine(|game| {
        thread::sleep(Duration::from_millis(30));
        Ok(format!("bestmove {}", first_move(game)))
    });
    let players = [Player::new(slow, clock("0.01")), Player::new(scoring(0), clock("600"))];
    let tournament = Tournament::new(players).games(2).margin(Duration::ZERO);
    let games = play(tournament.openings(from_fen("7k/8/8/8/8/8/8/KR6 w - -")));
    let names = ["Result", "Termination", "WhiteTimeControl"];
    assert_eq!(tags(&games[0], &names), "1/2-1/2 time forfeit 0.01");
    assert_eq!(tags(&games[1], &names), "1-0 time forfeit 600");
}

#[test]
fn adjudication_needs_both_engines() {
    let rules = Adjudication::new().resign(500, 2).draw(10, 1, 3).max_moves(4);
    // No move here takes anything or is a pawn's.
    let quiet = from_fen("7k/7p/7P/8/8/8/8/KN6 w - -");
    for (first, second, expected, ending) in [
        (-500, -900, "0-1 4", Ending::Adjudication),
        (10, -10, "1/2-1/2 6", Ending::Adjudication),
        (500, -500, "1/2-1/2 8", Ending::MaxMoves),
        (500, 0, "1/2-1/2 8", Ending::MaxMoves),
    ] {
        let played = &play(
            between([scoring(first), scoring(second)]).openings(quiet.clone()).adjudication(rules),
        )[0];
        assert_eq!(tags(played, &["Result", "PlyCount"]), expected);
        assert_eq!(played.ending, ending);
    }
}

#[test]
fn a_pawn_move_starts_the_count_for_a_draw_anew() {
    let level = engine(|game| {
        let best = ["g1f3", "g8f6", "a2a3", "b8c6", "b1c3", "a8b8"][game.moves().len()];
        Ok(format!("info depth 1 score cp 0 pv {best}\nbestmove {best}"))
    });
    let rules = Adjudication::new().draw(10, 2, 0);
    let played = &play(between([level.clone(), level]).adjudication(rules))[0];
    assert_eq!(tags(played, &["Termination", "PlyCount"]), "adjudication 6");
}

#[test]
fn an_sprt_ends_when_the_games_only_repeat() {
    let tournament =
        || between([scoring(0), scoring(0)]).adjudication(Adjudication::new().max_moves(2));
    let mut test = tournament().games(1000).sprt(Sprt::new(0.0, 5.0).unwrap()).start().unwrap();
    assert_eq!(test.by_ref().count(), 22);
    assert_eq!((test.standings().games(), test.standings().repeats()), (2, 20));
    assert!(test.is_only_repeating());
    assert_eq!(play(tournament().games(30)).len(), 30);
}

#[cfg(feature = "syzygy")]
#[test]
#[ignore = "needs TABIYA_SHARED"]
fn the_tables_end_a_game_when_it_reaches_them() {
    let folder = std::path::Path::new(&std::env::var("TABIYA_SHARED").unwrap()).join("syzygy");
    let tables = tabiya_tournament::client::analysis::Tablebases::open(folder).unwrap();
    for (fen, expected) in
        [("7k/8/8/8/8/8/1r6/KR1N4 w - -", "1-0 1"), ("7k/8/8/8/8/8/8/KR6 w - - 95 80", "1/2-1/2 0")]
    {
        let tournament = between([reciting("b1b2"), reciting("b1b2")]).openings(from_fen(fen));
        let played = &play(tournament.syzygy(tables.clone()))[0];
        assert_eq!(
            (&*tags(played, &["Result", "PlyCount"]), &played.ending),
            (expected, &Ending::Tablebases)
        );
    }
}

#[test]
fn a_move_has_its_score_depth_time_and_clock_in_one_comment() {
    let players = [25, 30].map(|score| Player::new(scoring(score), clock("600+1")));
    let tournament = Tournament::new(players).openings(Openings::from_histories([after("e4")]));
    let games = play(tournament.games(1).adjudication(Adjudication::new().max_moves(1)));
    let read: Game = games[0].game.to_string().parse().unwrap();
    let [book, black, _] = read.main_line().collect::<Vec<_>>()[..] else { panic!("{read}") };
    assert_eq!(Vec::from_iter(book.comments()), ["book"]);
    let [comment] = Vec::from_iter(black.comments())[..] else { panic!("{read}") };
    assert!(comment.starts_with("-0.30/1 "), "{comment}");
    assert_eq!(black.eval(), Some(Eval::Centipawns(30)));
    let total = black.clock().unwrap() + black.elapsed().unwrap();
    assert!(total.abs_diff(Duration::from_secs(602)) <= Duration::from_millis(1));
}

#[test]
fn a_right_guess_is_a_ponder_hit_and_a_wrong_one_is_stopped() {
    let guessing = engine(|game| {
        let answers = ["e2e4 ponder e7e5", "g1f3 ponder b8c6", "f1c4"];
        Ok(format!("bestmove {}", answers[game.moves().len() / 2]))
    });
    let (white, sent) = logged(guessing);
    let tournament = between([white, reciting("- e7e5 - d7d6 - f8e7")]).ponder().games(1);
    let games = play(tournament.adjudication(Adjudication::new().max_moves(3)));
    assert_eq!(games[0].ending, Ending::MaxMoves);
    let sent = sent();
    let hits = sent.iter().filter(|line| *line == "ponderhit").count();
    assert_eq!(hits, 1, "{sent:?}");
    assert!(sent.contains(&"position startpos moves e2e4 e7e5 g1f3 d7d6".into()), "{sent:?}");
}

#[test]
fn all_meet_on_each_opening_with_both_colours() {
    let book = Openings::from_histories([after("e4"), after("d4")]);
    let schedule = |tournament: Tournament| {
        let games = play(tournament.openings(book.clone()));
        Vec::from_iter(games.iter().map(|it| tags(it, &["Round", "White", "Black", "ECO"])))
    };
    let three = || between([crashing(), crashing(), crashing()]);
    let all = ["1 A B B00", "1 B A B00", "2 A C B00", "2 C A B00", "3 B C B00", "3 C B B00"];
    assert_eq!(schedule(three()), all);
    let gauntlet = ["1 A B B00", "1 B A B00", "2 A C B00", "2 C A B00", "3 A B A40", "4 A C A40"];
    assert_eq!(schedule(three().gauntlet().games(3)), gauntlet);
}

#[test]
fn the_sprt_ends_the_match() {
    let sprt = Sprt::new(0.0, 100.0).unwrap();
    let players = [scoring(0), crashing()].map(|engine| Player::new(engine, Limit::Depth(1)));
    let mut play = Tournament::new(players).sprt(sprt).jobs(2.try_into().unwrap()).start().unwrap();
    assert!(play.total().is_none() && play.by_ref().count() < 40);
    let [first, second] = play.standings().players() else { panic!() };
    assert_eq!(sprt.accepted(&first.results), Some(Hypothesis::H1));
    assert_eq!([&first.name, &second.name], ["Script", "Script #2"]);
}

#[test]
fn chess960_is_played_and_reads_back() {
    let builtin = || Launcher::function(tabiya_engine::run);
    let book = Openings::all_chess960().seed(3);
    for played in play(between([builtin(), builtin()]).openings(book.clone())) {
        assert_eq!(tags(&played, &["Variant", "Termination"]), "Chess960 normal");
        let read: Game = played.game.to_string().parse().unwrap();
        assert_eq!(read.main_line().count(), played.game.main_line().count());
    }
    let mut play = between([scoring(0), builtin()]).openings(book).start().unwrap();
    assert!(play.next().unwrap().unwrap_err().to_string().contains("does not play Chess960"));
    assert!(play.next().is_none());
}

#[test]
fn settings_that_make_no_match_are_refused() {
    let same_name = Player::new(scoring(0), Limit::Depth(1)).named("A");
    for tournament in [
        between([scoring(0)]),
        between([scoring(0), scoring(0), scoring(0)]).sprt(Sprt::new(0.0, 5.0).unwrap()),
        Tournament::new([same_name.clone(), same_name]),
    ] {
        assert!(matches!(tournament.start(), Err(Error::Settings(_))));
    }
    let error = between([scoring(0), scoring(0).option("Hash", 1)]).start().unwrap_err();
    assert!(error.to_string().starts_with("B: invalid option"), "{error}");
}
