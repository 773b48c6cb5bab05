//! The parser that pest makes of the grammar, and what its rules for moves mean.

use pest::Parser as _;

pub(super) use self::derived::{Grammar, Rule};
use super::spelling;
use crate::MoveToken;

// The derive makes `Rule` a `pub` item.
#[allow(unreachable_pub)]
mod derived {
    #[derive(pest_derive::Parser)]
    #[grammar = "read/grammar/pgn.pest"]
    pub(crate) struct Grammar;
}

/// One move in any spelling and nothing else, with the rule that it fits.
pub(super) fn parse_move(text: &str) -> Option<(MoveToken, Rule)> {
    let rule = Grammar::parse(Rule::lone_move, text).ok()?.next()?.as_rule();
    Some((meaning(rule, text)?, rule))
}

pub(crate) fn is_tag_name(text: &str) -> bool {
    Grammar::parse(Rule::tag_name, text).is_ok_and(|name| name.as_str() == text)
}

pub(super) fn meaning(rule: Rule, text: &str) -> Option<MoveToken> {
    match rule {
        Rule::castle | Rule::loose_castle => Some(spelling::castle(text)),
        Rule::null | Rule::loose_null => Some(MoveToken::NULL),
        Rule::foreign_move => None,
        _ => spelling::piece_move(text),
    }
}
