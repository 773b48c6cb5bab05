//! Fills a record from the pest grammar, which defines the language.

mod cursor;
mod spelling;
pub(super) mod split;
mod typed;

use std::ops::Range;

use pest::{Parser as _, iterators::Pair};

use self::parser::{Grammar, Rule};
pub(crate) use self::split::is_boundary;
pub(super) use self::{
    cursor::BOM,
    split::{Beyond, Piece},
};
use crate::{
    ErrorKind, MoveToken, Nag, Record, WarningKind,
    error::{Fault, quote},
    tags::{TagSpan, parse_result},
    token::{Item, Raw},
};

// The derive makes `Rule` a `pub` item.
#[allow(unreachable_pub)]
mod parser {
    #[derive(pest_derive::Parser)]
    #[grammar = "read/grammar/pgn.pest"]
    pub(super) struct Grammar;
}

/// One move in any spelling, and nothing else.
fn parse_move(text: &str) -> Option<MoveToken> {
    move_of(&Grammar::parse(Rule::lone_move, text).ok()?.next()?)
}

pub(crate) fn is_tag_name(text: &str) -> bool {
    Grammar::parse(Rule::tag_name, text).is_ok_and(|name| name.as_str() == text)
}

fn move_of(pair: &Pair<'_, Rule>) -> Option<MoveToken> {
    match pair.as_rule() {
        Rule::castle | Rule::loose_castle => Some(spelling::castle(pair.as_str())),
        Rule::null => Some(MoveToken::NULL),
        _ => spelling::piece_move(pair.as_str()),
    }
}

/// Parses `record.text` into the record's tags, tokens, repairs and fault.
pub(super) fn parse(record: &mut Record, max_depth: usize) {
    let text = std::mem::take(&mut record.text);
    let mut builder = Builder {
        record,
        max_depth,
        unescaped: String::new(),
        name: 0..0,
        opens: Vec::new(),
        line_has_move: false,
        any_move: false,
        numbered: false,
        placed: 0,
        end: 0,
    };
    let outcome = match Grammar::parse(Rule::game, &text) {
        Ok(mut pairs) => pairs.try_for_each(|pair| builder.take(&pair)),
        // Only if the program has set pest's process-wide call limit.
        Err(error) => Err(Fault::with_detail(ErrorKind::NotAGame, 0..0, error.variant.message())),
    };
    let fault = outcome.and_then(|()| builder.finish(&text)).err();
    record.text = text + &builder.unescaped;
    record.fault = fault;
}

struct Builder<'a> {
    record: &'a mut Record,
    max_depth: usize,
    unescaped: String,
    /// The name of the tag whose value comes next.
    name: Range<usize>,
    /// Each open `(`, and whether its outer line had a move.
    opens: Vec<(usize, bool)>,
    line_has_move: bool,
    any_move: bool,

    numbered: bool,
    /// How many tokens stand before the last tag.
    placed: usize,
    /// Where the last token ended.
    end: usize,
}

