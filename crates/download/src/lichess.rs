//! Lichess streams the games that began in a span of time, the newest first.
//!
//! A span is done once its stream has passed it, with two exceptions. A game that is still being
//! played leaves a hole at its start, which later runs ask for until it has ended. And the latest
//! games are always asked for again, for a server that lists a game late, or only once it is over.

use std::io::{BufRead, BufReader, Read};

use tabiya_pgn::Speed;
use ureq::{
    Body,
    http::{Response, StatusCode, header},
};

use crate::{
    Error, game,
    http::Client,
    run::Run,
    spans::{DAY, NEVER, Span, Time},
};

/// The sum of all the games of one reply.
const MOST_BYTES: u64 = 2 << 30;
const MOST_GAME_BYTES: u64 = 1 << 20;
/// Lichess takes no earlier `since` or `until`.
const EARLIEST_MILLISECOND: i64 = 1_356_998_400_070;
/// So many of the latest games are asked for again, which takes five seconds. They are those of at
/// least a day, and at most `LONGEST_OVERLAP`.
const OVERLAP_GAMES: usize = 100;
const LONGEST_OVERLAP: Time = 45 * DAY;
const GAMES_BETWEEN_SAVES: u64 = 100;
/// Lichess classes these by their rules, whatever their speed.
const VARIANTS: &str =
    "chess960,crazyhouse,antichess,atomic,horde,kingOfTheHill,racingKings,threeCheck";

pub(crate) fn fetch(client: &Client, run: &mut Run) -> Result<(), Error> {
    let period = run.period();
    let mut reached = period.end;
    for gap in run.fetched.spans.gaps(period) {
        run.pass_over(gap.end..reached);
        reached = gap.start;
        if run.has_enough() {
            break;
        }
        let reply =
            client.get(&url(client, run, &gap), &[("Accept", "application/x-chess-pgn")], run)?;
        let reply = accept(client, run, reply)?;
        let mut stream = Stream { done: gap.end..gap.end, gap, unfinished: Vec::new() };
        let outcome = stream.read(client, run, reply);
        outcome.and(stream.save(run))?;
    }
    Ok(())
}

fn url(client: &Client, run: &Run, span: &Span) -> String {
    let name = run.account.segment();
    let mut path =
        format!("/api/games/user/{name}?clocks=true&evals=true&opening=true&ongoing=true");
    if span.start * 1000 >= EARLIEST_MILLISECOND {
        path += &format!("&since={}", span.start * 1000);
    }
    if span.end < NEVER {
        path += &format!("&until={}", (span.end * 1000).max(EARLIEST_MILLISECOND));
    }
    if run.scope.speeds != Speed::ALL {
        let name = |&speed: &Speed| {
            if speed == Speed::UltraBullet { "ultraBullet" } else { speed.as_str() }
        };
        let speeds: Vec<&str> = run.scope.speeds.iter().map(name).collect();
        path += &format!("&perfType={},{VARIANTS}", speeds.join(","));
    }
    client.server.url(&path)
}

fn accept(client: &Client, run: &Run, reply: Response<Body>) -> Result<Response<Body>, Error> {
    let (server, name) = (&client.server, &run.account.name);
    let is_page = reply.body().mime_type() == Some("text/html");
    match reply.status() {
        StatusCode::NOT_FOUND if is_page => Err(Error::UnknownPlayer(format!(
            "{server} answered 404 with a web page: either it has no player {name:?}, or it turned \
            the request away; if the name is right, set LICHESS_TOKEN to a token"
        ))),
        StatusCode::NOT_FOUND => {
            Err(Error::UnknownPlayer(format!("{server} has no player {name:?}")))
        }
        StatusCode::OK if is_page => Err(client.fault("sent a web page in place of games")),
        StatusCode::OK if reply.body().content_length() > Some(MOST_BYTES) => Err(too_long(client)),
        StatusCode::OK => Ok(reply),
        _ => Err(client.refusal(reply)),
    }
}

