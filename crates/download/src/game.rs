//! What a game's tags say of where it is from, and when.

use chrono::{NaiveTime, Timelike};
use tabiya_pgn::{Record, Tags};

use crate::{
    Account, Site,
    spans::{Time, midnight},
};

/// The same for two copies of a game, whatever notes and tags one has gained.
pub(crate) type Id = u64;

/// FNV-1a. The standard library's hash may change with the compiler, and these are stored.
pub(crate) fn hash(bytes: impl IntoIterator<Item = u8>) -> u64 {
    let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes.into_iter().fold(0xcbf2_9ce4_8422_2325, step)
}

pub(crate) fn id(record: &Record) -> Id {
    let tags = record.tags();
    if let Some((_, name)) = origin(tags) {
        return hash(name.bytes());
    }
    let names = ["Site", "White", "Black", "Date", "Round", "UTCDate", "UTCTime"];
    let mut bytes = names.map(|name| tags.get(name).unwrap_or("?")).join("\n").into_bytes();
    // A game that cannot be played to its end is known by the part that can.
    _ = record.for_each_ply(|ply| ply.write_san(&mut bytes));
    hash(bytes)
}

/// The site, and its own name for the game. Chess.com's address for it is in `Link`. Lichess's is
/// in `Site`, and ends in eight letters or digits.
fn origin(tags: Tags<'_>) -> Option<(Site, &str)> {
    let path = |name| Some(tags.get(name)?.split_once("://")?.1.split_once('/')?.1);
    if let Some(path) = path("Link").filter(|path| path.ends_with(|c: char| c.is_ascii_digit())) {
        return Some((Site::ChessCom, path));
    }
    let code = path("Site")?.trim_end_matches("/white").trim_end_matches("/black");
    let is_code = code.len() == 8 && code.bytes().all(|byte| byte.is_ascii_alphanumeric());
    is_code.then_some((Site::Lichess, code))
}

/// Whether this account played the game, as far as the tags tell.
pub(crate) fn is_of(account: &Account, tags: Tags<'_>) -> bool {
    let plays = |side| tags.get(side).is_some_and(|name| name.eq_ignore_ascii_case(&account.name));
    origin(tags).is_none_or(|(site, _)| site == account.site) && (plays("White") || plays("Black"))
}

/// The time by which the site files the game: Lichess by its start, and Chess.com by its end.
pub(crate) fn time(tags: Tags<'_>) -> Option<Time> {
    let read = |date, time| {
        let time: NaiveTime = tags.get(time)?.parse().ok()?;
        Some(
            midnight(tags.get(date)?.parse().ok()?)? + Time::from(time.num_seconds_from_midnight()),
        )
    };
    read("EndDate", "EndTime").or_else(|| read("UTCDate", "UTCTime"))
}

/// Whether it is still being played. An aborted game has no result either, but has ended.
pub(crate) fn is_in_progress(record: &Record) -> bool {
    !record.result().is_known()
        && record.tags().get("Termination").is_none_or(|how| how == "Unterminated")
}
