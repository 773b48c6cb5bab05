//! A `go depth 1` round trip with Stockfish, through the client and through a bare pipe.

mod race;

use std::{
    io::{BufRead, BufReader, Write},
    process::{Command, Stdio},
};

use tabiya::client::{AnalysisRequest, Client, History, Limit, Process};

const TRIPS: u32 = 200;

fn main() {
    let program = Process::locate("stockfish").expect("this benchmark needs Stockfish");

    let mut client = Client::spawn(&program).wait().unwrap();
    let mut ours = || {
        let mut trip =
            || client.analyze(AnalysisRequest::new(History::default(), Limit::Depth(1))).wait();
        (0..TRIPS).filter(|_| trip().is_ok()).count()
    };

    let mut child =
        Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut bare = || {
        let mut trip = || {
            input.write_all(b"position startpos\ngo depth 1\n").unwrap();
            output.any(|line| line.unwrap().starts_with("bestmove"))
        };
        (0..TRIPS).filter(|_| trip()).count()
    };

    let [ours, bare] = race::race([&mut ours, &mut bare]).map(|time| time / TRIPS);
    println!("go depth 1 with {}", client.name());
    println!("  client    {ours:>8.1?} a round trip\n  bare pipe {bare:>8.1?}");
    println!("  {:.2}x the time of a bare pipe (target at most 2x)", ours.div_duration_f64(bare));
    drop(input);
    child.wait().unwrap();
}
