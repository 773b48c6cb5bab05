//! The serde form of an analysis. Moves are stored in UCI's spelling, beside the position that
//! gives them their meaning. Formats that name their fields also get SAN and White's scores, for
//! readers that know no chess. Those follow from the rest, and are not read back.

use std::time::Duration;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use shakmaty::{CastlingMode, EnPassantMode, Move, Position, fen::Fen, san::SanPlus};

use crate::{
    EngineAnalysis, Evaluation, History, Score, ScoredMove, UciMove, Wdl, WhiteScore,
    protocol::UciPosition,
};

/// Formats that name their fields get `more` as well. The others know a field only by its place,
/// so their form can never grow: for them `M` is [`Absent`].
#[derive(Serialize, Deserialize)]
#[serde(rename = "EngineAnalysis")]
struct Analysis<M: Default + PartialEq> {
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
    #[serde(default, skip_serializing_if = "is_default")]
    more: M,
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    best_move_san: Option<String>,
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    white_score: Option<WhiteScore>,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct More {
    /// Empty if it is the line of the top move that the engine chose.
    best_line: Vec<UciMove>,
    seldepth: Option<u32>,
    hashfull: Option<u32>,
    tbhits: Option<u64>,
    current_move: Option<UciMove>,
    current_move_number: Option<u32>,
}

/// Reads nothing from its input.
#[derive(Default, PartialEq)]
struct Absent;

impl<'de> Deserialize<'de> for Absent {
    fn deserialize<D: Deserializer<'de>>(_: D) -> Result<Self, D::Error> {
        Ok(Self)
    }
}

impl From<Absent> for More {
    fn from(_: Absent) -> Self {
        Self::default()
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// The best line as far as the top moves tell it.
fn usual_line(top_moves: &[ScoredMove], best_move: Move) -> Vec<Move> {
    let top = top_moves.iter().find(|top| top.mv == best_move);
    top.map_or_else(|| vec![best_move], |top| top.line.clone())
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "ScoredMove")]
struct Top {
    line: Vec<UciMove>,
    probability: Option<f64>,
    score: Option<Score>,
    wdl: Option<Wdl>,
    depth: Option<u32>,
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    san: Option<Vec<String>>,
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    white_score: Option<WhiteScore>,
}

impl Serialize for EngineAnalysis {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mode = self.position.castles().mode();
        let spell = |m| UciMove::from_move(m, mode);
        let has_names = serializer.is_human_readable();
        let top = |top: &ScoredMove| Top {
            line: top.line.iter().copied().map(spell).collect(),
            probability: top.probability,
            score: top.score,
            wdl: top.wdl,
            depth: top.depth,
            san: has_names.then(|| top.san_line.iter().map(SanPlus::to_string).collect()),
            white_score: top.white_score().filter(|_| has_names),
        };
        let best_move_san =
            || SanPlus::from_move(self.position.clone(), self.best_move).to_string();
        let &Self { score, evaluation, depth, nodes, nps, time, cut_off, .. } = self;
        let mut more = More::default();
        if has_names {
            let is_usual = self.best_line == usual_line(&self.top_moves, self.best_move);
            more = More {
                best_line: self.best_line.iter().filter(|_| !is_usual).map(|&m| spell(m)).collect(),
                seldepth: self.seldepth,
                hashfull: self.hashfull,
                tbhits: self.tbhits,
                current_move: self.current_move.map(spell),
                current_move_number: self.current_move_number,
            };
        }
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
            more,
            best_move_san: has_names.then(best_move_san),
            white_score: self.white_score().filter(|_| has_names),
        };
        stored.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for EngineAnalysis {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            Analysis::<More>::deserialize(deserializer)?.restore()
        } else {
            Analysis::<Absent>::deserialize(deserializer)?.restore()
        }
    }
}

impl<M: Default + PartialEq + Into<More>> Analysis<M> {
    fn restore<E: Error>(self) -> Result<EngineAnalysis, E> {
        let more: More = self.more.into();
        let mode = CastlingMode::from_chess960(self.chess960);
        let history = History::from_uci(&UciPosition::fen(&self.fen), mode);
        let position = history.map_err(E::custom)?.position().clone();
        let replay = |line: &[UciMove]| {
            let top = ScoredMove::from_uci(&position, line).filter(|t| t.line.len() == line.len());
            top.ok_or_else(|| E::custom(format_args!("illegal line {line:?}")))
        };
        let top = |&Top { ref line, probability, score, wdl, depth, .. }| {
            Ok(ScoredMove { probability, score, wdl, depth, ..replay(line)? })
        };
        let top_moves = self.top_moves.iter().map(top).collect::<Result<Vec<_>, E>>()?;
        let chosen = replay(&Vec::from_iter([self.best_move].into_iter().chain(self.ponder)))?;
        let best_line = match more.best_line.as_slice() {
            [] => usual_line(&top_moves, chosen.mv),
            line => replay(line)?.line,
        };
        Ok(EngineAnalysis {
            best_move: chosen.mv,
            best_line,
            ponder: chosen.line.get(1).copied(),
            score: self.score,
            evaluation: self.evaluation,
            depth: self.depth,
            seldepth: more.seldepth,
            hashfull: more.hashfull,
            tbhits: more.tbhits,
            current_move: more.current_move.map(|m| replay(&[m])).transpose()?.map(|top| top.mv),
            current_move_number: more.current_move_number,
            nodes: self.nodes,
            nps: self.nps,
            time: self.time,
            cut_off: self.cut_off,
            ..EngineAnalysis::new(&position, top_moves).map_err(E::custom)?
        })
    }
}
