//! A review from the scores that a game has already.

use shakmaty::{
    Move, Position,
    san::{SanPlus, Suffix},
};
use tabiya_pgn::{Game, GamePosition, Node};
use tabiya_uci_analysis::{Score, WhiteScore};

use crate::{Review, ReviewedMove, rules, stored};

impl Review {
    /// Judges with no engine. A game that an engine reviewed is read back, as by
    /// [`from_stored`](Review::from_stored). Any other is judged by the
    /// [scores](tabiya_pgn::Node::score) in its comments, and the better moves are those that
    /// Lichess's comments name, if any. A move can then be marked that an engine would have spared
    /// as its own choice.
    ///
    /// In a game between engines, each score is its own engine's, from before its move. A move is
    /// then [judged](Review::judged_between) by that engine's next score.
    ///
    /// `None` if the game has no moves, or no score for them. If it has only some, the moves around
    /// each gap have no [`judgement`](ReviewedMove::judgement).
    pub fn from_evals(game: &Game) -> Option<Review> {
        // Scores that a stored review gives up, as those of other moves, are no use here either.
        if stored::header::read(game).is_some() { Review::from_stored(game) } else { judge(game) }
    }
}

pub(crate) fn judge(game: &Game) -> Option<Review> {
    let line: Vec<_> = game.positions().collect();
    if line.len() == 1 {
        return None;
    }
    let ends_drawn = rules::ends_drawn(game);
    let scores = scores(game, &line, ends_drawn)?;
    let is_match = is_match(game);
    let mut moves = Vec::new();
    for (index, pair) in line.windows(2).enumerate() {
        let (before, node) = (&pair[0].1, pair[1].0);
        let mut mv = ReviewedMove::new(before, node.mv(), node.san());
        if is_match {
            mv.own_scores = own_scores(&line[index + 1..], ends_drawn);
            let (own, next) = mv.own_scores.unzip();
            mv.judge(before, own, next);
            mv.score = scores[index + 1];
        } else {
            mv.judge(before, scores[index], scores[index + 1]);
        }
        if mv.mark().is_some() {
            mv.set_best_line(before, &stored::read::lichess_line(node, before));
        }
        moves.push(mv);
    }
    for index in 0..moves.len() {
        if moves[index].mark().is_some() {
            moves[index].reply_line = known_reply(&line[index + 1].1, moves.get(index + 1));
        }
    }
    Some(Review::new(scores[0], moves))
}

/// Whether the scores are those of the engines that played, and not of one that analysed the game.
fn is_match(game: &Game) -> bool {
    let mut scored = game.main_line().filter_map(|node| Some((node, node.score()?))).peekable();
    scored.peek().is_some() && scored.all(|(node, score)| node.own_score() == Some(score))
}

/// The mover's score at the first move of `rest`, and what they made of it at their next turn. Two
/// engines can be pawns apart for a whole game, so the opponent's score says nothing of the move.
fn own_scores(
    rest: &[(Node<'_>, GamePosition)],
    ends_drawn: bool,
) -> Option<(WhiteScore, WhiteScore)> {
    let own = rest[0].0.own_score()?.into();
    for ply in (2..rest.len()).step_by(2) {
        match rest[ply].0.own_score() {
            Some(next) => return Some((own, next.into())),
            // An engine may play a forced move with no score.
            None if rules::only_move(&rest[ply - 1].1).is_some() => {}
            None => return None,
        }
    }
    // The game ended before that turn.
    let (last, _) = rest.last()?;
    if last.san().suffix == Some(Suffix::Checkmate) && rest.len() > 1 {
        return Some((own, WhiteScore::new(Score::Mate(1), last.mover())));
    }
    ends_drawn.then(|| (own, rules::drawn()))
}

/// The best answer in a position, as far as it is known with no engine: a mate in one, or the line
/// that the next move missed.
fn known_reply(position: &GamePosition, next: Option<&ReviewedMove>) -> Vec<SanPlus> {
    let mates = |&mv: &Move| {
        let mut after = position.clone();
        after.play_unchecked(mv);
        after.is_checkmate()
    };
    match position.all_legal_moves().into_iter().find(mates) {
        Some(mate) => vec![position.san(mate)],
        None => next.map(|next| next.best_line.clone()).unwrap_or_default(),
    }
}

/// The score of each position of `line`. `None` if the comments should have given some, and gave none.
fn scores(
    game: &Game,
    line: &[(Node<'_>, GamePosition)],
    is_drawn: bool,
) -> Option<Vec<Option<WhiteScore>>> {
    let mut scores: Vec<_> =
        line.iter().map(|(node, _)| node.score().map(WhiteScore::from)).collect();
    scores[0] = rules::usual_start_score(game.start()).or(scores[0]);

    let last = line.len() - 1;
    let is_mate = line[last].0.san().suffix == Some(Suffix::Checkmate);
    // The rules settle the last position of such a game.
    let open = if is_mate || is_drawn { last - 1 } else { last };
    if open > 0 && scores[1..=open].iter().all(Option::is_none) {
        return None;
    }
    if open < last {
        scores[last] = is_drawn.then(rules::drawn);
    }

    // Engines often play a forced move without a search, and so without a score.
    let is_forced =
        |ply: usize| line[ply].0.mv().is_some() && rules::only_move(&line[ply - 1].1).is_some();
    let mover = |ply: usize| line[ply - 1].1.turn();
    for ply in 1..=open {
        if let (Some(before), None) = (scores[ply - 1], scores[ply])
            && is_forced(ply)
        {
            scores[ply] = Some(rules::after_forced_move(before, mover(ply)));
        }
    }
    for ply in (1..=last).rev() {
        if let (None, Some(after)) = (scores[ply - 1], scores[ply])
            && is_forced(ply)
        {
            scores[ply - 1] = Some(rules::before_forced_move(after, mover(ply)));
        }
    }
    Some(scores)
}
