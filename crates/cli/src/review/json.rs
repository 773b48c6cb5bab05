//! A reviewed game as one line of JSON, for `--json` and for the page.

use serde::Serialize;
use tabiya::{
    pgn::{Game, Node},
    review::{Mark, Review, ReviewedMove},
    shakmaty::{Color, san::SanPlus},
    uci::UciMove,
};

use crate::export::jsonl::{JsonEval, JsonTags, fen};

#[derive(Serialize)]
struct Line<'a> {
    version: u32,
    game: u64,
    tags: JsonTags<'a>,
    fen: String,
    result: &'static str,
    engine: Option<&'a str>,
    limit: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    focus: Option<&'static str>,
    start_eval: Option<JsonEval>,
    comments: Vec<String>,
    white: Player,
    black: Player,
    moves: Vec<Ply<'a>>,
}

#[derive(Serialize)]
struct Player {
    accuracy: Option<f64>,
    acpl: Option<f64>,
    inaccuracies: usize,
    mistakes: usize,
    blunders: usize,
}

#[derive(Serialize)]
struct Ply<'a> {
    san: SanPlus,
    uci: UciMove,
    eval: Option<JsonEval>,
    accuracy: Option<f64>,
    mark: Option<Mark>,
    best: Option<Best>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    line: &'a [SanPlus],
    #[serde(skip_serializing_if = "Vec::is_empty")]
    comments: Vec<String>,
}

#[derive(Serialize)]
struct Best {
    san: SanPlus,
    uci: UciMove,
}

/// The last digits would differ between machines.
fn rounded(value: Option<f64>) -> Option<f64> {
    value.map(|value| (value * 1e4).round() / 1e4)
}

fn player(review: &Review, side: Color) -> Player {
    let summary = review.summary(side);
    Player {
        accuracy: rounded(summary.accuracy),
        acpl: rounded(summary.acpl),
        inaccuracies: summary.inaccuracies,
        mistakes: summary.mistakes,
        blunders: summary.blunders,
    }
}

fn ply<'a>((mv, node): (&'a ReviewedMove, Node<'_>)) -> Ply<'a> {
    let mut comments: Vec<_> = node.prose().collect();
    // The review's own comment is the last, and says nothing that the fields do not.
    if node.command("tabiya").is_some() {
        comments.pop();
    }
    Ply {
        san: mv.san,
        uci: mv.uci,
        eval: mv.score.map(Into::into),
        accuracy: rounded(mv.judgement.map(|judgement| judgement.accuracy)),
        mark: mv.mark(),
        best: mv.best_line.first().zip(mv.best_move).map(|(&san, uci)| Best { san, uci }),
        line: if mv.mark().is_some() { &mv.best_line } else { &[] },
        comments,
    }
}

/// `game` has just been annotated with `review`.
pub(super) fn line(
    game: &Game,
    number: u64,
    review: &Review,
    focus: &[Color],
) -> serde_json::Result<String> {
    serde_json::to_string(&Line {
        version: 1,
        game: number,
        tags: JsonTags(game.tags()),
        fen: fen(game.start()),
        result: game.result().as_str(),
        engine: review.engine.as_deref(),
        limit: review.limit.map(|limit| limit.to_string()),
        focus: match focus {
            [] => None,
            [side] => Some(side.fold_wb("white", "black")),
            _ => Some("both"),
        },
        start_eval: review.start_score.map(Into::into),
        comments: game.root().prose().collect(),
        white: player(review, Color::White),
        black: player(review, Color::Black),
        moves: review.moves.iter().zip(game.main_line()).map(ply).collect(),
    })
}
