//! A review from the scores that a game has already.

use shakmaty::{
    Position,
    san::{SanPlus, Suffix},
};
use tabiya_pgn::{Game, GamePosition, Node};
use tabiya_uci_analysis::WhiteScore;

use crate::{Review, ReviewedMove, rules, stored};

impl Review {
    /// Judges with no engine. A game that an engine reviewed is read back, as by
    /// [`from_stored`](Review::from_stored). Any other is judged by the
    /// [scores](tabiya_pgn::Node::score) in its comments, and the better moves are those that
    /// Lichess's comments name, if any. A move can then be marked that an engine would have spared
    /// as its own choice.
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
    let scores = scores(game, &line)?;
    let mut moves = Vec::new();
    for (index, pair) in line.windows(2).enumerate() {
        let (before, node) = (&pair[0].1, pair[1].0);
        let mut mv = ReviewedMove::new(before, node.mv());
        mv.judge(before, scores[index], scores[index + 1]);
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

/// The best answer in a position, as far as it is known with no engine: a mate in one, or the line
/// that the next move missed.
fn known_reply(position: &GamePosition, next: Option<&ReviewedMove>) -> Vec<SanPlus> {
    let mut sans = rules::legal_moves(position).into_iter().map(|mv| position.san(mv));
    match sans.find(|san| san.suffix == Some(Suffix::Checkmate)) {
        Some(mate) => vec![mate],
        None => next.map(|next| next.best_line.clone()).unwrap_or_default(),
    }
}

/// The score of each position of `line`. `None` if the comments should have given some, and gave none.
fn scores(game: &Game, line: &[(Node<'_>, GamePosition)]) -> Option<Vec<Option<WhiteScore>>> {
    let mut scores: Vec<_> =
        line.iter().map(|(node, _)| node.score().map(WhiteScore::from)).collect();
    scores[0] = rules::usual_start_score(game.start()).or(scores[0]);

    let last = line.len() - 1;
    let is_mate = line[last].0.san().suffix == Some(Suffix::Checkmate);
    let is_drawn = last > 0 && rules::ends_drawn(game);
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
