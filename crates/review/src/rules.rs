//! What the rules of chess settle, whatever an engine or a comment says.

use shakmaty::{Chess, Color, KnownOutcome, Move, Position, san::SanPlus};
use tabiya_pgn::{Game, GameOver, GamePosition};
use tabiya_uci_analysis::{Score, WhiteScore};

/// How many plies of a better line are kept.
pub(crate) const LONGEST_LINE: usize = 12;

/// Lichess takes this as given, rather than the engine's view of the start position.
pub(crate) fn usual_start_score(start: &GamePosition) -> Option<WhiteScore> {
    (start.as_chess() == Some(&Chess::new())).then(|| WhiteScore::new(Score::Cp(15), Color::White))
}

pub(crate) fn drawn() -> WhiteScore {
    WhiteScore::new(Score::Cp(0), Color::White)
}

/// Whether the last move stalemates, or completes the repetition or the fifty moves on which the
/// game was drawn. An engine scores such a position as if play went on.
pub(crate) fn ends_drawn(game: &Game) -> bool {
    match game.game_over() {
        Some(GameOver::Stalemate) => true,
        Some(GameOver::Repetition | GameOver::FiftyMoves) => {
            game.result() == KnownOutcome::Draw.into()
        }
        _ => false,
    }
}

/// The move that must be played, if there is no other.
pub(crate) fn only_move(position: &GamePosition) -> Option<Move> {
    match position.all_legal_moves()[..] {
        [only] => Some(only),
        _ => None,
    }
}

/// The score before a forced move, from the one after it.
pub(crate) fn before_forced_move(after: WhiteScore, mover: Color) -> WhiteScore {
    match after.for_side(mover) {
        Score::Mate(moves) => WhiteScore::new(Score::Mate(moves.saturating_add(1)), mover),
        _ => after,
    }
}

/// The score after a forced move, from the one before it.
pub(crate) fn after_forced_move(before: WhiteScore, mover: Color) -> WhiteScore {
    match before.for_side(mover) {
        Score::Mate(moves @ 2..) => WhiteScore::new(Score::Mate(moves - 1), mover),
        _ => before,
    }
}

/// The moves of a line in SAN, up to the first that is not legal.
pub(crate) fn play_out(
    start: &(impl Position + Clone),
    line: impl IntoIterator<Item = SanPlus>,
) -> Vec<Move> {
    let mut position = start.clone();
    let play = |san: SanPlus| {
        let mv = san.san.to_move(&position).ok()?;
        position.play_unchecked(mv);
        Some(mv)
    };
    line.into_iter().map_while(play).collect()
}

/// As much of a legal line as a review keeps.
pub(crate) fn in_san(start: &GamePosition, line: &[Move]) -> Vec<SanPlus> {
    let mut position = start.clone();
    let play = |&mv: &Move| {
        let san = position.san(mv);
        position.advance_unchecked(mv);
        san
    };
    line.iter().take(LONGEST_LINE).map(play).collect()
}

/// Moves with spaces between them.
pub(crate) fn joined(line: &[SanPlus]) -> String {
    line.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}
