//! The first and the second look at each position, and the mark that they give a move.
//!
//! 1. The first look runs ahead of the move that is judged, so the engine's memory holds the sequel.
//! 2. A move that seems to deserve a mark gets a second look: first at the position
//!    after it, and if it still seems so, at the one before. That changes the scores of its
//!    neighbours, which may then need one too.
//! 3. If the reply is the engine's own choice and the score after it undoes the mark, that position
//!    gets a second look as well. If it holds, it replaces the score in between.

use shakmaty::{Color, KnownOutcome};
use tabiya_uci_analysis::{ChessEngine, EngineError, Score, WhiteScore};

use super::{
    Reviewer,
    search::{Effort, Finding},
};
use crate::{Mark, rules};

/// How many plies each look runs ahead of the move that is judged.
const FIRST_LOOK_AHEAD: usize = 8;
const SECOND_LOOK_AHEAD: usize = 4;
/// A short search sees only part of what a move loses, so a loss that is enough for a mark counts
/// for this much more.
const WEIGHT: f64 = 1.1;
/// In points of winning chances. Between these losses, a deeper search often changes a grave mark.
const NEARLY_A_MISTAKE: f64 = 6.5;
const SURE_BLUNDER: f64 = 16.0;
/// Whether a search sees a longer mate than this is luck, and says little about the move.
const LONGEST_SURE_MATE: u32 = 6;
/// What a mate is worth in winning chances.
const MATE_CENTIPAWNS: i32 = 1000;

/// A search of the position after so many plies.
#[derive(Clone, Copy)]
pub(super) enum Look {
    First(usize),
    Second(usize, Effort),
}

impl Reviewer {
    /// `None` once the next move can be judged.
    pub(super) fn next_look(&self) -> Option<Look> {
        let index = self.review.moves.len();
        let ahead = |plies: usize| self.moves.len().min(index + plies);
        if self.findings.len() <= ahead(FIRST_LOOK_AHEAD) {
            return Some(Look::First(self.findings.len()));
        }
        (index..ahead(SECOND_LOOK_AHEAD)).find_map(|index| self.second_look(index))
    }

    /// The search that a move still needs before it may be marked. It is the long one where a small
    /// error would change the mark, unless all that is at stake is an inaccuracy.
    fn second_look(&self, index: usize) -> Option<Look> {
        let (before, after) = (&self.findings[index], self.findings[index + 1].score);
        let is_grave = self.mark_at(index, after)? > Mark::Inaccuracy;
        let loss = before.score.win_percent(before.turn) - after.win_percent(before.turn);
        let is_close = loss < SURE_BLUNDER && (is_grave || loss >= NEARLY_A_MISTAKE);
        let effort = if is_close { Effort::LONG_SECOND_LOOK } else { Effort::SECOND_LOOK };
        let after_reply = self.undoing_score(index).map(|_| index + 2);
        let mut plies = [index + 1, index].into_iter().chain(after_reply);
        Some(Look::Second(plies.find(|&ply| self.findings[ply].effort < effort)?, effort))
    }

    pub(super) async fn look(
        &mut self,
        engine: &mut impl ChessEngine,
        look: Look,
    ) -> Result<(), EngineError> {
        match look {
            Look::First(ply) => {
                let findings = self.examine(engine, ply, Effort::FIRST_LOOK).await?;
                // Those after the first follow forced moves, and the game may not.
                let played = self.moves[ply..].iter().take_while(|mv| mv.is_some());
                let reached = played.take(findings.len()).count();
                self.findings.extend(findings.into_iter().take(reached + 1));
            }
            Look::Second(ply, effort) => {
                let finding = self.examine(engine, ply, effort).await?.remove(0);
                self.findings[ply] = Finding { effort, ..finding };
            }
        }
        Ok(())
    }

    pub(super) fn undo_false_alarm(&mut self, index: usize) {
        if let Some(score) = self.undoing_score(index) {
            self.findings[index + 1].score = score;
        }
    }

    pub(super) fn mark(&self, index: usize) -> Option<Mark> {
        let (before, after) = (&self.findings[index], &self.findings[index + 1]);
        let (mover, by_scores) = (before.turn, self.mark_at(index, after.score));
        match (before.outcome, after.outcome) {
            (Some(was), Some(is)) if self.had_other_choice(index) => {
                (points(is, mover) < points(was, mover)).then_some(Mark::Blunder)
            }
            // The move enters the tables, and the game may have been just as lost before it.
            (None, Some(KnownOutcome::Decisive { winner })) => {
                by_scores.min(self.mark_at(index, after.own_score)).filter(|_| winner != mover)
            }
            _ => by_scores,
        }
    }

    /// The mark of a move if `after` were the score after it.
    fn mark_at(&self, index: usize, after: WhiteScore) -> Option<Mark> {
        let finding = &self.findings[index];
        let mark = |before| engines_mark(before, after, finding.turn);
        // The review shows another score before the first move of the usual start, and where a
        // second look came after the move before had been handed out. Both must call for the mark.
        let shown = self.review.score_before(index).unwrap_or(finding.score);
        mark(finding.score).min(mark(shown)).filter(|_| self.had_other_choice(index))
    }

    /// Nobody is blamed for a null move, for the engine's own choice, or for having no choice.
    fn had_other_choice(&self, index: usize) -> bool {
        let finding = &self.findings[index];
        !finding.is_forced && self.moves[index].is_some_and(|mv| finding.line.first() != Some(&mv))
    }

    /// The score after the best reply to a move, as the score before that reply, if it calls for a
    /// lesser mark.
    fn undoing_score(&self, index: usize) -> Option<WhiteScore> {
        let (between, next) = (&self.findings[index + 1], self.findings.get(index + 2)?);
        let is_best_reply = self.moves[index + 1].is_some() && !self.had_other_choice(index + 1);
        let score = rules::before_forced_move(next.score, between.turn);
        let is_lesser = self.mark_at(index, score) < self.mark_at(index, between.score);
        (is_best_reply && is_lesser && between.outcome.is_none()).then_some(score)
    }
}

/// Where the only mate is a long one, the move is an inaccuracy, or what its winning chances make it.
fn engines_mark(before: WhiteScore, after: WhiteScore, mover: Color) -> Option<Mark> {
    let mark =
        Mark::between(before, after, mover, 1.0).and(Mark::between(before, after, mover, WEIGHT));
    let mates = [before, after].into_iter().filter_map(WhiteScore::mate_in);
    if mates.map(i32::unsigned_abs).min() <= Some(LONGEST_SURE_MATE) {
        return mark;
    }
    let [before, after] = [before, after].map(|score| {
        let centipawns = score.centipawns().clamp(-MATE_CENTIPAWNS, MATE_CENTIPAWNS);
        WhiteScore::new(Score::Cp(centipawns), Color::White)
    });
    mark.min(Mark::between(before, after, mover, WEIGHT).or(Some(Mark::Inaccuracy)))
}

/// In half points.
fn points(outcome: KnownOutcome, side: Color) -> u8 {
    outcome.winner().map_or(1, |winner| if winner == side { 2 } else { 0 })
}
