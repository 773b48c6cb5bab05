//! A tree as one game with variations.

use std::fmt::Write;

use tabiya_pgn::{EditError, Game, NodeId, shakmaty::Color};

use super::options::bad_root;
use crate::{Branch, Stats, Tree, TreeError};

impl Tree {
    /// The most moves that [`to_repertoire`](Tree::to_repertoire) takes. A game of so many is about
    /// 5 MB of PGN, which is within the default limit of a `Reader`.
    pub const MAX_REPERTOIRE_MOVES: usize = 100_000;

    /// The tree as a repertoire: one game whose main line is the most played one.
    ///
    /// Each move has its counts as a comment, such as `12 games, +5 =3 -4` from White's side, and
    /// then its opening's name, or the line that it [transposes](Tree::walk) to. The game starts
    /// with the [moves to the root](Tree::root_line), or else from the root's FEN.
    ///
    /// # Errors
    /// If the tree has more than [`MAX_REPERTOIRE_MOVES`](Tree::MAX_REPERTOIRE_MOVES).
    pub fn to_repertoire(&self) -> Result<Game, TreeError> {
        let branches = self.walk_at_most(Tree::MAX_REPERTOIRE_MOVES)?;
        self.repertoire(branches).map_err(bad_root)
    }

    fn repertoire<'a>(
        &self,
        branches: impl Iterator<Item = Branch<'a>>,
    ) -> Result<Game, EditError> {
        let mut game = match self.root.line[..] {
            [] => Game::from_position(self.root()),
            _ => Game::new(),
        };
        game.set_tag("Event", "Repertoire")?;
        if let Some(opening) = self.opening() {
            game.set_tag("ECO", opening.eco())?;
            game.set_tag("Opening", opening.name())?;
        }
        let root = self.root.line.iter().try_fold(NodeId::ROOT, |id, &mv| game.add_move(id, mv))?;
        if !self.is_book {
            game.node_mut(root)?.add_comment(counts(self.stats(self.root())));
        }
        // The node at each depth of the present line.
        let mut line = vec![root];
        for branch in branches {
            line.truncate(branch.depth);
            let id = game.add_move(line[branch.depth - 1], branch.mv.mv())?;
            game.node_mut(id)?.add_comment(self.comment(&branch));
            line.push(id);
        }
        Ok(game)
    }

    fn comment(&self, branch: &Branch<'_>) -> String {
        let mut text = if self.is_book {
            format!("weight {}", branch.mv.weight())
        } else {
            counts(branch.mv.stats())
        };
        match (&branch.transposes_to, branch.mv.opening()) {
            (Some(line), _) if line.is_empty() => text += "; back to the first position",
            (Some(line), _) => _ = write!(text, "; transposes to {}", self.numbered(line)),
            (None, Some(opening)) => _ = write!(text, "; {opening}"),
            (None, None) => {}
        }
        text
    }
}

fn counts(stats: Stats<'_>) -> String {
    let (games, draws) = (stats.games(), stats.draws());
    let [white, black] = Color::ALL.map(|side| stats.wins(side));
    format!("{games} game{}, +{white} ={draws} -{black}", if games == 1 { "" } else { "s" })
}