fn too_long(client: &Client) -> Error {
    client.fault(format_args!("sends more than {} GiB in one reply", MOST_BYTES >> 30))
}

/// The reply for one gap.
struct Stream {
    gap: Span,
    /// The part of it that the stream has passed.
    done: Span,
    /// When the games began that are still being played.
    unfinished: Vec<Time>,
}

impl Stream {
    fn read(&mut self, client: &Client, run: &mut Run, reply: Response<Body>) -> Result<(), Error> {
        // Otherwise a break between two games looks like the end.
        let marks_its_end = [header::CONTENT_LENGTH, header::TRANSFER_ENCODING]
            .iter()
            .any(|name| reply.headers().contains_key(name));
        let mut body = BufReader::new(reply.into_body().into_reader());
        let (mut games, mut bytes) = (0, 0);
        while let Some(text) = next_game(client, &mut body)? {
            (games, bytes) = (games + 1, bytes + text.len() as u64);
            if bytes > MOST_BYTES {
                return Err(too_long(client));
            }
            let Some(record) = run.read(&text, &format!("game {games} of the reply"))? else {
                continue;
            };
            let time = game::time(record.tags());
            if game::is_in_progress(&record) {
                self.unfinished.extend(time);
            } else if time
                .is_none_or(|time| !run.fetched.spans.contains(time) || self.gap.contains(&time))
            {
                run.offer(&record)?;
            }
            // Another game may have begun in the same second.
            if let Some(time) = time.filter(|time| self.gap.contains(time)) {
                self.done.start = time + 1;
            }
            if run.has_enough() {
                return Ok(());
            } else if games % GAMES_BETWEEN_SAVES == 0 {
                self.save(run)?;
            }
        }
        if marks_its_end {
            self.done = self.gap.clone();
        }
        Ok(())
    }

    fn save(&self, run: &mut Run) -> Result<(), Error> {
        let Some(&newest) = run.times.last() else { return Ok(()) };
        let overlap = run.times.iter().nth_back(OVERLAP_GAMES).map_or(NEVER, |time| newest - time);
        let settled = newest - overlap.clamp(DAY, LONGEST_OVERLAP);
        run.fetched.spans.insert(self.done.start..self.done.end.min(settled));
        self.unfinished.iter().for_each(|&time| run.fetched.spans.remove(time..time + 1));
        run.save()
    }
}

/// The text up to the next result. It is given as soon as it is whole, while the next may be slow.
fn next_game(client: &Client, body: &mut impl BufRead) -> Result<Option<Vec<u8>>, Error> {
    let (mut text, mut in_comment) = (Vec::new(), false);
    let mut body = body.take(MOST_GAME_BYTES);
    loop {
        let start = text.len();
        let length = body
            .read_until(b'\n', &mut text)
            .map_err(|error| client.fault(format_args!("broke off: {error}")))?;
        let line = text[start..].trim_ascii();
        if body.limit() == 0 {
            return Err(client
                .fault(format_args!("sent a game of more than {} MiB", MOST_GAME_BYTES >> 20)));
        } else if length == 0 {
            return match text.trim_ascii() {
                [] => Ok(None),
                [b'[', ..] => Err(client.fault("broke off in the middle of a game")),
                _ => Err(client.fault("sent something that is not PGN")),
            };
        } else if in_comment || !line.starts_with(b"[") {
            let last_brace = line.iter().rfind(|byte| matches!(byte, b'{' | b'}'));
            in_comment = last_brace.map_or(in_comment, |&brace| brace == b'{');
            let last_word = line.rsplit(u8::is_ascii_whitespace).next().unwrap_or_default();
            if !in_comment && matches!(last_word, b"1-0" | b"0-1" | b"1/2-1/2" | b"*") {
                return Ok(Some(text));
            }
        }
    }
}
