//! Between a score and the `[%eval]` of a PGN comment.

use shakmaty::Color;
use tabiya_pgn::Eval;

use crate::{Score, WhiteScore};

impl From<WhiteScore> for Eval {
    fn from(score: WhiteScore) -> Eval {
        match score.for_side(Color::White) {
            Score::Cp(centipawns) => Eval::Centipawns(centipawns),
            Score::Mate(moves) => Eval::Mate { winner: Color::White, moves },
            Score::Mated(moves) => Eval::Mate { winner: Color::Black, moves },
        }
    }
}

impl From<Eval> for WhiteScore {
    fn from(eval: Eval) -> WhiteScore {
        match eval {
            Eval::Centipawns(centipawns) => WhiteScore::new(Score::Cp(centipawns), Color::White),
            Eval::Mate { winner, moves } => WhiteScore::new(Score::Mate(moves), winner),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blacks_scores_go_into_pgn_and_back() {
        for (score, text) in
            [(Score::Cp(40), "-0.4"), (Score::mate(3), "#-3"), (Score::mate(0), "#0")]
        {
            let score = WhiteScore::new(score, Color::Black);
            assert_eq!(Eval::from(score).to_string(), text);
            assert_eq!(WhiteScore::from(text.parse::<Eval>().unwrap()), score);
        }
    }
}
