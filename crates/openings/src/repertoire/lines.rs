//! Positions, each with the moves that are prepared in it.

use std::collections::HashMap;

use tabiya_pgn::{
    Game, Nag, Node,
    shakmaty::{Chess, Color, Move, Position},
};

use crate::{Book, BookError, after, key_of};

/// Every position that a line passes or ends in, by its key.
#[derive(Clone, Default)]
pub(super) struct Lines(HashMap<u64, (Color, Vec<Move>)>);

impl Lines {
    /// The lines of some games, without those in which `player` makes a move that is marked bad.
    /// With no player, nobody's bad moves are taken.
    pub(super) fn of_games(games: &[Game], player: Option<Color>) -> Lines {
        let is_warning = |node: &Node<'_>| {
            player.is_none_or(|player| player == node.mover())
                && node.nags().any(|nag| matches!(nag, Nag::MISTAKE | Nag::BLUNDER))
        };
        let mut lines = Lines::default();
        let starts =
            games.iter().filter_map(|it| Some((it.root(), it.start().as_chess()?.clone())));
        let mut stack: Vec<_> = starts.rev().collect();
        while let Some((node, position)) = stack.pop() {
            let children = node.children().filter(|child| !is_warning(child));
            let children: Vec<_> = children.filter_map(|it| Some((it, it.mv()?))).collect();
            lines.add(key_of(&position), position.turn(), children.iter().map(|&(_, mv)| mv));
            stack.extend(children.iter().rev().map(|&(child, mv)| (child, after(&position, mv))));
        }
        lines
    }

    /// If the book has `only_side`'s moves, the other side's are those that it has an answer to.
    pub(super) fn of_book(book: &Book, only_side: Option<Color>) -> Result<Lines, BookError> {
        let mut lines = Lines::default();
        let mut stack = vec![Chess::new()];
        while let Some(position) = stack.pop() {
            let key = key_of(&position);
            if lines.0.contains_key(&key) {
                continue;
            }
            let moves = match only_side {
                Some(side) if side != position.turn() => answered(book, &position)?,
                _ => played(book, &position)?,
            };
            stack.extend(moves.iter().map(|&mv| after(&position, mv)));
            lines.add(key, position.turn(), moves);
        }
        Ok(lines)
    }

    fn add(&mut self, key: u64, turn: Color, moves: impl IntoIterator<Item = Move>) {
        let (_, known) = self.0.entry(key).or_insert((turn, Vec::new()));
        for mv in moves {
            if !known.contains(&mv) {
                known.push(mv);
            }
        }
    }

    pub(super) fn merge(&mut self, other: &Lines) {
        for (&key, (turn, moves)) in &other.0 {
            self.add(key, *turn, moves.iter().copied());
        }
    }

    /// `None` if no line has the position, and no moves if the lines end there.
    pub(super) fn moves(&self, key: u64) -> Option<&[Move]> {
        self.0.get(&key).map(|(_, moves)| &moves[..])
    }

    pub(super) fn has_moves(&self) -> bool {
        self.0.values().any(|(_, moves)| !moves.is_empty())
    }

    /// In how many positions a side has several moves.
    pub(super) fn choices(&self, side: Color) -> usize {
        self.0.values().filter(|(turn, moves)| *turn == side && moves.len() > 1).count()
    }
}

/// The moves that a book would play.
pub(super) fn played(book: &Book, position: &Chess) -> Result<Vec<Move>, BookError> {
    let moves = book.moves(position)?.into_iter();
    Ok(moves.filter(|found| found.weight > 0).map(|found| found.mv).collect())
}

/// The legal moves after which a book would play one.
pub(super) fn answered(book: &Book, position: &Chess) -> Result<Vec<Move>, BookError> {
    let mut moves = Vec::new();
    for mv in position.legal_moves() {
        if !played(book, &after(position, mv))?.is_empty() {
            moves.push(mv);
        }
    }
    Ok(moves)
}
