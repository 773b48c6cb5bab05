//! Endings from the tables. With no tables, or without the feature, every position is unknown.

use shakmaty::{Chess, KnownOutcome, Move, Position, san::SanPlus};
use tabiya_uci_analysis::{EngineError, Score, WhiteScore};
#[cfg(feature = "syzygy")]
use tabiya_uci_analysis::{TablebaseError, Tablebases};

use super::search::{Effort, Finding};
use crate::{
    Choice,
    rules::{self, LONGEST_LINE},
};

/// The score of a won ending in which the engine sees no mate. It is beyond where winning chances
/// stop growing.
const WON: Score = Score::Cp(2000);

#[derive(Clone, Debug, Default)]
pub(crate) struct Tables(#[cfg(feature = "syzygy")] Option<Tablebases>);

#[cfg(feature = "syzygy")]
impl From<Tablebases> for Tables {
    fn from(tables: Tablebases) -> Tables {
        Tables(Some(tables))
    }
}

#[cfg(feature = "syzygy")]
impl Tables {
    /// The men of the largest table.
    #[cfg(feature = "batch")]
    pub(crate) fn men(&self) -> Option<usize> {
        self.0.as_ref().map(Tablebases::max_pieces)
    }

    fn outcome(&self, position: &Chess) -> Result<Option<KnownOutcome>, EngineError> {
        self.0.as_ref().map_or(Ok(None), |tables| tables.outcome(position).map_err(failed))
    }

    fn best_move(&self, position: &Chess) -> Result<Option<Move>, EngineError> {
        self.0.as_ref().map_or(Ok(None), |tables| tables.best_move(position).map_err(failed))
    }
}

#[cfg(feature = "syzygy")]
fn failed(error: TablebaseError) -> EngineError {
    EngineError::AnalysisFailed(error.to_string().into())
}

#[cfg(not(feature = "syzygy"))]
impl Tables {
    #[cfg(feature = "batch")]
    pub(crate) fn men(&self) -> Option<usize> {
        None
    }

    fn outcome(&self, _: &Chess) -> Result<Option<KnownOutcome>, EngineError> {
        Ok(None)
    }

    fn best_move(&self, _: &Chess) -> Result<Option<Move>, EngineError> {
        Ok(None)
    }
}

impl Tables {
    /// An engine's finding, with the score and the line that the tables call for.
    pub(super) fn settle(&self, position: &Chess, own: Finding) -> Result<Finding, EngineError> {
        let Some(outcome) = self.outcome(position)? else { return Ok(own) };
        let sees_mate = own.score.winner().is_some() && own.score.winner() == outcome.winner();
        let score = if sees_mate { own.score } else { score_of(outcome) };
        let line = self.sound_line(position.clone(), &own.line, outcome)?;
        Ok(Finding { score, line, effort: Effort::SECOND_LOOK, outcome: Some(outcome), ..own })
    }

    /// The engine's line while it keeps the result, since the tables' own moves can look absurd.
    /// From its first wrong move on, the line is the tables'.
    fn sound_line(
        &self,
        mut position: Chess,
        engines: &[Move],
        outcome: KnownOutcome,
    ) -> Result<Vec<Move>, EngineError> {
        let mut line = Vec::new();
        let mut is_engines = true;
        for &own in engines.iter().take(LONGEST_LINE) {
            is_engines = is_engines
                && self.outcome(&after(&position, own))?.is_none_or(|then| then == outcome);
            let next = if is_engines { Some(own) } else { self.best_move(&position)? };
            let Some(mv) = next else { break };
            position.play_unchecked(mv);
            line.push(mv);
        }
        Ok(line)
    }

    /// Every legal move with its result, or none if the tables do not know them all.
    pub(super) fn choices(&self, position: &Chess) -> Result<Vec<Choice>, EngineError> {
        if self.outcome(position)?.is_none() {
            return Ok(Vec::new());
        }
        let mut choices = Vec::new();
        for mv in position.legal_moves() {
            let then = after(position, mv);
            let score = match self.outcome(&then)? {
                _ if then.is_checkmate() => WhiteScore::new(Score::Mate(1), position.turn()),
                Some(outcome) => score_of(outcome),
                None => return Ok(Vec::new()),
            };
            choices.push(Choice { san: SanPlus::from_move(position.clone(), mv), score });
        }
        Ok(choices)
    }
}

fn after(position: &Chess, mv: Move) -> Chess {
    let mut after = position.clone();
    after.play_unchecked(mv);
    after
}

fn score_of(outcome: KnownOutcome) -> WhiteScore {
    outcome.winner().map_or_else(rules::drawn, |winner| WhiteScore::new(WON, winner))
}
