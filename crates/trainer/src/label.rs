//! Makes samples by letting the teacher play short, careless games against itself.
//!
//! An engine's evaluation is asked about what a search meets: a sensible position, some doubtful
//! move, and the captures that follow. So each turn looks at a few random moves and their
//! captures, plays the best, and keeps some of the positions that it evaluated on the way.

use std::{cmp::Reverse, io::Write};

use fastrand::Rng;
use shakmaty::{Chess, Move, Position, Role};

use crate::{Result, sample::Sample, starts::Starts, teacher::Teacher};

/// How many moves a turn looks at, besides the captures.
const QUIET_MOVES: usize = 9;
const CAPTURE_PLIES: u32 = 5;
/// One evaluated position in this many is kept. Neighbours teach much the same.
const KEEP_ONE_IN: u32 = 4;
/// Beyond this score the game is decided, and a third as many positions are kept.
const DECIDED: i32 = 450;
/// Beyond this score a playout ends.
const HOPELESS: i32 = 900;
const MATED: i32 = -10_000;

/// Writes `count` samples to `output`.
pub(crate) fn label(
    teacher: Teacher,
    starts: &Starts,
    seed: u64,
    count: usize,
    mut output: impl Write,
) -> Result<()> {
    let mut player = Player { teacher, rng: Rng::with_seed(seed), samples: Vec::new() };
    let mut left = count;
    while left > 0 {
        let start = starts.choose(&mut player.rng);
        player.play_out(start.position, start.plies);
        for sample in player.samples.drain(..).take(left) {
            output.write_all(&sample.0)?;
            left -= 1;
        }
    }
    Ok(output.flush()?)
}

struct Player {
    teacher: Teacher,
    rng: Rng,
    samples: Vec<Sample>,
}

impl Player {
    fn play_out(&mut self, mut position: Chess, plies: u32) {
        for _ in 0..plies {
            let mut moves = position.legal_moves();
            self.rng.shuffle(&mut moves);
            let captures = moves.iter().filter(|&&m| is_sound_capture(&position, m));
            let others = moves.iter().filter(|&&m| !is_sound_capture(&position, m));
            let (mut best, mut best_value) = (None, MATED);
            for &m in captures.chain(others.take(QUIET_MOVES)) {
                let next = after(&position, m);
                let value = -self.settle(&next, CAPTURE_PLIES, MATED, -best_value);
                if value > best_value {
                    (best, best_value) = (Some(next), value);
                }
            }
            match best {
                Some(next) if best_value.abs() < HOPELESS => position = next,
                _ => return,
            }
        }
    }

    /// The value of `position` once the captures are played out.
    fn settle(&mut self, position: &Chess, plies: u32, alpha: i32, beta: i32) -> i32 {
        let in_check = position.is_check();
        let mut best = if in_check && plies > 0 { MATED } else { self.evaluate(position) };
        if best >= beta || plies == 0 {
            return best;
        }
        let mut moves = position.legal_moves();
        moves.retain(|&mut m| in_check || is_sound_capture(position, m));
        moves.sort_by_key(|m| (Reverse(m.capture()), m.role()));
        for m in moves {
            let next = after(position, m);
            best = best.max(-self.settle(&next, plies - 1, -beta, -alpha.max(best)));
            if best >= beta {
                break;
            }
        }
        best
    }

    fn evaluate(&mut self, position: &Chess) -> i32 {
        let value = self.teacher.evaluate(position.board(), position.turn()).clamp(MATED, -MATED);
        let one_in = if value.abs() > DECIDED { 3 * KEEP_ONE_IN } else { KEEP_ONE_IN };
        if self.rng.u32(..one_in) == 0 && !position.is_check() {
            self.samples.push(Sample::new(position.board(), position.turn(), value as i16));
        }
        value
    }
}

fn after(position: &Chess, m: Move) -> Chess {
    let mut next = position.clone();
    next.play_unchecked(m);
    next
}

/// Whether `m` makes a queen, or takes a man that is undefended or worth as much as the taker.
fn is_sound_capture(position: &Chess, m: Move) -> bool {
    let worth = |role| if role == Role::Bishop { Role::Knight } else { role };
    let board = position.board();
    let is_defended = || board.attacks_to(m.to(), !position.turn(), board.occupied()).any();
    match m.promotion() {
        Some(role) => role == Role::Queen,
        None => m.capture().is_some_and(|role| worth(role) >= worth(m.role()) || !is_defended()),
    }
}
