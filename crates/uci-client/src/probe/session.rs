//! One engine under one check. Every wait in here has a deadline.

use std::{
    collections::VecDeque,
    time::{Duration, Instant},
};

use tabiya_uci_analysis::{
    History,
    protocol::{BestMove, Dialect, OptionKind, UciCommand, UciInfo, UciOption, UciResponse},
    shakmaty::CastlingMode,
};

use super::exchange::{Exchange, shorten};
use crate::{Exit, RecvError, Traffic, Transport, transport::Event};

/// How many options and info lines are remembered, however many come.
const MOST_KEPT: usize = 1000;
/// How many bytes of each. Real lines stay far below it.
const LONGEST_KEPT: usize = 1 << 16;

/// Why a check ended early.
pub(super) enum Halt {
    Fail(String),
    Skip(String),
}

pub(super) type Step<T = ()> = Result<T, Halt>;

pub(super) fn ensure(holds: bool, otherwise: impl Into<String>) -> Step {
    if holds { Ok(()) } else { Err(Halt::Fail(otherwise.into())) }
}

pub(super) struct Session<'a> {
    engine: &'a mut dyn Transport,
    pub(super) timeout: Duration,
    exchange: Exchange,
    pub(super) name: Option<String>,
    pub(super) author: Option<String>,
    pub(super) options: Vec<UciOption>,
    /// The first `option` line that could not be read.
    pub(super) bad_option: Option<String>,
    /// The position last sent.
    pub(super) game: History,
    pub(super) castling: CastlingMode,
    /// Whether a `bestmove` is due.
    searching: bool,
    /// The latest info lines of the latest search.
    pub(super) infos: VecDeque<UciInfo>,
    /// The line that ended the latest wait.
    pub(super) last_line: String,
}

