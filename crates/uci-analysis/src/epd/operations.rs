//! The operations after the position of an EPD line.
//!
//! By the standard, each is a code, its operands and a semicolon. Real suites leave semicolons out,
//! so an operation also begins
//! - at a word that follows a string: `id "x" bm Ra7`,
//! - at a common code, unless that is in a comment: `bm Kf7 dm 2`,
//! - at the code of a comment, if a string follows: `bm c4 c1 "sharp"`.

use std::{iter::Peekable, str::Chars};

use super::EpdError;

/// None of these can be a move.
const COMMON_CODES: [&str; 10] = ["acd", "am", "bm", "c0", "ce", "dm", "fmvn", "hmvc", "id", "pv"];

/// Each code with its operands, which are joined by blanks and have lost their quotes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Operations(Vec<(String, String)>);

enum Token {
    Word(String),
    Quoted(String),
    Semicolon,
}

impl Operations {
    pub(super) fn parse(text: &str) -> Result<Self, EpdError> {
        let tokens = tokens(text)?;
        let mut all: Vec<(String, Vec<&str>)> = Vec::new();
        for (index, token) in tokens.iter().enumerate() {
            let (Token::Word(text) | Token::Quoted(text)) = token else { continue };
            let code = text.to_ascii_lowercase();
            let is_code = match (tokens[..index].last(), token, tokens.get(index + 1)) {
                (Some(Token::Semicolon), ..) => true,
                (_, Token::Quoted(_), _) => false,
                (Some(Token::Quoted(_)), ..) => true,
                (.., Some(Token::Quoted(_))) if is_comment(&code) => true,
                _ if all.last().is_some_and(|(code, _)| is_comment(code)) => false,
                _ => COMMON_CODES.contains(&code.as_str()),
            };
            match all.last_mut() {
                Some((_, operands)) if !is_code => operands.push(text),
                _ => all.push((code, Vec::new())),
            }
        }
        Ok(Self(all.into_iter().map(|(code, operands)| (code, operands.join(" "))).collect()))
    }

    /// The operands of each operation with this code, in any case.
    pub(super) fn all<'a>(&'a self, code: &str) -> impl Iterator<Item = &'a str> {
        let found = self.0.iter().filter(move |(other, _)| other.eq_ignore_ascii_case(code));
        found.map(|(_, operands)| operands.trim())
    }

    pub(super) fn first(&self, code: &str) -> Option<&str> {
        self.all(code).next()
    }
}

fn is_comment(code: &str) -> bool {
    matches!(code.as_bytes(), [b'c', b'0'..=b'9'])
}

fn tokens(text: &str) -> Result<Vec<Token>, EpdError> {
    let mut tokens = Vec::new();
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        match c {
            ';' => tokens.push(Token::Semicolon),
            '"' => tokens.push(Token::Quoted(rest_of_string(&mut chars)?)),
            _ if c.is_whitespace() => {}
            _ => {
                let mut word = String::from(c);
                while let Some(c) = chars.next_if(|&c| !c.is_whitespace() && c != ';' && c != '"') {
                    word.push(c);
                }
                tokens.push(Token::Word(word));
            }
        }
    }
    Ok(tokens)
}

fn rest_of_string(chars: &mut Peekable<Chars<'_>>) -> Result<String, EpdError> {
    let mut text = String::new();
    loop {
        match chars.next() {
            None => return Err(EpdError::Operation("a quote is never closed".into())),
            Some('"') => return Ok(text),
            Some('\\') => text.push(chars.next_if(|c| matches!(c, '"' | '\\')).unwrap_or('\\')),
            Some(c) => text.push(c),
        }
    }
}
