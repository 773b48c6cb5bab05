//! Fills a record from the pest grammar, which defines the language.

mod build;
mod cursor;
mod doubts;
mod explain;
mod rules;
pub(crate) mod spelling;
pub(crate) mod split;
mod typed;

use pest::Parser as _;

use self::{
    build::Builder,
    rules::{Grammar, Rule},
};
pub(super) use self::{
    cursor::Cursor,
    doubts::holds_tag,
    split::{Beyond, Piece},
};
pub(crate) use self::{rules::is_tag_name, split::is_boundary};
use super::settings::Settings;
use crate::{ErrorKind, Record, error::Fault, replay::unknown_variant};

/// Parses `record.text` into the record's tags, tokens, repairs and fault.
pub(super) fn parse(record: &mut Record, settings: &Settings) {
    if !fails_early(record, settings) {
        parse_up_to(record.len, record, settings);
    }
    // The moves of other games of chess look like mistakes, and the tag is the better message.
    if record.fault.as_ref().is_some_and(|fault| fault.kind == ErrorKind::UnknownWord)
        && let Some(fault) = unknown_variant(record.tags())
    {
        record.fault = Some(fault);
    }
}

/// pest lists all tokens before we see one, in 80 bytes each. So a long game's start is tried
/// first, and then more and more of it, in case its brackets are wrong long before its end.
fn fails_early(record: &mut Record, settings: &Settings) -> bool {
    use ErrorKind::{BadNag, EarlyVariation, TooDeep, UnopenedVariation};
    const FIRST_TRY: usize = 64 << 10;
    /// A fault this near the cut may come from the cut.
    const MARGIN: usize = 64;
    let mut len = FIRST_TRY;
    while 2 * len < record.len {
        let mut trial = record.clone();
        parse_up_to(record.text.floor_char_boundary(len), &mut trial, settings);
        if let Some(fault) = &trial.fault
            && matches!(fault.kind, BadNag | EarlyVariation | TooDeep | UnopenedVariation)
            && fault.span.end + MARGIN < len
        {
            *record = trial;
            return true;
        }
        len *= 4;
    }
    false
}

fn parse_up_to(len: usize, record: &mut Record, settings: &Settings) {
    let text = std::mem::take(&mut record.text);
    let mut builder = Builder::new(record, &text, settings);
    let outcome = match Grammar::parse(Rule::game, &text[..len]) {
        Ok(mut pairs) => pairs.try_for_each(|pair| builder.take(&pair)),
        // Only if the program has set pest's process-wide call limit.
        Err(error) => Err(Fault::with_detail(ErrorKind::NotAGame, 0..0, error.variant.message())),
    };
    let unescaped = builder.finish(outcome);
    record.text = text + &unescaped;
}
