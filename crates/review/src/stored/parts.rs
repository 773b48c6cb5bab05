//! The `[%tabiya]` command, which lists what a review added to a move.

use std::iter::successors;

use shakmaty::{CastlingMode, Move};
use tabiya_pgn::{Nag, Node};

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

    /// The engine's line in SAN, where no variation could be added for it.
    pub(super) fn pv(self) -> Option<&'a str> {
        self.get("pv=")
    }
}

/// The 32-bit FNV-1a of a line's moves.
pub(super) fn fingerprint(moves: &[Move]) -> u32 {
    const OFFSET_BASIS: u32 = 0x811c_9dc5;
    const PRIME: u32 = 0x0100_0193;
    let text: String =
        moves.iter().map(|mv| mv.to_uci(CastlingMode::Chess960).to_string()).collect();
    text.bytes().fold(OFFSET_BASIS, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(PRIME))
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
