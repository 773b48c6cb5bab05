//! Reading what a GUI sends.

use alloc::{string::String, vec::Vec};
use core::{str::FromStr, time::Duration};

use super::{cursor::Cursor, unless_empty};
use crate::{
    Dialect, Go, ParseError, ParseErrorKind, Register, SetOption, UciCommand, UciMove, UciPosition,
};

const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";

type Arguments = fn(&mut Parser<'_>) -> Result<UciCommand, ParseError>;

const COMMANDS: [(&str, Arguments); 12] = [
    ("position", |p| p.position().map(UciCommand::Position)),
    ("go", |p| p.go().map(UciCommand::Go)),
    ("isready", |_| Ok(UciCommand::IsReady)),
    ("stop", |_| Ok(UciCommand::Stop)),
    ("ponderhit", |_| Ok(UciCommand::PonderHit)),
    ("ucinewgame", |_| Ok(UciCommand::UciNewGame)),
    ("setoption", |p| p.set_option().map(UciCommand::SetOption)),
    ("uci", |_| Ok(UciCommand::Uci)),
    ("quit", |_| Ok(UciCommand::Quit)),
    ("debug", |p| p.debug().map(UciCommand::Debug)),
    ("register", |p| p.register().map(UciCommand::Register)),
    ("bench", |p| p.go().map(UciCommand::Bench)),
];

#[rustfmt::skip]
const GO_KEYWORDS: [&str; 13] = [
    "ponder", "wtime", "btime", "winc", "binc", "movestogo", "depth", "nodes", "mate", "movetime",
    "infinite", "perft", "searchmoves",
];

impl UciCommand {
    /// Reads a line in a dialect, whatever the Cargo features.
    ///
    /// Unknown words before a command are skipped, and by default so are those after it. Inside a
    /// command they are an error, and so is anything that would lose a move or the only limit.
    ///
    /// # Errors
    /// If the line holds no command, or a command with bad arguments: [`ParseError::kind`] says
    /// which.
    pub fn parse(line: &str, dialect: Dialect) -> Result<Self, ParseError> {
        let mut cursor = Cursor::new(line);
        while let Some(token) = cursor.next() {
            let known = COMMANDS.iter().find(|(keyword, _)| *keyword == token);
            let Some(&(command, arguments)) = known else { continue };
            if command == "bench" && !dialect.parse_bench {
                continue;
            }
            let mut parser = Parser { cursor, command, dialect };
            let parsed = arguments(&mut parser)?;
            if dialect.err_on_unused_input && !parser.cursor.is_done() {
                let error = parser.error("the end of the line");
                return Err(ParseError { kind: ParseErrorKind::UnusedInput, ..error });
            }
            return Ok(parsed);
        }
        Err(Cursor::new(line).unknown("a command"))
    }

    /// Like [`parse`](Self::parse), for a line that may not be UTF-8. Bad bytes become U+FFFD.
    ///
    /// # Errors
    /// As for [`parse`](Self::parse).
    pub fn from_bytes(line: &[u8], dialect: Dialect) -> Result<Self, ParseError> {
        Self::parse(&String::from_utf8_lossy(line), dialect)
    }
}

impl FromStr for UciCommand {
    type Err = ParseError;

    fn from_str(line: &str) -> Result<Self, ParseError> {
        Self::parse(line, Dialect::OF_FEATURES)
    }
}

/// Reads the arguments of one command.
struct Parser<'a> {
    cursor: Cursor<'a>,
    command: &'static str,
    dialect: Dialect,
}

