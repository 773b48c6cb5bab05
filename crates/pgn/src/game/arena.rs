//! A game's storage: flat buffers, so that reading a tree allocates a few times and nothing
//! recurses. An edit only appends to them, and `compact.rs` gives back what it leaves unused.

use std::{num::NonZeroU32, ops::Range};

use shakmaty::{Move, Position};

use super::ids::Ids;
use crate::{MoveToken, Nag, NodeId, tags::TagSpan};

/// Where a node is in the arena. Unlike its [`NodeId`], this changes when nodes are removed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Link(NonZeroU32);

impl Link {
    pub(super) const ROOT: Link = Link(NonZeroU32::MIN);

    #[inline(always)]
    pub(super) fn at(index: usize) -> Link {
        Link(NonZeroU32::MIN.saturating_add(index as u32))
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

#[derive(Clone)]
pub(super) struct Slot {
    pub(super) mv: Option<Move>,
    /// The move in standard notation.
    pub(super) san: MoveToken,
    /// How many plies it is from the root.
    pub(super) ply: u32,
    pub(super) removed: bool,
    pub(super) parent: Option<Link>,
    /// The next move of this line.
    pub(super) child: Option<Link>,
    /// The next alternative to this move.
    pub(super) sibling: Option<Link>,
    /// The ends of its list of notes, as indices from 1.
    pub(super) first_note: u32,
    pub(super) last_note: u32,
}

#[derive(Clone)]
pub(super) enum Note {
    Nag(Nag),
    Comment(Range<usize>),
    /// Only on a move that opens a variation: elsewhere PGN gives it to the move before.
    Before(Range<usize>),
}

#[derive(Clone)]
pub(super) struct Arena {
    pub(super) text: String,
    pub(super) tags: Vec<TagSpan>,
    /// The `%` lines, kept so that a rewrite loses nothing.
    pub(super) escapes: Vec<Range<usize>>,
    /// Twice the first move's number, plus one if Black makes it.
    pub(super) first_ply: u64,
    /// In the order in which they were added, so a parent comes before its children.
    pub(super) slots: Vec<Slot>,
    pub(super) ids: Ids,
    /// Each with the index of the node's next one.
    pub(super) notes: Vec<(Note, u32)>,
    /// How many slots are removed, and how many bytes of text and notes nothing refers to.
    pub(super) unused_slots: usize,
    pub(super) unused_bytes: usize,
}

impl Slot {
    fn new(mv: Option<Move>, san: MoveToken, ply: u32, parent: Option<Link>) -> Slot {
        Slot {
            mv,
            san,
            ply,
            removed: false,
            parent,
            child: None,
            sibling: None,
            first_note: 0,
            last_note: 0,
        }
    }
}

impl Note {
    /// The bytes that it takes, with its text.
    pub(super) fn size(&self) -> usize {
        match self {
            Note::Nag(_) => size_of::<(Note, u32)>(),
            Note::Comment(text) | Note::Before(text) => size_of::<(Note, u32)>() + text.len(),
        }
    }
}

impl Arena {
    pub(super) fn new(text: String, capacity: usize) -> Arena {
        let mut slots = Vec::with_capacity(capacity + 1);
        slots.push(Slot::new(None, MoveToken::NULL, 0, None));
        Arena {
            text,
            tags: Vec::new(),
            escapes: Vec::new(),
            first_ply: 2,
            slots,
            ids: Ids::default(),
            notes: Vec::new(),
            unused_slots: 0,
            unused_bytes: 0,
        }
    }

    pub(super) fn start_from(&mut self, start: &impl Position) {
        self.first_ply =
            2 * u64::from(start.fullmoves().get()) + u64::from(start.turn().is_black());
    }

    /// The node with this id, unless it has been removed.
    #[inline]
    pub(super) fn find(&self, id: NodeId) -> Option<Link> {
        let index = self.ids.index_of(id)?;
        self.slots.get(index).is_some_and(|slot| !slot.removed).then(|| Link::at(index))
    }

    /// Adds a move after `elder`, which is the last child of `parent` if that has any.
    #[inline(always)]
    pub(super) fn add(
        &mut self,
        parent: Link,
        elder: Option<Link>,
        mv: Option<Move>,
        san: MoveToken,
    ) -> Link {
        let new = Link::at(self.slots.len());
        match elder {
            Some(elder) => self[elder].sibling = Some(new),
            None => self[parent].child = Some(new),
        }
        self.slots.push(Slot::new(mv, san, self[parent].ply + 1, Some(parent)));
        new
    }

    #[inline(always)]
    pub(super) fn add_note(&mut self, node: Link, note: Note) {
        self.notes.push((note, 0));
        let index = self.notes.len() as u32;
        match std::mem::replace(&mut self[node].last_note, index) {
            0 => self[node].first_note = index,
            last => self.notes[last as usize - 1].1 = index,
        }
    }

    #[inline]
    pub(super) fn notes(&self, node: Link) -> impl Iterator<Item = &Note> + Clone {
        list(&self.notes, self[node].first_note)
    }

    /// Takes out the notes that `take` picks.
    pub(super) fn take_notes(&mut self, node: Link, take: impl Fn(&Note) -> bool) -> Vec<Note> {
        let (taken, kept): (Vec<_>, Vec<_>) = self.notes(node).cloned().partition(take);
        if !taken.is_empty() {
            self.unused_bytes += taken.iter().map(Note::size).sum::<usize>();
            self.unused_bytes += kept.len() * size_of::<(Note, u32)>();
            (self[node].first_note, self[node].last_note) = (0, 0);
            kept.into_iter().for_each(|note| self.add_note(node, note));
        }
        taken
    }

    pub(super) fn store(&mut self, text: &str) -> Range<usize> {
        self.text.push_str(text);
        self.text.len() - text.len()..self.text.len()
    }

    /// Stores a comment trimmed and with LF line ends. An empty one is nothing.
    pub(super) fn store_comment(&mut self, text: &str) -> Option<Range<usize>> {
        let text = text.trim_ascii().replace("\r\n", "\n").replace('\r', "\n");
        (!text.is_empty()).then(|| self.store(&text))
    }
}

/// The list of notes that starts at `first`.
#[inline]
pub(super) fn list(notes: &[(Note, u32)], first: u32) -> impl Iterator<Item = &Note> + Clone {
    let entry = |index: u32| notes.get((index as usize).checked_sub(1)?);
    std::iter::successors(entry(first), move |(_, next)| entry(*next)).map(|(note, _)| note)
}

impl std::ops::Index<Link> for Arena {
    type Output = Slot;

    #[inline(always)]
    fn index(&self, node: Link) -> &Slot {
        &self.slots[node.index()]
    }
}

impl std::ops::IndexMut<Link> for Arena {
    #[inline(always)]
    fn index_mut(&mut self, node: Link) -> &mut Slot {
        &mut self.slots[node.index()]
    }
}
