//! The scores that programs leave in comments, each in its own way.

use std::iter;

use shakmaty::Color;

use super::{commands::values, engine, usual};
use crate::{Eval, Node};

/// `[%evp]` is searched anew for each move, so the moves that it can serve are bounded.
const LONGEST_PROFILE: usize = 1000;
/// What `[%evp]` lists for a position that was not analysed.
const NO_SCORE: i32 = 32_767;

/// So many of a game's comments are asked whose side its scores are from.
const COMMENTS_ASKED: usize = 40;

impl<'a> Node<'a> {
    /// The score after the move, from White's side, whichever program wrote it. The first of these
    /// that is there counts:
    ///
    /// | Written as | By | |
    /// |---|---|---|
    /// | `[%eval 0.25]`, `[%eval 25,18]` | Lichess, ChessBase | As [`eval`](Node::eval) |
    /// | `+0.25/11 0.081s`, `+0.25/11` | fastchess, Cute Chess, OpenBench | From the mover's side |
    /// | `(e2-e4) +0.25/11 1` | Arena | The same |
    /// | `25/11 81ms` | c-chess-cli | The same, in centipawns |
    /// | `wv=0.25` | TCEC | From White's side |
    /// | `[%evp 0,2,15,25,20]` before the first move | ChessBase | The first 1,000 plies of the main line |
    ///
    /// An engine's mate counts the move itself, so `+M5` in plies is `#2` after it.
    ///
    /// ```
    /// use tabiya_pgn::{Eval, Game};
    ///
    /// let game: Game = "1. e4 {+0.25/11 0.081s} d5 {-0.27/11 0.108s} *".parse()?;
    /// let scores: Vec<_> = game.main_line().filter_map(|node| node.score()).collect();
    /// assert_eq!(scores, [Eval::Centipawns(25), Eval::Centipawns(27)]);
    /// # Ok::<(), tabiya_pgn::Error>(())
    /// ```
    pub fn score(self) -> Option<Eval> {
        in_comments(self.comments(), self.mover(), || self.comments_of_game()).or_else(|| {
            let (root, ply) = self.place_on_main_line()?;
            in_profile(root.comments(), ply, self.mover())
        })
    }

    /// The score that the mover's own engine gave in a match. It is from the search before the move,
    /// and is comparable only with that engine's other scores.
    pub fn own_score(self) -> Option<Eval> {
        own(self.comments(), self.mover(), || self.comments_of_game())
    }

    /// The depth of the search that gave [`score`](Node::score).
    pub fn score_depth(self) -> Option<u32> {
        depth(self.comments(), self.mover(), || self.comments_of_game())
    }

    fn comments_of_game(self) -> impl Iterator<Item = &'a str> {
        let root = self.place_on_main_line().map(|(root, _)| root);
        let line = iter::successors(root, |node| node.next());
        line.take(LONGEST_PROFILE).flat_map(Node::comments)
    }

    /// The root, and how many plies lead from it to here. `None` in a variation.
    fn place_on_main_line(self) -> Option<(Self, usize)> {
        let mut node = self;
        for ply in 0..=LONGEST_PROFILE {
            let Some(parent) = node.parent() else { return Some((node, ply)) };
            if parent.next()?.id() != node.id() {
                break;
            }
            node = parent;
        }
        None
    }
}

/// The first readable `[%eval]`. `#0` has no sign, and is a win for the mover.
#[inline]
pub(crate) fn eval<'a>(mut comments: impl Iterator<Item = &'a str>, mover: Color) -> Option<Eval> {
    let in_comment = |comment| match usual::score_and_clock(comment) {
        Some((score, _)) => Some(score),
        None => values(iter::once(comment), "eval").find_map(|text| text.parse::<Eval>().ok()),
    };
    Some(comments.find_map(in_comment)?.after_move_by(mover))
}

/// The score in a match's note. A bare one counts only if the `game`'s comments do not score for White.
pub(crate) fn own<'a, G: Iterator<Item = &'a str>>(
    mut comments: impl Iterator<Item = &'a str>,
    mover: Color,
    game: impl FnOnce() -> G,
) -> Option<Eval> {
    let search = comments.find_map(|text| engine::search(text, mover))?;
    let is_for_white = search.is_bare && engine::score_for_white(game().take(COMMENTS_ASKED));
    (!is_for_white).then_some(search.score)
}

/// The score in the comments after a move.
#[inline]
pub(crate) fn in_comments<'a, G: Iterator<Item = &'a str>>(
    comments: impl Iterator<Item = &'a str> + Clone,
    mover: Color,
    game: impl FnOnce() -> G,
) -> Option<Eval> {
    eval(comments.clone(), mover).or_else(|| own(comments, mover, game))
}

/// The depth of [`in_comments`]. An `[%eval]` that repeats the engine's note has the note's.
pub(crate) fn depth<'a, G: Iterator<Item = &'a str>>(
    mut comments: impl Iterator<Item = &'a str> + Clone,
    mover: Color,
    game: impl FnOnce() -> G,
) -> Option<u32> {
    let command = values(comments.clone(), "eval").find(|text| text.parse::<Eval>().is_ok());
    command.and_then(Eval::depth_in).or_else(|| {
        let score = in_comments(comments.clone(), mover, game)?;
        comments.find_map(|text| engine::search(text, mover)).filter(|it| it.score == score)?.depth
    })
}

/// One ply's entry in `[%evp FIRST,LAST,SCORE,…]`, among the comments that open a game.
pub(crate) fn in_profile<'a>(
    comments: impl Iterator<Item = &'a str>,
    ply: usize,
    mover: Color,
) -> Option<Eval> {
    if ply > LONGEST_PROFILE {
        return None;
    }
    let mut items = values(comments, "evp").next()?.split(',').map(str::trim_ascii);
    let first: usize = items.next()?.parse().ok()?;
    let last: usize = items.next()?.parse().ok()?;
    let value: i32 = items.nth(ply.checked_sub(first)?)?.parse().ok()?;
    (ply <= last && value != NO_SCORE)
        .then(|| Eval::from_chessbase_profile(value).after_move_by(mover))
}
