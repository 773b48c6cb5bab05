//! Carrying on, with a stand-in for Lichess.

use std::{
    fs,
    sync::{Arc, Mutex},
};

use chrono::{DateTime, Datelike};
use tabiya_download::{Download, select::Filter};
use tabiya_pgn::Speed;

use crate::{
    Games, download,
    stand_in::{Request, StandIn, reply},
};

/// Game 0 begins at noon on 1 January 2024, and one follows each day. The odd ones are rapid.
fn start(number: i64) -> i64 {
    1_704_110_400 + number * 86_400
}

pub(crate) fn game(number: i64, result: &str) -> String {
    let day = DateTime::from_timestamp(start(number), 0).unwrap();
    let date = format!("{}.{:02}.{:02}", day.year(), day.month(), day.day());
    let control = if number % 2 == 1 { "600+5" } else { "180+0" };
    format!(
        "[Site \"https://lichess.org/game{number:04}\"]\n[Date \"{date}\"]\n[Round \"{number}\"]\n\
        [White \"Ada\"]\n[Black \"Bo\"]\n[Result \"{result}\"]\n[UTCDate \"{date}\"]\n\
        [UTCTime \"12:00:00\"]\n[TimeControl \"{control}\"]\n\n\
        1. e4 {{ [%clk 0:03:00] }} 1... e5 {{ not yet 1-0\n[%clk 0:03:00] }} {result}\n\n\n"
    )
}

#[derive(Default)]
struct State {
    games: i64,
    in_progress: Option<i64>,
    hides_games_in_progress: bool,
    /// The next reply ends so many bytes into this game.
    cut: Option<(i64, usize)>,
    has_no_length: bool,
}

impl State {
    fn answer(&mut self, request: &Request) -> String {
        let bound =
            |name, default| request.parameter(name).map_or(default, |it| it.parse().unwrap());
        let period = bound("since", 0)..bound("until", i64::MAX);
        let (mut body, mut length) = (String::new(), None);
        for number in (0..self.games).rev().filter(|&it| period.contains(&(start(it) * 1000 + 500)))
        {
            if let Some((_, bytes)) = self.cut.take_if(|(at, _)| *at == number) {
                length = Some(body.len() + bytes);
            }
            if self.in_progress != Some(number) {
                body += &game(number, "1-0");
            } else if request.parameter("ongoing") == Some("true") && !self.hides_games_in_progress
            {
                body += &game(number, "*");
            }
        }
        let whole = match self.has_no_length {
            true => format!("HTTP/1.0 200 OK\r\n\r\n{body}"),
            false => reply(200, "", &body),
        };
        whole[..whole.len() - length.map_or(0, |length| body.len() - length)].into()
    }
}

fn site(state: State) -> (Arc<Mutex<State>>, StandIn, Download) {
    let state = Arc::new(Mutex::new(state));
    let shared = Arc::clone(&state);
    let server = StandIn::start(move |request| shared.lock().unwrap().answer(request));
    let download = download("lichess:ada", &server);
    (state, server, download)
}

#[test]
fn a_second_run_asks_for_little_and_keeps_the_notes() {
    let ((state, server, all), games) =
        (site(State { games: 300, ..State::default() }), Games::new());
    assert_eq!(games.add(&all).unwrap().added, 300);
    let request = &server.requests()[0];
    assert_eq!(request.path(), "/api/games/user/ada");
    assert_eq!([request.parameter("clocks"), request.parameter("evals")], [Some("true"); 2]);
    assert!(request.header("user-agent").unwrap().starts_with("Tabiya/"));

    let noted = games.text().replace("1. e4", "1. e4 $2 { mine } (1. d4)").replace('\n', "\r\n");
    fs::write(&games.path, noted.trim_end()).unwrap();
    state.lock().unwrap().games = 303;
    let summary = games.add(&all).unwrap();
    assert_eq!((summary.received, summary.added, summary.total), (49, 3, 303));
    assert!(games.text().starts_with(&format!("{}\n\n[Site", noted.trim_end())));
    assert_eq!((games.numbers(), server.requests().len()), ((0..303).collect(), 1));
}

