//! Visits the whole tree with positions, in the order of PGN.

use crate::{Game, GamePosition, Node};

/// What a [`Walk`] meets.
#[derive(Clone, Copy, Debug)]
pub enum Step<'game, 'walk> {
    /// A move, and the position before it.
    Move(Node<'game>, &'walk GamePosition),
    /// The moves that follow replace the last one.
    VariationStart,
    /// Back to the outer line.
    VariationEnd,
}

/// A visit of every move, from [`Game::walk`]. It lends its position, so it is no `Iterator`.
///
/// ```
/// use tabiya_pgn::{Game, Step, shakmaty::Position};
///
/// let game: Game = "1. e4 (1. d4 d5) e5 *".parse()?;
/// let (mut walk, mut seen) = (game.walk(), Vec::new());
/// while let Some(step) = walk.next_step() {
///     if let Step::Move(node, before) = step {
///         seen.push(format!("{} of {}", node.san(), before.legal_moves().len()));
///     }
/// }
/// assert_eq!(seen, ["e4 of 20", "d4 of 20", "d5 of 20", "e5 of 20"]);
/// # Ok::<(), tabiya_pgn::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Walk<'game> {
    order: Order<'game>,
    position: GamePosition,
    /// The last move given, which is played only when its line goes on.
    pending: Option<Node<'game>>,
    /// Both of those for each outer line.
    outer: Vec<(GamePosition, Option<Node<'game>>)>,
}

impl Game {
    /// Visits every move with the position before it: a move, its variations, then the next move.
    pub fn walk(&self) -> Walk<'_> {
        Walk { order: self.order(), position: self.start.clone(), pending: None, outer: Vec::new() }
    }

    pub(crate) fn order(&self) -> Order<'_> {
        Order { next: self.root().next(), rival: None, outer: Vec::new() }
    }
}

impl<'game> Walk<'game> {
    /// The next step, or `None` at the end of the game.
    pub fn next_step(&mut self) -> Option<Step<'game, '_>> {
        Some(match self.order.next()? {
            Visit::Move(node) => {
                if let Some(last) = self.pending.replace(node) {
                    self.position.advance_unchecked(last.mv());
                }
                Step::Move(node, &self.position)
            }
            Visit::VariationStart => {
                self.outer.push((self.position.clone(), self.pending.take()));
                Step::VariationStart
            }
            Visit::VariationEnd => {
                (self.position, self.pending) = self.outer.pop()?;
                Step::VariationEnd
            }
        })
    }
}

/// A [`Step`] without its position.
#[derive(Clone, Copy)]
pub(crate) enum Visit<'game> {
    Move(Node<'game>),
    VariationStart,
    VariationEnd,
}

/// The nodes in the order of PGN.
#[derive(Clone, Debug)]
pub(crate) struct Order<'game> {
    /// The next move of this line, and the variation to visit before it.
    next: Option<Node<'game>>,
    rival: Option<Node<'game>>,
    /// For each outer line, its next move and the first move of the variation being visited.
    outer: Vec<(Option<Node<'game>>, Node<'game>)>,
}

impl<'game> Iterator for Order<'game> {
    type Item = Visit<'game>;

    #[inline(always)]
    fn next(&mut self) -> Option<Visit<'game>> {
        if let Some(rival) = self.rival.take() {
            self.outer.push((self.next.replace(rival), rival));
            return Some(Visit::VariationStart);
        }
        let Some(node) = self.next else {
            let (next, visited) = self.outer.pop()?;
            (self.next, self.rival) = (next, visited.sibling());
            return Some(Visit::VariationEnd);
        };
        let opens_variation = self.outer.last().is_some_and(|(_, first)| first.link == node.link);
        (self.next, self.rival) = (node.next(), node.sibling().filter(|_| !opens_variation));
        Some(Visit::Move(node))
    }
}
