//! Checks of what a search returns.

use tabiya_uci_analysis::{
    History, Score, UciMove,
    protocol::{BestMove, OptionKind},
    shakmaty::CastlingMode,
};

use super::{
    exchange::shorten,
    session::{Halt, Session, Step, ensure},
};

pub(super) const ONE_CLOCK: &[&str] =
    &["position startpos\ngo wtime 100", "position startpos moves e2e4\ngo btime 100"];
pub(super) const BOTH_CLOCKS: &[&str] = &[
    "position startpos\ngo wtime 100 winc 100 btime 100 binc 100",
    "position startpos moves e2e4\ngo btime 100 binc 100 wtime 100 winc 100",
];
pub(super) const SECOND_GO: &[&str] =
    &["position startpos moves d2d4\ngo wtime 100 btime 100", "go wtime 100 btime 100"];
pub(super) const EMPTY_CLOCK: &[&str] =
    &["position startpos\ngo wtime 0 btime 1000", "position startpos\ngo wtime -50 btime 1000"];

/// In each, an engine that gets the rule wrong has only illegal moves to offer, or prefers one.
pub(super) const SPECIAL_MOVES: &[&str] = &[
    // Castling gives check.
    "position fen 5k2/8/8/8/8/8/q7/4K2R w K - 0 1 moves e1g1\ngo movetime 50",
    // Only en passant gets out of check.
    "position fen 7k/5p2/4p2b/4P3/4K3/r7/8/3r4 b - - 0 1 moves f7f5\ngo movetime 50",
    // A new knight gives check, and then a pawn has to promote.
    "position fen 8/4k1P1/8/8/8/8/q7/7K w - - 0 1 moves g7g8n\ngo movetime 50",
    "position fen 8/1P6/8/8/8/6k1/5q2/7K w - - 0 1\ngo movetime 50",
];

pub(super) const CHECKMATE: &str = "R5k1/5ppp/8/8/8/8/8/4K3 b - - 0 1";
pub(super) const STALEMATE: &str = "7k/5Q2/6K1/8/8/8/8/8 b - - 0 1";

/// Plays `m` if it is legal, and spelled as the castling mode demands.
fn play(game: &mut History, m: UciMove) -> Result<(), String> {
    let legal = m.to_move(game.position()).map_err(|_| format!("{m} is not legal"))?;
    let spelling = UciMove::from_move(legal, game.castling_mode());
    if spelling != m {
        return Err(format!("{m} should be spelled {spelling}"));
    }
    game.play(legal).map_err(|error| error.to_string())
}

/// Waits for a `bestmove`, which must be legal.
pub(super) fn legal_move(session: &mut Session<'_>) -> Step<BestMove> {
    let answer = session.bestmove()?;
    let best = answer.best.ok_or_else(|| Halt::Fail("bestmove names no move".into()))?;
    play(&mut session.game.clone(), best).map_err(Halt::Fail)?;
    Ok(answer)
}

/// Sends lines that end in `go`, and waits for a legal move and for the engine to be ready again.
pub(super) fn ask(session: &mut Session<'_>, lines: &str) -> Step<BestMove> {
    session.send(lines);
    let answer = legal_move(session)?;
    session.ping("isready")?;
    Ok(answer)
}

pub(super) fn all(session: &mut Session<'_>, searches: &[&str]) -> Step {
    session.prepare()?;
    searches.iter().try_for_each(|lines| ask(session, lines).map(drop))
}

/// Offers every limit, as an engine that heeds any of them can be tested further.
pub(super) fn search(session: &mut Session<'_>) -> Step {
    session.prepare()?;
    session.send("position startpos\ngo wtime 1000 btime 1000 depth 3 movetime 100");
    session.bestmove().map(drop)
}

pub(super) fn info(session: &mut Session<'_>) -> Step {
    session.prepare()?;
    for lines in [ONE_CLOCK, BOTH_CLOCKS, SECOND_GO].concat() {
        session.send(lines);
        session.bestmove()?;
        ensure(session.infos.iter().any(|info| info.score.is_some()), "no score before bestmove")?;
        for info in &session.infos {
            ensure(
                info.broken.is_empty(),
                format!("unreadable in info: {}", shorten(&info.broken)),
            )?;
        }
        session.ping("isready")?;
    }
    Ok(())
}