#[test]
fn a_long_game_comes_once_it_has_ended() {
    for (number, hides_games_in_progress) in [(7, false), (270, true)] {
        let state = State {
            games: 300,
            in_progress: Some(number),
            hides_games_in_progress,
            ..State::default()
        };
        let ((state, _server, all), games) = (site(state), Games::new());
        assert_eq!(games.add(&all).unwrap().added, 299);
        assert_eq!(games.add(&all).unwrap().added, 0);
        state.lock().unwrap().in_progress = None;
        assert!(games.add(&all).unwrap().received < 50);
        assert_eq!(games.numbers(), Vec::from_iter(0..300));
    }
}

#[test]
fn a_cut_stream_keeps_whole_games_and_the_next_run_fills_the_gap() {
    let in_comment = game(50, "1-0").find("1-0\n[%clk").unwrap() + 4;
    for has_no_length in [false, true] {
        for bytes in [0, 30, in_comment, game(50, "1-0").len() - 4] {
            let state =
                State { games: 300, cut: Some((50, bytes)), has_no_length, ..State::default() };
            let ((_, _server, all), games) = (site(state), Games::new());
            match games.add(&all) {
                Ok(_) => assert!(has_no_length && bytes == 0),
                Err(error) => assert!(error.to_string().contains("broke off"), "{error}"),
            }
            assert_eq!(games.numbers(), Vec::from_iter(51..300));
            assert!(games.add(&all).unwrap().received < 100);
            assert_eq!(games.numbers(), Vec::from_iter(0..300));
        }
    }
}

#[test]
fn a_limit_means_the_newest_and_hides_nothing_from_later_runs() {
    let ((state, _server, all), games) =
        (site(State { games: 300, ..State::default() }), Games::new());
    let newest = |count| all.clone().filter(Filter::new().limit(count));
    games.add(&newest(100)).unwrap();
    assert_eq!(games.add(&newest(100)).unwrap().added, 0);
    state.lock().unwrap().games = 302;
    games.add(&newest(110)).unwrap();
    assert_eq!(games.numbers(), Vec::from_iter(192..302));
    games.add(&all).unwrap();
    assert_eq!(games.numbers(), Vec::from_iter(0..302));
}

#[test]
fn filters_narrow_the_request_and_hide_nothing_from_later_runs() {
    let ((_, server, all), games) = (site(State { games: 300, ..State::default() }), Games::new());
    let month = "2024-02".parse().unwrap();
    let rapid = Filter::new().since(month).until(month).time_control(Speed::Rapid);
    assert_eq!(games.add(&all.clone().filter(rapid)).unwrap().received, 29);
    assert!(server.requests()[0].parameter("perfType").unwrap().starts_with("rapid,chess960"));
    assert_eq!(games.numbers(), Vec::from_iter((31..60).step_by(2)));
    games.add(&all.clone().filter(Filter::new().since(month).invert())).unwrap();
    assert_eq!(games.numbers().len(), 15 + 31);
    games.add(&all).unwrap();
    assert_eq!(games.numbers(), Vec::from_iter(0..300));
}

#[test]
fn the_ledger_counts_only_for_the_games_that_it_was_made_with() {
    let ((_, _server, all), games) = (site(State { games: 200, ..State::default() }), Games::new());
    games.add(&all).unwrap();
    fs::remove_file(&games.path).unwrap();
    assert_eq!(games.add(&all).unwrap().added, 200);
    fs::write(&games.path, games.text().replace(game(3, "1-0").trim(), "")).unwrap();
    assert_eq!(games.add(&all).unwrap().added, 1);
    fs::write(games.path.with_extension("pgn.tabiya-download"), "{").unwrap();
    let summary = games.add(&all).unwrap();
    assert_eq!((summary.received, summary.added), (200, 0));
}
