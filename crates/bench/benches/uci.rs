//! Parsing UCI lines, beside ruci, shakmaty-uci, vampirc-uci and uci-parser.

mod race;

use std::{fs, hint::black_box, path::Path, time::Duration};

use tabiya::{
    shakmaty::Position,
    uci::{Dialect, History, Score, UciCommand, UciPosition, UciResponse},
};
use vampirc_uci::UciInfoAttribute;

struct Parser {
    name: &'static str,
    /// What is timed.
    parse: fn(&str),
    /// What the same call finds in a line, unless it refuses that.
    read: fn(&str) -> Option<Content>,
}

/// The fields that all the parsers have, as text.
#[derive(Debug, Default, PartialEq)]
struct Content {
    depth: Option<String>,
    nodes: Option<String>,
    centipawns: Option<String>,
    moves: Vec<String>,
}

fn text(value: Option<impl ToString>) -> Option<String> {
    value.map(|value| value.to_string())
}

impl Content {
    fn of_moves(moves: impl IntoIterator<Item: ToString>) -> Self {
        Self { moves: moves.into_iter().map(|m| m.to_string()).collect(), ..Self::default() }
    }

    /// Found with no parser, by the words that follow the keywords.
    fn expected(line: &str) -> Self {
        let words = line.split_whitespace().take_while(|&word| word != "string");
        let after = |keyword| words.clone().skip_while(move |&word| word != keyword).skip(1);
        Self {
            depth: text(after("depth").next()),
            nodes: text(after("nodes").next()),
            centipawns: text(after("cp").next()),
            ..Self::of_moves(after("pv").chain(after("moves")))
        }
    }
}

/// uci-parser is missing because it reads only commands.
const INFO: [Parser; 4] = [
    Parser {
        name: "tabiya",
        parse: |line| _ = black_box(&line.parse::<UciResponse>()),
        read: |line| {
            let Ok(UciResponse::Info(info)) = line.parse() else { return None };
            Some(Content {
                depth: text(info.depth),
                nodes: text(info.nodes),
                centipawns: match info.score {
                    Some(Score::Cp(centipawns)) => Some(centipawns.to_string()),
                    _ => None,
                },
                ..Content::of_moves(info.pv)
            })
        },
    },
    Parser {
        name: "ruci",
        parse: |line| _ = black_box(&line.parse::<ruci::engine::Message>()),
        read: |line| {
            let Ok(ruci::engine::Message::Info(info)) = line.parse() else { return None };
            Some(Content {
                depth: text(info.depth.map(|it| it.depth)),
                nodes: text(info.nodes),
                centipawns: match info.score.map(|score| score.kind) {
                    Some(ruci::Score::Centipawns(centipawns)) => Some(centipawns.to_string()),
                    _ => None,
                },
                ..Content::of_moves(info.pv.iter())
            })
        },
    },
    Parser {
        name: "shakmaty-uci",
        parse: |line| _ = black_box(&line.parse::<shakmaty_uci::UciMessage>()),
        read: |line| {
            let Ok(shakmaty_uci::UciMessage::Info(info)) = line.parse() else { return None };
            Some(Content {
                depth: text(info.depth),
                nodes: text(info.nodes),
                centipawns: text(info.score.and_then(|score| score.cp)),
                ..Content::of_moves(info.pv)
            })
        },
    },
    Parser {
        name: "vampirc-uci",
        parse: |line| _ = black_box(&vampirc_uci::parse_one(line)),
        read: |line| {
            let vampirc_uci::UciMessage::Info(fields) = vampirc_uci::parse_one(line) else {
                return None;
            };
            let mut content = Content::default();
            for field in fields {
                match field {
                    UciInfoAttribute::Depth(depth) => content.depth = Some(depth.to_string()),
                    UciInfoAttribute::Nodes(nodes) => content.nodes = Some(nodes.to_string()),
                    UciInfoAttribute::Score { cp, .. } => content.centipawns = text(cp),
                    UciInfoAttribute::Pv(pv) => content.moves = Content::of_moves(pv).moves,
                    _ => {}
                }
            }
            Some(content)
        },
    },
];

