//! Waits, redirects, errors, limits and the token.

use std::{fs, ops::ControlFlow, time::Duration};

use tabiya_download::{Account, Error, Event, select::Filter};

use crate::{
    Games, download,
    lichess::game,
    stand_in::{STALL, StandIn, reply},
};

const HTML: &str = "Content-Type: text/html; charset=utf-8\r\n";

/// The error for a server that always gives this answer.
fn error(account: &str, answer: String) -> Error {
    let (server, games) = (StandIn::start(move |_| answer.clone()), Games::new());
    let error = games.add(&download(account, &server).token("lip_secret")).unwrap_err();
    assert!(games.is_untouched() && !format!("{error} {error:?}").contains("lip_secret"));
    error
}

#[test]
fn an_unknown_player_leaves_no_file() {
    for (account, answer, says) in [
        ("lichess:nobody", reply(404, "", r#"{"error": "Not found"}"#), "has no player \"nobody\""),
        ("lichess:nobody", reply(404, HTML, "<html>"), "or it turned the request away"),
        ("chess.com:nobody", reply(404, HTML, "<html>"), "has no player \"nobody\""),
        ("chess.com:nobody", reply(410, "", ""), "no longer has"),
    ] {
        assert!(
            matches!(error(account, answer), Error::UnknownPlayer(text) if text.contains(says))
        );
    }
}

#[test]
fn other_answers_are_explained() {
    let huge = "HTTP/1.1 200 OK\r\nContent-Length: 9000000000\r\n\r\n";
    for (account, answer, says) in [
        (
            "lichess:a",
            reply(401, "", r#"{"error": "No token lip_secret"}"#),
            "401 Unauthorized: No token [token]",
        ),
        ("lichess:a", reply(503, HTML, "<html>"), "answered 503"),
        ("lichess:a", reply(200, HTML, "<html>"), "a web page"),
        ("lichess:a", reply(200, "", "hello"), "not PGN"),
        ("lichess:a", reply(200, "", &"[".repeat(2 << 20)), "a game of more than 1 MiB"),
        ("lichess:a", huge.into(), "more than 2 GiB"),
        ("lichess:a", reply(302, "Location: /again\r\n", ""), "redirects more than 5 times"),
        ("lichess:a", reply(429, "Retry-After: 0\r\n", ""), "too many requests"),
        ("lichess:a", reply(429, "Retry-After: 86400\r\n", ""), "too many requests"),
        ("chess.com:a", huge.into(), "more than 128 MiB"),
        ("chess.com:a", reply(200, HTML, "<html>"), "not Chess.com's JSON"),
        ("chess.com:a", reply(200, "", r#"{"archives": ["x"]}"#), "no month's"),
    ] {
        let error = error(account, answer);
        assert!(matches!(&error, Error::Site(text) if text.contains(says)), "{error}");
    }
}

#[test]
fn a_429_is_waited_out_for_a_minute_or_as_it_says() {
    let mut answers = [reply(429, "Retry-After: 1\r\n", ""), reply(429, "", "")].into_iter();
    let (server, mut waits) = (StandIn::start(move |_| answers.next().unwrap()), Vec::new());
    let outcome = download("lichess:ada", &server).to_writer(Vec::new(), |event| {
        if let Event::Waiting(time) = event {
            waits.push(time.as_secs());
        }
        if waits.len() < 2 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert!(matches!(outcome, Err(Error::Stopped)));
    assert_eq!(waits, [1, 60]);
}

#[test]
fn a_silent_server_is_given_up_and_its_games_are_kept() {
    let server = StandIn::start(|_| format!("HTTP/1.1 200 OK\r\n\r\n{}{STALL}", game(1, "0-1")));
    let games = Games::new();
    let error =
        games.add(&download("lichess:ada", &server).timeout(Duration::from_secs(2))).unwrap_err();
    assert!(error.to_string().contains("broke off: timeout"), "{error}");
    assert_eq!(games.numbers(), [1]);
}

#[test]
fn the_token_follows_a_redirect_only_on_its_server() {
    let other = StandIn::start(|_| reply(200, "", ""));
    let away = format!("Location: {}/games\r\n", other.url);
    let server = StandIn::start(move |request| match request.path() {
        "/moved" => reply(307, &away, ""),
        _ => reply(301, "Location: /moved\r\n", ""),
    });
    let download = download("lichess:ada", &server).token("lip_secret\n");
    assert!(!format!("{download:?}").contains("lip_secret"));
    assert!(Games::new().add(&download).unwrap_err().to_string().contains("another server"));
    let requests = server.requests();
    assert!(
        requests.iter().map(|it| it.header("authorization")).eq([Some("Bearer lip_secret"); 2])
    );
    assert!(other.requests().is_empty());
    assert!(matches!(Games::new().add(&download.token("a\r\nb: c")), Err(Error::Invalid(_))));
}

#[test]
fn a_name_stays_text() {
    let server = StandIn::start(|_| reply(200, "", ""));
    Games::new().add(&download("Lichess:../a b?é#", &server)).unwrap();
    assert_eq!(server.requests()[0].path(), "/api/games/user/%2E%2E%2Fa%20b%3F%C3%A9%23");
    for text in
        ["ada", "lichess:", "lichess:..", "fics:ada", &format!("lichess:{}", "a".repeat(61))]
    {
        assert!(text.parse::<Account>().is_err(), "{text}");
    }
}

#[test]
fn what_cannot_work_is_refused_before_any_request() {
    let server = StandIn::start(|_| reply(200, "", &game(1, "0-1")));
    let (all, games) = (download("lichess:ada", &server), Games::new());
    let utf16: Vec<u8> = "\u{feff}1. e4 *\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for content in [&utf16[..], b"\x1f\x8b\x08\0\0\0\0\0\0\x03", b"Dear diary, I played chess.\n"] {
        fs::write(&games.path, content).unwrap();
        assert!(matches!(games.add(&all), Err(Error::Invalid(_))), "{content:?}");
        assert_eq!(fs::read(&games.path).unwrap(), content);
    }
    fs::write(&games.path, "\u{feff}").unwrap();
    let sample = all.clone().filter(Filter::new().sample("1%".parse().unwrap()));
    assert!(matches!(games.add(&sample), Err(Error::Invalid(_))));
    let lock = tabiya_pgn::files::Lock::take(&games.path).unwrap();
    assert!(games.add(&all).unwrap_err().to_string().contains("another run"));
    assert!(server.requests().is_empty());
    drop(lock);
    assert_eq!((games.add(&all).unwrap().added, games.numbers()), (1, vec![1]));
}
