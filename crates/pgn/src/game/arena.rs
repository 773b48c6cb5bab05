//! A game's storage: three flat buffers, so that reading a tree allocates three times and nothing
//! recurses. Removed nodes and replaced text stay until the game is dropped.

use std::ops::Range;

use shakmaty::{Move, Position};

use crate::{MoveToken, Nag, NodeId};

#[derive(Clone)]
pub(super) struct Slot {
    pub(super) mv: Option<Move>,
    /// The move in standard notation.
    pub(super) san: MoveToken,
    /// How many plies it is from the root.
    pub(super) ply: u32,
    pub(super) removed: bool,
    pub(super) parent: Option<NodeId>,
    /// The next move of this line.
    pub(super) child: Option<NodeId>,
    /// The next alternative to this move.
    pub(super) sibling: Option<NodeId>,
    /// The ends of its list of notes, as indices from 1.
    first_note: u32,
    last_note: u32,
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
    /// Twice the first move's number, plus one if Black makes it.
    pub(super) first_ply: u64,
    slots: Vec<Slot>,
    /// Each with the index of the node's next one.
    notes: Vec<(Note, u32)>,
}

impl Slot {
    fn new(mv: Option<Move>, san: MoveToken, ply: u32, parent: Option<NodeId>) -> Slot {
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

impl Arena {
    pub(super) fn new(text: String, capacity: usize) -> Arena {
        let mut slots = Vec::with_capacity(capacity + 1);
        slots.push(Slot::new(None, MoveToken::NULL, 0, None));
        Arena { text, first_ply: 2, slots, notes: Vec::new() }
    }

    pub(super) fn start_from(&mut self, start: &impl Position) {
        self.first_ply =
            2 * u64::from(start.fullmoves().get()) + u64::from(start.turn().is_black());
    }

    pub(super) fn holds(&self, id: NodeId) -> bool {
        self.slots.get(id.index()).is_some_and(|slot| !slot.removed)
    }

    /// Adds a move after `elder`, which is the last child of `parent` if that has any.
    #[inline(always)]
    pub(super) fn add(
        &mut self,
        parent: NodeId,
        elder: Option<NodeId>,
        mv: Option<Move>,
        san: MoveToken,
    ) -> NodeId {
        let id = NodeId::at(self.slots.len());
        match elder {
            Some(elder) => self[elder].sibling = Some(id),
            None => self[parent].child = Some(id),
        }
        self.slots.push(Slot::new(mv, san, self[parent].ply + 1, Some(parent)));
        id
    }

    #[inline(always)]
    pub(super) fn add_note(&mut self, id: NodeId, note: Note) {
        self.notes.push((note, 0));
        let index = self.notes.len() as u32;
        match std::mem::replace(&mut self[id].last_note, index) {
            0 => self[id].first_note = index,
            last => self.notes[last as usize - 1].1 = index,
        }
    }

    #[inline]
    pub(super) fn notes(&self, id: NodeId) -> impl Iterator<Item = &Note> + Clone {
        let entry = |index: u32| self.notes.get((index as usize).checked_sub(1)?);
        std::iter::successors(entry(self[id].first_note), move |(_, next)| entry(*next))
            .map(|(note, _)| note)
    }

    /// Takes out the notes that `take` picks.
    pub(super) fn take_notes(&mut self, id: NodeId, take: impl Fn(&Note) -> bool) -> Vec<Note> {
        let (taken, kept): (Vec<_>, Vec<_>) = self.notes(id).cloned().partition(take);
        if !taken.is_empty() {
            (self[id].first_note, self[id].last_note) = (0, 0);
            kept.into_iter().for_each(|note| self.add_note(id, note));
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

impl std::ops::Index<NodeId> for Arena {
    type Output = Slot;

    #[inline(always)]
    fn index(&self, id: NodeId) -> &Slot {
        &self.slots[id.index()]
    }
}

impl std::ops::IndexMut<NodeId> for Arena {
    #[inline(always)]
    fn index_mut(&mut self, id: NodeId) -> &mut Slot {
        &mut self.slots[id.index()]
    }
}