const POSITION: [Parser; 5] = [
    Parser {
        name: "tabiya",
        parse: |line| _ = black_box(&UciCommand::parse(line, Dialect::default())),
        read: |line| match UciCommand::parse(line, Dialect::default()) {
            Ok(UciCommand::Position(position)) => Some(Content::of_moves(position.moves)),
            _ => None,
        },
    },
    Parser {
        name: "ruci",
        parse: |line| _ = black_box(&line.parse::<ruci::gui::Message>()),
        read: |line| match line.parse() {
            Ok(ruci::gui::Message::Position(ruci::Position::StartPos { moves })) => {
                Some(Content::of_moves(moves.iter()))
            }
            _ => None,
        },
    },
    Parser {
        name: "shakmaty-uci",
        parse: |line| _ = black_box(&line.parse::<shakmaty_uci::UciMessage>()),
        read: |line| match line.parse() {
            Ok(shakmaty_uci::UciMessage::Position { moves, .. }) => Some(Content::of_moves(moves)),
            _ => None,
        },
    },
    Parser {
        name: "vampirc-uci",
        parse: |line| _ = black_box(&vampirc_uci::parse_one(line)),
        read: |line| match vampirc_uci::parse_one(line) {
            vampirc_uci::UciMessage::Position { moves, .. } => Some(Content::of_moves(moves)),
            _ => None,
        },
    },
    Parser {
        name: "uci-parser",
        parse: |line| _ = black_box(&line.parse::<uci_parser::UciCommand>()),
        read: |line| match line.parse() {
            Ok(uci_parser::UciCommand::Position { moves, .. }) => Some(Content::of_moves(moves)),
            _ => None,
        },
    },
];

fn info_lines() -> Vec<String> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures/uci/transcripts");
    let mut files: Vec<_> = fs::read_dir(folder).unwrap().map(|f| f.unwrap().path()).collect();
    files.sort();
    let text: String = files.iter().map(|file| fs::read_to_string(file).unwrap()).collect();
    text.lines().filter(|line| line.starts_with("info ")).map(String::from).collect()
}

/// Different games, so that no parser gains from a branch predictor that has learnt the line.
fn position_lines() -> Vec<String> {
    let game = |seed: usize| {
        let mut game = History::default();
        for ply in 0..80 {
            let moves = game.position().legal_moves();
            let pick = (seed * 7919 + ply * (seed + 31)).checked_rem(moves.len())?;
            game.play(moves[pick]).unwrap();
        }
        Some(UciPosition::from(&game).to_string())
    };
    (0..).filter_map(game).take(100).collect()
}

/// How many lines a parser gets right. Ours must get all, and a peer most of them, or the times
/// would not be those of the same work.
fn count_right(parser: &Parser, lines: &[String]) -> usize {
    let is_wrong = |line: &&String| (parser.read)(line) != Some(Content::expected(line));
    let wrong: Vec<_> = lines.iter().filter(is_wrong).collect();
    let allowed = if parser.name == "tabiya" { 0 } else { lines.len() / 2 };
    assert!(wrong.len() <= allowed, "{} misreads {}, first {}", parser.name, wrong.len(), wrong[0]);
    lines.len() - wrong.len()
}

/// Every parser gets every line. One that gives up on a line only gains time by it.
fn compare<const N: usize>(title: &str, lines: &[String], parsers: [Parser; N]) {
    let right = parsers.each_ref().map(|parser| count_right(parser, lines));
    let mut rivals = parsers
        .each_ref()
        .map(|parser| || lines.iter().for_each(|line| (parser.parse)(black_box(line))));
    let times = race::race(rivals.each_mut().map(|rival| rival as &mut dyn FnMut()));

    println!("{title}: {} lines", lines.len());
    let per_line = |time: Duration| time.as_secs_f64() * 1e9 / lines.len() as f64;
    for ((parser, time), right) in parsers.iter().zip(times).zip(right) {
        println!("  {:<13}{:>8.0} ns a line, {right} read right", parser.name, per_line(time));
    }
    let best_peer = *times[1..].iter().min().unwrap();
    println!(
        "  {:.1}x as fast as the fastest peer (target 4x)",
        best_peer.div_duration_f64(times[0])
    );
}

fn main() {
    compare("info", &info_lines(), INFO);
    compare("position with 80 moves", &position_lines(), POSITION);
}
