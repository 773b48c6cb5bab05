//! The start positions of Chess960.

use tabiya_pgn::shakmaty::CastlingMode;
use tabiya_uci_client::protocol::UciPosition;

use super::Line;

/// The ten ways to put two knights on the five files that bishops and queen leave. The king stands
/// between the rooks on the other three.
const REST: [&str; 10] =
    ["nnrkr", "nrnkr", "nrknr", "nrkrn", "rnnkr", "rnknr", "rnkrn", "rknnr", "rknrn", "rkrnn"];

pub(super) fn starts() -> impl Iterator<Item = Line> {
    (0..960).map(|number| {
        let black = back_rank(number);
        let white = black.to_ascii_uppercase();
        let fen = format!("{black}/pppppppp/8/8/8/8/PPPPPPPP/{white} w KQkq - 0 1");
        Line { position: UciPosition::fen(&fen), mode: CastlingMode::Chess960, as_chess960: None }
    })
}

/// Scharnagl's numbering: the digits of the number place the light bishop, the dark bishop, the
/// queen and the rest, each among the files that are still free.
fn back_rank(number: usize) -> String {
    let light_bishop = number % 4 * 2 + 1;
    let dark_bishop = number / 4 % 4 * 2;
    let queen = number / 16 % 6;
    let mut rank = String::from(REST[number / 96]);
    rank.insert(queen, 'q');
    rank.insert(light_bishop.min(dark_bishop), 'b');
    rank.insert(light_bishop.max(dark_bishop), 'b');
    rank
}

#[test]
fn the_numbers_are_the_usual_ones() {
    assert_eq!([0, 518, 959].map(back_rank), ["bbqnnrkr", "rnbqkbnr", "rkrnnqbb"]);
}
