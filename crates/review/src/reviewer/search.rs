//! One search, and what is kept of it.

use shakmaty::{Color, KnownOutcome, Move};
use tabiya_uci_analysis::{
    AnalysisRequest, ChessEngine, EngineAnalysis, EngineError, GameOver, History, Limit, Score,
    WhiteScore,
};

use super::Reviewer;
use crate::rules;

/// How much a search gets, beside the first look at a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Effort {
    /// Of its nodes or its time.
    percent: u32,
    /// Beyond its depth.
    plies: i32,
}

impl Effort {
    pub(super) const GLANCE: Effort = Effort { percent: 20, plies: -4 };
    pub(super) const SURVEY: Effort = Effort { percent: 50, plies: -2 };
    pub(super) const FIRST_LOOK: Effort = Effort { percent: 100, plies: 0 };
    pub(super) const SECOND_LOOK: Effort = Effort { percent: 150, plies: 1 };
    pub(super) const LONG_SECOND_LOOK: Effort = Effort { percent: 400, plies: 3 };
    /// For several lines, which a depth limit gives their full depth each.
    pub(super) const COMPARISON: Effort = Effort { percent: 300, plies: 0 };

    pub(super) fn of(self, limit: Limit) -> Limit {
        match limit {
            _ if self == Effort::FIRST_LOOK => limit,
            Limit::Nodes(nodes) => Limit::Nodes(nodes.saturating_mul(self.percent.into()) / 100),
            Limit::Time(time) => Limit::Time(time.saturating_mul(self.percent) / 100),
            Limit::Depth(depth) => Limit::Depth(depth.saturating_add_signed(self.plies)),
            other => other,
        }
    }
}

/// What the engine, the tables or the rules make of a position.
#[derive(Clone, Debug)]
pub(super) struct Finding {
    pub(super) turn: Color,
    pub(super) score: WhiteScore,
    pub(super) line: Vec<Move>,
    /// That of the last search. It is the most there is where no search would change the finding.
    pub(super) effort: Effort,
    /// There is only one legal move.
    pub(super) is_forced: bool,
    /// The result by the tables, which `score` then follows.
    pub(super) outcome: Option<KnownOutcome>,
    /// The score as it was without the tables.
    pub(super) own_score: WhiteScore,
}

impl Finding {
    fn new(history: &History, score: WhiteScore, line: Vec<Move>) -> Finding {
        Finding {
            turn: history.turn(),
            score,
            effort: if line.is_empty() { Effort::LONG_SECOND_LOOK } else { Effort::FIRST_LOOK },
            line,
            is_forced: rules::only_move(&history.position().into()).is_some(),
            outcome: None,
            own_score: score,
        }
    }
}

impl Reviewer {
    /// The finding for the position after `ply` moves. An engine may play the only legal move with
    /// no search and no score. The score then comes from the position after that move, whose
    /// finding follows in the result.
    pub(super) async fn examine(
        &mut self,
        engine: &mut impl ChessEngine,
        ply: usize,
        effort: Effort,
    ) -> Result<Vec<Finding>, EngineError> {
        let mut history = self.history_at(ply)?;
        let mut forced = Vec::new();
        let last = loop {
            if let Some(score) = self.settled_score(&history, ply + forced.len()) {
                let outcome = score.winner().map(|winner| KnownOutcome::Decisive { winner });
                let outcome = Some(outcome.unwrap_or(KnownOutcome::Draw));
                break Finding { outcome, ..Finding::new(&history, score, Vec::new()) };
            }
            let request = AnalysisRequest::new(&history, effort.of(self.limit));
            let is_first = self.findings.is_empty() && forced.is_empty();
            let analysis =
                engine.analyze(if is_first { request.forgetting() } else { request }).await?;
            if let Some(score) = analysis.white_score() {
                if effort == Effort::FIRST_LOOK && !analysis.may_end_early() {
                    self.balance +=
                        if analysis.missed_limit(self.limit).is_some() { 1 } else { -1 };
                }
                let finding = Finding::new(&history, score, chosen_line(analysis));
                break self.tables.settle(history.position(), finding)?;
            }
            let only = rules::only_move(&history.position().into())
                .ok_or_else(|| EngineError::AnalysisFailed("the engine gave no score".into()))?;
            // Forced moves can go round in a circle.
            if history.game_over() == Some(GameOver::Repetition) {
                break Finding::new(&history, rules::drawn(), vec![only]);
            }
            forced.push((history.clone(), only));
            history.play(only)?;
        };

        let mut findings = vec![last];
        for (history, only) in forced.into_iter().rev() {
            let score = rules::before_forced_move(findings[0].score, history.turn());
            let finding = Finding::new(&history, score, [&[only], &findings[0].line[..]].concat());
            findings.insert(0, self.tables.settle(history.position(), finding)?);
        }
        Ok(findings)
    }

    /// The score of a position in which the game is over.
    fn settled_score(&self, history: &History, ply: usize) -> Option<WhiteScore> {
        match history.game_over()? {
            GameOver::Checkmate => Some(WhiteScore::new(Score::Mated(0), history.turn())),
            GameOver::Stalemate => Some(rules::drawn()),
            _ => (self.ends_drawn && ply == self.moves.len()).then(rules::drawn),
        }
    }
}

/// The line of the engine's choice. A search that ends on a bound gives a line of a move or two, so
/// the longest that begins with that choice is taken.
fn chosen_line(analysis: EngineAnalysis) -> Vec<Move> {
    let top_lines = analysis.top_moves.into_iter().map(|top| top.line);
    let lines = top_lines.chain([analysis.best_line]);
    let chosen = lines.filter(|line| line.first() == Some(&analysis.best_move));
    chosen.max_by_key(Vec::len).unwrap_or_else(|| vec![analysis.best_move])
}
