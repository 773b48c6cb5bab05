//! One search, from `position` to `bestmove`.

use std::{
    sync::atomic::Ordering::SeqCst,
    time::{Duration, Instant},
};

use tabiya_uci_analysis::{
    EngineAnalysis, EngineError, Fault, History, UciInfo, UciMove,
    protocol::{BestMove, UciCommand, UciPosition, UciResponse},
    shakmaty::{EnPassantMode, Position, fen::Fen},
};

use super::{Driver, Purpose, SearchJob, link::Heard, watch::Watch};
use crate::lock;

/// Ethereal loses a `stop` that comes before its search has begun, and then hangs. So we hold our
/// word until an engine has shown that it searches, or for this long. The wait shrinks for an engine
/// that never shows it.
pub(super) const HEAD_START: Duration = Duration::from_millis(250);

/// GNU Chess ignores a node limit. In a simple position it then reaches its greatest depth before
/// any `stop` can reach it, overflows its own output buffer, and aborts.
const GNU_CHESS_DEPTH: u32 = 12;

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Pondering,
    Searching,
    /// `stop` has been sent, and `bestmove` is due by this time.
    Stopping(Duration),
}

struct Run<'a> {
    job: &'a SearchJob,
    phase: Phase,
    watch: Watch,
    /// When `go` or `ponderhit` went to the engine.
    sent_at: Instant,
    /// When the engine can be spoken to.
    listens_at: Duration,
    /// It used up its head start without a word.
    was_mute: bool,
    has_line: bool,
    has_update: bool,
    /// The engine ran past its node or depth limit. What it says from there on depends on when our
    /// `stop` arrives, so it is left out and the result can be repeated.
    overrun: bool,
    overdue: bool,
    /// Other work ended its pondering.
    interrupted: bool,
    /// It has shown the mate that was asked for. Many engines would search on.
    has_mate: bool,
}

/// The `position` for a history. Engines have buffers of fixed size, so of a very long game only
/// the last hundred plies are sent: to repeat an older position, fifty moves must have passed.
pub(crate) fn recent(history: &History) -> UciPosition {
    let mut command = UciPosition::from(history);
    if command.moves.len() > 400 {
        let (mut start, old) = (history.start().clone(), command.moves.len() - 100);
        history.moves()[..old].iter().for_each(|&m| start.play_unchecked(m));
        command.fen = Some(Fen::from_position(&start, EnPassantMode::Legal).to_string());
        command.moves.drain(..old);
    }
    command
}

impl Driver {
    pub(super) fn search(&mut self, job: &SearchJob) -> Result<(), Fault> {
        self.prepare(job)?;
        if job.control.cancel.load(SeqCst) {
            return Ok(());
        }
        let mut go = job.request.limits().clone();
        go.ponder = job.purpose == Purpose::Ponder;
        if self.is_gnu_chess && go.nodes.is_some() {
            go.depth.get_or_insert(GNU_CHESS_DEPTH);
        }
        self.link.begin();
        self.link.send(&job.position);
        // Stamped first, since the write may hand our core to the engine.
        let sent_at = Instant::now();
        self.link.send(&go);

        let now = self.link.now();
        let mut run = Run {
            job,
            phase: if go.ponder { Phase::Pondering } else { Phase::Searching },
            watch: Watch::new(&job.request, self.timeouts, now),
            sent_at,
            listens_at: now + self.head_start,
            was_mute: false,
            has_line: false,
            has_update: false,
            overrun: false,
            overdue: false,
            interrupted: false,
            has_mate: false,
        };
        let best = loop {
            let deadline = self.steer(&mut run)?;
            match self.link.hear(deadline)? {
                Heard::Response(UciResponse::BestMove(best)) => break best,
                Heard::Response(UciResponse::Info(info)) => run.see(&info, self.link.now()),
                _ => {}
            }
        };
        // An engine that answers while it ponders has used only the opponent's time.
        if run.phase != Phase::Pondering {
            _ = job.control.elapsed.set(self.link.heard_at.saturating_duration_since(run.sent_at));
        }
        // A `stop` that crossed the `bestmove` may draw a second one from a careless engine.
        self.unsynced = matches!(run.phase, Phase::Stopping(_));
        self.tainted = run.overrun;
        self.head_start = if run.was_mute { self.head_start / 2 } else { HEAD_START };
        if !job.control.cancel.load(SeqCst) {
            job.promise.settle(run.conclude(best)?);
        }
        Ok(())
    }

