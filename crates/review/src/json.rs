//! A reviewed game as one line of JSON.

use std::collections::{BTreeMap, HashSet};

use serde::{Serialize, Serializer};
use shakmaty::{ByColor, Color, san::SanPlus};
use tabiya_pgn::{Game, Node};
use tabiya_tactics::Tactic;
use tabiya_uci_analysis::{Score, UciMove, WhiteScore};

use crate::{
    Explanation, Grade, Mark, Phase, Praise, ReviewedGame,
    report::rounded,
    stored::{erase::without_review, header, verdict::unwrapped},
};

impl ReviewedGame {
    /// The game as `tabiya review --json` writes it, with no line end. It is the same whether or
    /// not the game has been annotated.
    pub fn to_json(&self) -> String {
        to_string(&JsonGame::new(self, &without_review(self.game())))
    }
}

/// For our own types, whose keys are all text, so that writing them cannot fail.
pub(crate) fn to_string(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

#[derive(Serialize)]
struct JsonGame<'a> {
    version: u32,
    game: u64,
    #[serde(serialize_with = "as_object")]
    tags: Vec<(&'a str, String)>,
    fen: String,
    result: &'static str,
    engine: Option<&'a str>,
    limit: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    focus: Option<&'static str>,
    start_eval: Option<JsonEval>,
    comments: Vec<String>,
    opening: Option<&'static str>,
    eco: Option<&'static str>,
    white: JsonSide,
    black: JsonSide,
    moves: Vec<JsonMove<'a>>,
}

#[derive(Serialize)]
struct JsonSide {
    accuracy: Option<f64>,
    acpl: Option<f64>,
    inaccuracies: usize,
    mistakes: usize,
    blunders: usize,
    accuracy_by_phase: BTreeMap<Phase, Option<f64>>,
}

#[derive(Serialize)]
struct JsonMove<'a> {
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
    phase: Option<Phase>,
    clock: Option<f64>,
    time_spent: Option<f64>,
    forced: bool,
    book: bool,
    refutation: &'a [SanPlus],
    allowed: Vec<&'static str>,
    missed: Vec<&'static str>,
    why: Option<&'a str>,
    praise: Option<Praise>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    choices: Vec<JsonChoice>,
    #[serde(skip_serializing_if = "Option::is_none")]
    judged_between: Option<[JsonEval; 2]>,
}

#[derive(Serialize)]
struct JsonChoice {
    san: SanPlus,
    eval: JsonEval,
    grade: Grade,
}

#[derive(Serialize)]
struct Best {
    san: SanPlus,
    uci: UciMove,
}

/// `{"cp": n}` or `{"mate": n}`, from White's side.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum JsonEval {
    Cp(i32),
    Mate(i64),
}

impl From<WhiteScore> for JsonEval {
    fn from(score: WhiteScore) -> JsonEval {
        match score.for_side(Color::White) {
            Score::Cp(centipawns) => JsonEval::Cp(centipawns),
            Score::Mate(moves) => JsonEval::Mate(moves.into()),
            Score::Mated(moves) => JsonEval::Mate(-i64::from(moves)),
        }
    }
}

/// Each on one line, since where a file breaks its lines says nothing.
fn prose(node: Node<'_>) -> Vec<String> {
    node.prose().map(|comment| unwrapped(&comment)).collect()
}

fn as_object<S: Serializer>(tags: &[(&str, String)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(tags.iter().map(|(name, value)| (name, value)))
}

impl<'a> JsonGame<'a> {
    /// `bare` is the game [`without_review`], and so has only the comments that are its own.
    fn new(game: &'a ReviewedGame, bare: &Game) -> JsonGame<'a> {
        let (review, context) = (game.review(), game.context());
        let moves = bare.main_line().take(review.moves.len()).enumerate();
        JsonGame {
            version: 1,
            game: game.number(),
            tags: tags(game),
            fen: bare.start().fen().to_string(),
            result: bare.result().as_str(),
            engine: review.engine.as_deref(),
            limit: review.limit.map(|limit| limit.to_string()),
            focus: match game.focus() {
                ByColor { white: true, black: true } => Some("both"),
                ByColor { white: true, .. } => Some("white"),
                ByColor { black, .. } => black.then_some("black"),
            },
            start_eval: review.start_score.map(Into::into),
            comments: prose(bare.root()),
            opening: context.opening.map(|opening| opening.name()),
            eco: context.opening.map(|opening| opening.eco()),
            white: JsonSide::new(game, Color::White),
            black: JsonSide::new(game, Color::Black),
            moves: moves.map(|(index, node)| JsonMove::new(game, index, node)).collect(),
        }
    }
}

/// The tags of the annotated game. A repeated one has its first value.
fn tags(game: &ReviewedGame) -> Vec<(&str, String)> {
    let mut seen = HashSet::new();
    let tags = game.game().tags().iter().filter(|(name, _)| seen.insert(*name));
    let mut tags: Vec<_> = tags.map(|(name, value)| (name, value.to_owned())).collect();
    let ours = header::of(game.review());
    match tags.iter_mut().find(|(name, _)| name.eq_ignore_ascii_case(header::TAG)) {
        Some((_, value)) => *value = ours,
        None => tags.push((header::TAG, ours)),
    }
    tags
}

impl JsonSide {
    fn new(game: &ReviewedGame, side: Color) -> JsonSide {
        let summary = game.review().summary(side);
        let in_phase = |phase| game.review().summary_of(side, game.context().plies(phase)).accuracy;
        JsonSide {
            accuracy: summary.accuracy.map(rounded),
            acpl: summary.acpl.map(rounded),
            inaccuracies: summary.inaccuracies,
            mistakes: summary.mistakes,
            blunders: summary.blunders,
            accuracy_by_phase: Phase::ALL.map(|phase| (phase, in_phase(phase).map(rounded))).into(),
        }
    }
}

impl<'a> JsonMove<'a> {
    fn new(game: &'a ReviewedGame, index: usize, node: Node<'_>) -> JsonMove<'a> {
        static UNEXPLAINED: Explanation =
            Explanation { refutation: vec![], allowed: vec![], missed: vec![], why: None };
        let (mv, context) = (&game.review().moves[index], &game.context().moves[index]);
        let explanation = game.explanation(index).unwrap_or(&UNEXPLAINED);
        let names = |themes: &[Tactic]| themes.iter().map(|tactic| tactic.theme.name()).collect();
        let choices = mv.choices.iter().map(|choice| JsonChoice {
            san: choice.san,
            eval: choice.score.into(),
            grade: mv.grade(choice),
        });
        JsonMove {
            san: mv.san,
            uci: mv.uci,
            eval: mv.score.map(Into::into),
            accuracy: mv.judgement.map(|judgement| rounded(judgement.accuracy)),
            mark: mv.mark(),
            best: mv.best_line.first().zip(mv.best_move).map(|(&san, uci)| Best { san, uci }),
            line: if mv.mark().is_some() { &mv.best_line } else { &[] },
            comments: prose(node),
            phase: context.phase,
            clock: context.clock.map(|time| rounded(time.as_secs_f64())),
            time_spent: context.time_spent.map(|time| rounded(time.as_secs_f64())),
            forced: context.forced,
            book: context.book,
            refutation: &explanation.refutation,
            allowed: names(&explanation.allowed),
            missed: names(&explanation.missed),
            why: explanation.why.as_deref(),
            praise: mv.praise,
            choices: choices.collect(),
            judged_between: mv.own_scores.map(|(before, after)| [before.into(), after.into()]),
        }
    }
}
