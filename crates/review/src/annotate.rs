//! Writes a review into its game, in a way that a later review can take out again.

use std::fmt::Write as _;

use shakmaty::{CastlingMode, Color};
use tabiya_pgn::{EditError, Game, Nag, Node, NodeId};
use tabiya_uci_analysis::{Score, WhiteScore};

use crate::{Review, ReviewedMove};

const TAG: &str = "TabiyaReview";
const VERSION: &str = "version=1";
const COMMAND: &str = "tabiya";

const UNAVOIDABLE: &str = "Checkmate is now unavoidable";
const LOST_MATE: &str = "Lost forced checkmate sequence";

/// Why a review was not written. The game is as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AnnotateError {
    /// The game does not have the moves that were reviewed.
    #[error("the review is of another game")]
    OtherGame,
    /// The game holds a review in a later format, whose parts this release cannot tell from yours.
    #[error("the game was reviewed by a newer release")]
    NewerFormat,
}

impl Review {
    /// Writes the review into its game, in place of any earlier one.
    ///
    /// An engine's scores replace the `[%eval]` of the main line. A marked move gets its NAG, a
    /// comment and the better line. The comment ends in a `[%tabiya]` command that lists those
    /// parts, and the tag `TabiyaReview` has the format's version, the engine and the limit.
    ///
    /// All else stays. A move that someone has marked already gets no second mark, and a better
    /// line that someone has changed or commented on since is theirs from then on.
    ///
    /// # Errors
    /// If the review does not fit the game.
    pub fn annotate(&self, game: &mut Game) -> Result<(), AnnotateError> {
        let version = game.tags().get(TAG).and_then(|value| value.split(';').next());
        if version.is_some_and(|version| version != VERSION && version.starts_with("version=")) {
            return Err(AnnotateError::NewerFormat);
        }
        let sans = game.main_line().map(Node::san);
        if !sans.take(self.moves.len()).eq(self.moves.iter().map(|mv| mv.san)) {
            return Err(AnnotateError::OtherGame);
        }
        let mut annotated = game.clone();
        self.write(&mut annotated).map_err(|_| AnnotateError::OtherGame)?;
        *game = annotated;
        Ok(())
    }

    fn write(&self, game: &mut Game) -> Result<(), EditError> {
        let line: Vec<_> = game.main_line().map(Node::id).collect();
        let (mut parent, mut before) = (NodeId::ROOT, self.start_score);
        for &id in &line {
            erase(game, id)?;
        }
        for (&id, mv) in line.iter().zip(&self.moves) {
            if let Some(score) = mv.score.filter(|_| self.engine.is_some()) {
                game.node_mut(id)?.set_eval(score);
            }
            if let Some(before) = before {
                advise(game, parent, id, before, mv)?;
            }
            (parent, before) = (id, mv.score);
        }
        let mut record = VERSION.to_owned();
        if let Some(limit) = self.limit {
            _ = write!(record, "; limit={limit}");
        }
        match &self.engine {
            Some(engine) => game.set_tag(TAG, format_args!("{record}; engine={engine}")),
            None => game.set_tag(TAG, format_args!("{record}; scores=game")),
        }
    }
}

fn advise(
    game: &mut Game,
    parent: NodeId,
    id: NodeId,
    before: WhiteScore,
    mv: &ReviewedMove,
) -> Result<(), EditError> {
    let Some((mark, after)) = mv.mark().zip(mv.score) else { return Ok(()) };
    let (mut text, mut parts) = (String::new(), Vec::new());

    let mut node = game.node_mut(id)?;
    if !node.as_node().nags().any(|nag| (Nag::GOOD..=Nag::INACCURACY).contains(&nag)) {
        let nags: Vec<_> = [mark.into()].into_iter().chain(node.as_node().nags()).collect();
        node.set_nags(nags);
        parts.push(format!("nag={}", Nag::from(mark).0));
        let verdict = match (before.for_side(mv.mover), after.for_side(mv.mover)) {
            (Score::Mate(_), _) => LOST_MATE.to_owned(),
            (_, Score::Mated(_)) => UNAVOIDABLE.to_owned(),
            _ => mark.to_string(),
        };
        text = format!("({} → {}) {verdict}. ", prose(before), prose(after));
    }

    if let Some(best) = mv.best_line.first() {
        let first = game.add_san(parent, &best.to_string())?;
        let new = game.node(first).ok_or(EditError::NoSuchNode)?;
        let known = new
            .parent()
            .into_iter()
            .flat_map(Node::children)
            .any(|other| other.id() != first && other.mv() == new.mv());
        if known {
            game.remove(first)?;
        } else {
            mv.best_line[1..]
                .iter()
                .try_fold(first, |last, san| game.add_san(last, &san.to_string()))?;
            parts.extend(
                game.node(first).and_then(fingerprint).map(|print| format!("line={print}")),
            );
        }
        if !parts.is_empty() {
            _ = write!(text, "{best} was best. ");
            parts.push(format!("best={best}"));
        }
    }
    if !parts.is_empty() {
        game.node_mut(id)?.add_comment(format!("{text}[%{COMMAND} {}]", parts.join(",")));
    }
    Ok(())
}

