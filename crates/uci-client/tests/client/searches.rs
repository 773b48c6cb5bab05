//! Updates, stopping, cancelling, and the ways to wait.

use std::{
    io::{PipeWriter, Write},
    thread,
    time::Duration,
};

use tabiya_uci_client::{
    AnalysisRequest, ChessEngine, Client, EngineError, FaultKind, Limit, Pending, Search,
    shakmaty::Position,
};

use crate::{
    after,
    script::{SHORT, engine, impatient, replies, request, start, watched},
    spelt,
};

#[test]
fn a_thousand_cancelled_searches_leave_no_stale_move() {
    let (mut client, began) = watched();
    // The engine plays another move in each.
    let games = [after("a2a4 a7a6"), after("b2b4 a7a6")];
    for round in 0..1000 {
        let (old, new) = (&games[round % 2], &games[1 - round % 2]);
        let mut doomed = client.analyze(AnalysisRequest::new(old, Limit::Infinite));
        match round % 3 {
            0 => began.recv().unwrap(),
            1 => drop(doomed.next_update().wait().unwrap()),
            _ => {}
        }
        drop(doomed);
        let analysis = client.analyze(AnalysisRequest::new(new, Limit::Depth(1))).wait().unwrap();
        assert_eq!(analysis.best_move, new.position().legal_moves()[0]);
        began.try_iter().for_each(drop);
    }
}

#[test]
fn a_second_bestmove_after_stop_is_swallowed() {
    let mut client = start(replies([("stop", "bestmove h2h4\nbestmove h2h4\n")]));
    let search = client.analyze(request(Limit::Infinite));
    search.stop();
    assert_eq!(spelt(search.wait().unwrap().best_move), "h2h4");
    assert_eq!(spelt(client.analyze(request(Limit::Depth(1))).wait().unwrap().best_move), "a2a3");
}

#[test]
fn a_second_bestmove_without_stop_is_swallowed() {
    let mut client = start(replies([("go depth 2", "bestmove h2h4\nbestmove h2h4\n")]));
    let searches = [2, 1].map(|depth| client.analyze(request(Limit::Depth(depth))));
    assert_eq!(searches.map(|search| spelt(search.wait().unwrap().best_move)), ["h2h4", "a2a3"]);
}

#[test]
fn an_endless_search_has_no_deadline_and_stops_from_another_thread() {
    let mut client = impatient(|t| [t.silence, t.search] = [SHORT / 10; 2], replies([])).unwrap();
    let mut search = client.analyze(request(Limit::Infinite));
    let update = search.next_update().wait().unwrap();
    thread::sleep(SHORT);
    assert!(update.is_some() && update == search.latest() && !search.is_finished());

    let stopper = search.stopper();
    let stopper = thread::spawn(move || (stopper.stop(), stopper).1).join().unwrap();
    assert_eq!(search.next_update().wait(), Ok(None));
    assert!(!Pending::new(&mut search).wait().unwrap().cut_off);
    assert!(search.wait().is_ok());

    let mut later = client.analyze(request(Limit::Infinite));
    later.next_update().wait().unwrap();
    stopper.stop();
    thread::sleep(SHORT);
    assert!(!later.is_finished());
}

#[test]
fn work_is_done_in_order_and_ends_an_endless_search() {
    let mut client = start(replies([]));
    let searches =
        [("", Limit::Infinite), ("e2e4", Limit::Depth(1)), ("a2a4 e7e5", Limit::Nodes(1))]
            .map(|(moves, limit)| client.analyze(AnalysisRequest::new(after(moves), limit)));
    let found: Vec<_> =
        searches.into_iter().rev().map(|s| spelt(s.wait().unwrap().best_move)).collect();
    assert_eq!(found, ["b2b3", "a7a6", "a2a3"]);
}

