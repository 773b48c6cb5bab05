//! Turns what the grammar has matched into a record's tags, tokens and repairs.

use std::ops::Range;

use pest::iterators::Pair;

use super::{
    doubts, explain,
    rules::{Rule, meaning, parse_move},
    spelling,
};
use crate::{
    ErrorKind, MoveToken, Nag, Record, Tags, WarningKind,
    error::{Fault, quote},
    read::settings::Settings,
    tags::TagSpan,
    token::{Item, Raw},
    values::result,
};

type Outcome = Result<(), Box<Fault>>;

pub(super) struct Builder<'a> {
    record: &'a mut Record,
    /// The record's text, which it is without meanwhile.
    text: &'a str,
    settings: &'a Settings,
    unescaped: String,
    /// The name of the tag whose value comes next.
    name: Range<usize>,
    is_tag_broken: bool,
    /// Each open `(`, and whether its outer line had a move.
    opens: Vec<(usize, bool)>,
    line_has_move: bool,
    any_move: bool,
    any_number: bool,
    has_small_pieces: bool,
    last_comment: &'a str,
    /// How many tokens stand before the last tag.
    placed: usize,
    /// Where the last token ended.
    end: usize,
}

impl<'a> Builder<'a> {
    pub(super) fn new(record: &'a mut Record, text: &'a str, settings: &'a Settings) -> Self {
        Builder {
            record,
            text,
            settings,
            unescaped: String::new(),
            name: 0..0,
            is_tag_broken: false,
            opens: Vec::new(),
            line_has_move: false,
            any_move: false,
            any_number: false,
            has_small_pieces: false,
            last_comment: "",
            placed: 0,
            end: 0,
        }
    }

