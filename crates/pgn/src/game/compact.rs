//! Gives back the memory that edits leave unused.
//!
//! A buffer is copied once half of it is unused. The edits that made it so pay for the copy, and a
//! game never takes much more than twice what it holds.

use std::{mem, ops::Range};

use super::arena::{self, Arena, Link, Note};

/// Less than this is not worth a copy.
const SLACK_BYTES: usize = 256;
const SLACK_SLOTS: usize = 8;

impl Arena {
    /// Call this after text or notes were replaced. It moves all text, but no node.
    pub(super) fn tidy_text(&mut self) {
        let size = self.text.len() + size_of_val(&self.notes[..]);
        // Copying visits every slot, so a long game with little text waits longer.
        if self.unused_bytes > size / 2 + SLACK_BYTES + self.slots.len() {
            self.copy_text();
        }
    }

    /// Call this after nodes were removed. It may change every [`Link`].
    pub(super) fn tidy_slots(&mut self) {
        if self.unused_slots > self.slots.len() / 2 + SLACK_SLOTS {
            self.copy_slots();
            self.copy_text();
        } else {
            self.tidy_text();
        }
    }

    fn copy_slots(&mut self) {
        let old = mem::take(&mut self.slots);
        let kept = (0..old.len()).filter(|&index| !old[index].removed);
        let mut moved_to = vec![None; old.len()];
        for (new_index, index) in kept.clone().enumerate() {
            moved_to[index] = Some(Link::at(new_index));
        }
        for index in kept.clone() {
            let mut slot = old[index].clone();
            for link in [&mut slot.parent, &mut slot.child, &mut slot.sibling] {
                *link = link.and_then(|link| moved_to[link.index()]);
            }
            self.slots.push(slot);
        }
        self.ids.keep(kept, old.len());
        self.unused_slots = 0;
    }

    fn copy_text(&mut self) {
        let old_text = mem::take(&mut self.text);
        let old_notes = mem::take(&mut self.notes);
        let mut text = String::new();
        let mut copy = |span: &mut Range<usize>| {
            text += &old_text[span.clone()];
            *span = text.len() - span.len()..text.len();
        };
        for tag in &mut self.tags {
            copy(&mut tag.name);
            copy(&mut tag.value);
        }
        self.escapes.iter_mut().for_each(&mut copy);
        for node in (0..self.slots.len()).map(Link::at) {
            let first = mem::take(&mut self[node].first_note);
            self[node].last_note = 0;
            for mut note in arena::list(&old_notes, first).cloned() {
                if let Note::Comment(span) | Note::Before(span) = &mut note {
                    copy(span);
                }
                self.add_note(node, note);
            }
        }
        self.text = text;
        self.unused_bytes = 0;
    }
}

#[cfg(test)]
mod tests {
    use crate::{Eval, Game, Nag, NodeId};

    const GAME: &str = "[White \"Ada\"]\n\n1. e4 { [%eval 0.2] } e5 (1... c5 { Sharp. }) 2. Nf3 *";

    /// What the buffers hold on to.
    fn bytes(game: &Game) -> usize {
        let arena = &game.arena;
        arena.text.capacity() + size_of_val(&arena.notes[..]) + size_of_val(&arena.slots[..])
    }

    #[test]
    fn no_kind_of_edit_makes_a_game_grow() {
        let edits: [fn(&mut Game, NodeId, i32); 8] = [
            |game, id, n| _ = game.node_mut(id).unwrap().set_eval(Eval::Centipawns(n)),
            |game, id, n| _ = game.node_mut(id).unwrap().set_prose(&n.to_string()),
            |game, id, _| _ = game.node_mut(id).unwrap().add_nag(Nag::GOOD).remove_nag(Nag::GOOD),
            |game, _, n| game.set_tag("White", n).unwrap(),
            |game, _, n| game.set_tag("Round", n).and(game.remove_tag("Round")).unwrap(),
            |game, _, n| assert!(game.set_tag("FEN", n).is_err()),
            |game, _, _| game.set_result(game.result()),
            |game, id, _| {
                let new = game.add_san(id, "d5").unwrap();
                game.node_mut(new).unwrap().add_comment("Soon gone.");
                game.remove(new).unwrap();
            },
        ];
        for (index, edit) in edits.into_iter().enumerate() {
            let mut game: Game = GAME.parse().unwrap();
            let e4 = game.main_line().next().unwrap().id();
            for n in 0..3000 {
                edit(&mut game, e4, n);
                assert!(bytes(&game) < 3000, "edit {index} holds {} bytes", bytes(&game));
            }
        }
    }

    #[test]
    fn a_game_shrinks_even_if_its_newest_node_stays() {
        let mut game: Game = GAME.parse().unwrap();
        let first = game.play_san(NodeId::ROOT, "Nf3").unwrap();
        game.play_line(first, ["Nf6", "Ng1", "Ng8", "Nf3"].iter().cycle().take(4000)).unwrap();
        let newest = game.play_san(NodeId::ROOT, "d4").unwrap();
        game.remove(first).unwrap();
        assert!(bytes(&game) < 1000);
        assert_eq!(game.node(newest).unwrap().san().to_string(), "d4");
    }
}
