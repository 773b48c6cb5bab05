//! Odd input, and broken pipes.

use std::{
    io::{self, Read, Write},
    thread,
    time::Duration,
};

use proptest::{prelude::*, test_runner::RngSeed};

use crate::{Gui, at_once, in_time, scored, script, server, until_stopped};

#[test]
fn a_bad_line_is_answered() {
    let mut gui = Gui::start(server(at_once));
    gui.send("position startpos moves a2a3\n\n \t");
    gui.send("flip\u{9b}[2J").expect(r"info string unknown command: flip\u{9b}[2J");
    gui.send("go depth many");
    gui.expect(r#"info string go: expected a number at column 10, found "many""#);
    gui.expect("bestmove a2a3");
    gui.send(&"x".repeat(9000))
        .expect(&format!("info string unknown command: {}...", "x".repeat(483)));
    gui.send("\tjoho  go\tdepth 1 wtime -5\r").expect("bestmove a2a3");
}

#[test]
fn a_refused_position_is_never_answered_with_a_move_for_the_old_one() {
    let too_long = format!("position startpos moves{}", " h2h3".repeat(300_000));
    for (bad, complaint) in [
        ("position fen bad moves h2h3", r"position: no such\nboard"),
        ("position fen panic", "the engine panicked: lost the board"),
        ("position joho", r#"position: expected startpos or fen at column 10, found "joho""#),
        (&too_long, "ignored a line of more than 1048576 bytes"),
    ] {
        let mut gui = Gui::start(server(at_once));
        gui.send("position startpos moves a2a3").send(bad);
        gui.expect(&format!("info string {complaint}")).send("go depth 1");
        gui.expect("info string go: the last position was refused, so there is nothing to search");
        gui.expect("bestmove 0000");
        gui.send("position startpos moves b2b3\ngo depth 1").expect("bestmove b2b3");
    }
}

#[test]
fn a_script_larger_than_the_backlog_runs_to_its_end() {
    let filler = format!("register name {}\n", "x".repeat(1_000_000)).repeat(20);
    let text = format!("go infinite\n{filler}ucinewgame\nlog");
    let lines = in_time(move || script(server(until_stopped), &text));
    assert_eq!(lines[1..], ["bestmove e2e4", "new game"]);
}

#[test]
fn a_closed_output_ends_the_run_while_the_input_is_open() {
    let ((input, mut commands), (replies, output)) = (io::pipe().unwrap(), io::pipe().unwrap());
    drop(replies);
    commands.write_all(b"go infinite\n").unwrap();
    let server = server(|search| {
        while !search.should_stop(0) {
            search.info(scored("e2e4"));
        }
    });
    in_time(|| server.run(input, output)).unwrap();
}

#[test]
fn other_failures_are_returned() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("unplugged"))
        }
    }
    let error =
        in_time(|| server(until_stopped).run(b"go\n".chain(Broken), io::sink())).unwrap_err();
    assert_eq!(error.to_string(), "unplugged");
    let error = server(at_once).run("uci".as_bytes(), io::Cursor::new([0; 4])).unwrap_err();
    assert_eq!(error.kind(), io::ErrorKind::WriteZero);
}

#[test]
fn own_commands_get_their_arguments() {
    let server = server(at_once).command("go  perft", |_, arguments, search| {
        search.print(format_args!("<{}>", arguments.parse::<u8>()?));
        Ok(())
    });
    let lines = script(server, " go\tperft  3 \ngo perft x\nlog quit\nlogs\nisready");
    let refusals =
        ["info string invalid digit found in string", "info string unknown command: logs"];
    assert_eq!(lines, ["<3>", refusals[0], refusals[1], "readyok"]);
}

#[test]
fn stop_and_a_later_quit_end_a_command() {
    let server = server(at_once).command("wait", |_, _, search| {
        until_stopped(search);
        Ok(())
    });
    let mut gui = Gui::start(server);
    gui.send("wait\nisready").expect("info string thinking").send("stop").expect("readyok");
    gui.send("wait").expect("info string thinking");
    thread::sleep(Duration::from_millis(150));
    gui.send("quit");
    assert_eq!(gui.finish(), [""; 0]);
}

#[rustfmt::skip]
const LINES: [&str; 16] = [
    "go", "go infinite", "go ponder", "go ponder wtime 1 btime 1", "go movetime 1", "go nodes 0",
    "stop", "ponderhit", "isready", "uci", "ucinewgame", "position fen bad", "setoption name X", "?",
    "go joho movetime 1", "go wtime 1.5 btime 1.5",
];

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn every_go_and_isready_is_answered_once(sent in prop::collection::vec(prop::sample::select(&LINES[..]), 0..25)) {
        let heard = script(server(until_stopped), &sent.join("\n"));
        for (question, answer) in [("go", "bestmove"), ("isready", "readyok")] {
            let asked = sent.iter().filter(|line| line.starts_with(question)).count();
            prop_assert_eq!(heard.iter().filter(|line| line.starts_with(answer)).count(), asked);
        }
    }
}
