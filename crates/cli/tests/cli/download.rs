//! `download`, against a stand-in on 127.0.0.1. The library's tests have the sites' rules.

use std::{
    io::{BufRead, BufReader, Write},
    net::TcpListener,
    thread,
};

use crate::{Scratch, command, tabiya};

const FIRST: &str = "[Site \"https://lichess.org/aaaaaaaa\"]\n\n1. e4 1-0\n\n";
const SECOND: &str = "[Site \"https://lichess.org/bbbbbbbb\"]\n\n1. d4 0-1\n\n";

/// Gives each reply in turn, and then the requests that it had.
fn serve(replies: Vec<(u16, String)>) -> (String, thread::JoinHandle<Vec<String>>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    let answer = move |(status, body)| {
        let (mut stream, _) = listener.accept().unwrap();
        let lines = BufReader::new(&stream).lines().map(Result::unwrap);
        let request = lines.take_while(|line| !line.is_empty()).collect();
        stream.write_all(format!("HTTP/1.0 {status} X\r\n\r\n{body}").as_bytes()).unwrap();
        request
    };
    (url, thread::spawn(move || replies.into_iter().map(answer).collect()))
}

#[test]
fn it_says_what_it_added_and_how_to_carry_on() {
    let both = format!("{FIRST}{SECOND}");
    let (url, _) = serve(vec![(404, String::new()), (200, both[..70].into()), (200, both.clone())]);
    let dir = Scratch::new();
    let run = || tabiya(&["download", "lichess:ada", "--server", &url, "-o", &dir.path("a.pgn")]);

    let unknown = run();
    assert!(unknown.code == 1 && unknown.stderr.contains("has no player \"ada\""), "{unknown:?}");
    assert!(dir.names().is_empty());
    let cut = run();
    assert!(cut.code == 1 && cut.stderr.contains("kept 1 new game; run the same"), "{cut:?}");
    let rest = run();
    assert_eq!(rest.stderr, format!("1 new game; {} has 2 games\n", dir.path("a.pgn")));
    assert_eq!((rest.code, dir.read("a.pgn")), (0, both));
}

#[test]
fn filters_and_the_token_reach_the_download() {
    let (url, requests) = serve(vec![(200, format!("{FIRST}{SECOND}"))]);
    let mut command =
        command(&["download", "lichess:ada", "--server", &url, "--result", "0-1", "-q"]);
    let output = command.env("LICHESS_TOKEN", "lip_secret").output().unwrap();
    assert_eq!((&*output.stdout, &*output.stderr), (SECOND.as_bytes(), &b""[..]));
    assert!(requests.join().unwrap()[0].contains("Bearer lip_secret"));
}

#[test]
fn wrong_usage_is_status_2() {
    let (url, _) = serve(vec![(500, String::new())]);
    for args in [&["ada"][..], &["lichess:ada", "--shard", "1/2"], &["lichess:ada", "-o", "a.csv"]]
    {
        assert_eq!(tabiya(&[&["download", "--server", &url], args].concat()).code, 2, "{args:?}");
    }
}