fn prose(score: WhiteScore) -> String {
    match score.for_side(Color::White) {
        Score::Cp(centipawns) => format!("{:.2}", f64::from(centipawns) / 100.0),
        Score::Mate(moves) | Score::Mated(moves) => format!("Mate in {moves}"),
    }
}

/// The 32-bit FNV-1a of a line's moves, if it is as bare as we write it.
fn fingerprint(first: Node<'_>) -> Option<String> {
    let mut hash: u32 = 0x811c_9dc5;
    for node in std::iter::successors(Some(first), |node| node.next()) {
        let notes = node.nags().count() + node.comments().count() + node.comments_before().count();
        if notes > 0 || node.children().count() > 1 {
            return None;
        }
        for byte in node.mv()?.to_uci(CastlingMode::Chess960).to_string().bytes() {
            hash = (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        }
    }
    Some(format!("{hash:08x}"))
}

/// Takes out what the `[%tabiya]` of this move lists, as far as it is unchanged.
fn erase(game: &mut Game, id: NodeId) -> Result<(), EditError> {
    let node = game.node(id).ok_or(EditError::NoSuchNode)?;
    let Some(parts) = node.command(COMMAND) else { return Ok(()) };
    let part = |name| parts.split(',').find_map(|part| part.trim().strip_prefix(name));

    let mut nags: Vec<_> = node.nags().collect();
    if let Some(index) = nags.iter().position(|nag| part("nag=") == Some(&nag.0.to_string())) {
        nags.remove(index);
    }
    let rivals = node.parent().into_iter().flat_map(Node::children).skip(1);
    let ours =
        |rival: &Node<'_>| fingerprint(*rival).is_some_and(|print| part("line=") == Some(&print));
    let line = rivals.filter(ours).last().map(Node::id);
    let comments: Vec<_> = node
        .comments()
        .map(|text| without_advice(text, part("nag=").is_some(), part("best=")))
        .collect();

    game.node_mut(id)?.set_nags(nags).set_comments(comments).remove_command(COMMAND);
    line.map_or(Ok(()), |line| game.remove(line))
}

/// A comment without the sentences that its command stands for. Other programs join comments into
/// one, and people type into ours, so the rest of it must stay.
fn without_advice(comment: &str, has_verdict: bool, best: Option<&str>) -> String {
    let Some((head, tail)) = comment.split_once(&format!("[%{COMMAND}")) else {
        return comment.to_owned();
    };
    let mut kept = format!(" {} ", head.split_ascii_whitespace().collect::<Vec<_>>().join(" "));
    let verdict = kept
        .rmatch_indices(" (")
        .find_map(|(start, _)| Some(start..start + verdict_len(&kept[start..])?));
    let verdict = verdict.filter(|_| has_verdict);
    if let Some(sentence) = best.map(|best| format!(" {best} was best.")) {
        let from = verdict.as_ref().map_or(0, |verdict| verdict.end);
        if let Some(start) = kept[from..].rfind(&sentence) {
            kept.replace_range(from + start..from + start + sentence.len(), "");
        }
    }
    kept.replace_range(verdict.unwrap_or_default(), "");
    format!("{kept}[%{COMMAND}{tail}")
}

/// The length of a ` (0.15 → -3.00) Blunder.` at the start of `text`.
fn verdict_len(text: &str) -> Option<usize> {
    let is_score = |text: &str| text.trim_start_matches("Mate in ").parse::<f64>().is_ok();
    let (scores, rest) = text[2..text.floor_char_boundary(100)].split_once(") ")?;
    let (verdict, _) = rest.split_once('.')?;
    let is_ours = scores.split_once(" → ").is_some_and(|(a, b)| is_score(a) && is_score(b))
        && ["Inaccuracy", "Mistake", "Blunder", UNAVOIDABLE, LOST_MATE].contains(&verdict);
    is_ours.then_some(scores.len() + verdict.len() + 5)
}