impl Builder<'_> {
    fn take(&mut self, pair: &Pair<'_, Rule>) -> Result<(), Box<Fault>> {
        let (rule, text) = (pair.as_rule(), pair.as_str());
        let span = pair.as_span().start()..pair.as_span().end();
        let fault = |kind| Err(Fault::with_detail(kind, span.clone(), quote(text)));
        let ended = self.record.terminator.is_some();
        match rule {
            Rule::EOI => return Ok(()),
            Rule::typography => self.repair(WarningKind::Typography, &span),
            Rule::escape => self.record.escapes.push(span.clone()),
            Rule::brace_comment | Rule::line_comment => {
                if ended {
                    self.repair(WarningKind::StrayComment, &(span.start - 1..span.start - 1));
                }
                if let Some((head, _)) =
                    text.split_once('{').filter(|_| rule == Rule::brace_comment)
                    && head
                        .split_whitespace()
                        .next_back()
                        .and_then(|word| {
                            parse_move(word.rsplit('.').next()?.trim_end_matches(['!', '?']))
                        })
                        .is_some()
                {
                    self.repair(WarningKind::OpenBrace, &(span.start - 1..span.start - 1));
                }
                self.record.tokens.push(Raw::comment(span.clone()));
            }
            Rule::unclosed_comment => return Err(Fault::new(ErrorKind::UnclosedComment, span)),
            _ if ended => return fault(ErrorKind::AfterResult),

            Rule::tag_name => self.name = span.clone(),
            Rule::value
            | Rule::loose_value
            | Rule::value_without_bracket
            | Rule::value_without_quote
            | Rule::bare_value => self.tag(rule, text, span.clone()),

            Rule::san
            | Rule::castle
            | Rule::null
            | Rule::drop
            | Rule::loose_move
            | Rule::loose_castle => {
                let Some(token) = move_of(pair) else { return fault(ErrorKind::UnknownWord) };
                if matches!(rule, Rule::loose_move | Rule::loose_castle) {
                    self.repair(WarningKind::MoveSpelling, &span);
                }
                if let Some(&(open, false)) = self.opens.last() {
                    return Err(Fault::new(ErrorKind::EarlyVariation, open..open + 1));
                }
                (self.line_has_move, self.any_move) = (true, true);
                self.push(span.start, token.bits());
            }
            Rule::stray_mark if self.line_has_move => self.repair(WarningKind::MoveSpelling, &span),
            // The rest of another game could well be legal from the start position too.
            Rule::number if self.is_nothing() && text != "1" => return fault(ErrorKind::NotAGame),
            Rule::number => self.numbered = true,
            Rule::nag | Rule::suffix_nag | Rule::sign => {
                let Ok(Nag(nag)) = text.parse() else { return fault(ErrorKind::BadNag) };
                if rule == Rule::sign {
                    self.repair(WarningKind::NagSpelling, &span);
                }
                if !self.line_has_move {
                    self.repair(WarningKind::EarlyNag, &span);
                }
                self.push(span.start, Raw::NAG | u32::from(nag));
            }
            Rule::open => self.open(span.clone())?,
            Rule::close => self.close(span.clone())?,
            Rule::result if !self.opens.is_empty() => {
                self.repair(WarningKind::ResultInVariation, &span);
            }
            Rule::result => {
                self.record.terminator = parse_result(text);
                if self.record.terminator.is_none_or(|result| result.as_str() != text) {
                    self.repair(WarningKind::ResultSpelling, &span);
                }
            }
            Rule::bad_tag if !self.any_move => return fault(ErrorKind::BadTag),
            _ if self.is_nothing() => return fault(ErrorKind::NotAGame),
            _ => return fault(ErrorKind::UnknownWord),
        }
        self.end = span.end;
        Ok(())
    }

    fn push(&mut self, at: usize, code: u32) {
        self.record.tokens.push(Raw::new(at, code));
    }

    fn repair(&mut self, kind: WarningKind, span: &Range<usize>) {
        self.record.repairs.add(kind, span.clone());
    }

    fn is_nothing(&self) -> bool {
        self.record.tags.is_empty() && !self.any_move && !self.numbered
    }

    fn tag(&mut self, rule: Rule, text: &str, span: Range<usize>) {
        for raw in &self.record.tokens[self.placed..] {
            if let Item::Comment(text) = raw.item() {
                self.record.repairs.add(WarningKind::StrayComment, text.start - 1..text.start - 1);
            }
        }
        self.placed = self.record.tokens.len();

        let mut repaired = rule != Rule::value;
        let value = if repaired || text.contains('\\') {
            let start = self.record.len + self.unescaped.len();
            let text = if rule == Rule::bare_value { spelling::unquote(text) } else { text };
            repaired |= spelling::unescape(text, &mut self.unescaped);
            start..self.record.len + self.unescaped.len()
        } else {
            span
        };
        let name = self.name.clone();
        if repaired {
            self.repair(WarningKind::TagSyntax, &name);
        }
        self.record.tags.push(TagSpan { name, value });
    }

    fn open(&mut self, span: Range<usize>) -> Result<(), Box<Fault>> {
        if self.opens.len() >= self.max_depth {
            let limit = format_args!("the limit is {}", self.max_depth);
            return Err(Fault::with_detail(ErrorKind::TooDeep, span, limit));
        }
        self.opens.push((span.start, std::mem::take(&mut self.line_has_move)));
        self.record.has_variations = true;
        self.push(span.start, Raw::OPEN);
        Ok(())
    }

    fn close(&mut self, span: Range<usize>) -> Result<(), Box<Fault>> {
        let Some((open, outer_has_move)) = self.opens.pop() else {
            return Err(Fault::new(ErrorKind::UnopenedVariation, span));
        };
        if !self.line_has_move {
            self.repair(WarningKind::EmptyVariation, &(open..open));
        }
        self.line_has_move = outer_has_move;
        self.push(span.start, Raw::CLOSE);
        Ok(())
    }

    fn finish(&mut self, text: &str) -> Result<(), Box<Fault>> {
        if let Some(&(open, _)) = self.opens.last() {
            return Err(Fault::new(ErrorKind::UnclosedVariation, open..open + 1));
        }
        // A double forfeit is written like castling. Only the tag tells them apart.
        let is_forfeit = |tag: &TagSpan| {
            &text[tag.name.clone()] == "Result" && text.get(tag.value.clone()) == Some("0-0")
        };
        if self.record.terminator.is_none()
            && self.record.tags.iter().any(is_forfeit)
            && let Some(last) = self.record.tokens.pop_if(|last| {
                matches!(last.item(), Item::Move(_)) && &text[last.at as usize..self.end] == "0-0"
            })
        {
            self.record.terminator = Some(shakmaty::Outcome::Unknown);
            self.record.repairs.withdraw_from(last.at as usize);
            self.repair(WarningKind::ResultSpelling, &(last.at as usize..self.end));
        }
        let empty = self.record.tags.is_empty() && !self.any_move;
        let end = self.end..self.end;
        match self.record.terminator {
            None if empty => {
                let at = self.record.tokens.first().map_or(0, |raw| raw.at as usize);
                return Err(Fault::with_detail(ErrorKind::NotAGame, at..at, "no tags or moves"));
            }
            None => self.repair(WarningKind::MissingResult, &end),
            Some(_) if empty => self.repair(WarningKind::EmptyGame, &end),
            Some(_) => {}
        }
        Ok(())
    }
}
