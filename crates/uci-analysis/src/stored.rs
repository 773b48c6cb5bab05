//! The serde form of an analysis. Moves are stored in UCI's spelling, beside the position that
//! gives them their meaning.

use std::time::Duration;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use shakmaty::{CastlingMode, EnPassantMode, Position, fen::Fen};

use crate::{
    EngineAnalysis, Evaluation, History, Score, ScoredMove, UciMove, Wdl, protocol::UciPosition,
};

#[derive(Serialize, Deserialize)]
#[serde(rename = "EngineAnalysis")]
struct Analysis {
    fen: String,
    chess960: bool,
    best_move: UciMove,
    ponder: Option<UciMove>,
    top_moves: Vec<Top>,
    score: Option<Score>,
    evaluation: Option<Evaluation>,
    depth: Option<u32>,
    nodes: Option<u64>,
    nps: Option<u64>,
    time: Option<Duration>,
    cut_off: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "ScoredMove")]
struct Top {
    line: Vec<UciMove>,
    probability: Option<f64>,
    score: Option<Score>,
    wdl: Option<Wdl>,
    depth: Option<u32>,
}

impl Serialize for EngineAnalysis {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mode = self.position.castles().mode();
        let spell = |m| UciMove::from_move(m, mode);
        let top = |&ScoredMove { ref line, probability, score, wdl, depth, .. }| Top {
            line: line.iter().copied().map(spell).collect(),
            probability,
            score,
            wdl,
            depth,
        };
        let &Self { score, evaluation, depth, nodes, nps, time, cut_off, .. } = self;
        let stored = Analysis {
            fen: Fen::from_position(&self.position, EnPassantMode::Legal).to_string(),
            chess960: mode.is_chess960(),
            best_move: spell(self.best_move),
            ponder: self.ponder.map(spell),
            top_moves: self.top_moves.iter().map(top).collect(),
            score,
            evaluation,
            depth,
            nodes,
            nps,
            time,
            cut_off,
        };
        stored.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for EngineAnalysis {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = Analysis::deserialize(deserializer)?;
        let mode = CastlingMode::from_chess960(stored.chess960);
        let history = History::from_uci(&UciPosition::fen(&stored.fen), mode);
        let position = history.map_err(Error::custom)?.position().clone();
        let replay = |line: &[UciMove]| {
            let top = ScoredMove::from_uci(&position, line).filter(|t| t.line.len() == line.len());
            top.ok_or_else(|| Error::custom(format_args!("illegal line {line:?}")))
        };
        let top = |&Top { ref line, probability, score, wdl, depth }| {
            Ok(ScoredMove { probability, score, wdl, depth, ..replay(line)? })
        };
        let top_moves = stored.top_moves.iter().map(top).collect::<Result<Vec<_>, D::Error>>()?;
        let chosen = replay(&Vec::from_iter([stored.best_move].into_iter().chain(stored.ponder)))?;
        Ok(Self {
            best_move: chosen.mv,
            ponder: chosen.line.get(1).copied(),
            score: stored.score,
            evaluation: stored.evaluation,
            depth: stored.depth,
            nodes: stored.nodes,
            nps: stored.nps,
            time: stored.time,
            cut_off: stored.cut_off,
            ..Self::new(&position, top_moves).map_err(Error::custom)?
        })
    }
}
