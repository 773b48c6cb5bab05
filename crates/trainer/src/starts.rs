//! Where playouts begin: positions of real games, endings made from them, and Chess960.

use std::collections::HashSet;

use fastrand::Rng;
use shakmaty::{
    Board, CastlingMode, Chess, Color, EnPassantMode, File, Position, Rank, Setup, Square,
};
use tabiya_pgn::Reader;

use crate::Result;

/// A position, and how many plies to play from it.
pub(crate) struct Start {
    pub(crate) position: Chess,
    pub(crate) plies: u32,
}

pub(crate) struct Starts {
    positions: Vec<Chess>,
}

impl Starts {
    /// Takes the distinct positions of the file `games`, but for those of the file `unseen`.
    pub(crate) fn read(games: &str, unseen: &str) -> Result<Starts> {
        let mut known: HashSet<Chess> = positions_of(unseen)?.into_iter().collect();
        let mut positions = positions_of(games)?;
        positions.retain(|position| known.insert(position.clone()));
        if positions.is_empty() {
            return Err(format!("{games}: no positions to start from").into());
        }
        Ok(Starts { positions })
    }

    pub(crate) fn choose(&self, rng: &mut Rng) -> Start {
        let real = self.positions[rng.usize(..self.positions.len())].clone();
        match rng.u32(..100) {
            0..3 => Start { position: chess960(rng), plies: 50 },
            3..20 => Start { position: thin_out(real, rng), plies: 20 },
            _ => Start { position: real, plies: 14 },
        }
    }
}

fn positions_of(path: &str) -> Result<Vec<Chess>> {
    let mut positions = Vec::new();
    for game in Reader::open(path)?.games() {
        for (_, position) in game?.positions() {
            let setup = position.to_setup(EnPassantMode::Legal);
            // This leaves out variants, and composed positions with more men than a sample holds.
            positions.extend(setup.position::<Chess>(CastlingMode::Chess960).ok());
        }
    }
    Ok(positions)
}

fn chess960(rng: &mut Rng) -> Chess {
    let mut roles = File::ALL.map(|file| {
        Board::new().role_at(Square::from_coords(file, Rank::First)).expect("the rank is full")
    });
    loop {
        rng.shuffle(&mut roles);
        let mut board = Board::new();
        for (file, role) in File::ALL.into_iter().zip(roles) {
            for color in Color::ALL {
                board.set_piece_at(Square::from_coords(file, color.backrank()), role.of(color));
            }
        }
        let bishops = board.bishops() & board.white();
        let has_both_shades = bishops.into_iter().filter(|square| square.is_dark()).count() == 1;
        // Both rooks can castle only if the king stands between them.
        let setup = Setup { castling_rights: board.rooks(), board, ..Setup::default() };
        if has_both_shades && let Ok(position) = setup.position(CastlingMode::Chess960) {
            return position;
        }
    }
}

/// Takes men off the board in pairs of about equal worth, as exchanges would.
fn thin_out(position: Chess, rng: &mut Rng) -> Chess {
    let mut board = position.board().clone();
    for _ in 0..rng.u32(4..24) {
        let kinds = [
            board.pawns(),
            board.knights() | board.bishops(),
            board.rooks(),
            board.queens(),
            board.knights() | board.bishops() | board.rooks(),
        ];
        let kind = kinds[rng.usize(..kinds.len())];
        let pair = Color::ALL.map(|color| rng.choice(kind & board.by_color(color)));
        if let [Some(one), Some(other)] = pair {
            board.discard_piece_at(one);
            board.discard_piece_at(other);
        }
    }
    let setup = Setup { board, turn: position.turn(), ..Setup::empty() };
    setup.position(CastlingMode::Standard).unwrap_or(position)
}