    fn prepare(&mut self, job: &SearchJob) -> Result<(), Fault> {
        for setting in self.settings.changes(job) {
            self.link.send(setting);
            self.unsynced = true;
        }
        if job.request.forgets() || self.tainted {
            self.link.send(UciCommand::UciNewGame);
            (self.unsynced, self.tainted) = (true, false);
        }
        // Whatever followed the last `bestmove` must not be taken for the next answer.
        if self.unsynced || self.link.has_unread() { self.sync() } else { Ok(()) }
    }

    /// Sends `stop` or `ponderhit` if one is due, and says when to look again.
    fn steer(&mut self, run: &mut Run<'_>) -> Result<Duration, Fault> {
        let (now, control) = (self.link.now(), &run.job.control);
        let pondering = match run.phase {
            Phase::Stopping(deadline) if now < deadline => return Ok(deadline),
            Phase::Stopping(_) => {
                return Err(self.link.overdue("bestmove after stop", self.timeouts.stop));
            }
            phase => phase == Phase::Pondering,
        };
        let hit = pondering && control.ponder_hit.load(SeqCst);
        let endless = pondering && !hit || run.job.request.limits().infinite;
        let deadline = if pondering { Duration::MAX } else { run.watch.deadline() };
        run.overdue = now >= deadline;
        let makes_way = endless && self.orders.has_work();
        let stop = run.overdue
            || run.overrun
            || run.has_mate && !pondering
            || control.stop.load(SeqCst)
            || control.cancel.load(SeqCst)
            || makes_way;
        if !stop && !hit {
            return Ok(deadline);
        }
        if now < run.listens_at {
            return Ok(run.listens_at);
        }
        run.was_mute = !run.listens_at.is_zero();
        if stop {
            run.interrupted = pondering && makes_way;
            self.link.send(UciCommand::Stop);
            run.phase = Phase::Stopping(now.saturating_add(self.timeouts.stop));
        } else {
            run.sent_at = Instant::now();
            self.link.send(UciCommand::PonderHit);
            run.phase = Phase::Searching;
            run.watch = Watch::new(&run.job.request, self.timeouts, now);
        }
        self.steer(run)
    }
}

impl Run<'_> {
    fn see(&mut self, info: &UciInfo, now: Duration) {
        if info.depth.is_some()
            || info.nodes.is_some()
            || info.score.is_some()
            || info.currmove.is_some()
        {
            self.watch.progress(now);
            self.listens_at = Duration::ZERO;
        }
        let limited = self.has_line && self.phase != Phase::Pondering;
        self.overrun |= limited && self.watch.is_overrun(info);
        if self.overrun {
            return;
        }
        let mut accumulator = lock(&self.job.control.accumulator);
        let has_changed = accumulator.push(info);
        self.has_line = accumulator.first_line().is_some();
        drop(accumulator);
        self.has_update |= has_changed;
        self.has_mate |= self.watch.is_mate_asked_for(info);
        if let Some(observe) = &self.job.observer {
            observe.0(info, self.sent_at.elapsed());
        }
        if has_changed || self.has_update && info.currmove.is_some() {
            self.job.promise.announce();
        }
    }

    /// The outer error is the end of the engine, the inner one only of this search.
    fn conclude(&self, mut best: BestMove) -> Result<Result<EngineAnalysis, EngineError>, Fault> {
        let accumulator = lock(&self.job.control.accumulator);
        let history = self.job.request.history();
        let spell = |m| UciMove::from_move(m, history.castling_mode());
        let stopped_mute = matches!(self.phase, Phase::Stopping(_)) && best == BestMove::none();
        if (self.overrun || stopped_mute)
            && let Some(line) = accumulator.first_line()
            && let [first, rest @ ..] = line
        {
            best = BestMove::new(*first).ponder(rest.first().copied());
        }
        let mut analysis = match accumulator.finish(&best) {
            Err(EngineError::AnalysisFailed(fault)) => return Err(fault),
            Err(error) => return Ok(Err(error)),
            Ok(analysis) => analysis,
        };
        analysis.cut_off = self.overrun || self.overdue || self.interrupted;

        let candidates = &self.job.request.limits().searchmoves;
        let allowed = |m| candidates.is_empty() || candidates.contains(&spell(m));
        if !allowed(analysis.best_move) {
            let ignored = "the engine ignored the list of candidate moves";
            return Ok(Err(EngineError::AnalysisFailed(ignored.into())));
        }
        Ok(Ok(analysis))
    }
}
