//! Checks of when a search, or the engine, ends.

use std::time::{Duration, Instant};

use tabiya_uci_analysis::protocol::{OptionKind, SetOption, UciOption};

use super::{
    play::legal_move,
    session::{Halt, Session, Step, ensure},
};
use crate::Exit;

pub(super) fn idle_stop(session: &mut Session<'_>) -> Step {
    session.ping("stop\nponderhit\nisready")?;
    session.watch(100)
}

pub(super) fn quit(session: &mut Session<'_>) -> Step<Exit> {
    session.prepare()?;
    session.send("quit");
    session.exit()
}

pub(super) fn quit_status(session: &mut Session<'_>) -> Step {
    let exit = quit(session)?;
    ensure(exit.success(), format!("the engine ended ({exit})"))
}

pub(super) fn end_of_input(session: &mut Session<'_>) -> Step {
    session.prepare()?;
    session.close_input();
    session.exit().map(drop)
}

/// A busy machine can delay any one answer, so only a second overrun counts.
fn in_time(session: &mut Session<'_>, position: &str, limits: &str, millis: u64) -> Step {
    let allowed = Duration::from_millis(millis).saturating_add(session.timeout / 30);
    let mut taken = Duration::MAX;
    for _ in 0..2 {
        session.ping(&format!("position {position}\nisready"))?;
        let start = Instant::now();
        session.send(&format!("go {limits}"));
        session.bestmove()?;
        taken = taken.min(start.elapsed());
        if taken <= allowed {
            return Ok(());
        }
    }
    Err(Halt::Fail(format!("took {} ms of {millis}", taken.as_millis())))
}

pub(super) fn movetime(session: &mut Session<'_>) -> Step {
    session.prepare()?;
    in_time(session, "startpos", "movetime 300", 300)
}

/// The traps are to read the opponent's clock, to spend an increment before it is earned, and to
/// overshoot on the last move of a period.
pub(super) fn clock(session: &mut Session<'_>) -> Step {
    session.prepare()?;
    in_time(session, "startpos", "wtime 400 btime 90000", 400)?;
    in_time(session, "startpos moves e2e4", "wtime 90000 btime 400", 400)?;
    in_time(session, "startpos moves d2d4 d7d5", "wtime 400 btime 400 winc 2000 binc 2000", 400)?;
    in_time(session, "startpos moves c2c4", "wtime 400 btime 400 movestogo 1", 400)
}

/// Starts an endless search, and lets it get going.
fn think(session: &mut Session<'_>) -> Step {
    session.prepare()?;
    session.send("position startpos\ngo infinite");
    session.watch(200)
}

/// Ends a search with `command`, for exactly one legal move.
fn release(session: &mut Session<'_>, command: &str) -> Step {
    session.send(command);
    legal_move(session)?;
    session.ping("isready")
}

pub(super) fn stop(session: &mut Session<'_>) -> Step {
    think(session)?;
    release(session, "stop")?;
    // Nor may that stop reach the next search.
    session.send("go infinite");
    session.watch(200)?;
    release(session, "stop")
}

/// The fault is a race, so it gets several chances.
pub(super) fn early_stop(session: &mut Session<'_>) -> Step {
    session.prepare()?;
    (0..10).try_for_each(|_| release(session, "position startpos\ngo infinite\nstop"))
}

pub(super) fn infinite(session: &mut Session<'_>) -> Step {
    session.prepare()?;
    session.send("position fen 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1\ngo infinite");
    session.watch(1000)?;
    release(session, "stop")
}

pub(super) fn isready_in_search(session: &mut Session<'_>) -> Step {
    think(session)?;
    session.ping("isready")?;
    session.watch(100)?;
    release(session, "stop")
}

pub(super) fn setoption_in_search(session: &mut Session<'_>) -> Step {
    // A new hash size is what usually waits for the search, but any option will do.
    let change = |option: &UciOption| match option.kind {
        OptionKind::Spin { default, min, max } if option.name.eq_ignore_ascii_case("Hash") => {
            let size = if default == 32 { 16 } else { 32 };
            Some((0, SetOption::new(&option.name, size.min(max).max(min))))
        }
        OptionKind::Spin { default, .. } => Some((1, SetOption::new(&option.name, default))),
        OptionKind::Check { default } => Some((2, SetOption::new(&option.name, default))),
        _ => None,
    };
    let best = session.options.iter().filter_map(change).min_by_key(|(rank, _)| *rank);
    let (_, change) = best.ok_or_else(|| Halt::Skip("no option to set".into()))?;
    think(session)?;
    session.send(&change.to_string());
    // An engine may take the change as the end of the search, so no time is left for that to show.
    release(session, "stop")
}

pub(super) fn ponder(session: &mut Session<'_>, end: &str) -> Step {
    session.set("Ponder", "true")?;
    session.prepare()?;
    session.send("position startpos moves e2e4 e7e5\ngo ponder wtime 300 btime 300");
    session.watch(400)?;
    release(session, end)
}

pub(super) fn quit_in_search(session: &mut Session<'_>) -> Step {
    think(session)?;
    session.send("quit");
    session.exit().map(drop)
}

pub(super) fn end_of_input_in_search(session: &mut Session<'_>) -> Step {
    think(session)?;
    session.close_input();
    session.exit().map(drop)
}
