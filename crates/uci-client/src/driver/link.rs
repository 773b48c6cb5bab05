//! Typed messages over a transport, with a clock, a log, and an eye on an engine's health.

use std::{
    collections::VecDeque,
    fmt::Display,
    sync::Arc,
    time::{Duration, Instant},
};

use tabiya_uci_analysis::{
    Fault, FaultKind,
    protocol::{CheckStatus, Register, UciCommand, UciResponse},
};

use super::Orders;
use crate::{Exit, RecvError, Traffic, Transport, builder::Log, slot, transport::Event};

/// The longest single wait. It lets us notice a suspension of this process, and the death of an
/// engine whose own children keep its output open.
const TICK: Duration = Duration::from_secs(1);
/// How long a dying engine gets to explain itself.
const LAST_WORDS: Duration = Duration::from_millis(500);
const KEPT_LINES: usize = 20;
const KEPT_BYTES: usize = 300;
/// More lines than this with no message among them are junk, not diagnostics.
const MOST_JUNK: u32 = 10_000;
/// An engine may write a burst of lines in each exchange, and then so many a second. The most that
/// real ones write is a few hundred depths of two hundred lines, when every move mates.
const BURST: f64 = 200_000.0;
const RATE: f64 = 10_000.0;

#[expect(clippy::large_enum_variant, reason = "it is mostly a response, and is never stored")]
pub(super) enum Heard {
    Response(UciResponse),
    /// The client has new orders.
    Rung,
    Deadline,
}

pub(super) struct Link {
    transport: Box<dyn Transport>,
    orders: Arc<Orders>,
    log: Option<Log>,
    /// The time that we have been awake for. Deadlines are on this clock.
    now: Duration,
    read_at: Instant,
    /// When the last line that we heard left the pipe.
    pub(super) heard_at: Instant,
    last_output: VecDeque<String>,
    /// Lines of junk since the last message in either direction.
    junk: u32,
    /// How many lines the engine may still write at once.
    allowance: f64,
    input_lost: bool,
    registered: bool,
}

impl Link {
    pub(super) fn new(
        transport: Box<dyn Transport>,
        orders: Arc<Orders>,
        log: Option<Log>,
    ) -> Self {
        Self {
            transport,
            orders,
            log,
            now: Duration::ZERO,
            read_at: Instant::now(),
            heard_at: Instant::now(),
            last_output: VecDeque::new(),
            junk: 0,
            allowance: BURST,
            input_lost: false,
            registered: false,
        }
    }

    pub(super) fn now(&mut self) -> Duration {
        let at = Instant::now();
        let passed = (at - self.read_at).min(2 * TICK);
        self.read_at = at;
        self.allowance = BURST.min(self.allowance + RATE * passed.as_secs_f64());
        self.now += passed;
        self.now
    }

    /// A failure shows in the next `hear`, after whatever the engine still wrote.
    pub(super) fn send(&mut self, command: impl Display) {
        let line = command.to_string();
        self.note(Traffic::Sent(&line));
        self.input_lost |= self.transport.send(&line).is_err();
    }

    /// Gives the engine a clean slate for a new exchange.
    pub(super) fn begin(&mut self) {
        (self.junk, self.allowance) = (0, BURST);
    }

    pub(super) fn hear(&mut self, deadline: Duration) -> Result<Heard, Fault> {
        loop {
            if self.orders.is_closing() {
                return Err(slot::closed());
            }
            let left = deadline.saturating_sub(self.now());
            if left.is_zero() {
                return Ok(Heard::Deadline);
            }
            match self.transport.output().next(left.min(TICK)) {
                Ok(Event::Rung) => return Ok(Heard::Rung),
                Ok(Event::Line(line, at)) => {
                    let parsed = line.parse().ok();
                    let report = reported(&line);
                    self.heard_at = at;
                    self.allowance -= 1.0 + (line.len() / 256) as f64;
                    self.junk = if parsed.is_some() { 0 } else { self.junk + 1 };
                    self.keep(Event::Line(line, at));
                    self.check(parsed.as_ref())?;
                    report.map_or(Ok(()), Err)?;
                    if let Some(response) = parsed {
                        return Ok(Heard::Response(response));
                    }
                }
                Ok(event) => self.keep(event),
                Err(RecvError::Timeout) if self.seems_alive() => {}
                Err(RecvError::TooLong) => {
                    let message = "it flooded its output with a line of more than 1 MiB";
                    return Err(Fault::new(FaultKind::Flooded, message));
                }
                Err(_) => return Err(self.death()),
            }
        }
    }

