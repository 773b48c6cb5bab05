//! Parsing UCI lines, beside ruci, shakmaty-uci, vampirc-uci and uci-parser.

mod race;

use std::{fs, hint::black_box, path::Path, time::Duration};

use tabiya::{
    shakmaty::Position,
    uci::{Dialect, History, UciCommand, UciPosition, UciResponse},
};
use vampirc_uci::UciInfoAttribute;

/// Parses a line, and gives the number of moves in it if that went well.
type Parser = (&'static str, fn(&str) -> Option<usize>);

/// uci-parser is missing because it reads only commands.
const INFO: [Parser; 4] = [
    ("tabiya", |line| match black_box(&line.parse()) {
        Ok(UciResponse::Info(info)) => Some(info.pv.len()),
        _ => None,
    }),
    ("ruci", |line| match black_box(&line.parse()) {
        Ok(ruci::engine::Message::Info(info)) => Some(info.pv.len()),
        _ => None,
    }),
    ("shakmaty-uci", |line| match black_box(&line.parse()) {
        Ok(shakmaty_uci::UciMessage::Info(info)) => Some(info.pv.len()),
        _ => None,
    }),
    ("vampirc-uci", |line| match black_box(&vampirc_uci::parse_one(line)) {
        vampirc_uci::UciMessage::Info(fields) => Some(
            fields
                .iter()
                .map(|f| if let UciInfoAttribute::Pv(pv) = f { pv.len() } else { 0 })
                .sum(),
        ),
        _ => None,
    }),
];

const POSITION: [Parser; 5] = [
    ("tabiya", |line| match black_box(&UciCommand::parse(line, Dialect::default())) {
        Ok(UciCommand::Position(position)) => Some(position.moves.len()),
        _ => None,
    }),
    ("ruci", |line| match black_box(&line.parse()) {
        Ok(ruci::gui::Message::Position(ruci::Position::StartPos { moves })) => Some(moves.len()),
        _ => None,
    }),
    ("shakmaty-uci", |line| match black_box(&line.parse()) {
        Ok(shakmaty_uci::UciMessage::Position { moves, .. }) => Some(moves.len()),
        _ => None,
    }),
    ("vampirc-uci", |line| match black_box(&vampirc_uci::parse_one(line)) {
        vampirc_uci::UciMessage::Position { moves, .. } => Some(moves.len()),
        _ => None,
    }),
    ("uci-parser", |line| match black_box(&line.parse()) {
        Ok(uci_parser::UciCommand::Position { moves, .. }) => Some(moves.len()),
        _ => None,
    }),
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

/// Every parser gets every line. One that gives up on a line only gains time by it.
fn compare<const N: usize>(title: &str, lines: &[String], parsers: [Parser; N]) {
    let mut rivals = parsers.map(|(_, parse)| {
        move || {
            lines.iter().map(|line| black_box(parse(black_box(line)))).fold(0_usize, |n, _| n + 1)
        }
    });
    let times = race::race(rivals.each_mut().map(|rival| rival as &mut dyn FnMut() -> usize));

    println!("{title}: {} lines", lines.len());
    let per_line = |time: Duration| time.as_secs_f64() * 1e9 / lines.len() as f64;
    for ((name, parse), time) in parsers.into_iter().zip(times) {
        let read = lines.iter().filter(|line| parse(line) == Some(count_moves(line))).count();
        assert!(name != "tabiya" || read == lines.len());
        println!("  {name:<13}{:>8.0} ns a line, {read} read in full", per_line(time));
    }
    let best_peer = *times[1..].iter().min().unwrap();
    println!(
        "  {:.1}x as fast as the fastest peer (target 4x)",
        best_peer.div_duration_f64(times[0])
    );
}

fn count_moves(line: &str) -> usize {
    line.split_whitespace().skip_while(|&word| word != "pv" && word != "moves").skip(1).count()
}

fn main() {
    compare("info", &info_lines(), INFO);
    compare("position with 80 moves", &position_lines(), POSITION);
}
