//! Joins two trees.

use super::{arena::Link, commands::without};
use crate::{EditError, Game, Node, NodeMut, comment::commands};

impl Game {
    /// Adds the moves, NAGs and comments of `other` that this game lacks. Merging the same game
    /// again changes nothing.
    ///
    /// New moves come after the replies that are there, so the main line stays, and grows if
    /// `other` goes on from its end. Arrows and highlights are joined. Of any other command, such
    /// as a clock, a move has only one, so this game's value stays. So do its tags and its result.
    ///
    /// ```
    /// use tabiya_pgn::Game;
    ///
    /// let mut game: Game = "1. e4 {Best.} e5 *".parse()?;
    /// game.merge(&"1. e4 {Best.} c5! {Sharp.} *".parse()?)?;
    /// assert_eq!(game.to_string(), "1. e4 { Best. } 1... e5 (1... c5 $1 { Sharp. }) *\n\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the games start from different positions. Move counters may differ.
    pub fn merge(&mut self, other: &Game) -> Result<(), EditError> {
        if self.start != other.start {
            return Err(EditError::OtherStart);
        }
        let mut pending = vec![(Link::ROOT, other.root())];
        while let Some((ours, theirs)) = pending.pop() {
            NodeMut { arena: &mut self.arena, link: ours }.merge(theirs);
            let first = pending.len();
            for reply in theirs.children() {
                pending.push((self.counterpart(ours, reply), reply));
            }
            pending[first..].reverse();
        }
        Ok(())
    }

    /// The reply to `parent` that stands for `theirs`, which is added if need be. Where both games
    /// have a move twice, the second stands for the second.
    fn counterpart(&mut self, parent: Link, theirs: Node<'_>) -> Link {
        let replies = Node::new(&self.arena, parent).children();
        let twin = replies.filter(|reply| reply.mv() == theirs.mv()).nth(theirs.elder_twins());
        let found = twin.map(|twin| twin.link).or_else(|| self.reply(parent, theirs.mv()));
        found.unwrap_or_else(|| self.append(parent, theirs.mv(), theirs.token()))
    }
}

impl NodeMut<'_> {
    fn merge(&mut self, theirs: Node<'_>) {
        let ours = self.as_node();
        // Promoting a line moves its opening comments to the move before, so look in both places.
        let openers = ours.children().flat_map(Node::comments_before);
        let after = news(theirs.comments(), Said::by(ours.comments()).or_in_prose(openers));
        let parent_said = ours.parent().into_iter().flat_map(Node::comments);
        let said_before = if ours.opens_variation() {
            // What the other game says in both places is meant twice.
            let theirs_too: Vec<_> = theirs.parent().into_iter().flat_map(Node::comments).collect();
            Said::by(ours.comments_before())
                .or_in_prose(parent_said.filter(|text| !theirs_too.contains(text)))
        } else {
            Said::by(parent_said)
        };
        let mut before: Vec<_> = ours.comments_before().map(str::to_owned).collect();
        before.extend(news(theirs.comments_before(), said_before));

        self.set_comments_before(before);
        for comment in after {
            self.add_comment(comment);
        }
        for nag in theirs.nags() {
            self.add_nag(nag);
        }
        if let Some(arrows) = union(self.as_node().arrows(), theirs.arrows()) {
            self.set_arrows(arrows);
        }
        if let Some(highlights) = union(self.as_node().highlights(), theirs.highlights()) {
            self.set_highlights(highlights);
        }
    }
}

/// What some comments say already.
struct Said<'a> {
    prose: Vec<String>,
    commands: Vec<&'a str>,
}

impl<'a> Said<'a> {
    fn by(comments: impl Iterator<Item = &'a str> + Clone) -> Said<'a> {
        let names = comments.clone().flat_map(commands).map(|(_, name, _)| name);
        Said { prose: comments.map(plain_prose).collect(), commands: names.collect() }
    }

    fn or_in_prose(mut self, comments: impl Iterator<Item = &'a str>) -> Said<'a> {
        self.prose.extend(comments.map(plain_prose));
        self
    }
}

/// A comment without its commands, and with single spaces.
fn plain_prose(comment: &str) -> String {
    without(comment, |_| true).split_ascii_whitespace().collect::<Vec<_>>().join(" ")
}

/// The comments, less the prose and the commands that have been said. Some may end up empty.
fn news<'a>(comments: impl Iterator<Item = &'a str>, said: Said<'_>) -> Vec<String> {
    let new_part = |comment| {
        let rest = without(comment, |name| said.commands.contains(&name));
        let prose = plain_prose(comment);
        if prose.is_empty() || !said.prose.contains(&prose) {
            return rest;
        }
        commands(&rest).map(|(span, ..)| &rest[span]).collect::<Vec<_>>().join(" ")
    };
    comments.map(new_part).collect()
}

/// Both lists as one, if that is more than the first.
fn union<T: PartialEq>(
    ours: impl Iterator<Item = T>,
    theirs: impl Iterator<Item = T>,
) -> Option<Vec<T>> {
    let mut all: Vec<T> = ours.collect();
    let len = all.len();
    for item in theirs {
        if !all.contains(&item) {
            all.push(item);
        }
    }
    (all.len() > len).then_some(all)
}