    pub(super) fn has_unread(&self) -> bool {
        !self.transport.output().is_empty()
    }

    fn seems_alive(&mut self) -> bool {
        !self.input_lost && self.transport.wait(Duration::ZERO).is_none()
    }

    /// Deals with what an engine may do at any time.
    fn check(&mut self, response: Option<&UciResponse>) -> Result<(), Fault> {
        let (kind, message) = match response {
            _ if self.junk > MOST_JUNK => {
                (FaultKind::Junk, "it flooded its output with junk that is not UCI")
            }
            _ if self.allowance < 0.0 => (FaultKind::Flooded, "it flooded its output"),
            Some(UciResponse::CopyProtection(CheckStatus::Error)) => {
                (FaultKind::CannotStart, "its copy protection check failed")
            }
            Some(UciResponse::Registration(CheckStatus::Error)) if !self.registered => {
                self.registered = true;
                self.send(Register::later());
                return Ok(());
            }
            _ => return Ok(()),
        };
        Err(Fault::new(kind, message))
    }

    /// The fault of an engine whose `answer` is overdue.
    pub(super) fn overdue(&self, answer: &str, waited: Duration) -> Fault {
        let (kind, deed) = if self.junk > 0 {
            (FaultKind::Junk, "wrote junk that is not UCI")
        } else if self.allowance < BURST - RATE {
            (FaultKind::Flooded, "flooded its output")
        } else {
            (FaultKind::Stalled, "stalled")
        };
        Fault::new(kind, format!("it {deed}: no {answer} in {waited:?}"))
    }

    fn death(&mut self) -> Fault {
        let exit = self.drain(LAST_WORDS);
        let message = match &exit {
            Some(Exit::Failed(why)) => format!("it died: {why}"),
            Some(_) => "it died".into(),
            None => "it closed its input or output".into(),
        };
        let mut fault = Fault::new(FaultKind::Died, message);
        if let Some(Exit::Status(status)) = exit {
            fault.exit_status = Some(status);
        }
        fault
    }

    /// Reads all that the engine still writes, and waits for its end.
    fn drain(&mut self, patience: Duration) -> Option<Exit> {
        let start = Instant::now();
        while let Some(left) = patience.checked_sub(start.elapsed())
            && let Ok(event) = self.transport.output().next_of_either(left)
        {
            self.keep(event);
        }
        self.transport.wait(patience.saturating_sub(start.elapsed()))
    }

    /// Ends the engine, and adds its last output to `fault`. Only a sound one is asked first.
    pub(super) fn finish(mut self, fault: &mut Fault, patience: Duration) -> Option<Exit> {
        if fault.kind == FaultKind::Reported {
            // The message has that line already.
            self.last_output.retain(|line| reported(line).as_ref() != Some(fault));
        }
        fault.last_output = self.last_output.iter().cloned().collect();
        let patience = if fault.kind == FaultKind::Closed { patience } else { Duration::ZERO };
        // No kill reaches an engine on a thread or on another machine, so it needs this to go.
        self.send(UciCommand::Quit);
        self.transport.close_input();
        self.drain(patience)
    }

    fn note(&self, traffic: Traffic<'_>) {
        if let Some(log) = &self.log {
            log(traffic);
        }
    }

    fn keep(&mut self, event: Event) {
        let mut line = match event {
            Event::Line(line, _) => {
                self.note(Traffic::Received(&line));
                line
            }
            Event::Stderr(line) => {
                self.note(Traffic::Stderr(&line));
                line
            }
            Event::Rung => return,
        };
        if line.len() > KEPT_BYTES {
            line = format!("{}...", &line[..line.floor_char_boundary(KEPT_BYTES)]);
        }
        if self.last_output.len() == KEPT_LINES {
            self.last_output.pop_front();
        }
        self.last_output.push_back(line);
    }
}

/// Lc0 answers a command that fails with `error` and the reason, and with nothing else.
fn reported(line: &str) -> Option<Fault> {
    let words = line.strip_prefix("error ")?.trim();
    let words = &words[..words.floor_char_boundary(KEPT_BYTES)];
    Some(Fault::new(FaultKind::Reported, format!("it reported the error {words:?}")))
}

impl Drop for Link {
    /// If a log or a transport panics, no caller is left waiting.
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.orders.shut(&Fault::new(FaultKind::Closed, "its client's thread panicked"));
        }
    }
}
