//! Whose games, and on which site.

use std::{fmt, str::FromStr};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::Error;

/// Twice what either site allows.
const LONGEST_NAME: usize = 60;

/// A site that hands out its players' games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Site {
    /// lichess.org
    Lichess,
    /// chess.com
    ChessCom,
}

impl Site {
    pub(crate) fn server(self) -> &'static str {
        match self {
            Site::Lichess => "https://lichess.org",
            Site::ChessCom => "https://api.chess.com",
        }
    }
}

impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Site::Lichess => "Lichess",
            Site::ChessCom => "Chess.com",
        })
    }
}

/// A user name on a site. It is read from `lichess:NAME` or `chess.com:NAME`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Account {
    pub(crate) site: Site,
    pub(crate) name: String,
}

impl Account {
    /// The site.
    pub fn site(&self) -> Site {
        self.site
    }

    /// The user name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The name as one segment of a URL's path.
    pub(crate) fn segment(&self) -> String {
        const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_');
        utf8_percent_encode(&self.name, ESCAPED).to_string()
    }
}

impl FromStr for Account {
    type Err = Error;

    fn from_str(text: &str) -> Result<Account, Error> {
        let invalid = || Error::Invalid("write lichess:NAME or chess.com:NAME".into());
        let (site, name) = text.split_once(':').ok_or_else(invalid)?;
        let site = match &*site.trim().to_ascii_lowercase() {
            "lichess" | "lichess.org" => Site::Lichess,
            "chess.com" | "chesscom" => Site::ChessCom,
            _ => return Err(invalid()),
        };
        // Lichess shows a name after an at sign. Dots alone mean a folder, even when escaped.
        let name = name.trim().trim_start_matches('@');
        if name.chars().all(|c| c == '.') {
            return Err(invalid());
        } else if name.chars().count() > LONGEST_NAME {
            return Err(Error::Invalid(format!("a name has at most {LONGEST_NAME} characters")));
        }
        Ok(Account { site, name: name.into() })
    }
}
