//! Reading what an engine sends.

use alloc::string::String;
use core::str::FromStr;

use super::{cursor::Cursor, info, option};
use crate::{BestMove, CheckStatus, ParseError, UciResponse};

impl UciResponse {
    /// Like `str::parse`, for a line that may not be UTF-8. Bad bytes become U+FFFD.
    ///
    /// # Errors
    /// If the line holds no response, or one with bad arguments: [`ParseError::kind`] says which.
    pub fn from_bytes(line: &[u8]) -> Result<Self, ParseError> {
        String::from_utf8_lossy(line).parse()
    }
}

impl FromStr for UciResponse {
    type Err = ParseError;

    fn from_str(line: &str) -> Result<Self, ParseError> {
        let mut cursor = Cursor::new(line);
        if cursor.eat("info") {
            return Ok(Self::Info(info::parse(cursor)));
        }
        other(line)
    }
}

#[inline(never)]
fn other(line: &str) -> Result<UciResponse, ParseError> {
    let mut cursor = Cursor::new(line);
    match cursor.next() {
        Some("bestmove") => Ok(UciResponse::BestMove(best_move(cursor))),
        Some("readyok") => Ok(UciResponse::ReadyOk),
        Some("uciok") => Ok(UciResponse::UciOk),
        Some("option") => option::parse(cursor).map(UciResponse::Option),
        Some("id") if cursor.eat("name") => Ok(UciResponse::IdName(cursor.text().into())),
        Some("id") if cursor.eat("author") => Ok(UciResponse::IdAuthor(cursor.text().into())),
        Some("id") => Err(cursor.error("id", "name or author")),
        Some("copyprotection") => status(cursor, "copyprotection").map(UciResponse::CopyProtection),
        Some("registration") => status(cursor, "registration").map(UciResponse::Registration),
        _ => Err(Cursor::new(line).unknown("a response")),
    }
}

fn status(cursor: Cursor<'_>, keyword: &'static str) -> Result<CheckStatus, ParseError> {
    match cursor.peek() {
        "checking" => Ok(CheckStatus::Checking),
        "ok" => Ok(CheckStatus::Ok),
        "error" => Ok(CheckStatus::Error),
        _ => Err(cursor.error(keyword, "checking, ok or error")),
    }
}

fn best_move(mut cursor: Cursor<'_>) -> BestMove {
    if let Some(best) = cursor.uci_move() {
        let ponder = cursor.find(|&token| token == "ponder").and_then(|_| cursor.uci_move());
        return BestMove::new(best).ponder(ponder);
    }
    let token = cursor.peek();
    let is_none =
        ["(none)", "none", "(null)", "null"].iter().any(|s| token.eq_ignore_ascii_case(s));
    BestMove { unreadable: (!is_none).then(|| token.into()), ..BestMove::none() }
}
