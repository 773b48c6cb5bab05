//! Any number of games that do not repeat. Each has the tags and the first moves of a real game, and
//! then goes on at random between players with random names.

use std::{
    fs::File,
    io::{self, BufWriter, Write},
    path::Path,
};

use tabiya::{
    pgn::{Game, Reader},
    shakmaty::{Chess, Position, san::SanPlus},
};

/// About what a real game has.
const PLIES: usize = 70;
/// So many plies are a real game's. Real games share more, which is less work for a tree.
const REAL_PLIES: usize = 4;
const PLAYERS: usize = 50_000;
/// As in Lichess's dumps, one game in so many has scores. A player called `Ada` has White in those.
const SCORED_ONE_IN: usize = 16;

/// Knuth's linear congruential generator, whose high bits are the good ones.
struct Random(u64);

impl Random {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % limit
    }
}

/// With `has_comments`, the games have clocks and some have scores, as those of `real` do.
pub(crate) fn write(real: &Path, count: usize, has_comments: bool, target: &Path) {
    let real: Vec<Game> = Reader::open(real).unwrap().games().map(Result::unwrap).collect();
    let (mut out, mut random) = (BufWriter::new(File::create(target).unwrap()), Random(2026));
    for (index, game) in real.iter().cycle().take(count).enumerate() {
        let is_scored = index % SCORED_ONE_IN == 0;
        for (name, value) in game.tags().iter() {
            let value = match name {
                "White" if is_scored => "Ada".into(),
                "White" | "Black" => format!("{name}{}", random.below(PLAYERS / 2)),
                "Site" => format!("https://example.org/{index}"),
                _ => value.into(),
            };
            writeln!(out, "[{name} \"{value}\"]").unwrap();
        }
        write_moves(&mut out, game, has_comments.then_some(is_scored), &mut random).unwrap();
    }
    out.into_inner().unwrap().sync_all().unwrap();
}

/// `is_scored` is `None` for no comments at all.
fn write_moves(
    out: &mut impl Write,
    game: &Game,
    is_scored: Option<bool>,
    random: &mut Random,
) -> io::Result<()> {
    let mut opening = game.main_line().take(REAL_PLIES).filter_map(|node| node.mv());
    let (mut position, mut seconds, mut centipawns) = (Chess::new(), [300; 2], 0.0);
    writeln!(out)?;
    for ply in 0..PLIES {
        let legal = position.legal_moves();
        let mv = opening.next().unwrap_or_else(|| legal[random.below(legal.len())]);
        let san = SanPlus::from_move_and_play_unchecked(&mut position, mv);
        // A mate could contradict the result.
        if position.is_checkmate() || position.is_stalemate() {
            break;
        }
        match (ply % 2, is_scored) {
            (0, _) => write!(out, "{}. {san} ", ply / 2 + 1)?,
            (_, Some(_)) => write!(out, "{}... {san} ", ply / 2 + 1)?,
            (_, None) => write!(out, "{san} ")?,
        }
        let Some(is_scored) = is_scored else { continue };
        write!(out, "{{ ")?;
        if is_scored {
            // Most moves lose little, and a few lose much.
            let loss = (random.below(100).pow(3) / 4000) as f64;
            centipawns += if ply % 2 == 0 { -loss } else { loss };
            write!(out, "[%eval {:.2}] ", centipawns / 100.0)?;
        }
        let clock = &mut seconds[ply % 2];
        *clock -= random.below(9);
        write!(out, "[%clk 0:{:02}:{:02}] }} ", *clock / 60, *clock % 60)?;
    }
    writeln!(out, "{}\n", game.result())
}
