//! Drives the engine through scripts, as its users do.

mod perft;
mod rules;
mod search;

use std::{io, thread};

use tabiya_uci_server::protocol::{BestMove, UciInfo, UciResponse};

/// All that the engine prints for a script.
fn run(script: &str) -> String {
    let (replies, output) = io::pipe().unwrap();
    let input = io::Cursor::new(script.to_owned());
    let engine = thread::spawn(move || tabiya_engine::run(input, output));
    let text = io::read_to_string(replies).unwrap();
    engine.join().unwrap().unwrap();
    assert!(!text.contains("panicked"), "{text}");
    text
}

/// The output of one `go`.
#[derive(Debug, PartialEq)]
struct Answer {
    /// The lines with a score, less their timings.
    infos: Vec<UciInfo>,
    best: BestMove,
}

impl Answer {
    fn last(&self) -> &UciInfo {
        self.infos.iter().rfind(|info| info.bound.is_none()).unwrap()
    }

    fn played(&self) -> String {
        self.best.best.unwrap().to_string()
    }
}

fn answers(script: &str) -> Vec<Answer> {
    let (mut answers, mut infos) = (Vec::new(), Vec::new());
    for line in run(script).lines() {
        match line.parse().unwrap() {
            UciResponse::Info(mut info) if info.score.is_some() => {
                assert!(info.time.take().is_some() && info.nps.take().is_some(), "{line}");
                infos.push(info);
            }
            UciResponse::BestMove(best) => {
                answers.push(Answer { infos: std::mem::take(&mut infos), best });
            }
            _ => panic!("unexpected: {line}"),
        }
    }
    answers
}

fn answer(position: &str, limits: &str) -> Answer {
    answers(&format!("position {position}\ngo {limits}")).pop().unwrap()
}
