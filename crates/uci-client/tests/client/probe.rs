//! The probe finds what is wrong with scripted and real engines.

use std::{
    io::{self, BufRead, BufReader, PipeReader, PipeWriter, Write},
    process::Command,
    time::Duration,
};

use tabiya_uci_client::{
    InProcess, Process,
    probe::{self, Check, Level, Report, Verdict},
};

fn probe_script(engine: fn(PipeReader, PipeWriter) -> io::Result<()>, timeout: Duration) -> Report {
    let mut shown = Vec::new();
    let start = || InProcess::spawn(engine);
    let report = probe::run(start, timeout, |check| shown.push(check.clone())).unwrap();
    assert_eq!(shown, report.checks);
    report
}

fn find<'a>(report: &'a Report, id: &str) -> &'a Check {
    report.checks.iter().find(|check| check.id == id).unwrap()
}

#[track_caller]
fn assert_fails(report: &Report, id: &str, reason: &str) {
    let check = find(report, id);
    assert_eq!(check.verdict, Verdict::Fail, "{check:#?}");
    assert!(check.reason.as_ref().unwrap().contains(reason), "{check:#?}");
    assert_eq!(check.exchange[0], "> uci");
}

/// Answers everything at once and wrongly, so no check has to wait for its timeout.
fn hasty(input: PipeReader, mut output: PipeWriter) -> io::Result<()> {
    for line in BufReader::new(input).lines() {
        let reply = match line?.split_whitespace().find(|word| *word != "joho") {
            Some("uci") => "id name Hasty\noption name Hash type spin default 0 min 1 max 8\nuciok",
            Some("isready") => "readyok",
            Some("go") => {
                "info depth 9 time 0.5 nodes 999999 score cp 1 pv e2e4 e2e4\nbestmove e2e4"
            }
            Some("ponderhit") => "bestmove e2e4",
            Some("quit") => return Err(io::Error::other("crashed")),
            _ => continue,
        };
        writeln!(output, "{reply}")?;
    }
    Ok(())
}

#[test]
fn each_fault_of_a_hasty_engine_is_named() {
    let report = probe_script(hasty, Duration::MAX);
    assert_eq!(report.engine.as_deref(), Some("Hasty"));
    for (id, reason) in [
        ("id", "no id author"),
        ("options", "the default is not allowed"),
        ("idle-stop", "bestmove with no search running"),
        ("quit-status", "crashed"),
        ("one-clock", "e2e4 is not legal"),
        ("info", "time 0.5"),
        ("legal-moves", "e2e4 is not legal"),
        ("checkmate", "played e2e4"),
        ("no-move", "wrote e2e4"),
        ("depth", "searched to depth 9"),
        ("nodes", "searched 999999 nodes"),
        ("searchmoves", "played e2e4"),
    ] {
        assert_fails(&report, id, reason);
    }
    for id in ["isready", "unknown-token", "crlf", "quit", "end-of-input", "early-stop"] {
        assert_eq!(find(&report, id).verdict, Verdict::Pass, "{id}");
    }
    assert_eq!(find(&report, "ponderhit").reason.as_deref(), Some("no option Ponder"));
    assert!(report.failures(Level::Advice).any(|check| check.id == "quit-status"));
    assert!(report.failures(Level::Protocol).all(|check| check.id != "quit-status"));
}

#[test]
fn scores_from_whites_side_are_noticed() {
    let for_white = |input: PipeReader, mut output: PipeWriter| {
        for line in BufReader::new(input).lines() {
            match line?.split_whitespace().find(|word| *word != "joho") {
                Some("uci") => writeln!(output, "uciok")?,
                Some("isready") => writeln!(output, "readyok")?,
                Some("go") => writeln!(output, "info score cp -900\nbestmove a7a6")?,
                Some("quit") => break,
                _ => {}
            }
        }
        Ok(())
    };
    let report = probe_script(for_white, Duration::MAX);
    assert_fails(&report, "score-side", "-9.0 with Black to move and a queen ahead");
}

#[test]
fn silence_and_floods_end_at_the_handshake() {
    let silent = |mut input: PipeReader, _output| io::copy(&mut input, &mut io::sink()).map(drop);
    let chatty = |_, mut output: PipeWriter| loop {
        output.write_all(b"info depth 1\n")?;
    };
    let endless =
        |_, mut output: PipeWriter| io::copy(&mut io::repeat(b'x'), &mut output).map(drop);
    for engine in [silent, chatty, endless] {
        let report = probe_script(engine, Duration::from_millis(50));
        assert_fails(&report, "uciok", "");
        assert!(report.checks[0].exchange.len() < 10);
        assert!(report.checks[1..].iter().all(|check| check.verdict == Verdict::Skip));
    }
}

/// Checks for these faults, and that the engine passes what `fastchess --compliance` asks.
fn real(program: &str, args: &[&str], faults: &[(&str, &str)]) -> Report {
    let start = || {
        let mut command = Command::new(format!("/usr/games/{program}"));
        command.args(args);
        Process::spawn(command)
    };
    let report = probe::run(start, Duration::from_secs(3), |_| {}).unwrap();
    faults.iter().for_each(|(id, reason)| assert_fails(&report, id, reason));
    for id in ["uciok", "id", "isready", "one-clock", "both-clocks", "second-go", "score-side"] {
        assert_eq!(find(&report, id).verdict, Verdict::Pass, "{:#?}", find(&report, id));
    }
    report
}

#[test]
#[ignore = "needs Debian's stockfish"]
fn stockfish() {
    let report = real("stockfish", &[], &[("setoption-in-search", "no bestmove")]);
    // Timing depends on the machine.
    let timed = ["movetime", "clock"];
    assert_eq!(report.failures(Level::Protocol).find(|check| !timed.contains(&&*check.id)), None);
}

#[test]
#[ignore = "needs Debian's fairy-stockfish"]
fn fairy_stockfish() {
    real("fairy-stockfish", &[], &[("setoption-in-search", "no bestmove")]);
}

#[test]
#[ignore = "needs Debian's ethereal-chess"]
fn ethereal() {
    let faults = [
        ("checkmate", "there is no legal move"),
        ("early-stop", "no bestmove"),
        ("infinite", "ended by itself"),
    ];
    real("ethereal-chess", &[], &faults);
}

#[test]
#[ignore = "needs Debian's glaurung"]
fn glaurung() {
    real("glaurung", &[], &[("isready-in-search", "no readyok"), ("infinite", "ended by itself")]);
}

#[test]
#[ignore = "needs Debian's toga2"]
fn toga() {
    real("toga2", &[], &[("multipv", "but line 1"), ("crlf", "no readyok"), ("no-move", "a1a1")]);
}

#[test]
#[ignore = "needs Debian's gnuchess"]
fn gnuchess() {
    real("gnuchess", &["--uci"], &[("end-of-input", "still running"), ("quit-status", "SIGSEGV")]);
}
