//! The static evaluation: the network's, but for a few endings in which rules know better.

use shakmaty::{Bitboard, Board, Chess, Color, Position, Square};

use crate::{
    kpk::{self, Verdict},
    network::Network,
    value::Value,
};

/// A pawn that is sure to promote and win.
const WINNING_PAWN: Value = 1000;
/// A bare king against enough to mate it. No guess of the network is worth more.
const BARE_KING: Value = 2500;
/// The network's value, in percent, with only pawns and with all pieces on the board. These put it
/// on the scale of the scores that Stockfish 15.1 finds by searching.
const ENDING_SCALE: Value = 108;
const OPENING_SCALE: Value = 121;
const OPENING_FORCE: Value = 62;
/// Stockfish's scores rise slowly once a game is decided, so what lies beyond this counts half.
const DECIDED: Value = 400;

/// How good the position looks for the side to move, whatever the fifty-move count.
pub(crate) fn evaluate(network: &mut Network, pos: &Chess) -> Value {
    let (board, us) = (pos.board(), pos.turn());
    if let Some(leader) =
        Color::ALL.into_iter().find(|&side| !board.by_color(!side).more_than_one())
        && let Some(value) = against_bare_king(pos, leader)
    {
        return if leader == us { value } else { -value };
    }
    let value = network.evaluate(board, us);
    if cannot_win(board, if value > 0 { us } else { !us }) {
        return 0;
    }
    let phase = force(board, board.occupied()).min(OPENING_FORCE);
    let scale = ENDING_SCALE + (OPENING_SCALE - ENDING_SCALE) * phase / OPENING_FORCE;
    let value = value * scale / 100;
    let excess = value - value.clamp(-DECIDED, DECIDED);
    (value - excess / 2).clamp(-BARE_KING, BARE_KING)
}

/// An advantage fades as the fifty-move rule draws near. Against a bare king, that would drown the
/// small steps that lead to mate.
pub(crate) fn fade(value: Value, pos: &Chess) -> Value {
    if value.abs() > BARE_KING {
        return value;
    }
    value * (220 - pos.halfmoves().min(100) as Value) / 220
}

fn count(squares: Bitboard) -> Value {
    squares.count() as Value
}

/// The pieces on `squares`, in pawns' worth.
fn force(board: &Board, squares: Bitboard) -> Value {
    3 * count(squares & (board.knights() | board.bishops()))
        + 5 * count(squares & board.rooks())
        + 9 * count(squares & board.queens())
}

/// Whether `side` has no pawn, and at most a bishop or two knights.
fn cannot_win(board: &Board, side: Color) -> bool {
    let men = board.by_color(side) & !board.kings();
    match men.count() {
        0 | 1 => men.is_subset(board.knights() | board.bishops()),
        2 => men.is_subset(board.knights()),
        _ => false,
    }
}

/// The value for `leader`, if it is certain.
fn against_bare_king(pos: &Chess, leader: Color) -> Option<Value> {
    let board = pos.board();
    match kpk::probe(pos) {
        Some(Verdict::Draw) => return Some(0),
        Some(Verdict::Win(plies)) => return Some(WINNING_PAWN - 4 * Value::from(plies)),
        None => {}
    }
    let bishops = board.bishops();
    let (dark, light) = (bishops & Bitboard::DARK_SQUARES, bishops & Bitboard::LIGHT_SQUARES);
    let kinds = [dark, light, board.knights()].into_iter().filter(|kind| kind.any()).count();
    if board.rooks_and_queens().is_empty() && kinds < 2 {
        return None;
    }
    // Our king and knight go to the bare king, and that to a corner where a lone bishop can give check.
    let (king, bare) = (board.king_of(leader)?, board.king_of(!leader)?);
    let (file, rank) = (bare.file() as Value, bare.rank() as Value);
    let cornered = match bishops.single_square().filter(|_| board.rooks_and_queens().is_empty()) {
        Some(bishop) if bishop.is_dark() => 3 * (7 - file - rank).abs(),
        Some(_) => 3 * (file - rank).abs(),
        None => ((2 * file - 7).abs() + (2 * rank - 7).abs()) / 2,
    };
    let material = (force(board, board.occupied()) + count(board.pawns())).min(OPENING_FORCE);
    let lag = 2 * steps(king, bare) + board.knights().first().map_or(0, |at| steps(at, bare));
    Some(BARE_KING + 100 * material + 20 * cornered - 6 * lag)
}

/// The distance along ranks and files.
fn steps(from: Square, to: Square) -> Value {
    (from.file().distance(to.file()) + from.rank().distance(to.rank())) as Value
}