impl<'a> Session<'a> {
    pub(super) fn new(engine: &'a mut dyn Transport, timeout: Duration) -> Session<'a> {
        Session {
            engine,
            timeout,
            exchange: Exchange::default(),
            name: None,
            author: None,
            options: Vec::new(),
            bad_option: None,
            game: History::default(),
            castling: CastlingMode::Standard,
            searching: false,
            infos: VecDeque::new(),
            last_line: String::new(),
        }
    }

    /// Sends lines in one write, and notes what they mean. An engine that has gone shows in the
    /// next wait.
    pub(super) fn send(&mut self, text: &str) {
        let mut dialect = Dialect::default();
        dialect.clamp_negatives = true;
        for line in text.split('\n') {
            self.exchange.record(Traffic::Sent(line));
            match UciCommand::parse(line, dialect) {
                Ok(UciCommand::Go(_)) => (self.searching, self.infos) = (true, VecDeque::new()),
                Ok(UciCommand::Position(position)) => {
                    let game = History::from_uci(&position, self.castling);
                    self.game = game.expect("the checks send only legal positions");
                }
                _ => {}
            }
        }
        let _ = self.engine.send(text);
    }

    /// The next line of standard output, if one comes within `limit` of `since`.
    fn line(&mut self, since: Instant, limit: Duration) -> Result<String, RecvError> {
        loop {
            let left = limit.checked_sub(since.elapsed()).ok_or(RecvError::Timeout)?;
            match self.engine.output().next(left)? {
                Event::Line(mut line, _) => {
                    line.truncate(line.floor_char_boundary(LONGEST_KEPT));
                    self.exchange.record(Traffic::Received(&line));
                    return Ok(line);
                }
                Event::Stderr(line) => self.exchange.record(Traffic::Stderr(&line)),
                _ => {}
            }
        }
    }

    /// Listens for up to `limit`, until `pick` takes a message. A `bestmove` that it does not take
    /// is a failure.
    fn listen<T>(
        &mut self,
        limit: Duration,
        pick: impl Fn(&UciResponse) -> Option<T>,
    ) -> Step<Option<T>> {
        let since = Instant::now();
        loop {
            let line = match self.line(since, limit) {
                Ok(line) => line,
                Err(RecvError::Timeout) => return Ok(None),
                Err(error) => return Err(self.loss(error)),
            };
            let response = match line.parse::<UciResponse>() {
                Ok(response) => response,
                Err(error) if error.command() == Some("option") => {
                    self.bad_option
                        .get_or_insert_with(|| format!("{error}, in: {}", shorten(&line)));
                    continue;
                }
                Err(_) => continue,
            };
            let picked = pick(&response);
            match response {
                UciResponse::IdName(name) => self.name = Some(shorten(&name)),
                UciResponse::IdAuthor(author) => self.author = Some(author),
                UciResponse::Option(option) if self.options.len() < MOST_KEPT => {
                    self.options.push(option)
                }
                UciResponse::Info(info) => {
                    self.infos.push_back(info);
                    self.infos.drain(..self.infos.len().saturating_sub(MOST_KEPT));
                }
                UciResponse::BestMove(_) => {
                    ensure(self.searching, "bestmove with no search running")?;
                    ensure(picked.is_some(), "the search ended by itself")?;
                    self.searching = false;
                }
                _ => {}
            }
            if picked.is_some() {
                self.last_line = line;
                return Ok(picked);
            }
        }
    }

    /// Explains why no more lines will come.
    fn loss(&mut self, error: RecvError) -> Halt {
        let (since, limit) = (Instant::now(), Duration::from_millis(300));
        while let Some(left) = limit.checked_sub(since.elapsed())
            && let Ok(Event::Stderr(line)) = self.engine.output().next_of_either(left)
        {
            self.exchange.record(Traffic::Stderr(&line));
        }
        let exit = self.engine.wait(limit);
        Halt::Fail(
            exit.map_or_else(|| error.to_string(), |exit| format!("the engine ended ({exit})")),
        )
    }

    fn expect<T>(
        &mut self,
        what: &str,
        limit: Duration,
        pick: impl Fn(&UciResponse) -> Option<T>,
    ) -> Step<T> {
        self.listen(limit, pick)?.ok_or_else(|| Halt::Fail(format!("no {what} within {limit:?}")))
    }

    pub(super) fn greet(&mut self) -> Step {
        self.send("uci");
        let limit = self.timeout.saturating_mul(3);
        self.expect("uciok", limit, |r| matches!(r, UciResponse::UciOk).then_some(()))
    }

    /// Gets ready to search. A book would answer without searching.
    pub(super) fn prepare(&mut self) -> Step {
        if self.option("OwnBook").is_ok() {
            self.set("OwnBook", "false")?;
        }
        self.send("ucinewgame\nisready");
        self.readyok_within(self.timeout.saturating_mul(3))
    }

    /// A declared option. The check is skipped if there is none.
    pub(super) fn option(&self, name: &str) -> Step<(&str, &OptionKind)> {
        let found = self.options.iter().find(|option| option.name.eq_ignore_ascii_case(name));
        let option = found.ok_or_else(|| Halt::Skip(format!("no option {name}")))?;
        Ok((&option.name, &option.kind))
    }

    pub(super) fn set(&mut self, name: &str, value: &str) -> Step {
        self.send(&format!("setoption name {} value {value}", self.option(name)?.0));
        Ok(())
    }

    pub(super) fn readyok_within(&mut self, limit: Duration) -> Step {
        self.expect("readyok", limit, |r| matches!(r, UciResponse::ReadyOk).then_some(()))
    }

    /// Sends `isready` in some spelling, and waits for the answer.
    pub(super) fn ping(&mut self, text: &str) -> Step {
        self.send(text);
        self.readyok_within(self.timeout)
    }

    /// Lets time pass, in which no `bestmove` may come.
    pub(super) fn watch(&mut self, millis: u64) -> Step {
        self.listen(Duration::from_millis(millis), |_| None::<()>)?;
        self.exchange.remark(&format!("{millis} ms pass"));
        Ok(())
    }

    pub(super) fn bestmove(&mut self) -> Step<BestMove> {
        // The longest search of any check takes a second.
        self.expect("bestmove", self.timeout.saturating_add(Duration::from_secs(1)), |response| {
            match response {
                UciResponse::BestMove(best) => Some(best.clone()),
                _ => None,
            }
        })
    }

    pub(super) fn close_input(&mut self) {
        self.exchange.remark("the input is closed");
        self.engine.close_input();
    }

    pub(super) fn exit(&mut self) -> Step<Exit> {
        self.exit_within(self.timeout)
            .ok_or_else(|| Halt::Fail(format!("still running after {:?}", self.timeout)))
    }

    /// Reads on meanwhile, or a full pipe could be what keeps the engine alive.
    fn exit_within(&mut self, limit: Duration) -> Option<Exit> {
        let (since, slice) = (Instant::now(), Duration::from_millis(10));
        while since.elapsed() < limit {
            let slice_start = Instant::now();
            let error =
                std::iter::repeat_with(|| self.line(slice_start, slice)).find_map(Result::err);
            let wait = if error == Some(RecvError::Timeout) { Duration::ZERO } else { slice };
            if let Some(exit) = self.engine.wait(wait) {
                return Some(exit);
            }
        }
        None
    }

    /// Gives the engine a moment to end in good order, and returns what was said before.
    pub(super) fn end(mut self) -> Vec<String> {
        let lines = std::mem::take(&mut self.exchange).into_lines();
        self.send("quit");
        self.exit_within(Duration::from_millis(100));
        lines
    }
}
