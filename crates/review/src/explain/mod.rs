//! What was wrong with a marked move. It is worked out from the stored lines, with no engine.

mod point;
mod sentence;

use shakmaty::{Chess, Move, Position, san::SanPlus};
use tabiya_pgn::Game;
use tabiya_tactics::{Line, Tactic};
use tabiya_uci_analysis::Score;

use self::point::is_all_of;
pub(crate) use self::point::{LastMove, Point};
use crate::{Review, ReviewedMove, rules};

/// Why a move has its mark. It says only what the engine's lines prove.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// The opponent's best answer, up to the move that mates or wins the material. If it does
    /// neither, only its first move.
    pub refutation: Vec<SanPlus>,
    /// The themes of the refutation. Each [`ply`](Tactic::ply) is an index into it.
    pub allowed: Vec<Tactic>,
    /// The themes of the [better line](ReviewedMove::best_line), with indexes into that.
    pub missed: Vec<Tactic>,
    /// One sentence, such as "Loses the rook to the fork Nc7+."
    pub why: Option<String>,
}

impl Review {
    /// For each of the [`moves`](Review::moves), why it has its mark. `game` is the game that was
    /// reviewed. A [`ReviewedGame`](crate::ReviewedGame) has these already.
    ///
    /// It is `None` for a move with no mark, in a variant other than Chess960, and where an engine's
    /// review was stored without the answer to the move.
    pub fn explain(&self, game: &Game) -> Vec<Option<Explanation>> {
        let mut explanations = vec![None; self.moves.len()];
        let is_explained = |mv: &ReviewedMove| {
            let has_answer = !mv.reply_line.is_empty() || !mv.choices.is_empty();
            mv.mark().is_some() && (has_answer || self.engine.is_none() && !mv.best_line.is_empty())
        };
        let Some(last) = self.moves.iter().rposition(is_explained) else { return explanations };
        for (index, turn) in Turn::all(game).enumerate().take(last + 1) {
            let mv = &self.moves[index];
            if let Some((before, after)) = self.judged_between(index).filter(|_| is_explained(mv)) {
                let (before, after) = (before.for_side(mv.mover), after.for_side(mv.mover));
                explanations[index] = Case::new(&turn, mv, before, after).map(Case::explanation);
            }
        }
        explanations
    }
}

/// A move of the main line in its position.
pub(crate) struct Turn {
    pub(crate) last: Option<LastMove>,
    pub(crate) position: Chess,
    /// `None` for a null move.
    pub(crate) played: Option<Move>,
}

impl Turn {
    /// There are none in a variant whose rules are not those of chess.
    pub(crate) fn all(game: &Game) -> impl Iterator<Item = Turn> {
        let mut position = game.start().clone();
        let mut last = None;
        game.main_line().map_while(move |node| {
            let (before, played) = (position.as_chess()?.clone(), node.mv());
            position.advance_unchecked(played);
            let this = played.map(|mv| LastMove { before: before.clone(), mv });
            Some(Turn { last: std::mem::replace(&mut last, this), position: before, played })
        })
    }
}

/// All that is known of one marked move. Scores are the mover's.
struct Case<'a> {
    mv: &'a ReviewedMove,
    before: Score,
    after: Score,
    position_after: Chess,
    /// What the answer wins that the better move would have kept.
    allowed: Option<Point>,
    /// What the better line wins that the played move does not.
    missed: Option<Point>,
}

impl<'a> Case<'a> {
    fn new(turn: &Turn, mv: &'a ReviewedMove, before: Score, after: Score) -> Option<Case<'a>> {
        let (position, played) = (&turn.position, turn.played?);
        let position_after = position.clone().play(played).ok()?;
        let better = rules::play_out(position, mv.best_line.iter().copied());
        let mut game_line = vec![played];
        game_line.extend(rules::play_out(&position_after, mv.reply_line.iter().copied()));

        let mut allowed = Point::of_answer(position, &game_line, -after)
            .filter(|point| !point.is_matched_by(&Line::after_mistake(position, &better), 1));
        let mut missed = Point::of_line(turn.last.as_ref(), position, &better, before)
            .filter(|point| !point.is_matched_by(&Line::new(position, &game_line), 0));

        // The played move takes just what the better line does, so it has missed nothing. Its fault
        // is what the answer then wins.
        if missed.take_if(|point| is_all_of(played, &point.gain, &better[..point.len])).is_some() {
            let last = LastMove { before: position.clone(), mv: played };
            allowed = Point::of_line(Some(&last), &position_after, &game_line[1..], -after);
        }
        Some(Case { mv, before, after, position_after, allowed, missed })
    }

    fn explanation(self) -> Explanation {
        let why = sentence::why(&self);
        let len = self.allowed.as_ref().map_or(1, |point| point.len);
        let themes = |point: Option<Point>| point.map(|point| point.themes).unwrap_or_default();
        Explanation {
            refutation: self.mv.reply_line.iter().take(len).copied().collect(),
            allowed: themes(self.allowed),
            missed: themes(self.missed),
            why,
        }
    }
}
