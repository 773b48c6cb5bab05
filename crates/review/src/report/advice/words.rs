//! Puts the evidence of the moves into words, where it is strong enough.

use tabiya_tactics::Theme;

use super::{
    Advice, AdviceKind,
    chance::is_habit,
    evidence::{Advisor, Evidence, HURRIED_SECONDS, Topic},
};
use crate::{Phase, Report};

pub(super) fn of_moves(advisor: &Advisor, report: &Report) -> Vec<Advice> {
    let stands = |(topic, evidence): &(&Topic, &Evidence)| match topic {
        Topic::Allowed(_) | Topic::Missed(_) | Topic::Blunders | Topic::Flag => {
            is_habit(evidence.cost.games, report.scored)
        }
        Topic::Hurry if advisor.hurried.per_100_moves() <= advisor.calm.per_100_moves() => false,
        Topic::Hurry | Topic::Phase(_) | Topic::Conversion => evidence.cost.is_surely_positive(),
    };
    let standing = advisor.topics.iter().filter(stands);
    standing.map(|(&topic, evidence)| advice(topic, evidence, advisor, report)).collect()
}

fn advice(topic: Topic, evidence: &Evidence, advisor: &Advisor, report: &Report) -> Advice {
    let games = evidence.cost.games;
    let new = |kind, text, practice| Advice {
        examples: evidence.examples.values(),
        ..Advice::new(kind, text, practice, evidence.cost.sum, games)
    };
    let habit = |what: String| {
        let hurried = match evidence.hurried {
            0 => String::new(),
            moves => format!(", {moves} of them with under {HURRIED_SECONDS} seconds"),
        };
        format!("You {what} {} times in {} games{hurried}.", evidence.moves, report.scored)
    };
    let about_time = |text, practice| Advice {
        max_seconds: Some(HURRIED_SECONDS),
        ..new(AdviceKind::Time, text, practice)
    };
    match topic {
        Topic::Allowed(theme) => {
            let (what, practice) = allowed(theme);
            Advice { themes: themes(theme), ..new(AdviceKind::Allowed, habit(what), practice) }
        }
        Topic::Missed(theme) => {
            let (what, practice) = missed(theme);
            Advice { themes: themes(theme), ..new(AdviceKind::Missed, habit(what), practice) }
        }
        Topic::Blunders => new(AdviceKind::Blunders, habit("blundered".into()), LOOK_FOR_THEIRS),
        Topic::Hurry => about_time(
            format!(
                "With under {HURRIED_SECONDS} seconds left you made {} mistakes and blunders per 100 moves, against {} earlier in the same {games} games.",
                advisor.hurried.per_100_moves(),
                advisor.calm.per_100_moves()
            ),
            "Keep time for the end: move faster in quiet positions, or play with an increment.",
        ),
        Topic::Flag => about_time(
            format!(
                "You lost {games} of {} games on time, {} of them in a position that was level or better.",
                report.scored, advisor.needless_flags
            ),
            "Look at the clock every few moves, and stay close to your opponent's time.",
        ),
        Topic::Phase(phase) => {
            let text = format!(
                "You lose ground in the {phase}: over {games} games, your winning chances fell there by {:.0} percentage points on average.",
                100.0 * evidence.cost.mean()
            );
            Advice { phase: Some(phase), ..new(AdviceKind::Phase, text, in_phase(phase)) }
        }
        Topic::Conversion => new(
            AdviceKind::Conversion,
            format!(
                "You had a winning position in {games} games, and won {} of them.",
                report.won_positions.results.wins
            ),
            "When you are well ahead, stop the threats first and trade pieces. Play these positions out again.",
        ),
    }
}

const LOOK_FOR_THEIRS: &str =
    "Before you move, look for each check, capture and threat that your opponent will have.";

fn themes(lesson: Theme) -> Vec<Theme> {
    let belongs = |theme: &Theme| *theme == lesson || (theme.is_mate() && lesson.is_mate());
    Theme::ALL.into_iter().filter(belongs).collect()
}

/// What the player did, and what to do.
fn allowed(theme: Theme) -> (String, &'static str) {
    let practice = match theme {
        Theme::HangingPiece => {
            let practice = "Before you move, check that each of your pieces will still be safe.";
            return ("left a piece hanging".into(), practice);
        }
        Theme::TrappedPiece => {
            let practice = "Before a piece goes deep or to the edge, count its ways back.";
            return ("let a piece be trapped".into(), practice);
        }
        Theme::Fork => {
            "Before you move, look for a square from which two of your pieces can be hit."
        }
        Theme::Pin | Theme::Skewer | Theme::DiscoveredAttack | Theme::DoubleCheck => {
            "Watch each enemy bishop, rook or queen that is in line with your king or queen."
        }
        _ if theme.is_mate() => {
            "Before you move, go through every check that your opponent will have."
        }
        _ => LOOK_FOR_THEIRS,
    };
    (format!("allowed {}", noun(theme)), practice)
}

fn missed(theme: Theme) -> (String, &'static str) {
    let practice = match theme {
        Theme::HangingPiece => {
            "After each move of your opponent's, ask what it has left unguarded."
        }
        _ if theme.is_mate() => "When the enemy king is short of squares, try every check.",
        _ => "On each move, look at your checks, captures and threats before anything else.",
    };
    (format!("missed {}", noun(theme)), practice)
}

fn noun(theme: Theme) -> String {
    match theme {
        Theme::HangingPiece => "a free piece".into(),
        Theme::TrappedPiece => "a way to trap a piece".into(),
        Theme::CapturingDefender => "the capture of a defender".into(),
        Theme::Attraction | Theme::Intermezzo => format!("an {}", theme.words()),
        _ if theme.is_mate() => "a forced mate".into(),
        _ => format!("a {}", theme.words()),
    }
}

fn in_phase(phase: Phase) -> &'static str {
    match phase {
        Phase::Opening => "Learn the right move at each place where you went wrong early.",
        Phase::Middlegame => {
            "Solve the positions in which you went wrong, and take your time over each."
        }
        Phase::Endgame => {
            "Play out the endings that you misplayed, until you can hold or win them."
        }
    }
}
