//! Writes the tags.

use shakmaty::Outcome;

use crate::{Format, Game, values};

/// The Seven Tag Roster but for `Result`, each with its value for "unknown".
const ROSTER: [(&str, &str); 6] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
];

type Tag<'a> = (&'a str, &'a str);

impl Format {
    pub(super) fn header(self, game: &Game, out: &mut Vec<u8>) {
        for escape in game.escapes().filter(|_| self.comments) {
            out.extend(["%", escape, "\n"].concat().bytes());
        }
        let start = out.len();
        if self.roster || self.standard_tags {
            let mut tags: Vec<_> = game.tags().iter().collect();
            if self.standard_tags {
                mend_result(&mut tags, game.result());
                mend_set_up(&mut tags);
            }
            if self.roster {
                put_roster_first(&mut tags, game.result());
            }
            tags.into_iter().for_each(|tag| write_tag(tag, out));
        } else {
            game.tags().iter().for_each(|tag| write_tag(tag, out));
        }
        if out.len() > start {
            out.push(b'\n');
        }
    }
}

fn find(tags: &[Tag<'_>], name: &str) -> Option<usize> {
    tags.iter().position(|(other, _)| other.eq_ignore_ascii_case(name))
}

/// Takes out all tags of this name, and gives their values.
fn take<'a>(tags: &mut Vec<Tag<'a>>, name: &str) -> Vec<&'a str> {
    let taken = tags.extract_if(.., |(other, _)| other.eq_ignore_ascii_case(name));
    taken.map(|(_, value)| value).collect()
}

fn put_roster_first(tags: &mut Vec<Tag<'_>>, result: Outcome) {
    let roster = ROSTER.into_iter().chain([("Result", result.as_str())]);
    for (place, (name, unknown)) in roster.enumerate() {
        let value = find(tags, name).map_or(unknown, |index| tags.remove(index).1);
        tags.insert(place, (name, value));
    }
}

fn mend_result(tags: &mut Vec<Tag<'_>>, result: Outcome) {
    let Some(place) = find(tags, "Result") else { return };
    let mut originals = take(tags, "Result");
    originals.retain(|text| says_more(text.trim(), result));
    originals.dedup();
    tags.insert(place, ("Result", result.as_str()));
    tags.extend(originals.into_iter().map(|text| ("OriginalResult", text)));
}

/// Whether a `Result` tag says something that the standard form of the game's result does not.
fn says_more(text: &str, result: Outcome) -> bool {
    if matches!(text, "" | "?" | "*") {
        return false;
    }
    // `½-½` is another spelling, but `+:-` and `1-0 ff` also say that the game was not played.
    let is_bare_score = !text.contains(|c: char| c == '+' || c.is_alphabetic());
    !(is_bare_score && result != Outcome::Unknown && values::result::of_tag(text) == Some(result))
}

fn mend_set_up(tags: &mut Vec<Tag<'_>>) {
    let fen = find(tags, "FEN").filter(|&index| !matches!(tags[index].1.trim(), "" | "?" | "-"));
    if let Some(index) = fen {
        tags[index].0 = "FEN";
    }
    let Some(place) = find(tags, "SetUp").or(fen) else { return };
    take(tags, "SetUp");
    tags.insert(place, ("SetUp", if fen.is_some() { "1" } else { "0" }));
}

fn write_tag((name, value): Tag<'_>, out: &mut Vec<u8>) {
    out.push(b'[');
    out.extend_from_slice(name.as_bytes());
    out.extend_from_slice(b" \"");
    if memchr::memchr2(b'"', b'\\', value.as_bytes()).is_some() {
        out.extend(value.replace('\\', "\\\\").replace('"', "\\\"").bytes());
    } else {
        out.extend_from_slice(value.as_bytes());
    }
    out.extend_from_slice(b"\"]\n");
}
