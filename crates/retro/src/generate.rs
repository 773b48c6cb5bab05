//! The generator: ordinary unmoves, as sets of target squares.
//!
//! "We" made the last move and take it back; "they" are to move. Our king is safe now, so every
//! move that leads here was legal if the position before it was. That leaves three things to ensure
//! of that position: their king is not attacked, our king is in no impossible check, and the
//! material fits.

use shakmaty::{Bitboard, Board, Color, Rank, Role, Square, attacks};

use crate::{
    EnPassant, MoveKind, Officer, RetroPosition, Rules, UnMove, Victim, material::Allowance,
    special,
};

impl RetroPosition {
    /// Every legal unmove, once each, in no promised order.
    pub fn legal_unmoves(&self) -> Vec<UnMove> {
        // Enough for most positions, and small enough for an allocator's fastest path.
        let mut unmoves = Vec::with_capacity(256);
        self.generate(&Allowance::of(self), Bitboard::FULL, &mut unmoves);
        unmoves
    }

    /// The legal unmoves that leave the material as it is: no uncapture and no unpromotion.
    ///
    /// They include taking back castling, which gives the earlier position a castling right. A
    /// tablebase has no such positions, so its writer must skip those unmoves.
    pub fn quiet_unmoves(&self) -> Vec<UnMove> {
        let mut unmoves = Vec::with_capacity(64);
        self.generate(&Allowance::NOTHING, Bitboard::FULL, &mut unmoves);
        unmoves
    }

    /// Whether [`RetroPosition::legal_unmoves`] holds this unmove.
    pub fn is_legal(&self, unmove: UnMove) -> bool {
        let mut unmoves = Vec::with_capacity(256);
        self.generate(&Allowance::of(self), unmove.from.into(), &mut unmoves);
        unmoves.contains(&unmove)
    }

    /// Appends the unmoves of our pieces on `origins`.
    pub(crate) fn generate(&self, allowance: &Allowance, origins: Bitboard, out: &mut Vec<UnMove>) {
        let (board, us) = (&self.board, !self.turn);
        let (Some(our_king), Some(their_king)) = (board.king_of(us), board.king_of(!us)) else {
            return;
        };
        let mut movable = origins & board.by_color(us) & !self.castling_rights;
        if (self.castling_rights & us.backrank()).any() {
            movable.discard(our_king);
        }
        let generator = Generator::new(self, allowance, their_king);

        if let EnPassant::Possible(crossed) = self.en_passant {
            for from in movable & ahead(crossed.into(), us) {
                generator.pushes(from, behind(crossed.into(), us), out);
            }
            return;
        }
        for from in movable & board.pawns() & !Bitboard::from(us.relative_rank(Rank::Second)) {
            generator.pawn(from, out);
        }
        // Spelled out, so that each loop is compiled for its role.
        generator.officers(movable, Role::Knight, out);
        generator.officers(movable, Role::Bishop, out);
        generator.officers(movable, Role::Rook, out);
        generator.officers(movable, Role::Queen, out);
        for from in movable & allowance.unpromotions {
            generator.unpromotions(from, out);
        }
        if movable.contains(our_king) {
            generator.king(our_king, out);
            special::uncastlings(board, us, our_king, their_king, out);
        }
        let sixth = movable & board.pawns() & us.relative_rank(Rank::Sixth);
        for from in sixth & allowance.squares(Victim::Pawn) {
            special::en_passants(self, from, our_king, their_king, out);
        }
    }
}

/// The squares one step nearer to promotion for `color`.
pub(crate) fn ahead(squares: Bitboard, color: Color) -> Bitboard {
    squares.shift(color.fold_wb(8, -8))
}

pub(crate) fn behind(squares: Bitboard, color: Color) -> Bitboard {
    ahead(squares, !color)
}

/// Where a piece may go back to, as far as their king is concerned.
#[derive(Clone, Copy)]
struct Targets {
    /// If it leaves its square empty.
    quiet: Bitboard,
    /// If it leaves a victim there, which keeps lines closed.
    uncapture: Bitboard,
}

struct Generator<'a> {
    position: &'a RetroPosition,
    board: &'a Board,
    allowance: &'a Allowance,
    us: Color,
    their_king: Square,
    checkers: Bitboard,
    /// Pieces that stand alone between one of our sliders and their king.
    shields: Bitboard,
    /// What their king sees along diagonals, and along ranks and files.
    diagonal: Bitboard,
    straight: Bitboard,
}

impl<'a> Generator<'a> {
    fn new(position: &'a RetroPosition, allowance: &'a Allowance, their_king: Square) -> Self {
        let (board, us) = (&position.board, !position.turn);
        let (ours, occupied) = (board.by_color(us), board.occupied());
        let mut checkers = ours
            & ((attacks::knight_attacks(their_king) & board.knights())
                | (attacks::pawn_attacks(!us, their_king) & board.pawns()));
        let mut shields = Bitboard::EMPTY;
        let sliders = (attacks::rook_attacks(their_king, Bitboard::EMPTY)
            & board.rooks_and_queens())
            | (attacks::bishop_attacks(their_king, Bitboard::EMPTY) & board.bishops_and_queens());
        for slider in sliders & ours {
            let between = attacks::between(their_king, slider) & occupied;
            if between.is_empty() {
                checkers.add(slider);
            } else if !between.more_than_one() {
                shields |= between;
            }
        }
        let diagonal = attacks::bishop_attacks(their_king, occupied);
        let straight = attacks::rook_attacks(their_king, occupied);
        Generator {
            position,
            board,
            allowance,
            us,
            their_king,
            checkers,
            shields,
            diagonal,
            straight,
        }
    }

