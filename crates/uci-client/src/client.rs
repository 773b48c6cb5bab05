//! The caller's side of an engine.

use std::{
    ffi::OsStr,
    fmt::Display,
    io::{self, PipeReader, PipeWriter},
    process::Command,
    sync::Arc,
    thread::{self, JoinHandle},
};

use tabiya_uci_analysis::{
    Accumulator, AnalysisRequest, ChessEngine, EngineAnalysis, EngineError, GameOver, Pending,
    protocol::{OptionKind, UciOption, UciPosition},
    shakmaty::{Chess, Color, Position},
};

use crate::{
    ClientBuilder, Exit, InProcess, Process, Search, Transport,
    driver::{self, Identity, Job, Observer, Orders, Purpose, SearchJob},
    options,
    search::Control,
    slot::{self, Slot},
    transport::{cannot_start, spawn_thread},
};

/// One running engine, for blocking and async callers alike.
///
/// Work is queued when you ask for it, and done in that order. An endless search is stopped as soon
/// as more work waits behind it. An engine that fails is killed, and all later work gives
/// [`EngineError::EngineUnavailable`].
///
/// Dropping the client sends `quit`, and blocks until the engine has gone: for no longer than
/// [`Timeouts::quit`](crate::Timeouts::quit), after which it is killed.
#[derive(Debug)]
pub struct Client {
    identity: Identity,
    driver: Driver,
    exit: Slot<Option<Exit>>,
}

/// Ends the driver's thread when dropped.
#[derive(Debug)]
struct Driver {
    orders: Arc<Orders>,
    thread: Option<JoinHandle<()>>,
}

impl Drop for Driver {
    fn drop(&mut self) {
        self.orders.close();
        // A log or a waker can drop a client on the driver's own thread.
        if let Some(thread) = self.thread.take()
            && thread.thread().id() != thread::current().id()
        {
            let _ = thread.join();
        }
    }
}