impl Parser<'_> {
    fn error(&self, expected: &'static str) -> ParseError {
        self.cursor.error(self.command, expected)
    }

    /// Whether a token that is still unread passes `test`.
    fn is_ahead(&self, test: impl Fn(&str) -> bool) -> bool {
        { self.cursor }.any(test)
    }

    /// At least one word, up to the keyword `end`.
    fn words(&mut self, end: &str, expected: &'static str) -> Result<String, ParseError> {
        let words = self.cursor.words(|mut at| at.eat(end));
        if words.is_empty() { Err(self.error(expected)) } else { Ok(words) }
    }

    fn debug(&mut self) -> Result<bool, ParseError> {
        let on = self.cursor.eat("on");
        if on || self.cursor.eat("off") { Ok(on) } else { Err(self.error("on or off")) }
    }

    fn set_option(&mut self) -> Result<SetOption, ParseError> {
        if !self.cursor.eat("name") {
            return Err(self.error("name"));
        }
        let name = self.words("value", "the option's name")?;
        let value = self.cursor.eat("value").then(|| unless_empty(self.cursor.text()));
        Ok(SetOption { name, value })
    }

    fn register(&mut self) -> Result<Register, ParseError> {
        let mut register = Register::later();
        if self.cursor.eat("later") {
            return Ok(register);
        }
        loop {
            if register.name.is_none() && self.cursor.eat("name") {
                register.name = Some(self.words("code", "a name")?);
            } else if register.code.is_none() && self.cursor.eat("code") {
                register.code = Some(self.words("name", "a code")?);
            } else if register == Register::later() {
                return Err(self.error("later, name or code"));
            } else {
                return Ok(register);
            }
        }
    }

    fn position(&mut self) -> Result<UciPosition, ParseError> {
        let fen = if self.cursor.eat("startpos") {
            None
        } else if self.cursor.eat("fen") {
            Some(self.words("moves", "a FEN")?)
        } else if self.dialect.parse_position_kiwipete && self.cursor.eat("kiwipete") {
            Some(KIWIPETE.into())
        } else {
            return Err(self.error("startpos or fen"));
        };
        if self.cursor.eat("moves") {
            return Ok(UciPosition { fen, moves: self.moves(&[])? });
        }
        // To skip these as trailing words would set up another position than was meant.
        if self.is_ahead(|t| matches!(t, "moves" | "fen") || UciMove::read(t.as_bytes()).is_some())
        {
            return Err(self.error("moves"));
        }
        Ok(UciPosition { fen, moves: Vec::new() })
    }

    /// Moves up to the end of the line or one of `ends`.
    fn moves(&mut self, ends: &[&str]) -> Result<Vec<UciMove>, ParseError> {
        let strict = self.dialect.validate_promotion_moves;
        let moves = self.cursor.moves(|m| !(strict && m.is_impossible_promotion()));
        if self.cursor.is_done() || ends.contains(&self.cursor.peek()) {
            Ok(moves)
        } else {
            Err(self.error("a move"))
        }
    }

    fn go(&mut self) -> Result<Go, ParseError> {
        let mut go = Go::new();
        loop {
            let before = self.cursor;
            match self.cursor.next() {
                None => return Ok(go),
                Some("ponder") => go.ponder = true,
                Some("wtime") => go.wtime = Some(self.time()?),
                Some("btime") => go.btime = Some(self.time()?),
                Some("winc") => go.winc = Some(self.time()?),
                Some("binc") => go.binc = Some(self.time()?),
                Some("movestogo") => go.movestogo = Some(self.number()?),
                Some("depth") => go.depth = Some(self.number()?),
                Some("nodes") => go.nodes = Some(self.number()?),
                Some("mate") => go.mate = Some(self.number()?),
                Some("movetime") => go.movetime = Some(self.time()?),
                Some("infinite") => go.infinite = true,
                Some("perft") if self.dialect.parse_go_perft => go.perft = Some(self.number()?),
                Some("searchmoves") => go.searchmoves = self.moves(&GO_KEYWORDS)?,
                Some(_) => {
                    self.cursor = before;
                    break;
                }
            }
        }
        // The unknown word is not a trailing one if a keyword follows. Nor may a misspelt limit,
        // as in `go dept 5`, turn into an endless search.
        let bare = go == Go::new();
        if self.is_ahead(|t| GO_KEYWORDS.contains(&t) || bare && t.contains(char::is_numeric)) {
            return Err(self.error("a search limit"));
        }
        Ok(go)
    }

    fn number<T: TryFrom<u64> + Default>(&mut self) -> Result<T, ParseError> {
        if let Some(number) = self.cursor.unsigned() {
            return Ok(number);
        }
        let is_digits = |t: &str| !t.is_empty() && t.bytes().all(|b| b.is_ascii_digit());
        let token = self.cursor.peek();
        if !token.strip_prefix('-').is_some_and(is_digits) {
            Err(self.error(if is_digits(token) { "a smaller number" } else { "a number" }))
        } else if self.dialect.clamp_negatives {
            self.cursor.next();
            Ok(T::default())
        } else {
            Err(self.error("a number that is not negative"))
        }
    }

    fn time(&mut self) -> Result<Duration, ParseError> {
        self.number().map(Duration::from_millis)
    }
}
