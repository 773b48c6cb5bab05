//! The `[%tabiya]` command, which lists what a review added to a move and what else it found.

use std::iter::successors;

use shakmaty::{CastlingMode, Move, Position, san::SanPlus, uci::UciMove};
use tabiya_pgn::{Eval, Game, Nag, Node};

use crate::{Choice, Mark, Praise, fnv::Fnv32, rules::LONGEST_LINE};

pub(super) const COMMAND: &str = "tabiya";

/// The parts of one command.
#[derive(Clone, Copy)]
pub(super) struct Parts<'a>(&'a str);

impl<'a> Parts<'a> {
    pub(super) fn of(node: Node<'a>) -> Option<Parts<'a>> {
        node.command(COMMAND).map(Parts)
    }

    fn get(self, name: &str) -> Option<&'a str> {
        self.0.split(',').find_map(|part| part.trim().strip_prefix(name))
    }

    /// The mark, which stands for the verdict in the comment too.
    pub(super) fn nag(self) -> Option<Nag> {
        self.get("nag=")?.parse().ok().map(Nag)
    }

    /// The move in "… was best."
    pub(super) fn best(self) -> Option<&'a str> {
        self.get("best=")
    }

    /// The [`fingerprint`] of the variation that holds the better line.
    pub(super) fn line(self) -> Option<u32> {
        u32::from_str_radix(self.get("line=")?, 16).ok()
    }

    /// The engine's line, where no variation could be added for it.
    pub(super) fn pv(self) -> Vec<SanPlus> {
        sans(self.get("pv=").or(self.best()))
    }

    /// The review's verdict, whether or not it could add a NAG.
    pub(super) fn mark(self) -> Option<Mark> {
        let nag = self.nag().or_else(|| self.get("mark=")?.parse().ok().map(Nag))?;
        [Mark::Inaccuracy, Mark::Mistake, Mark::Blunder].into_iter().find(|&it| nag == it.into())
    }

    /// The [`sentence_key`] of the sentence that says why.
    pub(super) fn why(self) -> Option<&'a str> {
        self.get("why=")
    }

    pub(super) fn reply(self) -> Vec<SanPlus> {
        sans(self.get("reply="))
    }

    /// The lists of [`choices_text`].
    pub(super) fn choices(self) -> impl Iterator<Item = Vec<Choice>> {
        let choice = |word: &str| {
            let (san, score) = word.split_once(':')?;
            Some(Choice { san: san.parse().ok()?, score: score.parse::<Eval>().ok()?.into() })
        };
        let lists = self.get("choices=").unwrap_or_default().split('|');
        lists.map(move |list| list.split_ascii_whitespace().map_while(choice).collect())
    }

    pub(super) fn praise(self) -> Option<Praise> {
        Praise::named(self.get("praise=")?)
    }

    /// This move's one of the [`checks`], as it was when the game was reviewed.
    pub(super) fn check(self) -> Option<u32> {
        u32::from_str_radix(self.get("moves=")?, 16).ok()
    }
}

fn sans(text: Option<&str>) -> Vec<SanPlus> {
    let words = text.unwrap_or_default().split_ascii_whitespace();
    words.take(LONGEST_LINE).map_while(|word| word.parse().ok()).collect()
}

/// Such as `Nc7+:4.1 Qd2:0.3 | Nxa8:4.2 Qd2:1.0`: one list for each of the solver's turns.
pub(super) fn choices_text(first: &[Choice], later: &[Vec<Choice>]) -> String {
    let word = |choice: &Choice| format!("{}:{}", choice.san, Eval::from(choice.score));
    let list = |choices: &[Choice]| choices.iter().map(word).collect::<Vec<_>>().join(" ");
    let lists = [first].into_iter().chain(later.iter().map(Vec::as_slice));
    lists.map(list).collect::<Vec<_>>().join(" | ")
}

/// The hash of a line's moves.
pub(super) fn fingerprint(moves: &[Move]) -> u32 {
    moves.iter().fold(Fnv32::EMPTY, |hash, &mv| then_move(hash, Some(mv))).0
}

/// For each move of the main line, the hash of the first board and of the moves up to that one.
pub(super) fn checks(game: &Game) -> impl Iterator<Item = u32> {
    let start = Fnv32::EMPTY.then(&game.start().board().to_string());
    game.main_line().scan(start, |hash, node| {
        *hash = then_move(*hash, node.mv());
        Some(hash.0)
    })
}

fn then_move(hash: Fnv32, mv: Option<Move>) -> Fnv32 {
    let uci = mv.map_or(UciMove::Null, |mv| mv.to_uci(CastlingMode::Chess960));
    hash.then(&uci.to_string())
}

/// A sentence's number of words and their hash. With that it is found again, and never parsed.
pub(super) fn sentence_key(words: &[&str]) -> String {
    let hash = words.iter().fold(Fnv32::EMPTY, |hash, word| hash.then(word));
    format!("{}:{:08x}", words.len(), hash.0)
}

/// The first moves of the variations that replace a move of the main line.
pub(crate) fn variations(node: Node<'_>) -> impl Iterator<Item = Node<'_>> + Clone {
    node.parent().into_iter().flat_map(Node::children).skip(1)
}

/// A move and those that follow it in its line.
pub(crate) fn line_from(first: Node<'_>) -> impl Iterator<Item = Node<'_>> + Clone {
    successors(Some(first), |node| node.next())
}

/// Whether a move has one of `!`, `?`, `!!`, `??`, `!?` and `?!`.
pub(super) fn is_marked(node: Node<'_>) -> bool {
    node.nags().any(|nag| (Nag::GOOD..=Nag::INACCURACY).contains(&nag))
}

/// Whether nobody has added a mark, a comment or a variation to a line.
pub(crate) fn is_bare(first: Node<'_>) -> bool {
    line_from(first).all(|node| {
        let notes = node.nags().count() + node.comments().count() + node.comments_before().count();
        notes == 0 && node.children().count() <= 1
    })
}
