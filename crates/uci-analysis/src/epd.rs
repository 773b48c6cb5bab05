//! A line of a file of positions: a FEN, or EPD with its operations.

use std::str::FromStr;

use shakmaty::{CastlingMode, Move};
use tabiya_pgn::MoveToken;

use crate::{History, HistoryError};

/// A position, with the operations that a test suite gives it. A plain FEN is one too.
///
/// Castling and en passant rights that cannot hold are dropped. Moves may be in any spelling that
/// the PGN reader takes, UCI's among them.
///
/// ```
/// use tabiya_uci_analysis::Epd;
///
/// let epd: Epd = r#"6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8#; id "back rank";"#.parse()?;
/// assert_eq!(epd.id(), Some("back rank"));
/// assert_eq!(epd.is_solved_by(epd.best_moves()[0]), Some(true));
/// # Ok::<(), tabiya_uci_analysis::EpdError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Epd {
    history: History,
    operations: Vec<(String, String)>,
    best_moves: Vec<Move>,
    avoid_moves: Vec<Move>,
}

/// Why a line is no [`Epd`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EpdError {
    /// The position is unreadable or not legal.
    #[error(transparent)]
    Position(#[from] HistoryError),
    /// An operation is broken, in the way named.
    #[error("{0}")]
    Operation(String),
}

impl Epd {
    /// The position, with the counters of a FEN or of `hmvc` and `fmvn`.
    pub fn history(&self) -> &History {
        &self.history
    }

    /// The operands of the first operation with this code, without the quotes of a string.
    pub fn operation(&self, code: &str) -> Option<&str> {
        find(&self.operations, code)
    }

    /// The position's name: `id`.
    pub fn id(&self) -> Option<&str> {
        self.operation("id")
    }

    /// The moves that solve it: `bm`.
    pub fn best_moves(&self) -> &[Move] {
        &self.best_moves
    }

    /// The moves that fail it: `am`.
    pub fn avoid_moves(&self) -> &[Move] {
        &self.avoid_moves
    }

    /// Whether it names moves to find or to avoid.
    pub fn is_test(&self) -> bool {
        !self.best_moves.is_empty() || !self.avoid_moves.is_empty()
    }

    /// Whether `m` is one of the best moves, if any are named, and none of those to avoid. `None`
    /// if the position is no test.
    pub fn is_solved_by(&self, m: Move) -> Option<bool> {
        let is_best = self.best_moves.is_empty() || self.best_moves.contains(&m);
        self.is_test().then_some(is_best && !self.avoid_moves.contains(&m))
    }
}

impl From<History> for Epd {
    fn from(history: History) -> Self {
        Self { history, operations: Vec::new(), best_moves: Vec::new(), avoid_moves: Vec::new() }
    }
}

impl FromStr for Epd {
    type Err = EpdError;

    fn from_str(line: &str) -> Result<Self, EpdError> {
        let mut rest = line.trim();
        let is_counter = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
        let mut fields: Vec<_> = (0..4).map_while(|_| take_word(&mut rest, |_| true)).collect();
        fields.extend((0..2).map_while(|_| take_word(&mut rest, is_counter)));
        let operations = operations(rest)?;

        if fields.len() == 4 {
            fields.push(find(&operations, "hmvc").unwrap_or("0"));
            fields.push(find(&operations, "fmvn").unwrap_or("1"));
        }
        let fen = if fields == ["startpos"] { START.into() } else { fields.join(" ") };
        let history = History::from_fen_lenient(&fen, CastlingMode::Standard)?;
        let best_moves = moves(&operations, "bm", &history)?;
        let avoid_moves = moves(&operations, "am", &history)?;
        Ok(Self { history, operations, best_moves, avoid_moves })
    }
}

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

fn take_word<'a>(rest: &mut &'a str, is_wanted: impl Fn(&str) -> bool) -> Option<&'a str> {
    let end = rest.find(|c: char| c.is_whitespace() || c == ';').unwrap_or(rest.len());
    let (word, after) = rest.split_at(end);
    (!word.is_empty() && is_wanted(word)).then(|| {
        *rest = after.trim_start();
        word
    })
}

