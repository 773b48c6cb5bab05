//! Exercises as PGN and EPD, and the choice among them.

use shakmaty::{EnPassantMode, Outcome, Position, fen::Epd};
use tabiya_pgn::{EditError, Game, NodeId};
use tabiya_tactics::Theme;

use crate::{Exercise, Phase, ReviewedGame, rules};

/// Chooses among the exercises of one game after another, as `tabiya report --puzzles` does.
///
/// ```
/// use tabiya_review::{PuzzleChoice, ReviewedGame, tactics::Theme};
///
/// fn print_ten_forks(games: &[ReviewedGame]) {
///     let mut choice = PuzzleChoice::new().themes([Theme::Fork]).count(10);
///     for game in games {
///         choice.take(game).iter().for_each(|exercise| print!("{}", game.puzzle(exercise)));
///     }
/// }
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct PuzzleChoice {
    themes: Vec<Theme>,
    allowed: Vec<Theme>,
    phases: Vec<Phase>,
    left: Option<usize>,
}

impl PuzzleChoice {
    /// Takes every exercise.
    pub fn new() -> PuzzleChoice {
        PuzzleChoice::default()
    }

    /// Takes only those with one of these themes, if any are given.
    pub fn themes(self, themes: impl IntoIterator<Item = Theme>) -> PuzzleChoice {
        PuzzleChoice { themes: themes.into_iter().collect(), ..self }
    }

    /// Takes only those whose mistake [allowed](crate::Explanation::allowed) one of these themes, if
    /// any are given.
    pub fn allowed(self, themes: impl IntoIterator<Item = Theme>) -> PuzzleChoice {
        PuzzleChoice { allowed: themes.into_iter().collect(), ..self }
    }

    /// Takes only those in one of these phases, if any are given.
    pub fn phases(self, phases: impl IntoIterator<Item = Phase>) -> PuzzleChoice {
        PuzzleChoice { phases: phases.into_iter().collect(), ..self }
    }

    /// Takes only the first so many, over all the games.
    pub fn count(self, count: usize) -> PuzzleChoice {
        PuzzleChoice { left: Some(count), ..self }
    }

    /// The chosen exercises of the next game.
    pub fn take(&mut self, game: &ReviewedGame) -> Vec<Exercise> {
        if self.left == Some(0) {
            return Vec::new();
        }
        let mut exercises = game.exercises();
        exercises.retain(|exercise| {
            let mut allowed =
                game.explanation(exercise.index).into_iter().flat_map(|it| &it.allowed);
            exercise.fits(&self.themes, &self.phases)
                && (self.allowed.is_empty() || allowed.any(|it| self.allowed.contains(&it.theme)))
        });
        if let Some(left) = &mut self.left {
            exercises.truncate(*left);
            *left -= exercises.len();
        }
        exercises
    }
}

impl ReviewedGame {
    /// Each of its [exercises](ReviewedGame::exercises) as a [puzzle](ReviewedGame::puzzle).
    pub fn puzzles(&self) -> Vec<Game> {
        self.exercises().iter().map(|exercise| self.puzzle(exercise)).collect()
    }

    /// One of its exercises as a game, with the tags `Themes` and `Phase`. The main line is the
    /// solution. The other accepted moves are variations with no mark, and the move that was played
    /// is a variation with its mark.
    pub fn puzzle(&self, exercise: &Exercise) -> Game {
        let mut puzzle = Game::new();
        // This cannot fail: the tags' names are valid, and the moves are legal.
        _ = self.fill(&mut puzzle, exercise);
        puzzle
    }

    fn fill(&self, puzzle: &mut Game, exercise: &Exercise) -> Result<(), EditError> {
        for name in ["Event", "Site", "Date", "Round", "White", "Black"] {
            let unknown = if name == "Date" { "????.??.??" } else { "?" };
            puzzle.set_tag(name, self.game().tags().get(name).unwrap_or(unknown))?;
        }
        puzzle.set_result(Outcome::Unknown);
        for (name, value) in Game::from_position(exercise.position.clone()).tags().iter() {
            puzzle.set_tag(name, value)?;
        }
        puzzle.set_tag("Themes", theme_names(exercise))?;
        if let Some(phase) = exercise.phase {
            puzzle.set_tag("Phase", phase)?;
        }
        let solver = exercise.position.turn().fold_wb("White", "Black");
        puzzle.node_mut(NodeId::ROOT)?.add_comment(match exercise.mate_in {
            Some(moves) => format!("{solver} to move and mate in {moves}."),
            None => format!("{solver} to move."),
        });

        let mut last = NodeId::ROOT;
        for (turn, accepted) in exercise.solution.chunks(2).zip(&exercise.accepted) {
            let before = last;
            last = turn.iter().try_fold(last, |last, &mv| puzzle.add_move(last, mv))?;
            for &other in &accepted[1..] {
                puzzle.add_move(before, other)?;
            }
        }
        let Some(played) = self.review().moves.get(exercise.index) else { return Ok(()) };
        let mistake = puzzle.add_san(NodeId::ROOT, &played.san.to_string())?;
        let why = self.explanation(exercise.index).and_then(|it| it.why.as_deref());
        puzzle.node_mut(mistake)?.set_nags(played.mark().map(Into::into)).add_comment(format!(
            "Played in game {}. {}",
            self.number(),
            why.unwrap_or_default()
        ));
        Ok(())
    }

    /// One of its exercises as a line of EPD, with no line end. `bm` has the accepted first moves,
    /// `pv` the solution, `c0` the themes and `c1` the phase.
    pub fn puzzle_epd(&self, exercise: &Exercise) -> String {
        let start = &exercise.position;
        let first_moves = exercise.accepted.iter().take(1).flatten();
        let best: Vec<_> = first_moves.map(|&mv| start.san(mv)).collect();
        format!(
            "{} bm {}; id \"game {}, move {number} of {}\"; pv {}; c0 \"{}\"; c1 \"{}\"; hmvc {}; fmvn {number};",
            Epd::from_position(start, EnPassantMode::Legal),
            rules::joined(&best),
            self.number(),
            start.turn().fold_wb("White", "Black"),
            rules::joined(&rules::in_san(start, &exercise.solution)),
            theme_names(exercise),
            exercise.phase.map_or("", Phase::as_str),
            start.halfmoves(),
            number = start.fullmoves(),
        )
    }
}

fn theme_names(exercise: &Exercise) -> String {
    exercise.themes.iter().map(|tactic| tactic.theme.name()).collect::<Vec<_>>().join(" ")
}
