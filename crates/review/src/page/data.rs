//! A game as the page's script reads it: its JSON, and what it takes to play lines and to practise.
//!
//! The script numbers the positions: the start is 0, then come the main line's, then each line's.

use std::collections::BTreeMap;

use serde::Serialize;
use shakmaty::{Move, Position, san::SanPlus};
use tabiya_pgn::{GamePosition, Nag, Node};
use tabiya_uci_analysis::UciMove;

use crate::{
    ReviewedGame,
    json::{self, JsonGame},
    rules,
    stored::{
        erase::without_review,
        parts::{is_bare, line_from, variations},
        verdict,
    },
};

#[derive(Serialize)]
struct PageGame<'a> {
    #[serde(flatten)]
    game: JsonGame<'a>,
    /// By ply.
    notes: BTreeMap<usize, Notes>,
    lines: Vec<Line>,
}

/// What a move has besides its review.
#[derive(Default, PartialEq, Serialize)]
struct Notes {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    nags: Vec<u8>,
    /// The verdict of an engine that judged the game before.
    #[serde(skip_serializing_if = "Option::is_none")]
    older: Option<String>,
    /// The legal moves in place of a mistake, as `e2e4:e4 g1f3:Nf3`.
    #[serde(skip_serializing_if = "Option::is_none")]
    choices: Option<String>,
    /// The board after the move, in a variant whose moves the script cannot play.
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<String>,
}

#[derive(Serialize)]
struct Line {
    /// The number of the position that it starts from.
    from: usize,
    kind: Kind,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    comments: Vec<String>,
    moves: Vec<LineMove>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    /// The review's.
    Better,
    /// The game's own.
    Own,
    /// That of an engine that judged the game before.
    Older,
}

#[derive(Serialize)]
struct LineMove {
    san: SanPlus,
    uci: UciMove,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    comments: Vec<String>,
    #[serde(flatten)]
    notes: Notes,
}

/// A variation that is yet to be listed.
struct Branch<'a> {
    first: Node<'a>,
    from: usize,
    position: GamePosition,
    kind: Kind,
}

pub(super) fn to_json(game: &ReviewedGame) -> String {
    let bare = without_review(game.game());
    let mut json = JsonGame::new(game, &bare);
    let mut lines = Lines { lines: Vec::new(), next_number: json.moves.len() + 1 };
    let mut all_notes = BTreeMap::new();
    let mut position = bare.start().clone();
    for (index, (node, mv)) in bare.main_line().zip(&game.review().moves).enumerate() {
        let best_line = if mv.mark().is_some() { &mv.best_line[..] } else { &[] };
        let better = rules::play_out(&position, best_line.iter().copied());
        let mut notes = Notes::default();
        if !better.is_empty() {
            lines.add_better(index, &position, &better);
            notes.choices = game.sides().any(|side| side == mv.mover).then(|| choices(&position));
        }

        let older_best = take_older_verdict(&mut json.moves[index].comments, &mut notes);
        for first in variations(node) {
            let is_older = older_best == Some(first.san()) && is_bare(first);
            // With no engine of our own, Lichess's line is the better line.
            if is_older && line_from(first).map(Node::mv).eq(better.iter().copied().map(Some)) {
                continue;
            }
            let kind = if is_older { Kind::Older } else { Kind::Own };
            lines.add_tree(Branch { first, from: index, position: position.clone(), kind });
        }

        position.advance_unchecked(node.mv());
        let is_older_mark = |nag: &Nag| {
            notes.older.is_some() && [Nag::INACCURACY, Nag::MISTAKE, Nag::BLUNDER].contains(nag)
        };
        notes.nags = node.nags().filter(|nag| !is_older_mark(nag)).map(|nag| nag.0).collect();
        notes.board = variant_board(&position);
        if notes != Notes::default() {
            all_notes.insert(index + 1, notes);
        }
    }
    json::to_string(&PageGame { game: json, notes: all_notes, lines: lines.lines })
}

/// Moves Lichess's verdict from the comments to the notes, and gives its better move.
fn take_older_verdict(comments: &mut Vec<String>, notes: &mut Notes) -> Option<SanPlus> {
    let (index, (best, verdict, rest)) = comments
        .iter()
        .enumerate()
        .find_map(|(index, text)| Some((index, verdict::of_lichess(text)?)))?;
    notes.older = Some(verdict);
    comments[index] = rest;
    comments.retain(|text| !text.is_empty());
    best?.parse().ok()
}

fn choices(position: &GamePosition) -> String {
    let choice = |mv| format!("{}:{}", uci(position, Some(mv)), position.san(mv));
    rules::legal_moves(position).into_iter().map(choice).collect::<Vec<_>>().join(" ")
}

fn uci(position: &GamePosition, mv: Option<Move>) -> UciMove {
    mv.map_or(UciMove::NULL, |mv| UciMove::from_move(mv, position.castles().mode()))
}

fn variant_board(position: &GamePosition) -> Option<String> {
    position.as_chess().is_none().then(|| position.board().to_string())
}

struct Lines {
    lines: Vec<Line>,
    next_number: usize,
}

impl Lines {
    fn add_better(&mut self, from: usize, position: &GamePosition, line: &[Move]) {
        let mut position = position.clone();
        let moves = line.iter().map(|&mv| self.play(&mut position, Some(mv))).collect();
        self.lines.push(Line { from, kind: Kind::Better, comments: Vec::new(), moves });
    }

    /// Lists a variation, and after it those within it.
    fn add_tree(&mut self, branch: Branch<'_>) {
        let mut todo = vec![branch];
        while let Some(Branch { first, from, mut position, kind }) = todo.pop() {
            let (mut moves, mut inner) = (Vec::new(), Vec::new());
            for node in line_from(first) {
                let mut mv = self.play(&mut position, node.mv());
                mv.comments = node.prose().collect();
                mv.notes.nags = node.nags().map(|nag| nag.0).collect();
                moves.push(mv);
                let from = self.next_number - 1;
                let branch = |first| Branch { first, from, position: position.clone(), kind };
                inner.extend(node.children().skip(1).map(branch));
            }
            let comments = first.comments_before().map(Into::into).collect();
            self.lines.push(Line { from, kind, comments, moves });
            todo.extend(inner.into_iter().rev());
        }
    }

    fn play(&mut self, position: &mut GamePosition, mv: Option<Move>) -> LineMove {
        let (san, uci) = (position.san(mv), uci(position, mv));
        position.advance_unchecked(mv);
        self.next_number += 1;
        let notes = Notes { board: variant_board(position), ..Notes::default() };
        LineMove { san, uci, comments: Vec::new(), notes }
    }
}
