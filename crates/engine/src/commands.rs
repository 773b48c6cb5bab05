//! The two commands that engine testers expect: `go perft` and `bench`.

use std::time::Instant;

use shakmaty::Position;
use tabiya_uci_server::{
    Engine, Refusal, Search, SearchLimits,
    protocol::{Dialect, UciCommand, UciMove, UciPosition},
};

use crate::{node::Node, table::Table, uci::Tabiya, value::MAX_PLY};

/// Counts the move sequences of a given length, by first move and in all.
pub(crate) fn perft(engine: &mut Tabiya, depth: &str, control: &Search) -> Result<(), Refusal> {
    let depth = parse_depth(depth, 0).map_err(|error| format!("go perft: {error}"))?;
    let mut total = u64::from(depth == 0);
    for m in engine.root.pos.legal_moves().into_iter().filter(|_| depth > 0) {
        let count = count(&engine.root.play(m), depth - 1, control)?;
        control.print(format_args!("{}: {count}", UciMove::from_move(m, engine.spelling())));
        total += count;
    }
    control.print(format_args!("\nNodes searched: {total}"));
    Ok(())
}

fn count(node: &Node, depth: u32, control: &Search) -> Result<u64, &'static str> {
    if control.should_stop(0) {
        return Err("go perft: stopped");
    } else if depth == 0 {
        return Ok(1);
    } else if node.is_overcrowded() {
        return Err("go perft: a position has too many moves");
    }
    let moves = node.pos.legal_moves();
    if depth == 1 {
        return Ok(moves.len() as u64);
    }
    moves.iter().map(|&m| count(&node.play(m), depth - 1, control)).sum()
}

/// Openings, middlegames and endgames.
const BENCH: [&str; 8] = [
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    "r1bqk2r/2ppbppp/p1n2n2/1p2p3/4P3/1B3N2/PPPP1PPP/RNBQR1K1 b kq - 1 7",
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    "r1bq1rk1/pp2bppp/2n1pn2/8/3P4/2NB1N2/PP3PPP/R1BQ1RK1 w - - 3 10",
    "2rq1rk1/pp1bppb1/3p1np1/4n2p/3NP2P/1BN1BP2/PPPQ2P1/2KR3R w - - 0 13",
    "3r2k1/pp3pp1/2p1b2p/4P3/2P2P2/1P2N1P1/P5KP/3R4 b - - 2 28",
    "8/5pk1/6p1/R6p/P6P/6P1/r4PK1/8 w - - 4 41",
    "8/p4k2/1p3p2/2pP2p1/2P1K1P1/1P6/P7/8 w - - 0 45",
];

const BENCH_DEPTH: u32 = 13;

/// Searches fixed positions. With a depth or node limit, the node count changes with any change to
/// the search or the evaluation and with nothing else, so it uses an engine of its own.
pub(crate) fn bench(_: &mut Tabiya, arguments: &str, control: &Search) -> Result<(), Refusal> {
    let limits = bench_limits(arguments).map_err(|error| format!("bench: {error}"))?;
    let mut engine = Tabiya::new(Table::new(16)?);
    let start = Instant::now();
    for fen in BENCH {
        engine.set_position(&UciPosition::fen(fen))?;
        engine.search(&control.nested(limits.clone()));
        if control.should_stop(0) {
            return Err("bench: stopped".into());
        }
    }
    let nps = engine.nodes as f64 / start.elapsed().as_secs_f64();
    control.print(format_args!("{} nodes {nps:.0} nps", engine.nodes));
    Ok(())
}

/// Reads a bare depth, or the arguments of `go`.
fn bench_limits(arguments: &str) -> Result<SearchLimits, String> {
    if arguments.is_empty() {
        return Ok(SearchLimits::new().depth(BENCH_DEPTH));
    }
    if !arguments.contains([' ', '\t']) {
        return Ok(SearchLimits::new().depth(parse_depth(arguments, 1)?));
    }
    let mut dialect = Dialect::default();
    dialect.err_on_unused_input = true;
    let Ok(UciCommand::Go(limits)) = UciCommand::parse(&format!("go {arguments}"), dialect) else {
        return Err(format!("expected a depth or the limits of go, found {arguments:?}"));
    };
    if limits.infinite || limits.ponder {
        return Err("the search of each position must end by itself".into());
    }
    Ok(limits)
}

fn parse_depth(text: &str, min: u32) -> Result<u32, String> {
    let depth = text.parse().ok().filter(|depth| (min..MAX_PLY as u32).contains(depth));
    depth.ok_or_else(|| format!("expected a depth from {min} to {}, found {text:?}", MAX_PLY - 1))
}
