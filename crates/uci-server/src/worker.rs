//! Carries out the GUI's commands, in order, on the thread that owns the engine.

use std::{
    panic::{self, AssertUnwindSafe},
    sync::Arc,
    thread,
    time::Instant,
};

use crate::{
    Engine, Refusal, Search, SearchLimits, Server, TimeManager,
    backlog::{Backlog, Job},
    output::{Output, diagnostic},
    protocol::{UciCommand, UciPosition, UciResponse},
    signal::Signal,
};

const NO_POSITION: &str = "go: the last position was refused, so there is nothing to search";

pub(crate) struct Worker<'a, E> {
    server: Server<E>,
    backlog: &'a Backlog,
    output: &'a Output,
    /// Of the position that the engine holds.
    ply: u32,
    /// The last `position` was refused, so the engine holds another than the GUI believes.
    position_lost: bool,
    debug: bool,
    /// When the last search or command ended.
    free_since: Instant,
}

impl<'a, E: Engine> Worker<'a, E> {
    pub(crate) fn new(server: Server<E>, backlog: &'a Backlog, output: &'a Output) -> Self {
        Worker {
            server,
            backlog,
            output,
            ply: 0,
            position_lost: false,
            debug: false,
            free_since: Instant::now(),
        }
    }

    pub(crate) fn work(mut self) {
        while !self.output.is_closed()
            && let Some(job) = self.backlog.pop()
        {
            match job {
                Job::Reply(line) => self.output.send(line),
                Job::Plain(command) => drop(attempt(self.output, || self.obey(command))),
                Job::LosePosition => self.position_lost = true,
                Job::Go { limits, signal, read_at } => self.go(limits, &signal, read_at),
                Job::Command { index, arguments, signal } => {
                    let search = self.handle(SearchLimits::new(), &signal, Instant::now());
                    let (name, command) = &mut self.server.commands[index];
                    if self.position_lost && name.starts_with("go ") {
                        self.output.send(diagnostic(NO_POSITION));
                    } else {
                        let engine = &mut self.server.host.engine;
                        attempt(self.output, || command(engine, &arguments, &search));
                    }
                    search.close();
                    self.finish(&signal);
                }
            }
        }
    }

    fn obey(&mut self, command: UciCommand) -> Result<(), Refusal> {
        let server = &mut self.server;
        match command {
            UciCommand::Uci => {
                self.output.send(UciResponse::IdName(server.name.clone()));
                self.output.send(UciResponse::IdAuthor(server.author.clone()));
                server.options.declared().for_each(|option| self.output.send(option));
                self.output.send(UciResponse::UciOk);
            }
            UciCommand::Debug(debug) => self.debug = debug,
            UciCommand::SetOption(change) => server.options.set(&mut server.host, &change)?,
            UciCommand::UciNewGame => server.host.engine.new_game(),
            UciCommand::Position(position) => {
                self.position_lost = true;
                server.host.engine.set_position(&position).map_err(|e| format!("position: {e}"))?;
                self.position_lost = false;
                self.ply = ply_of(&position);
            }
            // The reader has taken the rest, but for `register`, which no free engine needs.
            _ => {}
        }
        Ok(())
    }

    fn handle(&self, limits: SearchLimits, signal: &Arc<Signal>, start: Instant) -> Search {
        let time = TimeManager::new(&limits, self.ply, self.server.host.move_overhead);
        let time = time.with_clock(move || start.elapsed());
        Search::attached(limits, time, signal.clone(), self.output.clone(), self.debug)
    }

    fn go(&mut self, limits: SearchLimits, signal: &Arc<Signal>, read_at: Instant) {
        self.backlog.begin_search(signal).into_iter().for_each(|line| self.output.send(line));
        // The GUI's clock has run since it sent `go`, unless a script sent that ahead.
        let search = self.handle(limits, signal, read_at.max(self.free_since));
        let engine = &mut self.server.host.engine;
        let best = attempt(self.output, || {
            if self.position_lost {
                return Err(NO_POSITION.into());
            }
            let watched = search.clone();
            if search.time().hard_limit().is_some() {
                thread::Builder::new()
                    .name("uci clock".into())
                    .spawn(move || watched.watch_clock())?;
            }
            Ok(engine.search(&search))
        });
        let best = search.conclude(best);
        if !self.output.is_closed() {
            signal.wait_for_release();
        }
        // First, so that an `isready` sent in answer to this move waits for what precedes it.
        self.finish(signal);
        self.output.send(UciResponse::BestMove(best));
    }

    fn finish(&mut self, signal: &Arc<Signal>) {
        self.backlog.finish(signal);
        self.free_since = Instant::now();
    }
}

/// Runs the author's code, and tells the GUI if it refuses or panics.
fn attempt<T>(output: &Output, code: impl FnOnce() -> Result<T, Refusal>) -> Option<T> {
    let result = panic::catch_unwind(AssertUnwindSafe(code)).unwrap_or_else(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let text = text.or(payload.downcast_ref().copied()).unwrap_or("no message");
        Err(format!("the engine panicked: {text}").into())
    });
    result.map_err(|refusal| output.send(diagnostic(refusal))).ok()
}

/// How many plies into the game a position is. The FEN's fields tell, so no board is needed.
fn ply_of(position: &UciPosition) -> u32 {
    let mut fields = position.fen.as_deref().unwrap_or_default().split_ascii_whitespace();
    let is_black = fields.nth(1).is_some_and(|side| side.eq_ignore_ascii_case("b"));
    let fullmoves = fields.nth(3).and_then(|number| number.parse::<u16>().ok()).unwrap_or(1);
    2 * u32::from(fullmoves.saturating_sub(1)) + u32::from(is_black) + position.moves.len() as u32
}
