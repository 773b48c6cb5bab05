//! The flags that choose games.

use std::{
    collections::HashSet,
    hash::{DefaultHasher, Hash, Hasher},
};

use tabiya::{
    pgn::{Date, Game, Tags, TimeControl},
    shakmaty::{CastlingMode, Chess, Color, EnPassantMode, Outcome, Position, Setup, fen::Fen},
};

#[derive(clap::Args)]
#[command(next_help_heading = "Choosing games (all given must hold; a repeated flag means any)")]
pub(crate) struct Filter {
    /// Either side has this name or surname, in any case
    #[arg(long, value_name = "NAME")]
    player: Vec<String>,
    /// A tag is there (NAME), has a value (NAME=VALUE) or contains a text (NAME~TEXT), in any case
    #[arg(long, value_name = "NAME[=VALUE|~TEXT]", value_parser = parse_tag)]
    tag: Vec<TagTest>,
    /// Both players are rated N or more
    #[arg(long, value_name = "N")]
    min_rating: Option<u16>,
    /// Both players are rated N or less
    #[arg(long, value_name = "N")]
    max_rating: Option<u16>,
    /// Played on or after this date, such as 2024, 2024-06 or 2024-06-15
    #[arg(long, value_name = "DATE", value_parser = parse_date)]
    since: Option<Date>,
    /// Played on or before this date
    #[arg(long, value_name = "DATE", value_parser = parse_date)]
    until: Option<Date>,
    /// Ended in 1-0, 0-1, 1/2-1/2 (or draw) or *
    #[arg(long, value_name = "RESULT", value_parser = parse_result)]
    result: Vec<Outcome>,
    /// Such as 180+2, or ultrabullet, bullet, blitz, rapid or classical
    #[arg(long, value_name = "CONTROL", value_parser = parse_pace)]
    time_control: Vec<Pace>,
    /// An ECO code, its start, or a range: B20, B2, B20-B99
    #[arg(long, value_name = "CODE", value_parser = parse_eco)]
    eco: Vec<(String, String)>,
    /// The main line has N moves or more; a move is one by each side, or White's last
    #[arg(long, value_name = "N")]
    min_moves: Option<usize>,
    /// The main line has N moves or fewer
    #[arg(long, value_name = "N")]
    max_moves: Option<usize>,
    /// The main line has an evaluation in a comment
    #[arg(long)]
    has_evals: bool,
    /// The main line reaches this position; only the fields given count, and never the clocks
    #[arg(long, value_name = "FEN", value_parser = parse_position)]
    position: Vec<Pattern>,
    /// Leave out a game with the players, date, round and moves of an earlier one
    #[arg(long)]
    unique: bool,
    /// Stop after N games have been chosen
    #[arg(long, value_name = "N")]
    limit: Option<u64>,
}

/// A tag's name, and how to compare its value with a text. Both are in lower case.
#[derive(Clone)]
struct TagTest(String, fn(&str, &str) -> bool, String);

#[derive(Clone)]
enum Pace {
    Exactly(TimeControl),
    /// Seconds for a game of 40 moves, as Lichess classes them.
    Class(std::ops::Range<u64>),
}

/// A position, and how many fields of its FEN were given.
#[derive(Clone)]
struct Pattern(Setup, usize);

/// A game that passed the filters, with what `--unique` tells it by.
#[derive(Clone, Copy)]
pub(crate) struct Candidate(Option<u128>);

fn any<T>(choices: &[T], test: impl FnMut(&T) -> bool) -> bool {
    choices.is_empty() || choices.iter().any(test)
}

impl Filter {
    /// The part of the choice that needs no other game, so any thread can make it.
    pub(crate) fn test(&self, game: &Game) -> Option<Candidate> {
        let moves = || game.main_line().count().div_ceil(2);
        let passes = self.test_tags(game.tags())
            && any(&self.result, |&result| result == game.result())
            && self.min_moves.is_none_or(|min| moves() >= min)
            && self.max_moves.is_none_or(|max| moves() <= max)
            && (!self.has_evals || game.main_line().any(|node| node.eval().is_some()))
            && any(&self.position, |pattern| game.positions().any(|(_, at)| pattern.fits(&at)));
        passes.then(|| Candidate(self.unique.then(|| identity(game))))
    }

    fn test_tags(&self, tags: Tags<'_>) -> bool {
        let has = |TagTest(name, fits, text): &TagTest| {
            tags.iter()
                .any(|tag| tag.0.eq_ignore_ascii_case(name) && fits(&tag.1.to_lowercase(), text))
        };
        let rated = |test: &dyn Fn(u16) -> bool| {
            Color::ALL.iter().all(|&side| tags.rating(side).is_some_and(test))
        };
        // A partial date passes only if every day that it could be does.
        let dated = || tags.date().filter(|date| date.year().is_some());
        let eco = |(low, high): &(String, String)| {
            let code =
                tags.get("ECO").and_then(|code| code.trim().get(..3)).map(str::to_ascii_uppercase);
            code.is_some_and(|code| (low..=high).contains(&&code))
        };
        (self.player.is_empty() || self.focus(tags).next().is_some())
            && self
                .tag
                .iter()
                .all(|test| self.tag.iter().filter(|other| other.0 == test.0).any(has))
            && self.min_rating.is_none_or(|min| rated(&|rating| rating >= min))
            && self.max_rating.is_none_or(|max| rated(&|rating| rating <= max))
            && self
                .since
                .is_none_or(|since| dated().is_some_and(|date| earliest(date) >= earliest(since)))
            && self
                .until
                .is_none_or(|until| dated().is_some_and(|date| latest(date) <= latest(until)))
            && any(&self.time_control, |pace| {
                tags.time_control().is_some_and(|control| pace.fits(&control))
            })
            && any(&self.eco, eco)
    }