    pub(super) fn take(&mut self, pair: &Pair<'a, Rule>) -> Outcome {
        let (rule, text) = (pair.as_rule(), pair.as_str());
        let span = pair.as_span().start()..pair.as_span().end();
        let fault = |kind| Err(Fault::with_detail(kind, span.clone(), quote(text)));
        let ended = self.record.terminator.is_some();
        match rule {
            Rule::EOI => return Ok(()),
            Rule::typography => self.repair(WarningKind::Typography, &span),
            Rule::escape => self.record.escapes.push(span.clone()),
            Rule::brace_comment | Rule::line_comment => self.comment(rule, text, &span),
            Rule::unclosed_comment => return Err(Fault::new(ErrorKind::UnclosedComment, span)),
            Rule::stray if self.is_harmless(text) => {
                self.repair(WarningKind::StrayCharacter, &span)
            }
            Rule::forfeit_mark => self.repair(WarningKind::ResultSpelling, &span),
            _ if ended => return fault(ErrorKind::AfterResult),

            Rule::tag_name => self.name = span.clone(),
            Rule::tag_break => self.is_tag_broken = true,
            Rule::extra_bracket => self.repair(WarningKind::TagSyntax, &span),
            Rule::value
            | Rule::loose_value
            | Rule::value_without_bracket
            | Rule::value_without_quote
            | Rule::wrapped_value
            | Rule::bare_value => self.tag(rule, text, span.clone()),

            Rule::san
            | Rule::castle
            | Rule::null
            | Rule::drop
            | Rule::loose_move
            | Rule::loose_castle
            | Rule::loose_null
            | Rule::foreign_move => self.play(rule, text, &span)?,
            Rule::stray_mark if self.line_has_move => self.repair(WarningKind::MoveSpelling, &span),
            // The rest of another game could well be legal from the start position too.
            Rule::number if self.is_nothing() && text != "1" => return fault(ErrorKind::NotAGame),
            Rule::number => self.any_number = true,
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
            Rule::result => self.end_with(result::of_word(text), &span),
            Rule::bad_tag if !self.any_move => return fault(ErrorKind::BadTag),
            _ => return Err(self.unknown(rule, span)),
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
        self.record.tags.is_empty() && !self.any_move && !self.any_number
    }

    /// Whether passing over this character can hide no damage.
    fn is_harmless(&self, stray: &str) -> bool {
        match stray {
            "," => self.any_move,
            // Or the writer has nested comments, and the words before it are no moves.
            "}" => !self.is_nothing() && !self.last_comment.contains('{'),
            _ => self.record.terminator.is_some(),
        }
    }

    fn unknown(&self, rule: Rule, span: Range<usize>) -> Box<Fault> {
        let is_prose = self.is_nothing() && rule != Rule::foreign_move;
        let kind = if is_prose { ErrorKind::NotAGame } else { ErrorKind::UnknownWord };
        let context = explain::Context {
            is_foreign_move: rule == Rule::foreign_move,
            letters: self.settings.letters,
            last_comment: self.last_comment,
            encoding: self.record.encoding,
        };
        let detail = explain::word(&self.text[span.clone()], &context);
        Fault::with_detail(kind, span, detail)
    }

    fn comment(&mut self, rule: Rule, text: &'a str, span: &Range<usize>) {
        let opening = span.start - 1..span.start - 1;
        if self.record.terminator.is_some() {
            self.repair(WarningKind::StrayComment, &opening);
        }
        if rule == Rule::brace_comment {
            self.last_comment = text;
            if doubts::holds_move_and_brace(text) {
                self.repair(WarningKind::OpenBrace, &opening);
            }
            if doubts::holds_tag(text) {
                self.repair(WarningKind::GameInComment, &opening);
            }
        }
        self.record.tokens.push(Raw::comment(span.clone()));
    }

    fn play(&mut self, rule: Rule, text: &str, span: &Range<usize>) -> Outcome {
        let english = self.settings.letters.and_then(|letters| letters.translate(text));
        let read = match &english {
            Some(english) => parse_move(english),
            None => meaning(rule, text).map(|token| (token, rule)),
        };
        let (token, rule) = read.ok_or_else(|| self.unknown(rule, span.clone()))?;
        if matches!(rule, Rule::loose_move | Rule::loose_castle | Rule::loose_null) {
            self.repair(WarningKind::MoveSpelling, span);
            self.has_small_pieces |= spelling::has_small_piece(text, token);
        }
        if let Some(&(open, false)) = self.opens.last() {
            return Err(Fault::new(ErrorKind::EarlyVariation, open..open + 1));
        }
        (self.line_has_move, self.any_move) = (true, true);
        self.push(span.start, token.bits());
        Ok(())
    }

    fn tag(&mut self, rule: Rule, text: &str, span: Range<usize>) {
        for raw in &self.record.tokens[self.placed..] {
            if let Item::Comment(text) = raw.item() {
                self.record.repairs.add(WarningKind::StrayComment, text.start - 1..text.start - 1);
            }
        }
        self.placed = self.record.tokens.len();

        let mut repaired = std::mem::take(&mut self.is_tag_broken) || rule != Rule::value;
        let value = if rule != Rule::value || text.contains('\\') {
            let start = self.record.len + self.unescaped.len();
            repaired |= match rule {
                Rule::bare_value => {
                    spelling::unescape(spelling::unquote(text), &mut self.unescaped)
                }
                Rule::wrapped_value => {
                    spelling::unescape(&spelling::unwrap(text), &mut self.unescaped)
                }
                _ => spelling::unescape(text, &mut self.unescaped),
            };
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

    fn open(&mut self, span: Range<usize>) -> Outcome {
        if self.opens.len() >= self.settings.max_depth {
            let limit = format_args!("the limit is {}", self.settings.max_depth);
            return Err(Fault::with_detail(ErrorKind::TooDeep, span, limit));
        }
        self.opens.push((span.start, std::mem::take(&mut self.line_has_move)));
        self.record.has_variations = true;
        self.push(span.start, Raw::OPEN);
        Ok(())
    }

    fn close(&mut self, span: Range<usize>) -> Outcome {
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

    fn end_with(&mut self, result: Option<shakmaty::Outcome>, span: &Range<usize>) {
        self.record.terminator = result;
        self.record.moves_end = span.start;
        if result.is_none_or(|result| result.as_str() != &self.text[span.clone()]) {
            self.repair(WarningKind::ResultSpelling, span);
        }
    }

    /// Completes the record but for its text, and gives what is to be added to that.
    pub(super) fn finish(mut self, outcome: Outcome) -> String {
        if self.has_small_pieces {
            for raw in self.record.tokens.iter_mut().filter(|raw| raw.is_move()) {
                let (text, token) = (&self.text[raw.at as usize..], MoveToken::from_bits(raw.code));
                raw.code = spelling::with_small_pieces(text, token).bits();
            }
        }
        if self.record.terminator.is_none() {
            self.record.moves_end = self.end;
        }
        self.record.fault = outcome.and_then(|()| self.check_end()).err();
        self.unescaped
    }

    fn check_end(&mut self) -> Outcome {
        if let Some(&(open, _)) = self.opens.last() {
            return Err(Fault::new(ErrorKind::UnclosedVariation, open..open + 1));
        }
        if self.record.terminator.is_none() {
            self.take_back_forfeit();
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

    /// Forfeits are also written like castling, a null move or an evaluation: `0-0`, `---`, `+/-`.
    /// Only the tag tells them apart.
    fn take_back_forfeit(&mut self) {
        let is_comment = |raw: &Raw| matches!(raw.item(), Item::Comment(_));
        let Some(last) = self.record.tokens.iter().rposition(|raw| !is_comment(raw)) else {
            return;
        };
        // A value with escapes lies outside the text, and is no result.
        let in_text = |tag: &&TagSpan| tag.value.end <= self.text.len();
        let tags: Vec<_> = self.record.tags.iter().filter(in_text).cloned().collect();
        let Some(tag) = Tags::new(self.text, &tags).get("Result") else { return };
        let at = self.record.tokens[last].at as usize;
        let is_same_word = self.text[at..]
            .strip_prefix(tag)
            .is_some_and(|rest| rest.chars().next().is_none_or(|c| c <= ' ' || "{;".contains(c)));
        if let Some(result) = result::of_tag(tag).filter(|_| is_same_word) {
            self.record.tokens.remove(last);
            self.record.repairs.withdraw_at(at);
            self.end_with(Some(result), &(at..at + tag.len()));
        }
    }
}
