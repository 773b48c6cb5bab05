//! Unmoves per second beside retroboard, on positions from real games.

mod race;

use std::{collections::HashSet, env, fs, hint::black_box, ops::RangeInclusive, path::Path};

use race::race;
use retroboard::RetroBoard;
use tabiya::{
    retro::{RetroPosition, Rules, UnMove},
    shakmaty::{Chess, EnPassantMode, Position, fen::Fen, san::SanPlus},
};

const POSITIONS: usize = 5_000;
/// Lets retroboard bring back anything, as the lenient rules do.
const POCKET: &str = "8PNBRQ";

/// Every seventh position of the games, so that both sides move and neighbours differ.
fn positions(pgn: &str) -> Vec<Chess> {
    let mut all = Vec::new();
    for game in pgn.split("[Event ").filter(|game| !game.contains("[FEN ")) {
        let mut chess = Chess::default();
        let movetext = game.rsplit(']').next().unwrap_or_default();
        for san in movetext.split([' ', '\n', '.']).filter_map(|w| w.parse::<SanPlus>().ok()) {
            let Ok(m) = san.san.to_move(&chess) else { break };
            chess.play_unchecked(m);
            all.push(chess.clone());
        }
    }
    all.into_iter().step_by(7).collect()
}

/// The FEN of a position, if both crates give the same list for it.
fn agreed(chess: &Chess) -> Option<String> {
    let fen = Fen::from_position(chess, EnPassantMode::Legal).to_string();
    let ours = RetroPosition::from_fen(&fen, Rules::Lenient).ok()?.legal_unmoves();
    // retroboard panics on long lists.
    if ours.len() > 400 {
        return None;
    }
    let theirs = RetroBoard::new(&fen, POCKET, POCKET).ok()?.legal_unmoves();
    let theirs: HashSet<_> = theirs.iter().map(|unmove| unmove.to_retro_uci()).collect();
    (theirs == ours.iter().map(UnMove::to_retro_uci).collect()).then_some(fen)
}

/// Builds each list in full, and adds up their lengths.
fn total<P, L: AsRef<[M]>, M>(positions: &[P], list: impl Fn(&P) -> L) -> usize {
    positions.iter().map(|position| black_box(&list(position)).as_ref().len()).sum()
}

fn compare(name: &str, all: &[Chess], men: RangeInclusive<usize>) {
    let fits = |chess: &&Chess| {
        men.contains(&chess.board().occupied().count()) && chess.fullmoves().get() > 12
    };
    let fens: Vec<_> = all.iter().filter(fits).filter_map(agreed).take(POSITIONS).collect();
    let [lenient, exact] = [Rules::Lenient, Rules::Exact].map(|rules| -> Vec<_> {
        fens.iter().map(|fen| RetroPosition::from_fen(fen, rules).unwrap()).collect()
    });
    let [stocked, bare] = [POCKET, ""].map(|pocket| -> Vec<_> {
        fens.iter().map(|fen| RetroBoard::new(fen, pocket, pocket).unwrap()).collect()
    });

    let row = |mode: &str, ours: &dyn Fn() -> usize, theirs: &dyn Fn() -> usize| {
        // The exact lists are shorter, so each side is held to its own count.
        let (n, m) = (ours(), theirs());
        assert!(n == m || mode == "exact", "{mode}: {n} unmoves against {m}");
        let times = race([&mut || ours() - n, &mut || theirs() - m]);
        let (a, b) = (n as f64 / times[0].as_secs_f64(), m as f64 / times[1].as_secs_f64());
        println!(
            "{name:11} {mode:7} {} positions {n:8} unmoves  tabiya {:5.0} M/s  retroboard {:4.0} M/s  {:.2}x",
            fens.len(),
            a / 1e6,
            b / 1e6,
            a / b
        );
    };
    let theirs = || total(&stocked, RetroBoard::legal_unmoves);
    row("lenient", &|| total(&lenient, RetroPosition::legal_unmoves), &theirs);
    row("exact", &|| total(&exact, RetroPosition::legal_unmoves), &theirs);
    row("quiet", &|| total(&lenient, RetroPosition::quiet_unmoves), &|| {
        total(&bare, RetroBoard::legal_unmoves)
    });
}

fn main() {
    let shared = env::var_os("TABIYA_SHARED").expect("TABIYA_SHARED must name the corpus's parent");
    let all = positions(&fs::read_to_string(Path::new(&shared).join("corpus/bare.pgn")).unwrap());
    compare("middlegames", &all, 20..=32);
    compare("endings", &all, 3..=7);
}
