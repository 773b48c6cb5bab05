//! Options are printed, checked and handed over.

use std::{fmt::Debug, io};

use tabiya_uci_server::{Refusal, Server};

use crate::{Puppet, at_once, script, server};

fn note(puppet: &mut Puppet, value: impl Debug) -> Result<(), Refusal> {
    puppet.log.push(format!("{value:?}"));
    Ok(())
}

fn five_kinds() -> Server<Puppet> {
    server(at_once)
        .spin("Contempt", 5, -9..=9, |puppet, value: i8| note(puppet, value))
        .check("Own Book", true, note)
        .combo("Style", "Solid", [("Solid", 's'), ("All In", 'a')], note)
        .string("Path", "", |puppet, path| match path {
            "missing" => Err("no such file".into()),
            _ => note(puppet, path),
        })
        .button("Clear Hash", |puppet| note(puppet, ()))
}

#[test]
fn they_are_declared_in_order() {
    assert_eq!(
        script(five_kinds().check("ponder", true, note), "uci"),
        [
            "id name Puppet",
            "id author Tests",
            "option name Move Overhead type spin default 10 min 0 max 5000",
            "option name Contempt type spin default 5 min -9 max 9",
            "option name Own Book type check default true",
            "option name Style type combo default Solid var Solid var All In",
            "option name Path type string default <empty>",
            "option name Clear Hash type button",
            "option name ponder type check default true",
            "uciok",
        ]
    );
}

#[test]
fn defaults_and_then_values_arrive_typed() {
    let text = "setoption name contempt value -9\nsetoption name OWN  book value False\n\
        setoption name Style value all in\nsetoption name Path value My  Files\n\
        setoption name Path value <empty>\nsetoption name Clear Hash\nlog";
    let lines = script(five_kinds(), text);
    assert_eq!(lines[..4], ["5", "true", "'s'", r#""""#]);
    assert_eq!(lines[4..], ["-9", "false", "'a'", r#""My  Files""#, r#""""#, "()"]);
}

#[test]
fn bad_values_never_reach_the_engine() {
    for (change, complaint) in [
        (
            "Contempt value 10",
            r#"option Contempt: expected a whole number from -9 to 9, found "10""#,
        ),
        ("Contempt", "option Contempt: expected a value"),
        ("Own Book value 1", r#"option Own Book: expected true or false, found "1""#),
        ("Style value Wild", r#"option Style: expected Solid or All In, found "Wild""#),
        ("Path value missing", "option Path: no such file"),
        ("Threads value 2", "unknown option: Threads"),
    ] {
        let lines = script(five_kinds(), &format!("log\nsetoption name {change}\nlog"));
        assert_eq!(lines[4..], [format!("info string {complaint}")]);
    }
}

#[test]
fn a_default_that_does_not_fit_is_an_error() {
    let server = server(at_once).spin("Hash", 0, 1..=8, |puppet, value: u8| note(puppet, value));
    let error = server.run(io::empty(), io::sink()).unwrap_err();
    assert!(error.to_string().starts_with("option Hash: expected a whole number from 1 to 8"));
}

#[test]
fn the_move_overhead_reaches_the_time_manager() {
    let server = server(|search| search.print(search.time().hard_limit().unwrap().as_millis()));
    let lines = script(server, "setoption name Move Overhead value 300\ngo movetime 1000");
    assert_eq!(lines[0], "700");
}
