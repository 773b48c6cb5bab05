//! The static evaluation: a middlegame and an endgame sum, blended by the material left.

use shakmaty::{Bitboard, Board, Chess, Color, Position, Role, Square, attacks};

use crate::{
    value::{MAX_EVAL, Value},
    weights::*,
};

/// How good the position looks for the side to move.
pub(crate) fn evaluate(pos: &Chess) -> Value {
    let (board, us) = (pos.board(), pos.turn());
    let W(middle, end) = side(board, us) - side(board, !us);
    let phase = force(board, board.occupied()).min(62);
    let value = (middle * phase + end * (62 - phase)) / 62;
    let value = value * winnability(board, if value > 0 { us } else { !us }) / 16;
    // An advantage fades as the fifty-move rule draws near.
    let value = value * (220 - pos.halfmoves().min(100) as Value) / 220;
    (value + TEMPO).clamp(-MAX_EVAL, MAX_EVAL)
}

fn count(squares: Bitboard) -> i32 {
    squares.count() as i32
}

/// The pieces on `squares`, in pawns' worth. A game starts with 62.
fn force(board: &Board, squares: Bitboard) -> i32 {
    3 * count(squares & (board.knights() | board.bishops()))
        + 5 * count(squares & board.rooks())
        + 9 * count(squares & board.queens())
}

/// How much of the `leader`'s advantage counts, in sixteenths.
fn winnability(board: &Board, leader: Color) -> i32 {
    let (ours, theirs) = (board.by_color(leader), board.by_color(!leader));
    if (ours & board.pawns()).is_empty() {
        let only_two_knights = count(ours) == 3 && count(ours & board.knights()) == 2;
        let force_left = force(board, ours);
        if force_left <= 3 || only_two_knights {
            return 0;
        } else if force_left - force(board, theirs) <= 3 {
            return 4;
        }
    }
    let bishops = board.bishops();
    let only_bishops = (board.knights() | board.rooks_and_queens()).is_empty();
    let one_in = |half: Bitboard| (bishops & half).single_square().is_some();
    let opposite = only_bishops && [ours, theirs, Bitboard::DARK_SQUARES].into_iter().all(one_in);
    if opposite { 9 } else { 16 }
}

fn pawn_attacks(board: &Board, color: Color) -> Bitboard {
    let fronts = (board.pawns() & board.by_color(color)).shift(color.fold_wb(8, -8));
    beside(fronts)
}

/// The squares to the left and right of these.
fn beside(squares: Bitboard) -> Bitboard {
    const FILE_A: u64 = 0x0101_0101_0101_0101;
    Bitboard((squares.0 & !FILE_A) >> 1 | (squares.0 << 1) & !FILE_A)
}

/// The squares of its file in front of `square`.
fn ahead(color: Color, square: Square) -> Bitboard {
    let beyond = color.fold_wb(!1 << square as u32, (1 << square as u32) - 1);
    Bitboard(beyond) & Bitboard::from_file(square.file())
}

fn placed(role: Role, color: Color, square: Square) -> W {
    let (role, file) = (role as usize - 1, square.file() as usize);
    let rank = color.relative_rank(square.rank()) as usize;
    MATERIAL[role] + FILE[role][file.min(7 - file)] + RANK[role][rank]
}

fn side(board: &Board, us: Color) -> W {
    let (Some(king), Some(their_king)) = (board.king_of(us), board.king_of(!us)) else {
        return W::default();
    };
    let mut sum = placed(Role::King, us, king) + shelter(board, us, king);
    sum += pawns(board, us, king, their_king) + pieces(board, us, their_king);
    if !board.by_color(!us).more_than_one() {
        sum += mating_net(board, king, their_king);
    }
    sum
}

fn shelter(board: &Board, us: Color, king: Square) -> W {
    let pawns = board.pawns() & board.by_color(us);
    let mut sum = W::default();
    for square in beside(king.into()).with(king) {
        let cover = pawns & ahead(us, square).with(square);
        let nearest = us.fold_wb(cover.first(), cover.last());
        sum += SHELTER[nearest.map_or(3, |pawn| pawn.distance(square).min(3) as usize)];
    }
    sum
}

