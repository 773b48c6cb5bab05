//! The serde forms that are not derived.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use shakmaty::ByColor;

use crate::{EnPassant, RetroPosition, Rules, Stock, UnMove};

impl Serialize for UnMove {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for UnMove {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<UnMove, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "RetroPosition")]
struct Stored {
    fen: String,
    en_passant_unknown: bool,
    rules: Rules,
    stocks: Option<Stocks>,
}

#[derive(Serialize, Deserialize)]
struct Stocks {
    white: Stock,
    black: Stock,
}

impl Serialize for RetroPosition {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Stored {
            fen: self.to_string(),
            en_passant_unknown: self.en_passant == EnPassant::Unknown,
            rules: self.rules,
            stocks: self.stocks.map(|ByColor { white, black }| Stocks { white, black }),
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for RetroPosition {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<RetroPosition, D::Error> {
        let Stored { fen, en_passant_unknown, rules, stocks } = Stored::deserialize(deserializer)?;
        let mut position = RetroPosition::from_fen(&fen, rules).map_err(D::Error::custom)?;
        position.stocks = stocks.map(|Stocks { white, black }| ByColor { white, black });
        Ok(if en_passant_unknown { position.with_unknown_en_passant() } else { position })
    }
}
