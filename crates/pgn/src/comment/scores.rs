//! The scores that programs leave in comments, each in its own way.

use shakmaty::Color;

use super::values;
use crate::{Eval, Node};

/// `[%evp]` is searched anew for each move, so the moves that it can serve are bounded.
const LONGEST_PROFILE: usize = 1000;
/// What `[%evp]` lists for a position that was not analysed.
const NO_SCORE: i32 = 32_767;

impl Node<'_> {
    /// The score after the move, from White's side, whichever program wrote it. The first of these
    /// that is there counts:
    ///
    /// | Written as | By | |
    /// |---|---|---|
    /// | `[%eval 0.25]`, `[%eval 25,18]` | Lichess, ChessBase | As [`eval`](Node::eval) |
    /// | `+0.25/11 0.081s` | fastchess, Cute Chess | From the mover's side |
    /// | `wv=0.25` | TCEC | From White's side |
    /// | `[%evp 0,2,15,25,20]` before the first move | ChessBase | The first 1,000 plies of the main line |
    ///
    /// Engines count a mate such as `+M5` in plies, with the move itself. That is `#2` after it.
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
        in_comments(self.comments(), self.mover()).or_else(|| {
            let (root, ply) = self.place_on_main_line()?;
            in_profile(root.comments(), ply, self.mover())
        })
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

/// The score in the comments after a move.
pub(crate) fn in_comments<'a>(
    mut comments: impl Iterator<Item = &'a str> + Clone,
    mover: Color,
) -> Option<Eval> {
    values(comments.clone(), "eval")
        .find_map(|text| Some(text.parse::<Eval>().ok()?.after_move_by(mover)))
        .or_else(|| comments.find_map(|text| of_tcec(text).or_else(|| of_match(text, mover))))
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
    (ply <= last && value != NO_SCORE).then(|| Eval::from_chessbase(value).after_move_by(mover))
}

/// `d=26, mt=30594, wv=0.84,`
fn of_tcec(comment: &str) -> Option<Eval> {
    memchr::memchr_iter(b'=', comment.as_bytes()).find_map(|at| {
        let before = comment[..at].strip_suffix("wv")?;
        if before.ends_with(|c: char| c.is_alphanumeric()) {
            return None;
        }
        let value = comment[at + 1..].split([',', '=', ' ', '\n', '\r']).next()?;
        of_engine(value, Color::White)
    })
}

/// `+0.25/11 0.081s`. The time with its unit is what tells this from the notes of programs that
/// score for White, and from prose.
fn of_match(comment: &str, mover: Color) -> Option<Eval> {
    memchr::memchr(b'/', comment.as_bytes())?;
    let words = comment.split_ascii_whitespace();
    words.clone().zip(words.skip(1)).find_map(|(word, time)| {
        let (score, depth) = word.split_once('/')?;
        depth.parse::<u32>().ok()?;
        time.trim_end_matches(',').strip_suffix('s')?.parse::<f64>().ok()?;
        of_engine(score, mover)
    })
}

/// `-0.25` or `-M4`, as `side` sees it.
fn of_engine(text: &str, side: Color) -> Option<Eval> {
    let leader = if text.starts_with('-') { !side } else { side };
    let amount = text.strip_prefix(['+', '-']).unwrap_or(text);
    if let Some(plies) = amount.strip_prefix('M') {
        return Some(Eval::Mate { winner: leader, moves: plies.parse::<u32>().ok()? / 2 });
    }
    match amount.parse().ok()? {
        Eval::Centipawns(lead @ 0..) if amount.contains('.') => {
            Some(Eval::Centipawns(leader.fold_wb(lead, -lead)))
        }
        _ => None,
    }
}