    /// The empty squares where the piece on `from`, as a `role`, leaves their king unattacked.
    #[inline(always)]
    fn targets(&self, from: Square, role: Role) -> Targets {
        let (king, occupied) = (self.their_king, self.board.occupied());
        let checking = match role {
            Role::Bishop => self.diagonal,
            Role::Rook => self.straight,
            Role::Queen => self.diagonal | self.straight,
            _ => attacks::attacks(king, role.of(!self.us), occupied),
        };
        let safe = !occupied & !checking;
        if self.checkers.is_empty() && !self.shields.contains(from) {
            return Targets { quiet: safe, uncapture: safe };
        }
        let vacated = occupied.without(from);
        let uncovered = self.board.attacks_to(king, self.us, vacated);
        Targets {
            quiet: safe
                & self.blocks(uncovered.without(from))
                & !attacks::attacks(king, role.of(!self.us), vacated),
            uncapture: safe & self.blocks(self.checkers.without(from)),
        }
    }

    /// The squares where one piece shuts out all these attackers of their king.
    fn blocks(&self, attackers: Bitboard) -> Bitboard {
        let lines = attackers.into_iter().map(|square| attacks::between(self.their_king, square));
        lines.fold(Bitboard::FULL, |all, line| all & line)
    }

    #[inline(always)]
    fn uncaptures(&self, from: Square, targets: Bitboard, out: &mut Vec<UnMove>) {
        if !self.allowance.has_victims() {
            return;
        }
        for victim in Victim::ALL {
            if self.allowance.squares(victim).contains(from) {
                emit(from, targets, MoveKind::Uncapture(victim), out);
            }
        }
    }

    // Before a move of any piece but the king, our king was attacked once at most: through the
    // square that is left, or by the victim on it. So only `king` looks for impossible checks.
    #[inline(always)]
    fn officers(&self, movable: Bitboard, role: Role, out: &mut Vec<UnMove>) {
        for from in movable & self.board.by_role(role) {
            let reach = attacks::attacks(from, role.of(self.us), self.board.occupied());
            let targets = self.targets(from, role);
            emit(from, reach & targets.quiet, MoveKind::Normal, out);
            self.uncaptures(from, reach & targets.uncapture, out);
        }
    }

    fn pawn(&self, from: Square, out: &mut Vec<UnMove>) {
        let us = self.us;
        let mut reach = behind(from.into(), us) & !self.board.occupied();
        if from.rank() == us.relative_rank(Rank::Fourth)
            && let Some(crossed) = reach.first()
            && (self.position.en_passant == EnPassant::Unknown
                || !special::can_capture_en_passant(self.board, !us, crossed))
        {
            reach |= behind(reach, us);
        }
        let targets = self.targets(from, Role::Pawn);
        emit(from, reach & targets.quiet, MoveKind::Normal, out);
        self.uncaptures(from, attacks::pawn_attacks(!us, from) & targets.uncapture, out);
    }

    fn pushes(&self, from: Square, reach: Bitboard, out: &mut Vec<UnMove>) {
        emit(from, reach & self.targets(from, Role::Pawn).quiet, MoveKind::Normal, out);
    }

    fn unpromotions(&self, from: Square, out: &mut Vec<UnMove>) {
        let targets = self.targets(from, Role::Pawn);
        emit(from, behind(from.into(), self.us) & targets.quiet, MoveKind::Unpromotion(None), out);
        let diagonal = attacks::pawn_attacks(!self.us, from) & targets.uncapture;
        for (officer, &victim) in Officer::ALL.into_iter().zip(&Victim::ALL[1..]) {
            if self.allowance.squares(victim).contains(from) {
                emit(from, diagonal, MoveKind::Unpromotion(Some(officer)), out);
            }
        }
    }

    fn king(&self, from: Square, out: &mut Vec<UnMove>) {
        let (board, them) = (self.board, !self.us);
        let targets = self.targets(from, Role::King);
        let mut reach = attacks::king_attacks(from) & (targets.quiet | targets.uncapture);
        // The targets where a check by the victim would be one too many.
        let (mut no_slider, mut no_pawn) = (Bitboard::EMPTY, Bitboard::EMPTY);
        if self.position.rules == Rules::Exact {
            for to in reach {
                // No line to `to` runs through `from`, or our king would be in check now.
                let checkers = board.attacks_to(to, them, board.occupied());
                if checkers.is_empty() {
                    continue;
                }
                if !is_possible_check(to, checkers, board.steppers()) {
                    reach.discard(to);
                }
                if !is_possible_check(to, checkers.with(from), board.steppers().without(from)) {
                    no_slider.add(to);
                }
                if !is_possible_check(to, checkers.with(from), board.steppers()) {
                    no_pawn.add(to);
                }
            }
        }
        emit(from, reach & targets.quiet, MoveKind::Normal, out);
        for victim in Victim::ALL {
            if self.allowance.squares(victim).contains(from) {
                let barred = if victim == Victim::Pawn { no_pawn } else { no_slider };
                let checked = attacks::attacks(from, Role::from(victim).of(them), Bitboard::EMPTY);
                let squares = reach & targets.uncapture & !(barred & checked);
                emit(from, squares, MoveKind::Uncapture(victim), out);
            }
        }
    }
}

/// Whether one move could give all these checks: two at most, not in line, one by a slider.
fn is_possible_check(king: Square, checkers: Bitboard, steppers: Bitboard) -> bool {
    match (checkers.first(), checkers.without_first()) {
        (Some(first), rest) if rest.any() => {
            rest.single_square().is_some_and(|second| !attacks::aligned(first, king, second))
                && !checkers.is_subset(steppers)
        }
        _ => true,
    }
}

#[inline(always)]
fn emit(from: Square, targets: Bitboard, kind: MoveKind, out: &mut Vec<UnMove>) {
    targets.for_each(|to| out.push(UnMove::new(from, to, kind)));
}
