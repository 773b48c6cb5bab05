//! Each way in which an engine fails, and those in which it only seems to.

use std::io::{self, PipeWriter, Write};

use tabiya_uci_client::{Client, Clocks, EngineError, FaultKind, Limit, analysis::Fault};

use crate::{
    script::{SHORT, Script, engine, impatient, replies, request, start},
    spelt,
};

/// The fault of a search, after which the client must be out of service.
fn failure(mut client: Client, limit: Limit) -> Fault {
    let (first, queued) = (client.analyze(request(limit)), client.analyze(request(limit)));
    let error = first.wait().unwrap_err();
    assert!(error.needs_restart() && !client.is_ready());
    let EngineError::AnalysisFailed(fault) = error else { panic!("{error:?}") };
    let unavailable = Err(EngineError::EngineUnavailable(fault.clone()));
    assert_eq!(queued.wait(), unavailable);
    assert_eq!(client.analyze(request(limit)).wait(), unavailable);
    fault
}

fn no_start(started: Result<Client, EngineError>) -> Fault {
    match started {
        Err(EngineError::EngineUnavailable(fault)) => fault,
        other => panic!("{other:?}"),
    }
}

/// Writes `text` for ever, from the first command that starts with `prefix`.
fn flood(prefix: &'static str, text: &str) -> impl Script {
    let text = text.repeat(100);
    move |line: &str, out: &mut PipeWriter| {
        line.starts_with(prefix).then(|| {
            loop {
                out.write_all(text.as_bytes())?;
            }
        })
    }
}

#[test]
fn it_dies() {
    let client = start(|line: &str, out: &mut PipeWriter| {
        line.starts_with("go")
            .then(|| write!(out, "half a li").and(Err(io::Error::other("no net"))))
    });
    let fault = failure(client, Limit::Depth(5));
    assert_eq!((fault.kind, fault.message.as_str()), (FaultKind::Died, "it died: no net"));
    assert_eq!(fault.last_output.last().unwrap(), "half a li");

    let fault = no_start(Client::in_process(|_, _| panic!("on purpose")).wait());
    assert_eq!(fault.message, "it died: it panicked");
}

#[test]
fn it_cannot_start() {
    let fault = no_start(Client::spawn("./no-such-engine").wait());
    assert!(fault.kind == FaultKind::CannotStart && fault.message.contains("./no-such-engine"));
    let fault = no_start(impatient(|_| {}, replies([("uci", "uciok\ncopyprotection error\n")])));
    assert_eq!(fault.kind, FaultKind::CannotStart);
}

#[test]
fn it_stalls_in_the_greeting() {
    let fault = no_start(impatient(|t| t.start = SHORT, replies([("uci", "")])));
    assert_eq!(fault.to_string(), "it stalled: no uciok in 50ms");
    let fault = no_start(impatient(|t| t.ready = SHORT, replies([("isready", "")])));
    assert_eq!(fault.message, "it stalled: no readyok in 50ms");
}

#[test]
fn it_stalls_in_a_search_under_any_limit() {
    let clocks = Limit::Clocks(Clocks::new(SHORT, 1000 * SHORT));
    for limit in [Limit::Depth(9), Limit::Nodes(9), Limit::Time(SHORT), clocks] {
        let script = replies([("go", "info depth 1\n")]);
        let client = impatient(|t| [t.silence, t.overtime, t.stop] = [SHORT; 3], script);
        assert_eq!(failure(client.unwrap(), limit).kind, FaultKind::Stalled);
    }
}

#[test]
fn it_ignores_stop() {
    let mut client = impatient(|t| t.stop = SHORT, replies([("stop", "")])).unwrap();
    let search = client.analyze(request(Limit::Infinite));
    search.stop();
    assert_eq!(search.wait().unwrap_err().fault().unwrap().kind, FaultKind::Stalled);
}

#[test]
fn it_floods() {
    let mut client = start(flood("go", "info\n"));
    let error = client.analyze(request(Limit::Infinite)).wait().unwrap_err();
    assert_eq!(
        error.fault().map(|f| (f.kind, f.last_output.len())),
        Some((FaultKind::Flooded, 20))
    );

    assert_eq!(
        failure(start(flood("go", "no line end")), Limit::Depth(5)).kind,
        FaultKind::Flooded
    );
    let options = flood("uci", &format!("option name {} type button\n", "x".repeat(2000)));
    assert_eq!(no_start(impatient(|_| {}, options)).kind, FaultKind::Flooded);
}

