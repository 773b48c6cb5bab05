//! Ids that stay the same while nodes move in the arena.

use std::num::NonZeroU64;

/// Names a node of one [`Game`](crate::Game). It survives edits, and once the node is removed, that
/// game never gives the id to another node.
///
/// A clone has the same ids for the nodes that it was made with. From then on the two games give
/// out ids on their own. So after undoing by going back to a clone, drop the ids of the nodes added
/// since: the next new nodes get them again. In any other game an id may name any node, or none.
/// To name a node in a way that lasts, use a [`NodePath`](crate::NodePath).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(NonZeroU64);

impl NodeId {
    /// The root of any game: the node before the first move.
    pub const ROOT: NodeId = NodeId(NonZeroU64::MIN);
}

/// The id of each slot. Nodes are numbered as they are added, and slots stay in that order, so a
/// game that has never lost a slot needs no table at all.
#[derive(Clone, Default)]
pub(super) struct Ids {
    /// Those of the first slots: the ones that were kept when slots were last dropped.
    kept: Vec<NodeId>,
    /// How many slots have ever been dropped, which is how far later ids are ahead of their slots.
    dropped: u64,
}

impl Ids {
    #[inline]
    pub(super) fn id_at(&self, index: usize) -> NodeId {
        let later = || NodeId(NonZeroU64::MIN.saturating_add(index as u64 + self.dropped));
        self.kept.get(index).copied().unwrap_or_else(later)
    }

    /// The slot of an id. That of an id which was never given out is past the last one.
    #[inline]
    pub(super) fn index_of(&self, id: NodeId) -> Option<usize> {
        if id < self.id_at(self.kept.len()) {
            return self.kept.binary_search(&id).ok();
        }
        usize::try_from(id.0.get() - 1 - self.dropped).ok()
    }

    /// Follows the arena as it keeps only these of its `len` slots.
    pub(super) fn keep(&mut self, indices: impl Iterator<Item = usize>, len: usize) {
        self.kept = indices.map(|index| self.id_at(index)).collect();
        self.dropped += (len - self.kept.len()) as u64;
    }
}