impl Client {
    /// Starts a program, given by its path or by a name to [look up](Process::locate). It fails
    /// with [`EngineError::EngineUnavailable`] if that does not run, or does not speak UCI.
    pub fn spawn(program: impl AsRef<OsStr>) -> Pending<'static, Self> {
        Self::builder().spawn(program)
    }

    /// Like [`spawn`](Self::spawn), for a program that needs arguments, a folder or an environment.
    pub fn from_command(command: Command) -> Pending<'static, Self> {
        Self::builder().try_connect(Process::spawn(command))
    }

    /// Like [`spawn`](Self::spawn), for an engine that is a function. It runs on a thread, reads
    /// commands from its first argument and writes to its second.
    pub fn in_process(
        engine: impl FnOnce(PipeReader, PipeWriter) -> io::Result<()> + Send + 'static,
    ) -> Pending<'static, Self> {
        Self::builder().try_connect(InProcess::spawn(engine))
    }

    /// For a client with options, deadlines, a log or a transport of your choice.
    pub fn builder() -> ClientBuilder {
        ClientBuilder::default()
    }

    pub(crate) fn start(
        settings: ClientBuilder,
        transport: Box<dyn Transport>,
    ) -> Pending<'static, Self> {
        let orders = Arc::new(Orders::new(transport.output().bell()));
        let ((greeted, greeting), (exited, exit)) = (slot::pair(), slot::pair());
        let theirs = orders.clone();
        let work = move || driver::run(transport, settings, theirs, greeted, exited);
        let driver = spawn_thread("uci-driver", work).map(|t| Driver { orders, thread: Some(t) });
        Pending::new(async move {
            let driver = driver.map_err(|error| cannot_start("the client's thread", error))?;
            Ok(Self { identity: greeting.pending().await?, driver, exit })
        })
    }

    /// What the engine calls itself, or `unnamed engine`.
    pub fn name(&self) -> &str {
        self.identity.name.as_deref().unwrap_or("unnamed engine")
    }

    /// Who wrote the engine, if it says.
    pub fn author(&self) -> Option<&str> {
        self.identity.author.as_deref()
    }

    /// Whether the engine can take work, which it can until it fails.
    pub fn is_ready(&self) -> bool {
        self.driver.orders.is_open()
    }

    /// The options that the engine declared.
    pub fn options(&self) -> &[UciOption] {
        &self.identity.options
    }

    /// The declared option of this name, in any case.
    pub fn option(&self, name: &str) -> Option<&UciOption> {
        options::find(self.options(), name)
    }

    /// Sets an option between searches. The empty value presses a button.
    ///
    /// It fails with [`EngineError::InvalidOption`] if the engine declared no such option or does
    /// not allow the value, if it answers with an `error` line, and for `MultiPV` and
    /// `UCI_Chess960`, which follow each request.
    pub fn set_option(&mut self, name: &str, value: impl Display) -> Pending<'static, ()> {
        let (promise, slot) = slot::pair();
        match options::check(self.options(), name, &value.to_string()) {
            Ok(setting) => self.driver.orders.submit(Job::Set(setting, promise)),
            Err(error) => promise.settle(Err(error)),
        }
        slot.pending()
    }

    /// Analyses a position.
    ///
    /// Unless you have set them yourself, `OwnBook` is turned off and `UCI_AnalyseMode` on, and for
    /// a depth or node limit `Threads` is 1, so that the result can be repeated.
    pub fn analyze(&mut self, request: AnalysisRequest) -> Search {
        self.search(request, Purpose::Analyze, None)
    }

    /// Asks for a move in a game, usually with [`Limit::Clocks`](crate::Limit::Clocks). Unlike in
    /// [`analyze`](Self::analyze), the engine keeps its own defaults, and may play from its book.
    ///
    /// To tell it of a new game, make its first request [`forgetting`](AnalysisRequest::forgetting).
    pub fn play(&mut self, request: AnalysisRequest) -> Search {
        self.search(request, Purpose::Play, None)
    }

    /// Like [`play`](Self::play), but on the opponent's time. The request's history ends with the
    /// [reply that the engine expects](EngineAnalysis::ponder).
    ///
    /// If that reply is played, call [`Search::ponder_hit`] and wait. If not, drop the search.
    /// Other work, such as [`set_option`](Self::set_option), ends the pondering: the result is then
    /// marked [`cut_off`](EngineAnalysis::cut_off), and is no move to play.
    pub fn ponder(&mut self, request: AnalysisRequest) -> Search {
        self.search(request, Purpose::Ponder, None)
    }

    /// Ends the engine as dropping does, but without blocking. It gives `None` if the engine had to
    /// be killed. Some engines crash on `quit`, which is no error here.
    pub fn quit(self) -> Pending<'static, Option<Exit>> {
        let Self { driver, exit, .. } = self;
        driver.orders.close();
        Pending::new(async move {
            let _driver = driver;
            exit.pending().await
        })
    }

    pub(crate) fn search(
        &mut self,
        request: AnalysisRequest,
        purpose: Purpose,
        observer: Option<Observer>,
    ) -> Search {
        let orders = &self.driver.orders;
        let accumulator = Accumulator::new(request.history().position(), request.lines());
        let accumulator = accumulator.expecting(self.most_lines(&request));
        let control = Arc::new(Control::new(accumulator, orders.bell.clone()));
        let (promise, slot) = slot::pair();
        match self.admit(&request) {
            Ok(position) => {
                let job = SearchJob {
                    request,
                    position,
                    purpose,
                    control: control.clone(),
                    promise,
                    observer,
                };
                orders.submit(Job::Search(Box::new(job)));
            }
            Err(error) => promise.settle(Err(error)),
        }
        Search {
            control,
            slot,
            #[cfg(feature = "stream")]
            has_streamed_result: false,
        }
    }

    /// The most lines that the engine can give for a request.
    fn most_lines(&self, request: &AnalysisRequest) -> usize {
        let most = match self.option(options::MULTI_PV).map(|option| &option.kind) {
            Some(&OptionKind::Spin { max, .. }) => usize::try_from(max).unwrap_or(1),
            Some(_) => usize::MAX,
            None => 1,
        };
        match request.limits().searchmoves.len() {
            0 => most,
            candidates => most.min(candidates),
        }
    }

    /// The `position` to send, unless the request is one that engines crash on or misread.
    fn admit(&self, request: &AnalysisRequest) -> Result<UciPosition, EngineError> {
        let invalid = |why: String| Err(EngineError::InvalidPosition(why));
        let history = request.history();
        let position = history.position();
        if matches!(history.game_over(), Some(GameOver::Checkmate | GameOver::Stalemate)) {
            return Err(EngineError::NoLegalMoves);
        }
        if history.castling_mode().is_chess960() && self.option(options::CHESS960).is_none() {
            return invalid(format!("{} does not play Chess960", self.name()));
        }
        if let Some(m) = request.limits().searchmoves.iter().find(|m| m.to_move(position).is_err())
        {
            return invalid(format!("the candidate move {m} is illegal"));
        }
        if let Some(side) = Color::ALL.into_iter().find(|&side| is_overfull(history.start(), side))
        {
            return invalid(format!("{side} has more pieces than a game can have"));
        }
        Ok(driver::recent(history))
    }
}

/// Engines keep pieces in lists that are just long enough for a real game.
fn is_overfull(position: &Chess, side: Color) -> bool {
    let count = position.board().material_side(side);
    let usual = [(count.queen, 1), (count.rook, 2), (count.bishop, 2), (count.knight, 2)];
    count.pawn + usual.map(|(has, usual)| has.saturating_sub(usual)).iter().sum::<u8>() > 8
}

impl ChessEngine for Client {
    fn name(&self) -> &str {
        self.name()
    }

    fn is_ready(&self) -> bool {
        self.is_ready()
    }

    fn analyze(&mut self, request: AnalysisRequest) -> Pending<'_, EngineAnalysis> {
        Pending::new(self.analyze(request))
    }
}
