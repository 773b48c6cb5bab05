//! Writes a review into its game, in a way that a later review can take out again.

use shakmaty::Move;
use tabiya_pgn::{EditError, Game, GamePosition, Nag, Node, NodeId};
use tabiya_uci_analysis::WhiteScore;

use super::{
    erase::without_review,
    header,
    parts::{self, COMMAND},
    verdict,
};
use crate::{Review, ReviewedMove, rules};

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
    /// [`from_stored`](Review::from_stored) reads it back.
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
        *game = self.annotated(game)?;
        Ok(())
    }

    pub(crate) fn annotated(&self, game: &Game) -> Result<Game, AnnotateError> {
        if header::is_newer(game) {
            return Err(AnnotateError::NewerFormat);
        }
        if !self.is_of(game) {
            return Err(AnnotateError::OtherGame);
        }
        self.written_into(&without_review(game)).map_err(|_| AnnotateError::OtherGame)
    }

    /// Whether the game begins with the moves that were reviewed.
    pub(crate) fn is_of(&self, game: &Game) -> bool {
        let sans = game.main_line().map(Node::san);
        sans.take(self.moves.len()).eq(self.moves.iter().map(|mv| mv.san))
    }

    fn written_into(&self, bare: &Game) -> Result<Game, EditError> {
        let mut game = bare.clone();
        let has_engine = self.engine.is_some();
        let is_set_up = rules::usual_start_score(bare.start()).is_none();
        if let Some(score) = self.start_score.filter(|_| has_engine && is_set_up) {
            game.node_mut(NodeId::ROOT)?.set_eval(score);
        }
        let mut position = bare.start().clone();
        for (index, (node, mv)) in bare.main_line().zip(&self.moves).enumerate() {
            if let Some(score) = mv.score.filter(|_| has_engine) {
                game.node_mut(node.id())?.set_eval(score);
            }
            if let Some(before) = self.score_before(index) {
                let mut advice =
                    Advice { game: &mut game, node, text: String::new(), parts: Vec::new() };
                advice.add_mark(mv, before)?;
                if has_engine {
                    advice.add_line(mv, before, &position)?;
                }
                advice.finish()?;
            }
            position.advance_unchecked(node.mv());
        }
        game.set_tag(header::TAG, header::of(self))?;
        Ok(game)
    }
}

/// What is being added to one move.
struct Advice<'a> {
    game: &'a mut Game,
    /// The move as it was before.
    node: Node<'a>,
    text: String,
    parts: Vec<String>,
}

impl Advice<'_> {
    fn add_mark(&mut self, mv: &ReviewedMove, before: WhiteScore) -> Result<(), EditError> {
        let Some((mark, after)) = mv.mark().zip(mv.score) else { return Ok(()) };
        if !parts::is_marked(self.node) {
            let nag = Nag::from(mark);
            self.game.node_mut(self.node.id())?.set_nags([nag].into_iter().chain(self.node.nags()));
            self.parts.push(format!("nag={}", nag.0));
            self.text = verdict::sentence(before, after, mv.mover, mark) + " ";
        }
        Ok(())
    }

    fn add_line(
        &mut self,
        mv: &ReviewedMove,
        before: WhiteScore,
        position: &GamePosition,
    ) -> Result<(), EditError> {
        let Some(best) = mv.best_line.first() else { return Ok(()) };
        if mv.mark().is_none() {
            // Without a word from us, such a move would be read back as one that we marked too.
            if mv.is_spared(before) && super::read::looks_advised(self.node) {
                self.parts.push(format!("pv={best}"));
            }
            return Ok(());
        }
        let line = moves_of(mv, position)?;
        let is_known = parts::variations(self.node).any(|first| first.mv() == Some(line[0]));
        if !is_known {
            let parent = self.node.parent().ok_or(EditError::NoSuchNode)?.id();
            line.iter().try_fold(parent, |last, &mv| self.game.add_move(last, mv))?;
            self.parts.push(format!("line={:08x}", parts::fingerprint(&line)));
        }
        let is_named = !self.parts.is_empty();
        if is_named {
            self.text += &format!("{best} was best. ");
            self.parts.push(format!("best={best}"));
        }
        if is_known && (!is_named || line.len() > 1) {
            let sans: Vec<_> = mv.best_line.iter().map(ToString::to_string).collect();
            self.parts.push(format!("pv={}", sans.join(" ")));
        }
        Ok(())
    }

    fn finish(self) -> Result<(), EditError> {
        if !self.parts.is_empty() {
            let comment = format!("{}[%{COMMAND} {}]", self.text, self.parts.join(","));
            self.game.node_mut(self.node.id())?.add_comment(comment);
        }
        Ok(())
    }
}

fn moves_of(mv: &ReviewedMove, position: &GamePosition) -> Result<Vec<Move>, EditError> {
    let line = rules::play_out(position, mv.best_line.iter().copied());
    if line.len() < mv.best_line.len() {
        return Err(tabiya_pgn::MoveError::Illegal.into());
    }
    Ok(line)
}
