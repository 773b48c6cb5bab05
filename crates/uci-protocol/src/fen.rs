//! The one rule for reading a FEN. `tabiya-pgn` has the same on its side of the licence line, and
//! a test of `tabiya-uci-analysis` holds the two equal.

use alloc::{
    string::{String, ToString},
    vec::Vec,
};

use shakmaty::{CastlingMode, Chess, PositionError, Setup, fen::Fen};

/// `mode` is what the user has declared. The error says what is wrong.
pub(crate) fn read(text: &str, mode: CastlingMode) -> Result<Chess, String> {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let setup = text.parse::<Fen>().map_err(|error| error.to_string())?.into_setup();
    if !text.contains([' ', '_']) {
        return Err("it has no side to move".into());
    }
    if setup.pockets.is_some() || setup.remaining_checks.is_some() {
        return Err("it is of a variant".into());
    }
    let mode = if looks_like_chess960(&setup, &text) { CastlingMode::Chess960 } else { mode };
    mend(setup, mode).map_err(|error| error.to_string())
}

/// Drops rights that cannot hold. Composed positions pass, since play in them is well defined.
#[expect(clippy::result_large_err, reason = "the error is shakmaty's")]
pub(crate) fn mend(setup: Setup, mode: CastlingMode) -> Result<Chess, PositionError<Chess>> {
    (setup.position(mode))
        .or_else(PositionError::ignore_invalid_castling_rights)
        .or_else(PositionError::ignore_invalid_ep_square)
        .or_else(PositionError::ignore_too_much_material)
        .or_else(PositionError::ignore_impossible_check)
}

/// Board editors leave `KQkq` behind, so such rights show Chess960 only before any man has moved.
fn looks_like_chess960(setup: &Setup, text: &str) -> bool {
    let rights = text.split([' ', '_']).nth(2).unwrap_or_default();
    let names_files = rights.contains(|c| matches!(c, 'a'..='h' | 'A'..='H'));
    let is_a_start = setup.board.occupied() == Setup::initial().board.occupied();
    CastlingMode::detect(setup).is_chess960() && (names_files || is_a_start)
}