fn find<'a>(operations: &'a [(String, String)], code: &str) -> Option<&'a str> {
    operations.iter().find(|(other, _)| other == code).map(|(_, operands)| operands.as_str())
}

/// Splits at the semicolons outside quotes. The last one may be missing.
fn operations(text: &str) -> Result<Vec<(String, String)>, EpdError> {
    let mut pieces = vec![String::new()];
    let mut in_quotes = false;
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        let last = pieces.len() - 1;
        match c {
            '"' => in_quotes = !in_quotes,
            ';' if !in_quotes => pieces.push(String::new()),
            '\\' if in_quotes => {
                pieces[last].push(chars.next_if(|next| matches!(next, '"' | '\\')).unwrap_or(c));
            }
            _ => pieces[last].push(c),
        }
    }
    if in_quotes {
        return Err(EpdError::Operation("a quote is never closed".into()));
    }
    let pieces = pieces.iter().map(|piece| piece.trim()).filter(|piece| !piece.is_empty());
    let pairs = pieces.map(|piece| piece.split_once(char::is_whitespace).unwrap_or((piece, "")));
    let operations: Vec<_> = pairs.map(|(code, rest)| (code.into(), rest.trim().into())).collect();
    // To skip these as an unknown operation would give another position than was meant.
    if find(&operations, "moves").is_some() {
        return Err(EpdError::Operation("a position cannot be followed by moves".into()));
    }
    Ok(operations)
}

fn moves(
    operations: &[(String, String)],
    code: &str,
    history: &History,
) -> Result<Vec<Move>, EpdError> {
    let lists = operations.iter().filter(|(other, _)| other == code).map(|(_, list)| list);
    let mut moves = Vec::new();
    for list in lists {
        let bad = |why: String| EpdError::Operation(format!("{code} {list:?}: {why}"));
        for token in MoveToken::parse_line(list).map_err(|error| bad(error.to_string()))? {
            let m = token.to_move(history.position()).map_err(|error| bad(error.to_string()))?;
            moves.push(m.ok_or_else(|| bad("a null move is no answer".into()))?);
        }
    }
    Ok(moves)
}

#[cfg(test)]
mod tests {
    use shakmaty::Position;

    use super::*;

    const ROOK: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w Q -";

    fn epd(rest: &str) -> Result<Epd, EpdError> {
        format!("{ROOK}{rest}").parse()
    }

    #[test]
    fn counters_come_from_the_fen_or_from_operations() {
        for rest in [" 7 30", " 7 30;", " hmvc 7; fmvn 30;", "\t7 30 id x"] {
            let position = epd(rest).unwrap().history().position().clone();
            assert_eq!((position.halfmoves(), position.fullmoves().get()), (7, 30), "{rest}");
        }
        assert_eq!(epd(";").unwrap(), epd("").unwrap());
    }

    #[test]
    fn strings_may_hold_semicolons_and_quotes() {
        let epd = epd(r#" c0 "bm Kd1; \"no\""; id "a\b"; bm Ra8+!, a1a7 0-0-0"#).unwrap();
        assert_eq!((epd.operation("c0"), epd.id()), (Some(r#"bm Kd1; "no""#), Some(r"a\b")));
        assert_eq!(epd.best_moves().len(), 3);
    }

    #[test]
    fn a_move_must_be_best_and_not_avoided() {
        let mate = epd(" bm Ra8").unwrap().best_moves()[0];
        for (rest, solved) in [
            ("", None),
            (" bm Ra7 Ra8", Some(true)),
            (" bm Ra7", Some(false)),
            (" am Ra7", Some(true)),
            (" am Ra8", Some(false)),
            (" bm Ra7; am Ra6", Some(false)),
        ] {
            assert_eq!(epd(rest).unwrap().is_solved_by(mate), solved, "{rest}");
        }
    }

    #[test]
    fn errors_name_the_cause() {
        for (rest, words) in
            [(" bm Qh5;", "bm \"Qh5\""), (" id \"x;", "quote"), (" 0 1 moves a1a2", "moves")]
        {
            assert!(epd(rest).unwrap_err().to_string().contains(words), "{rest}");
        }
    }
}
