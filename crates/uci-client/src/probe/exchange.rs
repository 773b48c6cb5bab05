//! A record of a conversation, short enough to read whatever the engine writes.

use std::collections::VecDeque;

use crate::Traffic;

/// How many lines are kept of what the engine says between two of ours.
const KEPT: usize = 4;

#[derive(Default)]
pub(super) struct Exchange {
    lines: Vec<String>,
    latest: VecDeque<String>,
    left_out: u64,
}

impl Exchange {
    pub(super) fn record(&mut self, traffic: Traffic<'_>) {
        let line = shorten(&traffic.to_string());
        if let Traffic::Sent(_) = traffic {
            // The options do not matter to a check that goes on past the handshake.
            if self.latest.back().is_some_and(|last| last.trim_end() == "< uciok") {
                self.left_out += self.latest.drain(..self.latest.len() - 1).count() as u64;
            }
            self.settle();
            self.lines.push(line);
            return;
        }
        self.latest.push_back(line);
        if self.latest.len() > KEPT {
            self.latest.pop_front();
            self.left_out += 1;
        }
    }

    pub(super) fn remark(&mut self, text: &str) {
        self.settle();
        self.lines.push(format!("# {text}"));
    }

    fn settle(&mut self) {
        match std::mem::take(&mut self.left_out) {
            0 => {}
            1 => self.lines.push("# 1 line left out".into()),
            count => self.lines.push(format!("# {count} lines left out")),
        }
        self.lines.extend(self.latest.drain(..));
    }

    pub(super) fn into_lines(mut self) -> Vec<String> {
        self.settle();
        self.lines
    }
}

pub(super) fn shorten(text: &str) -> String {
    match text.char_indices().nth(200) {
        Some((cut, _)) => format!("{}...", &text[..cut]),
        None => text.to_owned(),
    }
}
