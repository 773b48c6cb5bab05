//! A game's lines, and the notes on all its positions.
//!
//! The script numbers the positions: the start is 0, then come the main line's, then each line's.

use std::collections::BTreeMap;

use serde::Serialize;
use shakmaty::{Move, san::SanPlus};
use tabiya_pgn::{Game, GamePosition, Nag, Node};

use super::{moves, verdicts::Fault};
use crate::{
    Praise, ReviewedGame, rules,
    stored::{
        parts::{is_bare, line_from, variations},
        verdict,
    },
};

#[derive(Serialize)]
pub(super) struct Lines<'a> {
    lines: Vec<Line>,
    /// By the number of their position.
    notes: BTreeMap<usize, Notes<'a>>,
    #[serde(skip)]
    next_number: usize,
}

#[derive(Serialize)]
struct Line {
    /// The number of the position that it starts from.
    from: usize,
    kind: Kind,
    moves: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    comments: Vec<String>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    /// The review's, in place of a marked move.
    Better,
    /// The review's, after a marked move.
    Refutation,
    /// The game's own.
    Own,
    /// That of an engine that judged the game before.
    Older,
}

#[derive(Default, Serialize)]
struct Notes<'a> {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    comments: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    nags: Vec<u8>,
    /// The verdict of an engine that judged the game before.
    #[serde(skip_serializing_if = "Option::is_none")]
    older: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    forced: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    praise: Option<Praise>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fault: Option<Fault<'a>>,
}

/// A variation that is yet to be listed.
struct Branch<'a> {
    first: Node<'a>,
    from: usize,
    position: GamePosition,
    kind: Kind,
}

impl<'a> Lines<'a> {
    /// `bare` has only the comments and variations that are its own, and not the review's.
    pub(super) fn new(bare: &Game, reviewed: Option<&'a ReviewedGame>) -> Lines<'a> {
        let next_number = bare.main_line().count() + 1;
        let mut lines = Lines { lines: Vec::new(), notes: BTreeMap::new(), next_number };
        lines.note(0, Notes::of(bare.root()));
        let mut position = bare.start().clone();
        for (index, node) in bare.main_line().enumerate() {
            let before = position.clone();
            position.advance_unchecked(node.mv());
            let mut notes = Notes::of(node);
            let mut better = Vec::new();
            if let Some(game) = reviewed {
                let mv = &game.review().moves[index];
                notes.forced = game.context().moves[index].forced;
                notes.praise = mv.praise;
                notes.fault = Fault::of(game, index, &before);
                if notes.fault.is_some() {
                    better = lines.add_reviews(Kind::Better, index, &before, &mv.best_line);
                    let answer = game.explanation(index).map_or(&[][..], |it| &it.refutation);
                    lines.add_reviews(Kind::Refutation, index + 1, &position, answer);
                }
            }

            let older_best = reviewed.and_then(|_| notes.set_older_verdict_apart());
            for first in variations(node) {
                let is_older = older_best == Some(first.san()) && is_bare(first);
                // With no engine of our own, Lichess's line is the better line.
                let is_better = line_from(first).map(Node::mv).eq(better.iter().copied().map(Some));
                if !(is_older && is_better) {
                    let kind = if is_older { Kind::Older } else { Kind::Own };
                    lines.add_tree(Branch { first, from: index, position: before.clone(), kind });
                }
            }
            lines.note(index + 1, notes);
        }
        lines
    }

    fn note(&mut self, number: usize, notes: Notes<'a>) {
        if !notes.is_empty() {
            self.notes.insert(number, notes);
        }
    }

    /// Lists a line of the review as far as it is legal, and gives those moves.
    fn add_reviews(
        &mut self,
        kind: Kind,
        from: usize,
        position: &GamePosition,
        line: &[SanPlus],
    ) -> Vec<Move> {
        let legal = rules::play_out(position, line.iter().copied());
        if !legal.is_empty() {
            let moves = moves::line(position, legal.iter().copied().map(Some));
            self.lines.push(Line { from, kind, moves, comments: Vec::new() });
            self.next_number += legal.len();
        }
        legal
    }

    /// Lists a variation, and after it those within it.
    fn add_tree(&mut self, branch: Branch<'_>) {
        let mut todo = vec![branch];
        while let Some(Branch { first, from, mut position, kind }) = todo.pop() {
            let moves = moves::line(&position, line_from(first).map(Node::mv));
            let comments = first.comments_before().map(Into::into).collect();
            self.lines.push(Line { from, kind, moves, comments });
            let mut inner = Vec::new();
            for node in line_from(first) {
                let from = self.next_number;
                self.next_number += 1;
                self.note(from, Notes::of(node));
                position.advance_unchecked(node.mv());
                let branch = |first| Branch { first, from, position: position.clone(), kind };
                inner.extend(node.children().skip(1).map(branch));
            }
            todo.extend(inner.into_iter().rev());
        }
    }
}

impl Notes<'_> {
    fn of(node: Node<'_>) -> Self {
        Notes {
            comments: node.prose().map(|comment| verdict::unwrapped(&comment)).collect(),
            nags: node.nags().map(|nag| nag.0).collect(),
            ..Notes::default()
        }
    }

    fn is_empty(&self) -> bool {
        let is_judged = self.forced || self.praise.is_some() || self.fault.is_some();
        self.comments.is_empty() && self.nags.is_empty() && self.older.is_none() && !is_judged
    }

    /// Takes Lichess's verdict out of the comments and the signs, and gives its better move.
    fn set_older_verdict_apart(&mut self) -> Option<SanPlus> {
        let (comment, (best, verdict, rest)) = self.comments.iter_mut().find_map(|comment| {
            let parts = verdict::of_lichess(comment)?;
            Some((comment, parts))
        })?;
        *comment = rest;
        self.older = Some(verdict);
        self.comments.retain(|text| !text.is_empty());
        self.nags.retain(|&nag| ![Nag::INACCURACY, Nag::MISTAKE, Nag::BLUNDER].contains(&Nag(nag)));
        best?.parse().ok()
    }
}
