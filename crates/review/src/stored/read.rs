//! Reads a review back from its game.

use shakmaty::Move;
use tabiya_pgn::{Game, GamePosition, Node};
use tabiya_uci_analysis::WhiteScore;

use super::{
    header,
    parts::{self, Parts},
    verdict,
};
use crate::{
    Review, ReviewedMove, evals,
    rules::{self, LONGEST_LINE},
};

impl Review {
    /// The review that [`annotate`](Review::annotate) wrote into a game, with the same scores,
    /// marks, better lines and accuracy. `None` if the game has none that this release can read.
    ///
    /// A game stores the engine's choice only where the move lost enough for a mark, so other moves
    /// come back with no [`best_move`](ReviewedMove::best_move).
    ///
    /// A review counts only for the moves that it was made for. If one has been changed since, the
    /// moves come back with no scores from the last that is known to be the same.
    ///
    /// ```
    /// use tabiya_review::{Mark, Review, pgn::Game};
    ///
    /// let game: Game = r#"[TabiyaReview "version=1; limit=depth 5; engine=Any"]
    ///
    /// 1. f3 $4 { [%eval -3.0] } { (0.15 → -3.00) Blunder. e4 was best.
    /// [%tabiya nag=4,line=5bed11c5,best=e4] } (1. e4 e5) *"#.parse()?;
    ///
    /// let review = Review::from_stored(&game).unwrap();
    /// assert_eq!((review.moves[0].mark(), review.moves[0].best_line.len()), (Some(Mark::Blunder), 2));
    /// # Ok::<(), tabiya_review::pgn::Error>(())
    /// ```
    pub fn from_stored(game: &Game) -> Option<Review> {
        let (engine, limit) = header::read(game)?;
        let Some(engine) = engine else { return evals::judge(game) };
        let start_score = start_score(game);
        let unchanged = unchanged_moves(game);
        let mut position = game.start().clone();
        let mut moves: Vec<ReviewedMove> = Vec::new();
        let mut lacks_check = false;
        for node in game.main_line() {
            let before = moves.last().map_or(start_score, |last| last.score);
            let mv = match moves.len() < unchanged {
                true => read_move(node, &position, before),
                false => ReviewedMove::new(&position, node.mv(), node.san()),
            };
            if mv.score.is_some() {
                lacks_check = Parts::of(node).and_then(Parts::check).is_none();
            }
            moves.push(mv);
            position.advance_unchecked(node.mv());
        }
        // Some programs drop the comments and keep the tags.
        let is_bare = moves.iter().all(|mv| mv.score.is_none());
        if is_bare && !matches!(&moves[..], [only] if only.is_checkmate()) {
            return None;
        }
        let engine = Some(engine.into());
        Some(Review { engine, limit, lacks_check, ..Review::new(start_score, moves) })
    }
}

/// How many moves of the main line the review holds for: all, unless a command shows a change. It
/// does so by its check, or if it has none, by a better move that cannot be one.
fn unchanged_moves(game: &Game) -> usize {
    let mut position = game.start().clone();
    let mut confirmed = 0;
    for (node, check) in game.main_line().zip(parts::checks(game)) {
        let is_better = |best: &str| {
            let best = rules::play_out(&position, best.parse().ok());
            best.first().is_some_and(|&best| Some(best) != node.mv())
        };
        match Parts::of(node).map(|parts| (parts.check(), parts.best())) {
            Some((Some(stored), _)) if stored == check => confirmed = node.ply(),
            Some((Some(_), _)) => return confirmed,
            Some((None, Some(best))) if !is_better(best) => return confirmed,
            _ => {}
        }
        position.advance_unchecked(node.mv());
    }
    usize::MAX
}

/// That of a set-up position is in the verdict on the first move, or else before that move.
fn start_score(game: &Game) -> Option<WhiteScore> {
    let from_verdict = || {
        let first = game.root().next()?;
        Parts::of(first)?.nag()?;
        first.comments().filter_map(|text| verdict::score_before(text, first.mover())).last()
    };
    rules::usual_start_score(game.start())
        .or_else(from_verdict)
        .or_else(|| game.root().eval().map(Into::into))
}

/// A command with a check has the move's mark, or says by its silence that there is none. Any other
/// move is judged by its scores.
fn read_move(node: Node<'_>, position: &GamePosition, before: Option<WhiteScore>) -> ReviewedMove {
    let mut mv = ReviewedMove::new(position, node.mv(), node.san());
    let after = node.eval().filter(|_| !mv.is_checkmate()).map(Into::into);
    mv.judge(position, before, after);
    let parts = Parts::of(node);
    let line = match parts {
        Some(parts) => listed_line(node, parts, position),
        None if mv.mark().is_none() => return mv,
        None if looks_advised(node) => only_alternative(node).into_iter().collect(),
        // It would have been marked, so it was spared as the engine's own choice.
        None => node.mv().into_iter().collect(),
    };
    mv.set_best_line(position, &line);
    mv.judge(position, before, after);
    if let Some(parts) = parts.filter(|parts| parts.check().is_some()) {
        mv.set_mark(parts.mark());
        mv.praise = parts.praise();
        let mut lists = parts.choices();
        mv.choices = lists.next().unwrap_or_default();
        mv.later_choices = lists.collect();
        let mut position = position.clone();
        position.advance_unchecked(node.mv());
        mv.reply_line = rules::in_san(&position, &rules::play_out(&position, parts.reply()));
    }
    mv
}

/// Whether someone has marked the move and given a variation. If such a move has no command, one of
/// its variations begins with the better move.
fn looks_advised(node: Node<'_>) -> bool {
    parts::is_marked(node) && parts::variations(node).next().is_some()
}

fn only_alternative(node: Node<'_>) -> Option<Move> {
    let mut firsts = parts::variations(node).map(Node::mv);
    let first = firsts.next()?;
    first.filter(|_| firsts.all(|other| other == first))
}

/// The better line that a command lists.
fn listed_line(node: Node<'_>, parts: Parts<'_>, position: &GamePosition) -> Vec<Move> {
    // Someone may have made our variation longer since.
    let ours = |first| {
        let moves = moves_from(first);
        let len = (1..=moves.len())
            .find(|&len| parts.line() == Some(parts::fingerprint(&moves[..len])))?;
        Some(moves[..len].to_vec())
    };
    parts::variations(node).find_map(ours).unwrap_or_else(|| rules::play_out(position, parts.pv()))
}

fn moves_from(first: Node<'_>) -> Vec<Move> {
    parts::line_from(first).take(LONGEST_LINE).map_while(Node::mv).collect()
}

/// The better move that Lichess's comment on a move names, with its variation if that is there.
pub(crate) fn lichess_line(node: Node<'_>, position: &GamePosition) -> Vec<Move> {
    let best = node.prose().find_map(|comment| verdict::of_lichess(&comment)?.0?.parse().ok());
    let best = rules::play_out(position, best);
    match best.first() {
        Some(&mv) if node.mv() != Some(mv) => {
            parts::variations(node).find(|first| first.mv() == Some(mv)).map_or(best, moves_from)
        }
        _ => Vec::new(),
    }
}
