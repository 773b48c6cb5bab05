//! Writes a review into its game, in a way that a later review can take out again.

use shakmaty::{Move, san::SanPlus};
use tabiya_pgn::{EditError, Game, GamePosition, Nag, Node, NodeId};
use tabiya_uci_analysis::WhiteScore;

use super::{
    erase::without_review,
    header,
    parts::{self, COMMAND},
    verdict,
};
use crate::{Mark, Review, ReviewedMove, rules};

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
    /// comment that says why, and the better line. The comment ends in a `[%tabiya]` command that
    /// lists those parts, and holds what else the engine found. The tag `TabiyaReview` has the
    /// format's version, the engine and the limit.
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
        let explanations = self.explain(bare);
        let last_scored = self.moves.iter().rposition(|mv| mv.score.is_some());
        let mut position = bare.start().clone();
        let line = bare.main_line().zip(parts::checks(bare)).zip(&self.moves);
        for (index, ((node, check), mv)) in line.enumerate() {
            match mv.score {
                Some(score) if has_engine => _ = game.node_mut(node.id())?.set_eval(score),
                // The game was changed after its review, and this score is of another position.
                None if has_engine && !mv.is_checkmate() => {
                    game.node_mut(node.id())?.remove_command("eval");
                }
                _ => {}
            }
            let mut advice = Advice { game: &mut game, node, mv, words: vec![], parts: vec![] };
            if let Some((mark, scores)) = mv.mark().zip(self.judged_between(index)) {
                advice.add_mark(mark, scores, has_engine)?;
                if has_engine {
                    advice.add_better_line(&position)?;
                }
                // Beside another program's verdict, a review of its scores has nothing to add.
                if !advice.parts.is_empty() {
                    advice.add_why(explanations[index].as_ref().and_then(|it| it.why.as_deref()));
                }
            }
            if has_engine {
                advice.add_findings(self.is_spared(index));
                if !advice.parts.is_empty() || last_scored == Some(index) {
                    advice.add_part("moves", format!("{check:08x}"));
                }
            }
            advice.finish()?;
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
    mv: &'a ReviewedMove,
    /// The sentences of its comment.
    words: Vec<String>,
    /// The parts of its command.
    parts: Vec<String>,
}

impl Advice<'_> {
    fn add_part(&mut self, name: &str, value: String) {
        if !value.is_empty() {
            self.parts.push(format!("{name}={value}"));
        }
    }

    /// A move that someone has marked gets no second NAG and no verdict. An engine's mark is then
    /// only recorded, since it cannot be worked out again from the scores.
    fn add_mark(
        &mut self,
        mark: Mark,
        (before, after): (WhiteScore, WhiteScore),
        is_engines: bool,
    ) -> Result<(), EditError> {
        let nag = Nag::from(mark);
        if !parts::is_marked(self.node) {
            self.game.node_mut(self.node.id())?.set_nags([nag].into_iter().chain(self.node.nags()));
            self.words.push(verdict::sentence(before, after, self.mv.mover, mark));
            self.add_part("nag", nag.0.to_string());
        } else if is_engines {
            self.add_part("mark", nag.0.to_string());
        }
        Ok(())
    }

    /// The better line becomes a variation. If the game has one that starts with the same move, the
    /// line goes into the command instead. Either way the comment names the move.
    fn add_better_line(&mut self, position: &GamePosition) -> Result<(), EditError> {
        let Some(best) = self.mv.best_line.first() else { return Ok(()) };
        let line = moves_of(&self.mv.best_line, position)?;
        if parts::variations(self.node).any(|first| first.mv() == Some(line[0])) {
            self.add_part("pv", rules::joined(&self.mv.best_line));
        } else {
            let parent = self.node.parent().ok_or(EditError::NoSuchNode)?.id();
            line.iter().try_fold(parent, |last, &mv| self.game.add_move(last, mv))?;
            self.add_part("line", format!("{:08x}", parts::fingerprint(&line)));
        }
        self.words.push(format!("{best} was best."));
        self.add_part("best", best.to_string());
        Ok(())
    }

    fn add_why(&mut self, why: Option<&str>) {
        if let Some(why) = why {
            self.words.push(why.to_owned());
            self.add_part("why", parts::sentence_key(&why.split(' ').collect::<Vec<_>>()));
        }
    }

    /// What needed an engine, and shows nowhere else in the game. A move that is spared the mark
    /// that its scores call for has the engine's choice, so that it is not read back as marked.
    fn add_findings(&mut self, is_spared: bool) {
        let mv = self.mv;
        if is_spared {
            self.add_part("pv", mv.best_line.first().unwrap_or(&mv.san).to_string());
        }
        self.add_part("reply", rules::joined(&mv.reply_line));
        self.add_part("choices", parts::choices_text(&mv.choices, &mv.later_choices));
        self.add_part("praise", mv.praise.map_or("", |praise| praise.as_str()).to_owned());
    }

    fn finish(mut self) -> Result<(), EditError> {
        if !self.parts.is_empty() {
            self.words.push(format!("[%{COMMAND} {}]", self.parts.join(",")));
            self.game.node_mut(self.node.id())?.add_comment(self.words.join(" "));
        }
        Ok(())
    }
}

fn moves_of(sans: &[SanPlus], position: &GamePosition) -> Result<Vec<Move>, EditError> {
    let line = rules::play_out(position, sans.iter().copied());
    if line.len() < sans.len() {
        return Err(tabiya_pgn::MoveError::Illegal.into());
    }
    Ok(line)
}