    /// The sides that `--player` names.
    pub(crate) fn focus(&self, tags: Tags<'_>) -> impl Iterator<Item = Color> {
        Color::ALL.into_iter().filter(move |&side| {
            self.player.iter().any(|wanted| {
                let (name, wanted) = (
                    tags.player(side).unwrap_or_default().to_lowercase(),
                    wanted.trim().to_lowercase(),
                );
                name.trim() == wanted
                    || name.split_once(',').is_some_and(|(surname, _)| surname.trim() == wanted)
            })
        })
    }

    pub(crate) fn chooser(&self) -> Chooser {
        Chooser { seen: HashSet::new(), left: self.limit.unwrap_or(u64::MAX) }
    }
}

/// The part of the choice that depends on the games before.
pub(crate) struct Chooser {
    seen: HashSet<u128>,
    left: u64,
}

impl Chooser {
    pub(crate) fn admit(&mut self, Candidate(identity): Candidate) -> bool {
        let admitted = self.left > 0 && identity.is_none_or(|identity| self.seen.insert(identity));
        self.left -= u64::from(admitted);
        admitted
    }

    pub(crate) fn is_full(&self) -> bool {
        self.left == 0
    }
}

/// Wide enough that billions of games have no collision by chance.
fn identity(game: &Game) -> u128 {
    let (tags, mut hasher) = (game.tags(), DefaultHasher::new());
    let known = |name| tags.get(name).filter(|value| !value.chars().all(|c| "?.- ".contains(c)));
    (known("White"), known("Black"), known("Date").or(known("UTCDate")), known("Round"))
        .hash(&mut hasher);
    game.start().hash(&mut hasher);
    game.main_line().for_each(|node| node.mv().hash(&mut hasher));
    let low = hasher.finish();
    hasher.write_u8(0xff);
    u128::from(hasher.finish()) << 64 | u128::from(low)
}

fn earliest(date: Date) -> Option<Date> {
    Date::new(date.year(), date.month().or(Some(1)), date.day().or(Some(1)))
}

fn latest(date: Date) -> Option<Date> {
    (28..=31).rev().find_map(|last| {
        Date::new(date.year(), date.month().or(Some(12)), date.day().or(Some(last)))
    })
}

impl Pace {
    fn fits(&self, control: &TimeControl) -> bool {
        match (self, control) {
            (Pace::Exactly(wanted), _) => wanted == control,
            (Pace::Class(range), TimeControl::Periods(periods)) => {
                periods.first().is_some_and(|first| {
                    range.contains(
                        &first.time.saturating_add(first.increment.saturating_mul(40)).as_secs(),
                    )
                })
            }
            _ => false,
        }
    }
}

impl Pattern {
    fn fits(&self, position: &impl Position) -> bool {
        let Pattern(wanted, fields) = self;
        *position.board() == wanted.board
            && (*fields < 2 || position.turn() == wanted.turn)
            && (*fields < 3 || position.castles().castling_rights() == wanted.castling_rights)
            && (*fields < 4 || position.legal_ep_square() == wanted.ep_square)
    }
}

fn parse_tag(text: &str) -> Result<TagTest, &'static str> {
    let text = text.to_lowercase();
    let (name, rest) = text.split_at(text.find(['=', '~']).unwrap_or(text.len()));
    let fits: fn(&str, &str) -> bool = match rest.starts_with('=') {
        true => |value, text| value == text,
        false => |value, text| value.contains(text),
    };
    let test = TagTest(name.into(), fits, rest.get(1..).unwrap_or_default().into());
    if name.is_empty() { Err("start with the tag's name") } else { Ok(test) }
}

fn parse_date(text: &str) -> Result<Date, &'static str> {
    let date = text.parse().ok().filter(|date: &Date| date.year().is_some());
    date.ok_or("write the year first, as in 2024, 2024-06 or 2024-06-15")
}

fn parse_result(text: &str) -> Result<Outcome, &'static str> {
    if text == "draw" { "1/2-1/2" } else { text }
        .parse()
        .map_err(|_| "write 1-0, 0-1, 1/2-1/2, draw or *")
}

fn parse_pace(text: &str) -> Result<Pace, String> {
    Ok(Pace::Class(match text.to_lowercase().as_str() {
        "ultrabullet" => 0..30,
        "bullet" => 30..180,
        "blitz" => 180..480,
        "rapid" => 480..1500,
        "classical" => 1500..u64::MAX,
        _ => return text.parse().map(Pace::Exactly).map_err(|error| format!("{error}")),
    }))
}

fn parse_eco(text: &str) -> Result<(String, String), &'static str> {
    let text = text.to_ascii_uppercase();
    let (low, high) = text.split_once('-').unwrap_or((&text, &text));
    let is_code = |code: &str| matches!(code.as_bytes(), [b'A'..=b'E', digits @ ..] if digits.len() < 3 && digits.iter().all(u8::is_ascii_digit));
    let range = (format!("{low:0<3}"), format!("{high:9<3}"));
    if is_code(low) && is_code(high) && range.0 <= range.1 {
        Ok(range)
    } else {
        Err("write a code such as B20, B2 or B20-B99")
    }
}

fn parse_position(text: &str) -> Result<Pattern, String> {
    let mut setup = text.trim().parse::<Fen>().map_err(|error| error.to_string())?.into_setup();
    // Many FENs name an en passant square that no pawn can use.
    let chess = setup.clone().position::<Chess>(CastlingMode::detect(&setup));
    setup.ep_square = chess.map_or(setup.ep_square, |chess| chess.ep_square(EnPassantMode::Legal));
    Ok(Pattern(setup, text.split([' ', '_']).filter(|field| !field.is_empty()).count()))
}
