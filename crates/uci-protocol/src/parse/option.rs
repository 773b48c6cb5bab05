//! Reading `option`, whose names and values may hold blanks and keywords.

use alloc::vec::Vec;

use super::{cursor::Cursor, unless_empty};
use crate::{OptionKind, ParseError, UciOption};

pub(super) fn parse(mut cursor: Cursor<'_>) -> Result<UciOption, ParseError> {
    if !cursor.eat("name") {
        return Err(cursor.error("option", "name"));
    }
    let mut start = cursor;
    // A name may hold the word `type`, so it ends only where a real type follows.
    let name = cursor.words(|mut at| at.eat("type") && known_type(at.peek()).is_some());
    if name.is_empty() {
        return Err(start.error("option", "the option's name"));
    }
    if !cursor.eat("type") {
        let has_type = start.any(|token| token == "type");
        let expected = if has_type { "check, spin, combo, button or string" } else { "type" };
        return Err(start.error("option", expected));
    }
    let kind = match cursor.next().and_then(known_type) {
        Some("check") => check(cursor)?,
        Some("spin") => spin(cursor)?,
        Some("combo") => combo(cursor)?,
        Some("string") => {
            cursor.eat("default");
            OptionKind::String { default: unless_empty(cursor.text()) }
        }
        _ => OptionKind::Button,
    };
    Ok(UciOption { name, kind })
}

/// Some engines write `type String`.
fn known_type(word: &str) -> Option<&'static str> {
    let types = ["check", "spin", "combo", "button", "string"];
    types.into_iter().find(|known| known.eq_ignore_ascii_case(word))
}

fn check(mut cursor: Cursor<'_>) -> Result<OptionKind, ParseError> {
    cursor.eat("default");
    let default = cursor.peek().eq_ignore_ascii_case("true");
    if default || cursor.is_done() || cursor.peek().eq_ignore_ascii_case("false") {
        Ok(OptionKind::Check { default })
    } else {
        Err(cursor.error("option", "true or false"))
    }
}

fn spin(mut cursor: Cursor<'_>) -> Result<OptionKind, ParseError> {
    let (mut default, mut min, mut max) = (None, None, None);
    let (mut default_text, mut has_fraction) = ("", false);
    while let Some(keyword) = cursor.next() {
        let number = match keyword {
            "default" => {
                default_text = cursor.peek();
                &mut default
            }
            "min" => &mut min,
            "max" => &mut max,
            _ => continue,
        };
        *number = cursor.signed();
        if number.is_none() {
            let real = cursor.take_if(|token| token.parse::<f64>().ok().filter(|n| n.is_finite()));
            let real = real.ok_or_else(|| cursor.error("option", "a number"))?;
            // A whole number beyond 64 bits saturates.
            *number = Some(real as i64);
            has_fraction |= real.abs() < i64::MAX as f64;
        }
    }
    if has_fraction {
        return Ok(OptionKind::String { default: default_text.into() });
    }
    Ok(OptionKind::Spin {
        default: default.or(min).unwrap_or(0),
        min: min.unwrap_or(i64::MIN),
        max: max.unwrap_or(i64::MAX),
    })
}

fn combo(mut cursor: Cursor<'_>) -> Result<OptionKind, ParseError> {
    let (mut default, mut choices) = (None, Vec::new());
    while !cursor.is_done() {
        if cursor.eat("default") {
            default = Some(unless_empty(&cursor.words(|mut at| at.eat("var"))));
        } else if cursor.eat("var") {
            // Once the default is known, `default` is a word like any other.
            let open = default.is_none();
            let choice = cursor.words(|mut at| at.eat("var") || open && at.eat("default"));
            choices.push(unless_empty(&choice));
        } else {
            return Err(cursor.error("option", "default or var"));
        }
    }
    let default = default.or_else(|| choices.first().cloned()).unwrap_or_default();
    Ok(OptionKind::Combo { default, choices })
}