fn pawns(board: &Board, us: Color, king: Square, their_king: Square) -> W {
    let ours = board.pawns() & board.by_color(us);
    let theirs = board.pawns() & board.by_color(!us);
    let connected = pawn_attacks(board, us) | beside(ours);
    let mut sum = CENTRE_PAWN * count(ours & Bitboard::CENTER);
    for pawn in ours {
        let (rank, path) = (us.relative_rank(pawn.rank()) as usize, ahead(us, pawn));
        sum += placed(Role::Pawn, us, pawn);
        if connected.contains(pawn) {
            sum += CONNECTED[rank];
        } else if (ours & beside(Bitboard::from_file(pawn.file()))).is_empty() {
            sum += ISOLATED;
        }
        if (ours & path).any() {
            sum += DOUBLED;
        } else if (theirs & (path | beside(path))).is_empty()
            && let Some(next) = pawn.offset(us.fold_wb(8, -8))
        {
            let mut prospects = OWN_KING_DISTANCE * king.distance(next) as i32;
            prospects += ENEMY_KING_DISTANCE * their_king.distance(next) as i32;
            if board.occupied().contains(next) {
                prospects += BLOCKED;
            }
            sum += PASSED[rank] + prospects * (rank as i32 - 2).max(0);
        }
    }
    sum
}

fn pieces(board: &Board, us: Color, their_king: Square) -> W {
    let (ours, theirs, occupied) = (board.by_color(us), board.by_color(!us), board.occupied());
    let safe = !(pawn_attacks(board, !us) | ours & (board.pawns() | board.kings()));
    let (guarded, zone) = (pawn_attacks(board, us), attacks::king_attacks(their_king));
    let mut sum = PAWN_THREAT * count(guarded & theirs & !board.pawns());
    let (mut danger, mut attacked) = (0, Bitboard::EMPTY);
    for role in [Role::Knight, Role::Bishop, Role::Rook, Role::Queen] {
        let (i, piece) = (role as usize - 1, role.of(us));
        let checks = attacks::attacks(their_king, piece, occupied) & safe & !ours & !zone;
        let dearer = match role {
            Role::Queen => Bitboard::EMPTY,
            Role::Rook => board.queens(),
            _ => board.rooks_and_queens(),
        };
        for square in ours & board.by_role(role) {
            let reach = attacks::attacks(square, piece, occupied);
            sum +=
                placed(role, us, square) + MOBILITY[i] * (count(reach & safe) - USUAL_MOBILITY[i]);
            attacked |= reach;
            if (reach & theirs & dearer).any() {
                sum += THREAT;
            }
            if (reach & zone).any() {
                danger += KING_ATTACK[i] * (1 + count(reach & zone));
            }
            if (reach & checks).into_iter().any(|to| board.attacks_to(to, !us, occupied).is_empty())
            {
                danger += SAFE_CHECK[i];
            }
            let file_pawns = board.pawns() & Bitboard::from_file(square.file());
            if role == Role::Rook && (file_pawns & ours).is_empty() {
                sum += if file_pawns.any() { ROOK_ON_HALF_OPEN_FILE } else { ROOK_ON_OPEN_FILE };
            } else if role == Role::Knight
                && guarded.contains(square)
                && (beside(ahead(us, square)) & theirs & board.pawns()).is_empty()
            {
                sum += KNIGHT_OUTPOST;
            } else if role == Role::Bishop {
                let shade =
                    if square.is_dark() { Bitboard::DARK_SQUARES } else { Bitboard::LIGHT_SQUARES };
                sum += PAWN_ON_BISHOP_SHADE * count(ours & board.pawns() & shade);
            }
        }
    }
    for target in attacked & theirs & !board.kings() & safe {
        if board.attacks_to(target, !us, occupied).is_empty() {
            sum += LOOSE_TARGET;
        }
    }
    if (ours & board.bishops()).more_than_one() {
        sum += BISHOP_PAIR;
    }
    // Attackers are worth more together than apart, and little without the queen.
    let weight = if (ours & board.queens()).any() { DANGER } else { DANGER_WITHOUT_QUEEN };
    let W(middle, end) = weight * danger.min(150).pow(2);
    sum + W(middle / 4096, end / 4096)
}

/// Leads our king to a bare one, and that to a corner where a lone bishop can give check.
fn mating_net(board: &Board, king: Square, bare: Square) -> W {
    let (file, rank) = (bare.file() as i32, bare.rank() as i32);
    let cornered = match board.bishops().single_square() {
        Some(bishop) if bishop.is_dark() => (7 - file - rank).abs(),
        Some(_) => (file - rank).abs(),
        None => ((2 * file - 7).abs() + (2 * rank - 7).abs()) / 4,
    };
    let has_pieces = (board.knights() | board.sliders()).any();
    W(0, 24 * cornered + 14 * (7 - king.distance(bare) as i32)) * i32::from(has_pieces)
}
