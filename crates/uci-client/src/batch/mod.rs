//! Many positions on several engines: a file of FENs, or an EPD test suite.
//!
//! ```no_run
//! use std::fs::File;
//! use tabiya_uci_client::{Launcher, Limit, batch::{Batch, Positions, SuiteScore}};
//!
//! let positions = Positions::new(File::open("suite.epd")?);
//! let batch = Batch::new(Launcher::program("stockfish"), Limit::Nodes(100_000));
//! let mut score = SuiteScore::default();
//! for answer in batch.jobs(4.try_into()?).run(positions)? {
//!     score.add(&answer);
//! }
//! println!("{} solved, {} missed", score.solved, score.missed);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod positions;
mod suite;

use std::{
    io,
    num::NonZeroUsize,
    sync::{Arc, Mutex},
};

use tabiya_uci_analysis::{AnalysisRequest, EngineAnalysis, EngineError, Epd, GameOver, Limit};

use self::suite::Finder;
pub use self::{
    positions::{Entry, Positions, ReadError},
    suite::{Found, SuiteScore},
};
use crate::{
    Cancel, Launcher, Ordered, Pool, Restartable,
    driver::{Observer, Purpose},
    lock,
};

/// How often the engine may fail on one position before that is given up.
const TRIES: usize = 2;

/// How to analyse many positions. The engine forgets between them, so with a depth or node limit
/// the answers do not depend on their order or on the number of jobs.
#[derive(Clone, Debug)]
#[must_use]
pub struct Batch {
    engine: Launcher,
    limits: Vec<Limit>,
    lines: usize,
    lines_in_tests: usize,
    jobs: NonZeroUsize,
}

/// What became of one line.
#[derive(Debug)]
#[non_exhaustive]
pub struct Answer {
    /// The line, and its position if it has one.
    pub entry: Entry,
    /// The engine's name, if one was asked.
    pub engine: Option<String>,
    /// `None` for a bad line, and for a checkmate or stalemate.
    pub analysis: Option<Result<EngineAnalysis, EngineError>>,
    /// For a test that was solved, when the engine took to a right move for good.
    pub found: Option<Found>,
}

impl Answer {
    /// Whether the engine passes the test. One on which it failed is missed. It is `None` if the
    /// line is no test, or if the engine cannot play the position.
    pub fn solved(&self) -> Option<bool> {
        self.test().map(|_| self.found.is_some())
    }

    /// What the engine's move earns, if the test gives points.
    pub fn points(&self) -> Option<u32> {
        let epd = self.test()?;
        match &self.analysis {
            Some(Ok(analysis)) => epd.points(analysis.best_move),
            _ => epd.most_points().and(Some(0)),
        }
    }

    /// The test, if the engine could be put to it.
    fn test(&self) -> Option<&Epd> {
        let was_tried = !matches!(self.analysis, None | Some(Err(EngineError::InvalidPosition(_))));
        self.entry.position.as_ref().ok().filter(|epd| epd.is_test() && was_tried)
    }
}

impl Batch {
    /// The best line of each position, on one engine.
    pub fn new(engine: Launcher, limit: Limit) -> Self {
        Self { engine, limits: vec![limit], lines: 1, lines_in_tests: 1, jobs: NonZeroUsize::MIN }
    }

    /// Adds a limit. The first one reached ends a search.
    pub fn with_limit(mut self, limit: Limit) -> Self {
        self.limits.push(limit);
        self
    }

    /// Asks for this many of the best moves in each test. More than one slows the search.
    pub fn lines_in_tests(self, lines_in_tests: usize) -> Self {
        Self { lines_in_tests, ..self }
    }

    /// Asks for this many of the best moves in each position that is no test.
    pub fn lines(self, lines: usize) -> Self {
        Self { lines, ..self }
    }

    /// Runs up to this many engines. Each is started when it is first needed.
    pub fn jobs(self, jobs: NonZeroUsize) -> Self {
        Self { jobs, ..self }
    }

    /// Gives one answer for each entry, in order. An engine that fails is started again and asked
    /// once more.
    ///
    /// # Errors
    /// If the limit is [`Limit::Infinite`], or the system has no more threads to give.
    pub fn run(
        self,
        positions: impl IntoIterator<Item = Entry, IntoIter: Send + 'static>,
    ) -> io::Result<Ordered<Answer>> {
        if self.limits.iter().all(|&limit| limit == Limit::Infinite) {
            return Err(io::Error::new(io::ErrorKind::InvalidInput, "a batch needs a limit"));
        }
        Pool::new(self.jobs).run(positions, || {
            let (batch, mut engine) = (self.clone(), Restartable::new(self.engine.clone()));
            move |entry, _: &Cancel| batch.answer(&mut engine, entry)
        })
    }

    fn answer(&self, engine: &mut Restartable, entry: Entry) -> Answer {
        let mut answer = Answer { entry, engine: None, analysis: None, found: None };
        let Ok(epd) = &answer.entry.position else { return answer };
        if matches!(epd.history().game_over(), Some(GameOver::Checkmate | GameOver::Stalemate)) {
            return answer;
        }
        for _ in 0..TRIES {
            let result = self.search(engine, epd, &mut answer.engine);
            // An engine that did not even start will not start now.
            let has_started = answer.engine.is_some();
            let try_again = has_started && result.as_ref().is_err_and(EngineError::needs_restart);
            answer.found = result.as_ref().ok().and_then(|(_, found)| *found);
            answer.analysis = Some(result.map(|(analysis, _)| analysis));
            if !try_again {
                break;
            }
        }
        answer
    }

    fn search(
        &self,
        engine: &mut Restartable,
        epd: &Epd,
        name: &mut Option<String>,
    ) -> Result<(EngineAnalysis, Option<Found>), EngineError> {
        let client = engine.client()?;
        *name = Some(client.name().to_owned());
        let request = AnalysisRequest::new(epd.history(), Limit::Infinite);
        let request = self.limits.iter().copied().fold(request, AnalysisRequest::with_limit);
        let lines = if epd.is_test() { self.lines_in_tests } else { self.lines };
        let request = request.with_lines(lines).forgetting();

        let finder = Arc::new(Mutex::new(Finder::new(epd.clone())));
        let shared = finder.clone();
        let observer = Observer(Box::new(move |info, elapsed| lock(&shared).see(info, elapsed)));
        let search = client.search(request, Purpose::Analyze, Some(observer));
        let (analysis, elapsed) = search.timed().wait()?;
        let found = lock(&finder).finish(&analysis, elapsed);
        Ok((analysis, found))
    }
}
