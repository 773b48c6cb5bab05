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
/// use tabiya_pgn::{Game, Step};
///
/// let game: Game = "1. e4 (1. d4 d5) e5 *".parse()?;
/// let (mut walk, mut seen) = (game.walk(), Vec::new());
/// while let Some(step) = walk.next_step() {
///     if let Step::Move(node, before) = step {
///         seen.push(before.san(node.mv()).to_string());
///     }
/// }
/// assert_eq!(seen, ["e4", "d4", "d5", "e5"]);
/// # Ok::<(), tabiya_pgn::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Walk<'game> {
    position: GamePosition,
    state: State<'game>,
    forks: Vec<Fork<'game>>,
}

#[derive(Clone, Copy, Debug)]
enum State<'game> {
    /// The line goes on with this move, or ends.
    Before(Option<Node<'game>>),
    /// This move was given, and is not yet played.
    At(Node<'game>),
    /// A variation has ended.
    Returned,
}

/// A move whose alternatives are being visited.
#[derive(Clone, Debug)]
struct Fork<'game> {
    main: Node<'game>,
    alternative: Node<'game>,
    position: GamePosition,
}

impl Game {
    /// Visits every move with the position before it: a move, its variations, then the next move.
    pub fn walk(&self) -> Walk<'_> {
        Walk {
            position: self.start.clone(),
            state: State::Before(self.root().next()),
            forks: Vec::new(),
        }
    }
}

impl<'game> Walk<'game> {
    /// The next step, or `None` at the end of the game.
    pub fn next_step(&mut self) -> Option<Step<'game, '_>> {
        let next = match self.state {
            State::Before(next) => next,
            State::At(main) => {
                let in_fork =
                    self.forks.last().is_some_and(|fork| fork.alternative.id() == main.id());
                if let Some(alternative) = main.sibling().filter(|_| !in_fork) {
                    self.forks.push(Fork { main, alternative, position: self.position.clone() });
                    self.state = State::Before(Some(alternative));
                    return Some(Step::VariationStart);
                }
                self.play(main)
            }
            State::Returned => {
                let fork = self.forks.last_mut()?;
                self.position.clone_from(&fork.position);
                if let Some(alternative) = fork.alternative.sibling() {
                    (fork.alternative, self.state) =
                        (alternative, State::Before(Some(alternative)));
                    return Some(Step::VariationStart);
                }
                let main = self.forks.pop()?.main;
                self.play(main)
            }
        };
        self.state = next.map_or(State::Returned, State::At);
        match next {
            Some(node) => Some(Step::Move(node, &self.position)),
            None => self.forks.last().map(|_| Step::VariationEnd),
        }
    }

    fn play(&mut self, node: Node<'game>) -> Option<Node<'game>> {
        self.position.advance_unchecked(node.mv());
        node.next()
    }
}
