//! Reading PGN, beside pgn-reader and esca.

fn main() {}
