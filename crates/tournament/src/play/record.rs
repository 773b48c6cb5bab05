//! A finished game as PGN.

use std::{fmt::Write, time::SystemTime};

use tabiya_openings::Opening;
use tabiya_pgn::{
    EditError, Eval, Game, NodeId, NodeMut,
    shakmaty::{ByColor, Color, KnownOutcome},
};
use tabiya_uci_client::{MissedLimit, Score};

use super::{
    Control, Ending,
    game::{Finished, Thought},
};
use crate::stats::ID_TAG;

/// Every game begins with this `Event` tag.
pub(super) const EVENT: &str = "Tabiya match";

/// A game that has just ended.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlayedGame {
    /// The game with its tags and comments, as it is written to the file.
    pub game: Game,
    /// Why it ended.
    pub ending: Ending,
    /// For each side with a fixed limit, the first way in which it did not keep to that.
    pub missed_limit: ByColor<Option<MissedLimit>>,
}

/// What the tags say besides the game itself.
pub(super) struct Header<'a> {
    pub(super) id: &'a str,
    pub(super) round: u64,
    pub(super) names: ByColor<&'a str>,
    pub(super) controls: ByColor<&'a Control>,
    pub(super) began: SystemTime,
}

pub(super) fn record(header: &Header<'_>, finished: Finished) -> Result<PlayedGame, EditError> {
    let Finished { history, thoughts, outcome, ending } = finished;
    let mut game = Game::from_position(history.start().clone());
    set_first_tags(&mut game, header, outcome)?;
    let (book, played) = history.moves().split_at(history.moves().len() - thoughts.len());
    let mut last = NodeId::ROOT;
    for &m in book {
        last = game.add_move(last, m)?;
        game.node_mut(last)?.add_comment("book");
    }
    let mut missed_limit: ByColor<Option<MissedLimit>> = ByColor::default();
    for (&m, thought) in played.iter().zip(&thoughts) {
        last = game.add_move(last, m)?;
        let node = game.node_mut(last)?;
        let mover = node.as_node().mover();
        missed_limit[mover] = missed_limit[mover].or(thought.missed_limit);
        annotate(node, thought);
    }
    // An engine's last words must not end the comment, or pass for a command such as `[%eval]`.
    let reason = ending.to_string().replace('{', "(").replace('}', ")").replace("[%", "[ %");
    game.node_mut(last)?.add_comment(reason);

    if let Some(opening) = Opening::of_game(&game) {
        game.set_tag("ECO", opening.eco())?;
        game.set_tag("Opening", opening.name())?;
    }
    game.set_tag("PlyCount", history.moves().len())?;
    game.set_tag("Termination", ending.termination())?;
    game.set_tag(ID_TAG, header.id)?;
    Ok(PlayedGame { game, ending, missed_limit })
}

/// Call this before a move is added, since the start position cannot be set after that.
fn set_first_tags(
    game: &mut Game,
    header: &Header<'_>,
    outcome: KnownOutcome,
) -> Result<(), EditError> {
    // Those of the start position are taken out and set again, to come after the roster.
    let of_start: Vec<_> = game.tags().iter().map(|(n, v)| (n.to_owned(), v.to_owned())).collect();
    of_start.iter().try_for_each(|(name, _)| game.remove_tag(name))?;
    let began = humantime::format_rfc3339_seconds(header.began.max(SystemTime::UNIX_EPOCH));
    let began = began.to_string();
    game.set_tag("Event", EVENT)?;
    game.set_tag("Site", "?")?;
    game.set_tag("Date", began.split('T').next().unwrap_or_default().replace('-', "."))?;
    game.set_tag("Round", header.round)?;
    game.set_tag("White", header.names.white)?;
    game.set_tag("Black", header.names.black)?;
    game.set_tag("Result", outcome)?;
    game.set_result(outcome);
    of_start.iter().try_for_each(|(name, value)| game.set_tag(name, value))?;
    set_controls(game, header.controls)?;
    game.set_tag("GameStartTime", began)
}

fn set_controls(game: &mut Game, controls: ByColor<&Control>) -> Result<(), EditError> {
    let mut set = |side: &str, control: &Control| match control {
        Control::Clock(_) => game.set_tag(&format!("{side}TimeControl"), control),
        Control::Fixed(_) => {
            game.set_tag(&format!("{side}TimeControl"), "-")?;
            game.set_tag(&format!("{side}Limit"), control)
        }
    };
    if controls.white == controls.black {
        return set("", controls.white);
    }
    set("White", controls.white)?;
    set("Black", controls.black)
}

/// Writes `+0.25/11 0.081s` for the tools around fastchess and Cute Chess, and `[%eval]`, `[%emt]`
/// and `[%clk]` for all others.
fn annotate(mut node: NodeMut<'_>, thought: &Thought) {
    let mut text = match thought.score {
        None => String::new(),
        Some(Score::Cp(0)) => "0.00".into(),
        Some(Score::Cp(centipawns)) => format!("{:+.2}", f64::from(centipawns) / 100.0),
        // These count plies, with the move itself.
        Some(Score::Mate(moves)) => format!("+M{}", (2 * u64::from(moves)).saturating_sub(1)),
        Some(Score::Mated(moves)) => format!("-M{}", 2 * u64::from(moves)),
    };
    if thought.score.is_some() {
        _ = write!(text, "/{} ", thought.depth.unwrap_or(0));
    }
    _ = write!(text, "{:.3}s", thought.time.as_secs_f64());

    let mover = node.as_node().mover();
    if let Some(eval) = thought.score.and_then(|score| eval_after(score, mover)) {
        node.set_eval(eval);
    }
    node.set_elapsed(thought.time);
    if let Some(clock) = thought.clock {
        node.set_clock(clock);
    }
    // Some readers keep only one comment of a move.
    for commands in node.as_node().comments() {
        _ = write!(text, " {commands}");
    }
    node.set_comments([text]);
}

/// An engine scores the position before its move, and `[%eval]` the one after it. A checkmate has
/// no score.
fn eval_after(score: Score, mover: Color) -> Option<Eval> {
    match score {
        Score::Cp(lead) => Some(Eval::Centipawns(mover.fold_wb(lead, lead.saturating_neg()))),
        Score::Mate(0 | 1) | Score::Mated(0) => None,
        Score::Mate(moves) => Some(Eval::Mate { winner: mover, moves: moves - 1 }),
        Score::Mated(moves) => Some(Eval::Mate { winner: !mover, moves }),
    }
}
