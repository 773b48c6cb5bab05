//! What is sent to the engine, and what never is.

use std::time::Duration;

use tabiya_uci_client::{
    AnalysisRequest, Client, Clocks, EngineError, History, Limit, shakmaty::Position,
};

use crate::{
    after,
    script::{engine, logged, replies, request, start},
};

const CHESS960: &str = "4k3/8/8/8/8/8/8/RK6 w A - 0 1";

#[test]
fn the_greeting_sets_threads_first_in_the_engines_spelling() {
    let (client, sent) = logged(Client::builder().option("hash", 32).option("THREADS", 4));
    let expected = "uci; setoption name Threads value 4; setoption name Hash value 32; isready";
    assert_eq!(sent(), expected);
    assert_eq!((client.name(), client.author()), ("Script 1", Some("The tests")));
    assert!(client.is_ready() && client.options().len() == 9);
    assert!(client.quit().wait().unwrap().unwrap().success());
    assert_eq!(sent(), "quit");
}

#[test]
fn options_are_checked() {
    let (mut client, sent) = logged(Client::builder());
    sent();
    for (name, value, why) in [
        ("Hush", "1", r#"the engine has no option "Hush""#),
        ("BookFile", "x", r#"the engine has no option "BookFile", but it has "Book File""#),
        ("Hash", "65", r#""Hash" takes a whole number from 1 to 64, not "65""#),
        ("OwnBook", "yes", r#""OwnBook" takes true or false, not "yes""#),
        ("Style", "Wild", r#""Style" takes one of ["Calm", "Very Wild"], not "Wild""#),
        ("Book File", "a\nquit", r#""Book File" takes one line of text, not "a\nquit""#),
        ("Clear Hash", "1", r#""Clear Hash" takes no value, not "1""#),
        ("multipv", "2", "MultiPV follows the number of lines asked for, and cannot be set"),
    ] {
        assert_eq!(
            client.set_option(name, value).wait(),
            Err(EngineError::InvalidOption(why.into()))
        );
    }
    client.set_option("style", "very wild").wait().unwrap();
    client.set_option("clear hash", "").wait().unwrap();
    let expected =
        "setoption name Style value Very Wild; isready; setoption name Clear Hash; isready";
    assert_eq!(sent(), expected);

    let refused = Client::builder().option("Hash", 0).connect(engine(replies([]))).wait();
    assert!(matches!(refused, Err(EngineError::InvalidOption(_))));
}

#[test]
fn options_follow_the_request_and_are_sent_only_when_they_change() {
    let (mut client, sent) = logged(Client::builder());
    let sent = || sent().replace("setoption name ", "").replace(" value ", "=");
    sent();
    client.analyze(request(Limit::Depth(3)).with_lines(99).forgetting()).wait().unwrap();
    let expected =
        "Threads=1; OwnBook=false; MultiPV=5; ucinewgame; isready; position startpos; go depth 3";
    assert_eq!(sent(), expected);

    let next = AnalysisRequest::new(after("e2e4"), Limit::Nodes(9)).with_lines(5);
    client.analyze(next).wait().unwrap();
    assert_eq!(sent(), "position startpos moves e2e4; go nodes 9");

    client.set_option("OwnBook", false).wait().unwrap();
    sent();
    let second = Duration::from_secs(1);
    let mut clocks = Clocks::new(60 * second, 50 * second);
    (clocks.white_increment, clocks.black_increment) = (second, second);
    let clocks = Limit::Clocks(clocks);
    let search = client.ponder(AnalysisRequest::new(History::from_fen(CHESS960).unwrap(), clocks));
    search.ponder_hit();
    search.wait().unwrap();
    let expected = format!(
        "Threads=2; Ponder=true; UCI_Chess960=true; MultiPV=1; isready; position fen {}; \
         go ponder wtime 60000 btime 50000 winc 1000 binc 1000; ponderhit",
        CHESS960.replace('A', "Q")
    );
    assert_eq!(sent(), expected);
}

#[test]
fn some_requests_never_reach_the_engine() {
    let mut client = start(replies([("uci", "uciok\n"), ("go", "bestmove junk\n")]));
    let mut refusal = |game: History, candidates: &[_]| {
        let request =
            AnalysisRequest::new(game, Limit::Depth(1)).with_candidates(candidates.to_vec());
        let error = client.analyze(request).wait().unwrap_err();
        assert!(!error.needs_restart() && client.is_ready());
        error.to_string()
    };
    let at = |fen| History::from_fen(fen).unwrap();
    assert_eq!(refusal(after("f2f3 e7e5 g2g4 d8h4"), &[]), "no legal moves");
    assert_eq!(refusal(at("7k/5Q2/6K1/8/8/8/8/8 b - -"), &[]), "no legal moves");
    assert!(refusal(at(CHESS960), &[]).ends_with("unnamed engine does not play Chess960"));
    assert!(
        refusal(at("4k3/8/8/8/8/P7/PPPPPPPP/4K3 w - -"), &[]).contains("white has more pieces")
    );
    let queens = at("kBQQQQQQ/BR5Q/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/QQQQQQQK w - -");
    assert!(refusal(queens, &[]).contains("white has more pieces"));
    assert!(refusal(after("e2e4"), after("e2e4").moves()).ends_with("e2e4 is illegal"));
}

#[test]
fn ignored_candidates_are_an_error_that_spares_the_engine() {
    let mut client = start(replies([("go", "bestmove e2e4\n")]));
    let mut among = |m| {
        client.analyze(request(Limit::Depth(1)).with_candidates(after(m).moves().to_vec())).wait()
    };
    assert!(!among("d2d4").unwrap_err().needs_restart());
    assert!(among("e2e4").is_ok());
}

#[test]
fn a_very_long_game_is_sent_from_a_late_position() {
    let (mut client, sent) = logged(Client::builder());
    let game = after(&format!("{} e2e4", "g1f3 g8f6 f3g1 f6g8 ".repeat(500)));
    let analysis = client.analyze(AnalysisRequest::new(&game, Limit::Depth(1))).wait().unwrap();
    assert_eq!(analysis.best_move, game.position().legal_moves()[0]);
    assert!(sent().len() < 1000);
}

#[test]
fn a_demand_to_register_is_put_off() {
    // It is ready only once it has had its answer.
    let table =
        [("uci", "uciok\nregistration error\n"), ("isready", ""), ("register later", "readyok\n")];
    assert!(start(replies(table)).is_ready());
}