#[test]
fn unread_updates_do_not_pile_up() {
    let mut client = start(|line: &str, out: &mut PipeWriter| {
        let lines = (1..=20_000).map(|cp| format!("info score cp {cp} pv e2e4\n"));
        line.starts_with("go").then(|| writeln!(out, "{}bestmove e2e4", lines.collect::<String>()))
    });
    let mut search = client.analyze(request(Limit::Depth(1)));
    client.set_option("Hash", 1).wait().unwrap();
    let update = search.next_update().wait().unwrap().unwrap();
    assert_eq!(update.white_score().unwrap().centipawns(), 20_000);
    assert_eq!(search.next_update().wait(), Ok(None));
}

#[test]
fn a_search_that_outlives_its_client_fails() {
    let mut search = start(replies([("go", "")])).analyze(request(Limit::Infinite));
    let error = search.next_update().wait().unwrap_err();
    assert_eq!(error.fault().unwrap().kind, FaultKind::Closed);
    assert_eq!(search.wait(), Err(error));
}

/// Several engines at once, by way of the trait, with a stream of updates.
async fn tour() -> Result<Vec<String>, EngineError> {
    let mut clients = Vec::new();
    for starting in [(); 4].map(|()| Client::builder().connect(engine(replies([])))) {
        clients.push(starting.await?);
    }
    let mut searches: Vec<Search> =
        clients.iter_mut().map(|c| c.analyze(request(Limit::Infinite))).collect();
    let mut moves = Vec::new();
    while let Some(mut search) = searches.pop() {
        while search.next_update().await?.is_some() {
            search.stop();
        }
        moves.push(spelt(search.await?.best_move));
    }
    let mut any: Box<dyn ChessEngine> = Box::new(clients.remove(0));
    moves.push(spelt(
        any.analyze(AnalysisRequest::new(after("e2e4"), Limit::Depth(1))).await?.best_move,
    ));
    clients.remove(0).quit().await?;
    Ok(moves)
}

const TOUR: [&str; 5] = ["a2a3", "a2a3", "a2a3", "a2a3", "a7a6"];

#[test]
fn it_runs_with_no_runtime() {
    assert_eq!(Pending::new(tour()).wait().unwrap(), TOUR);
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn it_runs_under_tokio() {
    assert_eq!(tokio::spawn(tour()).await.unwrap().unwrap(), TOUR);
}

#[tokio::test]
async fn a_runtimes_timeout_cancels_a_search() {
    let mut client = Client::builder().connect(engine(replies([]))).await.unwrap();
    let endless = client.analyze(request(Limit::Infinite));
    assert!(tokio::time::timeout(Duration::from_millis(20), endless).await.is_err());
    let next = client.analyze(AnalysisRequest::new(after("e2e4"), Limit::Depth(1)));
    assert_eq!(spelt(next.await.unwrap().best_move), "a7a6");
}

#[test]
fn pondering_that_other_work_interrupts_is_cut_off() {
    let mut client = start(replies([]));
    let search = client.ponder(request(Limit::Depth(20)));
    client.set_option("Hash", 2).wait().unwrap();
    search.ponder_hit();
    assert!(search.wait().unwrap().cut_off);
}

#[test]
fn a_search_for_a_mate_ends_when_it_is_shown() {
    let go = "info depth 3 score mate 3 pv d2d4\ninfo depth 4 score mate 2 pv e2e4\n";
    let mut client = start(replies([("go mate 2", go), ("stop", "bestmove e2e4\n")]));
    let analysis = client.analyze(request(Limit::Mate(2))).wait().unwrap();
    assert_eq!((spelt(analysis.best_move).as_str(), analysis.cut_off), ("e2e4", false));
}

#[cfg(feature = "stream")]
#[tokio::test]
async fn a_search_is_a_stream_that_ends_with_its_result() {
    use futures_util::StreamExt;

    let mut client = start(replies([]));
    let mut search = client.analyze(request(Limit::Infinite));
    assert_eq!(search.next().await.unwrap().unwrap().depth, Some(1));
    search.stop();
    assert_eq!(search.count().await, 1);

    let refused =
        client.analyze(AnalysisRequest::new(after("f2f3 e7e5 g2g4 d8h4"), Limit::Infinite));
    assert_eq!(refused.collect::<Vec<_>>().await, [Err(EngineError::NoLegalMoves)]);
}