#[test]
fn it_writes_junk() {
    assert_eq!(no_start(impatient(|_| {}, flood("uci", "y\n"))).kind, FaultKind::Junk);
    let client = start(replies([("go", "bestmove ?!\n")]));
    assert_eq!(failure(client, Limit::Depth(5)).kind, FaultKind::Junk);

    let script = replies([("go", "Segment not found\n")]);
    let client = impatient(|t| [t.silence, t.stop] = [SHORT, 10 * SHORT], script).unwrap();
    let fault = failure(client, Limit::Depth(5));
    assert_eq!(fault.kind, FaultKind::Junk);
    assert!(fault.to_string().ends_with("\"Segment not found\""));
}

#[test]
fn it_plays_an_illegal_move_or_none() {
    for reply in ["bestmove e2e5\n", "bestmove (none)\n"] {
        let fault = failure(start(replies([("go", reply)])), Limit::Depth(5));
        assert_eq!(
            (fault.kind, fault.last_output.last().unwrap().as_str()),
            (FaultKind::IllegalMove, reply.trim())
        );
    }
}

#[test]
fn a_little_junk_does_no_harm() {
    let mut client = start(|line: &str, out: &mut PipeWriter| {
        let reply = b"\xff\xfe\0 oops\rinfo score cp 3 pv e2e4 zz\r\nreadyok\nbestmove e2e4\r";
        line.starts_with("go").then(|| out.write_all(reply))
    });
    let analysis = client.analyze(request(Limit::Depth(5))).wait().unwrap();
    assert_eq!(analysis.white_score().unwrap().centipawns(), 3);
}

#[test]
fn one_that_runs_past_its_count_is_stopped_with_a_repeatable_result() {
    let go = "info depth 3 nodes 900 score cp 1 pv e2e4 e7e5\ninfo depth 9 nodes 99000 score cp 2 pv d2d4\n";
    let mut client = start(replies([("go", go), ("stop", "bestmove d2d4\n")]));
    for limit in [Limit::Nodes(1000), Limit::Depth(3)] {
        let analysis = client.analyze(request(limit)).wait().unwrap();
        assert_eq!((spelt(analysis.best_move).as_str(), analysis.depth), ("e2e4", Some(3)));
        assert!(analysis.cut_off && analysis.ponder.is_some());
    }
}

#[test]
fn one_that_runs_past_a_deadline_is_stopped() {
    let script = replies([("go", "info depth 1\n"), ("stop", "bestmove d2d4\n")]);
    let mut client = impatient(|t| [t.overtime, t.search] = [SHORT; 2], script).unwrap();
    for limit in [Limit::Time(SHORT), Limit::Depth(5)] {
        assert!(client.analyze(request(limit)).wait().unwrap().cut_off);
    }
}

#[test]
fn a_panic_in_the_log_leaves_nobody_waiting() {
    let builder = Client::builder().log(|line| assert!(!line.to_string().starts_with("> go")));
    let mut client = builder.connect(engine(replies([]))).wait().unwrap();
    for _ in 0..2 {
        assert!(client.analyze(request(Limit::Depth(1))).wait().unwrap_err().needs_restart());
    }
}

#[test]
fn an_error_line_is_reported_at_once_in_the_engines_words() {
    const WEIGHTS: &str = "error Cannot read weights from bad.pb\n";
    let words = r#"it reported the error "Cannot read weights from bad.pb""#;
    for command in ["isready", "go"] {
        let builder = Client::builder().option("Hash", 8);
        let client = builder.connect(crate::script::engine(replies([(command, WEIGHTS)]))).wait();
        let search = |mut client: Client| client.analyze(request(Limit::Depth(1))).wait();
        let error = client.and_then(search).unwrap_err();
        let fault = error.fault().unwrap();
        assert_eq!((fault.kind, fault.message.as_str()), (FaultKind::Reported, words));
        assert_eq!(error.to_string().matches("bad.pb").count(), 1);
    }
}

#[test]
fn a_refused_option_is_an_error_that_leaves_the_engine_usable() {
    let script = || replies([("setoption name Hash", "error Too little memory\n")]);
    let is_refusal = |error: EngineError| matches!(error, EngineError::InvalidOption(why) if why.contains("Too little memory"));
    let starting = Client::builder().option("Hash", 8).connect(crate::script::engine(script()));
    assert!(is_refusal(starting.wait().unwrap_err()));
    let mut client = start(script());
    assert!(is_refusal(client.set_option("Hash", 8).wait().unwrap_err()));
    assert!(client.analyze(request(Limit::Depth(1))).wait().is_ok());
}
