//! An engine that answers from a script.

use tabiya_review::{
    analysis::{
        AnalysisRequest, ChessEngine, EngineAnalysis, Limit, Pending, Score, ScoredMove, WhiteScore,
    },
    shakmaty::{Chess, Color, Position, san::San},
};

/// In a script, an answer that has a move and no score.
pub(crate) const NO_SCORE: i32 = i32::MAX;
/// In a script, `MATE - n` is White's mate in `n`, and its negative is Black's.
pub(crate) const MATE: i32 = 100_000;

/// White's score, and a line.
pub(crate) type Answer = (i32, &'static str);

/// Has one answer for each ply of a game. One with an empty line fails.
pub(crate) struct Scripted {
    script: Vec<Answer>,
    deeper: Vec<(usize, Answer)>,
    lists: Vec<(usize, Vec<Answer>)>,
    pub(crate) requests: Vec<AnalysisRequest>,
}

pub(crate) fn scripted(script: &[Answer]) -> Scripted {
    Scripted { script: script.to_vec(), deeper: vec![], lists: vec![], requests: vec![] }
}

impl Scripted {
    /// The answer at a ply to a search of more than 1,000 nodes.
    pub(crate) fn deeper(mut self, ply: usize, answer: Answer) -> Scripted {
        self.deeper.push((ply, answer));
        self
    }

    /// The answers at a ply to a search of several lines.
    pub(crate) fn list(mut self, ply: usize, answers: &[Answer]) -> Scripted {
        self.lists.push((ply, answers.to_vec()));
        self
    }

    fn answers(&self, request: &AnalysisRequest) -> Vec<Answer> {
        let plies =
            |it: &Chess| 2 * it.fullmoves().get() as usize + usize::from(it.turn().is_black());
        let start = self.requests.first().unwrap_or(request).history().start();
        let ply = plies(request.history().position()) - plies(start);
        let list = self.lists.iter().find(|it| it.0 == ply && request.lines() > 1);
        let is_deep = request.limits().nodes > Some(1000);
        let deeper = self.deeper.iter().find(|it| it.0 == ply && is_deep).map(|it| it.1);
        let only = deeper.or(self.script.get(ply).copied());
        list.map_or(only.into_iter().collect(), |it| it.1.clone())
    }
}

pub(crate) const LIMIT: Limit = Limit::Nodes(1000);

fn scored(start: &Chess, (white, line): Answer) -> Option<ScoredMove> {
    let mut position = start.clone();
    let line = line.split_whitespace().map(|san| {
        let mv = san.parse::<San>().unwrap().to_move(&position).expect(san);
        position.play_unchecked(mv);
        mv
    });
    let top = ScoredMove::new(start, line)?;
    let score = match white {
        NO_SCORE => return Some(top),
        _ if white.abs() > MATE / 2 => Score::mate(white.signum() * MATE - white),
        _ => Score::Cp(white),
    };
    Some(top.with_score(WhiteScore::new(score, Color::White).for_side(start.turn())))
}

impl ChessEngine for Scripted {
    fn name(&self) -> &str {
        "Script"
    }

    fn is_ready(&self) -> bool {
        true
    }

    fn analyze(&mut self, request: AnalysisRequest) -> Pending<'_, EngineAnalysis> {
        let start = request.history().position().clone();
        let answers = self.answers(&request).into_iter().take(request.lines());
        self.requests.push(request);
        let top = answers.filter_map(|answer| scored(&start, answer));
        Pending::ready(EngineAnalysis::new(&start, top).map(|mut analysis| {
            analysis.nodes = Some(1000);
            analysis
        }))
    }
}
