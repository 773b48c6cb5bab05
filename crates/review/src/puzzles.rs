//! A player's mistakes as positions to solve.

use shakmaty::Outcome;
use tabiya_pgn::{EditError, Game, GamePosition, Node, NodeId};

use crate::{Mark, ReviewedGame, ReviewedMove, rules};

impl ReviewedGame {
    /// One game for each mistake and blunder of the [sides](ReviewedGame::sides) of interest, in the
    /// order played. It starts from the position before the move. Its main line is the solution,
    /// and the move that was played is a variation.
    ///
    /// A move whose better move is not known gives none. Nor does an inaccuracy, where several
    /// moves tend to be as good as the engine's.
    pub fn puzzles(&self) -> Vec<Game> {
        let is_puzzle = |mv: &ReviewedMove| {
            mv.mark() >= Some(Mark::Mistake) && self.sides().any(|side| side == mv.mover)
        };
        let moves = self.game().positions().zip(self.game().main_line()).zip(&self.review().moves);
        moves
            .filter(|(_, mv)| is_puzzle(mv) && !mv.best_line.is_empty())
            .filter_map(|(((_, before), node), mv)| self.puzzle(&before, node, mv).ok())
            .collect()
    }

    fn puzzle(
        &self,
        before: &GamePosition,
        played: Node<'_>,
        mv: &ReviewedMove,
    ) -> Result<Game, EditError> {
        let mut puzzle = Game::new();
        for name in ["Event", "Site", "Date", "Round", "White", "Black"] {
            let unknown = if name == "Date" { "????.??.??" } else { "?" };
            puzzle.set_tag(name, self.game().tags().get(name).unwrap_or(unknown))?;
        }
        puzzle.set_result(Outcome::Unknown);
        for (name, value) in Game::from_position(before.clone()).tags().iter() {
            puzzle.set_tag(name, value)?;
        }
        let task = format!("{} to move.", mv.mover.fold_wb("White", "Black"));
        puzzle.node_mut(NodeId::ROOT)?.add_comment(task);

        let solution = rules::play_out(before, mv.best_line.iter().copied());
        solution.into_iter().try_fold(NodeId::ROOT, |last, mv| puzzle.add_move(last, mv))?;
        let mistake = puzzle.add_move(NodeId::ROOT, played.mv())?;
        puzzle
            .node_mut(mistake)?
            .set_nags(mv.mark().map(Into::into))
            .add_comment(format!("Played in game {}.", self.number()));
        Ok(puzzle)
    }
}
