//! Months, with a stand-in for Chess.com.

use std::{
    ops::ControlFlow,
    sync::{
        Arc,
        atomic::{AtomicI64, Ordering},
    },
};

use serde_json::json;
use tabiya_download::{Event, select::Filter};

use crate::{
    Games, download,
    stand_in::{Request, StandIn, reply},
};

/// Ten games end in each month of 2024. Game 25 is a daily game from January.
fn game(number: i64) -> serde_json::Value {
    let end = format!("2024.{:02}.{:02}", number / 10 + 1, number % 10 + 1);
    let date = if number == 25 { "2024.01.20" } else { &end };
    let url = format!("https://www.chess.com/game/live/{number}");
    let pgn = format!(
        "[Site \"Chess.com\"]\n[Date \"{date}\"]\n[Round \"{number}\"]\n[White \"Ada\"]\n[Black \"Bo\"]\n\
        [EndDate \"{end}\"]\n[EndTime \"9:00:00\"]\n[Link \"{url}\"]\n\n1. e4 e5 0-1\n"
    );
    json!({ "url": url, "pgn": pgn, "end_time": number })
}

/// `lists` is the server that the months' addresses name, if it is not this one.
fn answer(request: &Request, games: i64, lists: Option<&str>) -> String {
    let own = format!("http://{}", request.header("host").unwrap());
    match request.path().strip_prefix("/pub/player/ada/games/") {
        Some("archives") => {
            let url =
                |month| format!("{}/pub/player/ada/games/2024/{month:02}", lists.unwrap_or(&own));
            let urls: Vec<String> = (1..=(games + 9) / 10).map(url).collect();
            reply(200, "", &json!({ "archives": urls }).to_string())
        }
        Some(month) => {
            let first = (month[5..].parse::<i64>().unwrap() - 1) * 10;
            let games: Vec<_> = (first..games.min(first + 10)).map(game).collect();
            let etag = format!("\"{}\"", games.len());
            match request.header("if-none-match") == Some(&etag) {
                true => reply(304, "", ""),
                false => {
                    reply(200, &format!("ETag: {etag}\r\n"), &json!({ "games": games }).to_string())
                }
            }
        }
        None => reply(301, &format!("Location: {}\r\n", request.path().to_lowercase()), ""),
    }
}

#[test]
fn only_the_last_months_are_asked_for_again() {
    let count = Arc::new(AtomicI64::new(55));
    let shared = Arc::clone(&count);
    let server =
        StandIn::start(move |request| answer(request, shared.load(Ordering::SeqCst), None));
    let (all, games) = (download("chess.com:Ada", &server).token("secret"), Games::new());
    assert_eq!(games.add(&all).unwrap().added, 55);
    for request in server.requests() {
        assert!(request.header("user-agent").unwrap().contains("username: Ada"));
        assert_eq!(request.header("authorization"), None);
    }
    assert_eq!((games.add(&all).unwrap().received, server.requests().len()), (0, 4));
    count.store(62, Ordering::SeqCst);
    assert_eq!(games.add(&all).unwrap().received, 12);
    assert_eq!(games.numbers(), Vec::from_iter(0..62));
}

#[test]
fn limits_and_dates_hide_nothing() {
    let server = StandIn::start(|request| answer(request, 55, None));
    let (all, games) = (download("chess.com:ada", &server), Games::new());
    for limit in [28, 28, 33] {
        games.add(&all.clone().filter(Filter::new().limit(limit))).unwrap();
        assert_eq!(games.numbers(), Vec::from_iter(55 - limit as i64..55));
    }
    games.add(&all).unwrap();
    assert_eq!(games.numbers(), Vec::from_iter(0..55));

    let january = Games::new();
    january.add(&all.clone().filter(Filter::new().until("2024-01".parse().unwrap()))).unwrap();
    assert_eq!(january.numbers(), Vec::from_iter((0..10).chain([25])));
    server.requests();
    january.add(&all.filter(Filter::new().since("2024-06".parse().unwrap()))).unwrap();
    assert_eq!(server.requests().len(), 2);
}

#[test]
fn months_on_another_server_are_asked_of_this_one() {
    let other = StandIn::start(|_| reply(500, "", ""));
    let url = other.url.clone();
    let server = StandIn::start(move |request| answer(request, 15, Some(&url)));
    assert_eq!(Games::new().add(&download("chess.com:ada", &server)).unwrap().added, 15);
    assert!(other.requests().is_empty());
}

#[test]
fn a_bad_month_or_game_costs_only_itself() {
    let server = StandIn::start(|request| match request.path().rsplit('/').next() {
        Some("04") => reply(410, "", ""),
        Some("03") => reply(404, "", ""),
        Some("02") => {
            reply(200, "", r#"{"games": [{"url": "a"}, {"url": "b", "pgn": "1. e4 { *"}]}"#)
        }
        _ => answer(request, 40, None),
    });
    let (all, games, mut warnings) = (download("chess.com:ada", &server), Games::new(), Vec::new());
    let outcome = all.to_file(&games.path, |event| {
        if let Event::Warning(text) = event {
            warnings.push(text);
        }
        ControlFlow::Continue(())
    });
    assert!(
        outcome.unwrap_err().to_string().ends_with("lists 2024/03 but does not send the games")
    );
    assert_eq!((games.numbers(), warnings.len()), ((0..10).collect(), 3));
    server.requests();
    assert!(games.add(&all).is_err());
    assert!(server.requests()[1..].iter().map(Request::path).eq(["/pub/player/ada/games/2024/03"]));
}
