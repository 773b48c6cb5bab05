//! The life of a search.

use std::{sync::mpsc, thread, time::Duration};

use tabiya_uci_server::{Search, SearchLimits, protocol::Score};

use crate::{Gui, at_once, scored, script, server, uci_move, until_stopped};

const THINKING: &str = "info string thinking";

#[test]
fn isready_is_answered_in_a_search_even_behind_other_commands() {
    let mut gui = Gui::start(server(until_stopped));
    gui.send("go infinite").expect(THINKING).send("isready").expect("readyok");
    gui.send("setoption name Ponder value true\nucinewgame\nlog\nisready").expect("readyok");
    gui.expect_silence().send("stop").expect("bestmove e2e4").expect("new game");
}

#[test]
fn isready_waits_for_earlier_work_but_not_for_a_search_behind_it() {
    let (release, gate) = mpsc::channel();
    let server = server(at_once).command("slow", move |_, _, search| {
        gate.recv()?;
        search.print("done");
        Ok(())
    });
    let mut gui = Gui::start(server);
    gui.send("slow\ngo infinite\nisready");
    thread::sleep(Duration::from_millis(30));
    release.send(()).unwrap();
    gui.expect("done").expect("readyok");
}

#[test]
fn an_early_stop_is_not_lost_and_an_old_one_does_no_harm() {
    let mut gui = Gui::start(server(until_stopped));
    for _ in 0..100 {
        gui.send("go infinite\nstop").expect(THINKING).expect("bestmove e2e4");
    }
    gui.send("stop\nponderhit\ngo infinite").expect(THINKING).expect_silence();
    assert_eq!(gui.finish(), ["bestmove e2e4"]);
}

#[test]
fn a_finished_search_is_held_until_the_gui_wants_it() {
    let mut gui = Gui::start(server(at_once));
    for (go, release) in [("infinite depth 1", "stop"), ("ponder", "stop"), ("ponder", "ponderhit")]
    {
        gui.send(&format!("go {go}")).expect_silence().send(release).expect("bestmove e2e4");
    }
    gui.send("go infinite\nponderhit").expect_silence();
}

#[test]
fn ponderhit_makes_the_clock_bind() {
    let mut gui = Gui::start(server(until_stopped));
    gui.send("go ponder wtime 1 btime 1").expect(THINKING).expect_silence();
    gui.send("ponderhit").expect("bestmove e2e4");
    gui.send("go ponder wtime 99999999 btime 1").expect(THINKING);
    gui.send("ponderhit").expect_silence().send("stop").expect("bestmove e2e4");
}

#[test]
fn the_clock_is_that_of_the_side_to_move() {
    let server = server(|search| search.print(search.time().hard_limit().unwrap().is_zero()));
    let positions =
        ["startpos", "startpos moves e2e4", "fen 8/8 b - -", "fen 8/8 b - - 0 9 moves e2e4"];
    let text = positions.map(|position| format!("position {position}\ngo wtime 0 btime 9000\n"));
    let lines = script(server, &text.concat());
    assert_eq!(lines.iter().step_by(2).collect::<Vec<_>>(), ["true", "false", "false", "true"]);
}

#[test]
fn at_the_end_of_input_only_endless_searches_stop() {
    let server = server(|search| {
        if search.limits().depth.is_some() && !search.limits().ponder {
            thread::sleep(Duration::from_millis(30));
            assert!(!search.should_stop(0));
        } else {
            until_stopped(search);
        }
    });
    let text = "go\ngo infinite\nposition startpos moves a2a3\ngo depth 9\ngo ponder depth 9";
    let mut lines = script(server, text);
    lines.retain(|line| line != THINKING);
    assert_eq!(lines, ["bestmove e2e4", "bestmove e2e4", "bestmove a2a3", "bestmove a2a3"]);
}

#[test]
fn quit_stops_every_search_and_reads_no_further() {
    let lines = script(server(until_stopped), "go depth 9\ngo depth 9\nquit\nisready");
    assert_eq!(lines, [THINKING, "bestmove e2e4", THINKING, "bestmove e2e4"]);
}

#[test]
fn a_panic_still_gives_a_move() {
    let server = server(|search| {
        if search.limits().depth == Some(2) {
            search.info(scored("d2d4"));
            search.info(scored("h2h3").multipv(2));
        }
        panic!("at depth {}", search.limits().depth.unwrap());
    });
    let lines = script(server, "go depth 1\ngo depth 2");
    assert_eq!(lines[..2], ["info string the engine panicked: at depth 1", "bestmove 0000"]);
    assert_eq!(lines[4..], ["info string the engine panicked: at depth 2", "bestmove d2d4"]);
}

#[test]
fn a_score_gets_its_time_and_speed() {
    let lines = script(server(|search| search.info(scored("e2e4"))), "go depth 1");
    assert!([" time ", " nps "].iter().all(|field| lines[0].contains(field)), "{lines:?}");
}

#[test]
fn a_thread_that_outlives_its_search_is_not_heard() {
    let (sender, searches) = mpsc::channel();
    let mut gui = Gui::start(server(move |search| sender.send(search.clone()).unwrap()));
    gui.send("debug on\ngo depth 1").expect("bestmove e2e4");
    let late = searches.recv().unwrap();
    late.info(scored("a2a3"));
    assert!(late.should_stop(0) && late.is_debug());
    assert_eq!(gui.finish(), [""; 0]);
}

#[test]
fn depth_nodes_and_mate_are_limits() {
    let (search, m) =
        (Search::new(SearchLimits::new().depth(9).nodes(50).mate(3)), uci_move("e2e4"));
    assert!(!search.should_stop(49) && search.should_stop(50));
    for score in [Score::Cp(900), Score::mate(4), Score::mate(-2)] {
        assert!(search.should_deepen(8, m, score));
    }
    assert!(!search.should_deepen(9, m, Score::Cp(0)));
    assert!(!search.should_deepen(5, m, Score::mate(3)));

    let (clone, nested) = (search.clone(), search.nested(SearchLimits::new()));
    assert!(!nested.should_stop(50));
    thread::spawn(move || clone.stop()).join().unwrap();
    assert!(search.should_stop(0) && nested.should_stop(0));
}

#[test]
fn no_score_is_made_up() {
    assert_eq!(script(server(at_once), "go depth 1"), ["bestmove e2e4"]);
}
