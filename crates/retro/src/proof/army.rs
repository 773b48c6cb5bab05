//! The fewest moves in which one side's men can take up their places in the goal.
//!
//! Each empty place needs a man of its own, so this is the cheapest way to pair them. A man's way
//! is measured on a board that has only the men that never move, such as a pawn that is still on
//! its first square in the goal. A man that is in its place already is left there: any way through
//! that place is as short for the man who would have taken it over.

use shakmaty::{
    Bitboard, Board, ByRole, CastlingSide, Chess, Color, Position, Rank, Role, Square, attacks,
};

use crate::{RetroPosition, unmove::home};

/// More moves than a side can have.
const FAR: u8 = 200;

/// The moves from each square.
type Distances = [u8; 64];

/// Where the goal has a man.
struct Place {
    role: Role,
    square: Square,
    for_its_like: Distances,
    /// For a pawn that promotes on the way.
    for_a_pawn: Distances,
}

pub(super) struct Army {
    color: Color,
    goal: ByRole<Bitboard>,
    rights: Bitboard,
    places: Vec<Place>,
}

impl Army {
    pub(super) fn new(goal: &RetroPosition, color: Color) -> Army {
        let (board, walls) = (&goal.board, unmoved(goal));
        let place = |(square, role): (Square, Role)| {
            let mut at_the_place = [FAR; 64];
            at_the_place[square as usize] = 0;
            if role == Role::Pawn {
                return Place {
                    role,
                    square,
                    for_its_like: pawn_distances(color, at_the_place, walls),
                    for_a_pawn: [FAR; 64],
                };
            }
            let for_its_like = officer_distances(role, square, walls);
            let mut promoted = [FAR; 64];
            for square in
                Bitboard::from((!color).backrank()).into_iter().filter(|_| role != Role::King)
            {
                promoted[square as usize] = for_its_like[square as usize];
            }
            Place { role, square, for_its_like, for_a_pawn: pawn_distances(color, promoted, walls) }
        };
        let men = board.iter().filter(|(_, piece)| piece.color == color);
        Army {
            color,
            goal: ByRole::new_with(|role| board.by_piece(role.of(color))),
            rights: goal.castling_rights & color.backrank(),
            places: men.map(|(square, piece)| place((square, piece.role))).collect(),
        }
    }

    /// How many of its men are still to be captured. `None` if it has too few already.
    pub(super) fn losses(&self, board: &Board) -> Option<u8> {
        (board.by_color(self.color).count() as u8).checked_sub(self.places.len() as u8)
    }

    /// At least how many moves the side needs, with so many `captures` to make. `None` if it is more
    /// than `most`.
    pub(super) fn moves_needed(
        &self,
        position: &Chess,
        captures: Option<u8>,
        most: u8,
    ) -> Option<u8> {
        let captures = captures.filter(|&captures| captures <= most)?;
        if !self.rights.is_subset(position.castles().castling_rights()) {
            return None;
        }
        let men = ByRole::new_with(|role| position.board().by_piece(role.of(self.color)));
        let mut best = self.cheapest(men, captures, most);
        // Castling moves two men at once. It is counted as if it came first.
        for side in
            CastlingSide::ALL.into_iter().filter(|&side| position.castles().has(self.color, side))
        {
            let Some(most) = best.map_or(most.checked_sub(1), |best| best.checked_sub(2)) else {
                break;
            };
            let (corner, inside) = (home(self.color, side).1, side.rook_to(self.color));
            if men.rook.contains(inside) {
                // Two rooks on one square are more than a set of squares can say.
                return Some(0);
            }
            let (king, rook) =
                (side.king_to(self.color).into(), men.rook.without(corner).with(inside));
            let castled = self.cheapest(ByRole { king, rook, ..men }, captures, most);
            best = castled.map(|moves| moves + 1).or(best);
        }
        best
    }

    fn cheapest(&self, men: ByRole<Bitboard>, captures: u8, most: u8) -> Option<u8> {
        let free = ByRole::new_with(|role| men[role] & !self.goal[role]);
        pair(&self.places, &men, free, captures, most)
    }
}

/// The cheapest way, within `most` moves, to fill the `places` that `men` leave empty with `free`
/// ones. A pawn changes its file only by one of the `captures`.
fn pair(
    places: &[Place],
    men: &ByRole<Bitboard>,
    free: ByRole<Bitboard>,
    captures: u8,
    mut most: u8,
) -> Option<u8> {
    let Some(first) = places.iter().position(|place| !men[place.role].contains(place.square))
    else {
        return Some(0);
    };
    let (place, mut best) = (&places[first], None);
    for (role, distances) in [(place.role, &place.for_its_like), (Role::Pawn, &place.for_a_pawn)] {
        for from in free[role] {
            let moves = distances[from as usize];
            let files = if place.role == Role::Pawn {
                from.file().distance(place.square.file()) as u8
            } else {
                0
            };
            if moves > most || files > captures {
                continue;
            }
            let mut others = free;
            others[role].discard(from);
            if let Some(rest) =
                pair(&places[first + 1..], men, others, captures - files, most - moves)
            {
                (best, most) = (Some(moves + rest), moves + rest - 1);
            }
        }
    }
    best
}

/// The men that cannot have moved in any game that reaches `goal`.
fn unmoved(goal: &RetroPosition) -> Bitboard {
    let (board, mut walls) = (&goal.board, goal.castling_rights);
    for color in Color::ALL {
        walls |= board.by_piece(color.pawn()) & color.relative_rank(Rank::Second);
        if (goal.castling_rights & color.backrank()).any() {
            walls |= board.by_piece(color.king());
        }
    }
    walls
}

fn officer_distances(role: Role, place: Square, walls: Bitboard) -> Distances {
    let (mut distances, mut reached, mut latest) = ([FAR; 64], walls, Bitboard::from(place));
    for moves in 0.. {
        latest.into_iter().for_each(|square| distances[square as usize] = moves);
        reached |= latest;
        let reach = |square| attacks::attacks(square, role.of(Color::White), walls);
        latest =
            latest.into_iter().fold(Bitboard::EMPTY, |all, square| all | reach(square)) & !reached;
        if latest.is_empty() {
            break;
        }
    }
    distances
}

/// Adds the squares from which a pawn can get to one of those that have a distance.
fn pawn_distances(color: Color, mut distances: Distances, walls: Bitboard) -> Distances {
    for rank in Rank::ALL[1..7].iter().rev() {
        for from in Bitboard::from(color.relative_rank(*rank)) & !walls {
            let step = Bitboard::from(from).shift(color.fold_wb(8, -8)) & !walls;
            let leap = if *rank == Rank::Second {
                step.shift(color.fold_wb(8, -8))
            } else {
                Bitboard::EMPTY
            };
            for to in (step | leap | attacks::pawn_attacks(color, from)) & !walls {
                distances[from as usize] = distances[from as usize].min(distances[to as usize] + 1);
            }
        }
    }
    distances
}