/// Black is to move, first with a queen more and then with a queen less.
pub(super) fn score_side(session: &mut Session<'_>) -> Step {
    session.prepare()?;
    for (fen, is_ahead) in [
        ("3qk3/pppp4/8/8/8/8/PPPP4/4K3 b - - 0 1", true),
        ("4k3/pppp4/8/8/8/8/PPPP4/3QK3 b - - 0 1", false),
    ] {
        ask(session, &format!("position fen {fen}\ngo depth 4 movetime 200"))?;
        let mut best_lines = session.infos.iter().rev().filter(|info| info.rank() == 1);
        let score = best_lines.find_map(|info| info.score);
        let score = score.ok_or_else(|| Halt::Skip("no score".into()))?;
        let is_turned = if is_ahead { score < Score::Cp(0) } else { score > Score::Cp(0) };
        let state = if is_ahead { "ahead" } else { "behind" };
        ensure(!is_turned, format!("scored {score} with Black to move and a queen {state}"))?;
    }
    Ok(())
}

pub(super) fn legal_lines(session: &mut Session<'_>) -> Step {
    session.prepare()?;
    let lines = "position startpos moves e2e4 e7e5 g1f3 b8c6 f1b5 g8f6\ngo movetime 200";
    let BestMove { best, ponder, .. } = ask(session, lines)?;
    let expected = best.into_iter().chain(ponder).collect();
    for line in session.infos.iter().map(|info| &info.pv).chain([&expected]) {
        let mut game = session.game.clone();
        line.iter().try_for_each(|&m| play(&mut game, m)).map_err(|reason| {
            let moves: Vec<_> = line.iter().map(UciMove::to_string).collect();
            Halt::Fail(format!("{reason}, in: {}", shorten(&moves.join(" "))))
        })?;
    }
    Ok(())
}

pub(super) fn chess960(session: &mut Session<'_>) -> Step {
    session.set("UCI_Chess960", "true")?;
    session.castling = CastlingMode::Chess960;
    all(session, &["position fen 3k4/8/8/8/8/8/7q/RK6 w A - 0 1 moves b1a1\ngo movetime 50"])
}

/// Another search comes first, because the usual fault is to repeat its move.
pub(super) fn finished(session: &mut Session<'_>, fen: &str) -> Step {
    all(session, &["position startpos\ngo movetime 50"])?;
    session.send(&format!("position fen {fen}\ngo movetime 50"));
    match session.bestmove()?.best {
        Some(m) => Err(Halt::Fail(format!("played {m}, though there is no legal move"))),
        None => session.ping("isready"),
    }
}

pub(super) fn no_move(session: &mut Session<'_>) -> Step {
    session.prepare()?;
    session.send(&format!("position fen {CHECKMATE}\ngo movetime 50"));
    session.bestmove()?;
    let word = session.last_line.split_whitespace().nth(1).unwrap_or("nothing");
    ensure(matches!(word, "0000" | "(none)"), format!("wrote {}", shorten(word)))
}

pub(super) fn depth(session: &mut Session<'_>) -> Step {
    all(session, &["position startpos\ngo depth 3"])?;
    let lines = session.infos.iter().filter(|info| !info.pv.is_empty());
    let depth = lines.filter_map(|info| info.depth).max().unwrap_or(0);
    ensure(depth <= 3, format!("searched to depth {depth}"))
}

pub(super) fn nodes(session: &mut Session<'_>) -> Step {
    all(session, &["position startpos\ngo nodes 500"])?;
    // Engines look at their limits only every so many thousand nodes.
    let nodes = session.infos.iter().filter_map(|info| info.nodes).max().unwrap_or(0);
    ensure(nodes <= 100_000, format!("searched {nodes} nodes"))
}

pub(super) fn searchmoves(session: &mut Session<'_>) -> Step {
    session.prepare()?;
    let answer = ask(session, "position startpos\ngo movetime 100 searchmoves g1h3 f2f3")?;
    let played = answer.best.unwrap_or(UciMove::NULL).to_string();
    ensure(["g1h3", "f2f3"].contains(&played.as_str()), format!("played {played}"))
}

pub(super) fn multipv(session: &mut Session<'_>) -> Step {
    if !matches!(session.option("MultiPV")?.1, OptionKind::Spin { max: 3.., .. }) {
        return Err(Halt::Skip("MultiPV cannot be 3".into()));
    }
    session.set("MultiPV", "3")?;
    session.prepare()?;
    let played =
        ask(session, "position startpos moves e2e4\ngo depth 5")?.best.unwrap_or(UciMove::NULL);
    let at_rank = |rank| {
        let mut latest_first = session.infos.iter().rev().filter(|info| info.rank() == rank);
        latest_first
            .find_map(|info| info.best_move())
            .ok_or_else(|| Halt::Fail(format!("no line {rank}")))
    };
    let (first, _) = (at_rank(1)?, at_rank(3)?);
    ensure(first == played, format!("played {played}, but line 1 starts with {first}"))
}
