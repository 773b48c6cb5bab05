//! One game between two running engines.

use std::time::Duration;

use tabiya_pgn::shakmaty::{ByColor, Color, KnownOutcome, Move, Position};
use tabiya_uci_client::{
    AnalysisRequest, Cancel, Client, EngineAnalysis, EngineError, History, MissedLimit, Score,
    Search,
};

use super::{
    Adjudication, Ending, Error, Player,
    adjudication::Adjudicator,
    clock::{self, Clock},
};

/// The settings that are the same for every game.
#[derive(Clone, Debug)]
pub(super) struct Rules {
    pub(super) margin: Duration,
    pub(super) ponder: bool,
    pub(super) adjudication: Adjudication,
    #[cfg(feature = "syzygy")]
    pub(super) tablebases: Option<tabiya_uci_client::analysis::Tablebases>,
}

impl Rules {
    /// How the game ends here, if the rules of chess or the endgame tables say.
    fn end_of(&self, game: &History) -> Result<Option<(KnownOutcome, Ending)>, Error> {
        if let Some(rule) = game.game_over() {
            return Ok(game.outcome().map(|outcome| (outcome, Ending::Rules(rule))));
        }
        #[cfg(feature = "syzygy")]
        if let Some(tables) = &self.tablebases {
            return Ok(tables.outcome(game.position())?.map(|it| (it, Ending::Tablebases)));
        }
        Ok(None)
    }
}

/// What is known of a move that an engine made.
pub(super) struct Thought {
    /// For the side that moved.
    pub(super) score: Option<Score>,
    pub(super) depth: Option<u32>,
    pub(super) time: Duration,
    pub(super) clock: Option<Duration>,
    pub(super) missed_limit: Option<MissedLimit>,
}

pub(super) struct Finished {
    /// With the moves of the opening.
    pub(super) history: History,
    /// One for each move after those.
    pub(super) thoughts: Vec<Thought>,
    pub(super) outcome: KnownOutcome,
    pub(super) ending: Ending,
}

/// A search on the opponent's time, with the move that it expects.
struct Pondering {
    expected: Move,
    search: Search,
}

struct Game<'a> {
    engines: ByColor<&'a mut Client>,
    clocks: ByColor<Clock<'a>>,
    pondering: ByColor<Option<Pondering>>,
    history: History,
    thoughts: Vec<Thought>,
}

/// `None` if it was cancelled. It fails if an engine cannot play from this position at all.
pub(super) fn play<'a>(
    engines: ByColor<&'a mut Client>,
    players: ByColor<&'a Player>,
    opening: History,
    rules: &Rules,
    cancel: &Cancel,
) -> Result<Option<Finished>, Error> {
    let mut game = Game {
        engines,
        clocks: players.map(|player| Clock::new(&player.control, rules.margin)),
        pondering: ByColor::default(),
        history: opening,
        thoughts: Vec::new(),
    };
    let mut adjudicator = Adjudicator::new(rules.adjudication);
    let mut adjudicated = None;

    let (outcome, ending) = loop {
        if let Some(end) = rules.end_of(&game.history)?.or(adjudicated.take()) {
            break end;
        }
        if cancel.is_cancelled() {
            return Ok(None);
        }
        let side = game.history.turn();
        let loss = KnownOutcome::Decisive { winner: !side };
        let (analysis, time) = match game.search().timed().wait() {
            Ok(answer) => answer,
            Err(error) => match error.fault() {
                Some(fault) => break (loss, Ending::Fault { side, fault: fault.clone() }),
                None => return Err(players[side].failed(error)),
            },
        };
        if let Err(late) = game.clocks[side].charge(time) {
            let is_drawn = game.history.position().has_insufficient_material(!side);
            break (if is_drawn { KnownOutcome::Draw } else { loss }, Ending::Time { side, late });
        }
        game.make_move(&analysis, time).map_err(|error| players[side].failed(error))?;
        adjudicated = adjudicator.see(&game.history, analysis.white_score());
        if let Some(expected) = analysis.ponder.filter(|_| rules.ponder) {
            game.ponder(side, expected);
        }
    };
    Ok(Some(Finished { history: game.history, thoughts: game.thoughts, outcome, ending }))
}

impl Game<'_> {
    /// The search for the side to move.
    fn search(&mut self) -> Search {
        let side = self.history.turn();
        // An engine that ended its pondering by itself has broken the protocol, and is asked anew.
        if let Some(Pondering { expected, search }) = self.pondering[side].take()
            && self.history.moves().last() == Some(&expected)
            && !search.is_finished()
        {
            search.ponder_hit();
            return search;
        }
        let request = AnalysisRequest::new(&self.history, clock::limit(&self.clocks, side));
        let is_its_first_move = self.thoughts.len() < 2;
        self.engines[side].play(if is_its_first_move { request.forgetting() } else { request })
    }

    fn make_move(&mut self, analysis: &EngineAnalysis, time: Duration) -> Result<(), EngineError> {
        let clock = &self.clocks[self.history.turn()];
        self.history.play(analysis.best_move)?;
        self.thoughts.push(Thought {
            score: analysis.score,
            depth: analysis.depth,
            time,
            clock: clock.left(),
            missed_limit: clock.fixed_limit().and_then(|limit| analysis.missed_limit(limit)),
        });
        Ok(())
    }

    fn ponder(&mut self, side: Color, expected: Move) {
        let mut guess = self.history.clone();
        let can_ponder = self.engines[side].option("Ponder").is_some();
        if can_ponder && guess.play(expected).is_ok() && guess.game_over().is_none() {
            let request = AnalysisRequest::new(guess, clock::limit(&self.clocks, side));
            let search = self.engines[side].ponder(request);
            self.pondering[side] = Some(Pondering { expected, search });
        }
    }
}
