//! Child processes, scripted in the shell.

use std::{
    process::{Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use tabiya_uci_client::{Client, Exit, FaultKind, Limit, Process, Timeouts, Transport};

use crate::script::{SHORT, request};

fn shell(cases: &str) -> Process {
    let mut command = Command::new("sh");
    let usual = "uci) echo uciok;; isready) echo readyok;;";
    command.args(["-c", &format!("while read l; do case $l in {cases} {usual} esac; done")]);
    Process::spawn(command).unwrap()
}

/// True of a zombie too.
fn exists(id: u32) -> bool {
    let mut ask = Command::new("sh");
    ask.args(["-c", &format!("kill -0 {id}")]).stderr(Stdio::null()).status().unwrap().success()
}

#[test]
fn a_death_comes_with_the_exit_status_and_standard_error() {
    let process = shell("go*) echo 'cannot load the net' >&2; exit 3;;");
    let id = process.id();
    let mut client = Client::builder().connect(process).wait().unwrap();
    let error = client.analyze(request(Limit::Depth(1))).wait().unwrap_err();
    let fault = error.fault().unwrap();
    assert_eq!((fault.kind, fault.exit_status.unwrap().code()), (FaultKind::Died, Some(3)));
    assert!(fault.last_output.contains(&"cannot load the net".into()) && !exists(id));
}

#[test]
fn a_death_is_seen_though_a_grandchild_holds_the_pipe() {
    // `cat` ends when the client closes the engine's input.
    let process = shell("go*) exec 3<&0; cat <&3 & exit 4;;");
    let mut client = Client::builder().connect(process).wait().unwrap();
    let error = client.analyze(request(Limit::Infinite)).wait().unwrap_err();
    assert_eq!(error.fault().unwrap().exit_status.unwrap().code(), Some(4));
}

#[test]
fn much_on_standard_error_blocks_nothing() {
    let process = shell("go*) head -c 3000000 /dev/zero >&2; echo bestmove e2e4;;");
    let mut client = Client::builder().connect(process).wait().unwrap();
    assert!(client.analyze(request(Limit::Depth(1))).wait().is_ok());
}

#[test]
fn no_child_outlives_its_client() {
    let mut timeouts = Timeouts::default();
    timeouts.quit = SHORT;
    let builder = Client::builder().timeouts(timeouts);
    let [stubborn, mute, raw] =
        ["quit", "uci", "uci"].map(|on| shell(&format!("{on}) exec sleep 60;;")));
    let ids = [stubborn.id(), mute.id(), raw.id()];

    let (client, starting) = (builder.connect(stubborn).wait().unwrap(), builder.connect(mute));
    assert_eq!(ids.map(exists), [true; 3]);
    drop((client, starting, raw));
    assert_eq!(ids.map(exists), [false; 3]);
}

#[test]
fn a_crash_on_quit_is_no_error() {
    let client = Client::builder().connect(shell("quit) exit 139;;")).wait().unwrap();
    let Ok(Some(Exit::Status(status))) = client.quit().wait() else { panic!() };
    assert_eq!(status.code(), Some(139));
}

#[cfg(target_os = "linux")]
#[test]
fn nothing_that_a_wrapper_started_outlives_it() {
    let mut wrapper = shell("uci) sleep 600 & echo $!;;");
    wrapper.uci().unwrap();
    let engine = wrapper.output().recv(Duration::from_secs(30)).unwrap();
    // It stays a zombie until the system reaps it.
    let runs = || {
        let stat = std::fs::read_to_string(format!("/proc/{engine}/stat"));
        stat.is_ok_and(|stat| !stat.contains(") Z "))
    };
    assert!(runs());
    drop(wrapper);
    assert!((0..200).any(|_| {
        thread::sleep(SHORT);
        !runs()
    }));
}

#[test]
fn the_time_of_a_search_leaves_out_our_own_delays() {
    let process = shell("go*) sleep 0.05; echo bestmove e2e4;;");
    let mut client = Client::builder().connect(process).wait().unwrap();
    let (began, search) = (Instant::now(), client.play(request(Limit::Depth(1))));
    while !search.is_finished() {
        thread::sleep(SHORT);
    }
    let at_most = began.elapsed();
    thread::sleep(SHORT);
    let (_, elapsed) = search.timed().wait().unwrap();
    assert!((SHORT..=at_most).contains(&elapsed), "{elapsed:?}");
}
