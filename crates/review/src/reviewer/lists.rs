//! Searches of several lines: the other good moves at a mark, and whether a good move had a rival.

use std::cmp::Reverse;

use shakmaty::Position;
use tabiya_pgn::GamePosition;
use tabiya_uci_analysis::{AnalysisRequest, ChessEngine, EngineError, History, WhiteScore};

use super::{Reviewer, search::Effort};
use crate::{
    Choice, Praise, ReviewedMove,
    exercise::{Draft, may_be_exercise},
    praise::{Candidate, NEARLY_BEST},
};

/// An exercise has at most three good moves, and a list must reach beyond them.
const CHOICES: usize = 5;
const LATER_CHOICES: usize = 4;

impl Reviewer {
    /// Lists the best moves in place of a marked move, and if it makes an exercise, those at the
    /// solver's later turns.
    pub(super) async fn add_choices(
        &mut self,
        engine: &mut impl ChessEngine,
        mv: &mut ReviewedMove,
    ) -> Result<(), EngineError> {
        let mut history = self.history.clone();
        let score = self.findings[self.review.moves.len()].score;
        let effort = if may_be_exercise(mv, score) { Effort::COMPARISON } else { Effort::SURVEY };
        mv.choices = self.list(engine, 0, &history, CHOICES, effort).await?;

        let position = GamePosition::from(history.position());
        let Some(Draft { line, mate_in, .. }) = Draft::new(None, &position, mv, score) else {
            return Ok(());
        };
        // The rules tell which last moves mate.
        let later_turns = (line.len() / 2).saturating_sub(usize::from(mate_in.is_some()));
        for (turn, moves) in line.chunks(2).take(later_turns).enumerate() {
            moves.iter().try_for_each(|&mv| history.play(mv))?;
            let list = self.list(engine, turn + 1, &history, LATER_CHOICES, Effort::FIRST_LOOK);
            mv.later_choices.push(list.await?);
        }
        Ok(())
    }

    /// A glance at two lines rules out most moves, and a full search decides the rest.
    pub(super) async fn praise(
        &mut self,
        engine: &mut impl ChessEngine,
        mv: &ReviewedMove,
    ) -> Result<Option<Praise>, EngineError> {
        let Some(candidate) = self.candidate(mv) else { return Ok(None) };
        let history = self.history.clone();
        if !candidate.is_sacrifice
            && candidate.praise(&self.list(engine, 0, &history, 2, Effort::GLANCE).await?).is_none()
        {
            return Ok(None);
        }
        let number = usize::from(!candidate.is_sacrifice);
        Ok(candidate.praise(&self.list(engine, number, &history, 2, Effort::FIRST_LOOK).await?))
    }

    fn candidate(&self, mv: &ReviewedMove) -> Option<Candidate> {
        let index = self.review.moves.len();
        let (finding, played) = (&self.findings[index], self.moves[index]?);
        let chances = mv.score?.win_percent(mv.mover);
        let is_best = finding.line.first() == Some(&played);
        let is_nearly_best = finding.score.win_percent(mv.mover) - chances <= NEARLY_BEST;
        if index < self.book_plies || finding.is_forced || !is_nearly_best {
            return None;
        }
        let previous = index.checked_sub(1).and_then(|previous| self.moves[previous]);
        // The move after a praised one carries out the same idea.
        let follows_up = index >= 2 && self.review.moves[index - 2].praise.is_some();
        Candidate::new(self.history.position(), previous, played, chances)
            .filter(|candidate| candidate.is_sacrifice || is_best && !follows_up)
    }

    /// The best moves, the best first. `number` counts the lists of the next move, so that a second
    /// try at that move does not search again for those that it has.
    async fn list(
        &mut self,
        engine: &mut impl ChessEngine,
        number: usize,
        history: &History,
        lines: usize,
        effort: Effort,
    ) -> Result<Vec<Choice>, EngineError> {
        if let Some(known) = self.lists.get(number) {
            return Ok(known.clone());
        }
        let turn = history.position().turn();
        let mut choices = self.tables.choices(history.position())?;
        if choices.is_empty() {
            let request = AnalysisRequest::new(history, effort.of(self.limit)).with_lines(lines);
            let top_moves = engine.analyze(request).await?.top_moves;
            choices.extend(top_moves.iter().filter_map(|top| {
                Some(Choice { san: top.notation, score: WhiteScore::new(top.score?, turn) })
            }));
        }
        choices.sort_by_key(|choice| Reverse(choice.score.for_side(turn)));
        choices.truncate(lines);
        self.lists.push(choices.clone());
        self.steps += 1;
        Ok(choices)
    }
}
