//! Takes a review out of a game, and leaves all that people wrote.

use std::borrow::Cow;

use tabiya_pgn::{EditError, Game, Node, NodeId};

use super::{
    parts::{self, COMMAND, Parts},
    verdict,
};

/// The game without the marks, comments and lines of its review. Its scores and tags stay.
pub(crate) fn without_review(game: &Game) -> Cow<'_, Game> {
    let mut bare = Cow::Borrowed(game);
    for (node, parts) in game.main_line().filter_map(|node| Some((node, Parts::of(node)?))) {
        // This cannot fail: the ids are the game's own, and only variations are removed.
        _ = erase(bare.to_mut(), node, parts);
    }
    bare
}

/// Takes out what the `[%tabiya]` of this move lists, as far as it is unchanged.
fn erase(game: &mut Game, node: Node<'_>, parts: Parts<'_>) -> Result<(), EditError> {
    let mut nags: Vec<_> = node.nags().collect();
    if let Some(index) = nags.iter().position(|&nag| parts.nag() == Some(nag)) {
        nags.remove(index);
    }
    let comments = node.comments().map(|text| without_advice(text, parts));
    game.node_mut(node.id())?.set_nags(nags).set_comments(comments).remove_command(COMMAND);
    untouched_line(node, parts).map_or(Ok(()), |line| game.remove(line))
}

/// The variation that we added, if it is still as bare as we wrote it.
fn untouched_line(node: Node<'_>, parts: Parts<'_>) -> Option<NodeId> {
    let is_ours = |&first: &Node<'_>| {
        let moves: Option<Vec<_>> = parts::line_from(first).map(Node::mv).collect();
        parts::is_bare(first)
            && moves.is_some_and(|moves| parts.line() == Some(parts::fingerprint(&moves)))
    };
    parts::variations(node).filter(is_ours).last().map(Node::id)
}

/// A text on one line, without the sentence that says why, if that is there unchanged.
fn without_why(text: &str, parts: Parts<'_>) -> String {
    const MOST_WORDS: usize = 60;
    let mut words: Vec<_> = text.split_ascii_whitespace().collect();
    if let Some(key) = parts.why()
        && let Some(len @ 1..=MOST_WORDS) = key.split(':').next().and_then(|len| len.parse().ok())
        && let Some(start) = words.windows(len).rposition(|run| parts::sentence_key(run) == key)
    {
        words.drain(start..start + len);
    }
    words.join(" ")
}

/// A comment without the sentences that its command stands for. Other programs join comments into
/// one, and people type into ours, so the rest of it must stay.
fn without_advice(comment: &str, parts: Parts<'_>) -> String {
    let Some((head, tail)) = comment.split_once(&format!("[%{COMMAND}")) else {
        return comment.to_owned();
    };
    let mut kept = format!(" {} ", without_why(head, parts));
    let verdict = parts.nag().and(verdict::last_sentence(&kept)).map(|(range, _)| range);
    if let Some(sentence) = parts.best().map(|best| format!(" {best} was best.")) {
        let from = verdict.as_ref().map_or(0, |verdict| verdict.end);
        if let Some(start) = kept[from..].rfind(&sentence) {
            kept.replace_range(from + start..from + start + sentence.len(), "");
        }
    }
    if let Some(verdict) = verdict {
        let before = &kept[..verdict.start];
        kept.replace_range(before.strip_suffix(' ').unwrap_or(before).len()..verdict.end, "");
    }
    format!("{kept}[%{COMMAND}{tail}")
}
