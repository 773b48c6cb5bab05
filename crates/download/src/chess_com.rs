//! Chess.com lists the months in which a player's games ended, and sends each month whole.

use std::{cmp::Reverse, io::Read};

use serde::{Deserialize, de::DeserializeOwned};
use tabiya_pgn::{Date, Speed};
use ureq::{
    Body,
    http::{Response, StatusCode, header},
};

use crate::{
    Error, Event,
    http::Client,
    run::Run,
    spans::{DAY, Span, midnight},
};

const MOST_BYTES: u64 = 128 << 20;
/// The site's data can be half a day old, so the month before the last can still grow too.
const OPEN_MONTHS: usize = 2;

#[derive(Deserialize)]
struct Archives {
    archives: Vec<String>,
}

#[derive(Deserialize)]
struct Games {
    games: Vec<Game>,
}

#[derive(Deserialize)]
struct Game {
    url: Option<String>,
    pgn: Option<String>,
    end_time: Option<i64>,
}

struct Month {
    url: String,
    /// Such as `2024/06`.
    name: String,
    span: Span,
}

pub(crate) fn fetch(client: &Client, run: &mut Run) -> Result<(), Error> {
    // The dates go by a game's start, and a daily game can end any time later.
    let mut period = run.period();
    period.end =
        if run.scope.speeds.contains(&Speed::Correspondence) { i64::MAX } else { period.end + DAY };
    let mut absent = Vec::new();
    for (age, month) in months(client, run)?.into_iter().enumerate() {
        if run.has_enough() || month.span.end <= period.start {
            break;
        } else if month.span.start >= period.end {
            continue;
        } else if run.fetched.spans.contains(month.span.start) {
            run.pass_over(month.span);
            continue;
        }
        let known_etag = run.fetched.etags.remove(&month.name);
        let headers: Vec<_> = known_etag.iter().map(|etag| ("If-None-Match", &**etag)).collect();
        let reply = client.get(&month.url, &headers, run)?;
        let mut etag =
            reply.headers().get(header::ETAG).and_then(|it| it.to_str().ok()).map(String::from);
        let is_gone = reply.status() == StatusCode::GONE;
        match reply.status() {
            StatusCode::OK => {
                if !take_games(run, json(client, reply)?)? {
                    break;
                }
            }
            StatusCode::NOT_MODIFIED if known_etag.is_some() => {
                etag = known_etag;
                run.pass_over(month.span.clone());
            }
            StatusCode::GONE => {
                run.tell(Event::Warning(format!("the games of {} are gone for good", month.name)))?
            }
            StatusCode::NOT_FOUND => {
                absent.push(month.name);
                continue;
            }
            _ => return Err(client.refusal(reply)),
        }
        if is_gone || age >= OPEN_MONTHS {
            run.fetched.spans.insert(month.span);
        } else {
            run.fetched.etags.extend(etag.map(|etag| (month.name, etag)));
        }
        run.save()?;
    }
    match absent.is_empty() {
        true => Ok(()),
        false => {
            Err(client
                .fault(format_args!("lists {} but does not send the games", absent.join(", "))))
        }
    }
}

/// The player's months, the latest first.
fn months(client: &Client, run: &mut Run) -> Result<Vec<Month>, Error> {
    let (server, name) = (&client.server, &run.account.name);
    let folder = format!("/pub/player/{}/games", run.account.segment());
    let reply = client.get(&server.url(&format!("{folder}/archives")), &[], run)?;
    let Archives { archives } = match reply.status() {
        StatusCode::OK => json(client, reply)?,
        StatusCode::NOT_FOUND => {
            return Err(Error::UnknownPlayer(format!("{server} has no player {name:?}")));
        }
        StatusCode::GONE => {
            return Err(Error::UnknownPlayer(format!(
                "{server} no longer has the player {name:?}"
            )));
        }
        _ => return Err(client.refusal(reply)),
    };
    let read = |url: String| {
        let (year, month) = url.rsplit_once("/games/")?.1.trim_end_matches('/').split_once('/')?;
        let (year, month): (u16, u8) = (year.parse().ok()?, month.parse().ok()?);
        let first_of = |year, month| midnight(Date::new(Some(year), Some(month), Some(1))?);
        let span = first_of(year, month)?..first_of(year + u16::from(month / 12), month % 12 + 1)?;
        let name = format!("{year}/{month:02}");
        // A mirror lists the site's own addresses, and nothing is asked of another server.
        let url = if server.holds(&url) { url } else { server.url(&format!("{folder}/{name}")) };
        Some(Month { url, name, span })
    };
    let months: Option<Vec<Month>> = archives.into_iter().map(read).collect();
    let mut months = months.ok_or_else(|| client.fault("lists an address that is no month's"))?;
    months.sort_by_key(|month| Reverse(month.span.start));
    months.dedup_by_key(|month| month.span.start);
    Ok(months)
}

/// Whether the limit left room for all of them.
fn take_games(run: &mut Run, Games { mut games }: Games) -> Result<bool, Error> {
    games.sort_by_key(|game| game.end_time);
    for Game { url, pgn, .. } in games.into_iter().rev() {
        if run.has_enough() {
            return Ok(false);
        }
        if let Some(record) =
            run.read(pgn.unwrap_or_default().as_bytes(), url.as_deref().unwrap_or("a game"))?
        {
            run.offer(&record)?;
        }
    }
    Ok(true)
}

fn json<T: DeserializeOwned>(client: &Client, reply: Response<Body>) -> Result<T, Error> {
    let too_long =
        || client.fault(format_args!("sends more than {} MiB in one reply", MOST_BYTES >> 20));
    if reply.body().content_length() > Some(MOST_BYTES) {
        return Err(too_long());
    }
    let (mut body, mut bytes) = (reply.into_body().into_reader().take(MOST_BYTES + 1), Vec::new());
    body.read_to_end(&mut bytes)
        .map_err(|error| client.fault(format_args!("broke off: {error}")))?;
    if body.limit() == 0 {
        return Err(too_long());
    }
    serde_json::from_slice(&bytes).map_err(|error| match error.is_eof() {
        true => client.fault("broke off in the middle of a reply"),
        false => client.fault("sent something that is not Chess.com's JSON"),
    })
}
