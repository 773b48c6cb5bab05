//! A game's stored form: its tags and a flat list of tokens, so that nothing recurses.

use std::borrow::Cow;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error as _};

use crate::{Game, MoveToken, Nag, Record, game::Visit, tags::TagSpan, token::Raw, values::result};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Game")]
struct Stored<'a> {
    version: u32,
    tags: Vec<(Cow<'a, str>, Cow<'a, str>)>,
    tokens: Vec<Token<'a>>,
    result: Cow<'a, str>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Token<'a> {
    Move(MoveToken),
    Nag(Nag),
    Comment(Cow<'a, str>),
    VariationStart,
    VariationEnd,
    Escape(Cow<'a, str>),
}

impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let comment = |text| Token::Comment(Cow::Borrowed(text));
        let mut tokens: Vec<_> = self.escapes().map(|text| Token::Escape(text.into())).collect();
        tokens.extend(self.root().comments().map(comment));
        for visit in self.order() {
            match visit {
                Visit::VariationStart => tokens.push(Token::VariationStart),
                Visit::VariationEnd => tokens.push(Token::VariationEnd),
                Visit::Move(node) => {
                    tokens.extend(node.comments_before().map(comment));
                    tokens.push(Token::Move(node.san().into()));
                    tokens.extend(node.nags().map(Token::Nag));
                    tokens.extend(node.comments().map(comment));
                }
            }
        }
        let tags = self.tags().iter().map(|(name, value)| (name.into(), value.into())).collect();
        Stored { version: 1, tags, tokens, result: self.result.as_str().into() }
            .serialize(serializer)
    }
}

/// The moves are checked again, so a stored game cannot become an illegal one.
impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Game, D::Error> {
        let record = Stored::deserialize(deserializer)?.to_record().map_err(D::Error::custom)?;
        let game = record.to_game().map_err(|error| D::Error::custom(error.message()))?;
        Ok(Game { warnings: Vec::new(), ..game })
    }
}

impl Stored<'_> {
    fn to_record(&self) -> Result<Record, String> {
        if self.version != 1 {
            return Err(format!("a game of version {} needs a newer tabiya-pgn", self.version));
        }
        let mut record = Record { has_variations: true, ..Record::new() };
        record.terminator = Some(result::of_tag(&self.result).ok_or("the result is unreadable")?);
        let mut store = |text: &str| {
            record.text += text;
            record.text.push(' ');
            record.text.len() - text.len() - 1..record.text.len() - 1
        };
        let is_line = |text: &str| !text.contains(['\r', '\n']);
        for (name, value) in &self.tags {
            if !crate::read::is_tag_name(name) || !is_line(value) {
                return Err(format!("the tag {name:?} cannot be written as PGN"));
            }
            record.tags.push(TagSpan { name: store(name), value: store(value) });
        }
        let (mut depth, mut after_move) = (0usize, false);
        for (index, token) in self.tokens.iter().enumerate() {
            record.tokens.push(match token {
                Token::Move(token) => {
                    after_move = true;
                    Raw::new(store(&token.to_string()).start, token.bits())
                }
                Token::Comment(text) => Raw::comment(store(text)),
                Token::Escape(text) if is_line(text) => {
                    record.escapes.push(store(text));
                    continue;
                }
                Token::Nag(nag) if after_move => Raw::new(0, Raw::NAG | u32::from(nag.0)),
                Token::VariationStart if after_move => {
                    (depth, after_move) = (depth + 1, false);
                    Raw::new(0, Raw::OPEN)
                }
                Token::VariationEnd if after_move && depth > 0 => {
                    depth -= 1;
                    Raw::new(0, Raw::CLOSE)
                }
                _ => return Err(format!("token {index} is out of place")),
            });
        }
        record.len = record.text.len();
        match depth {
            _ if record.len >= 1 << 30 => Err("the game is over 1 GiB".into()),
            0 => Ok(record),
            _ => Err("a variation is never closed".into()),
        }
    }
}
