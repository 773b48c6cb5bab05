//! Editing the tags, the start position and the result.

use std::{fmt::Display, ops::Range};

use shakmaty::{EnPassantMode, Outcome, Position, fen::Fen};

use crate::{
    EditError, Game, GamePosition, ParseValueError,
    read::is_tag_name,
    replay::{is_rules_tag, start_of},
    tags::TagSpan,
    values::result,
};

/// Equality leaves out the move counters and the castling mode.
fn is_same(a: &GamePosition, b: &GamePosition) -> bool {
    let rest = |it: &GamePosition| (it.halfmoves(), it.fullmoves(), it.castles().mode());
    a == b && rest(a) == rest(b)
}

impl Game {
    /// A game from this position, with the `Variant`, `SetUp` and `FEN` tags that it needs.
    pub fn from_position(start: impl Into<GamePosition>) -> Game {
        let mut game = Game::new();
        game.set_start(start.into());
        let fen = |position| Fen::from_position(position, EnPassantMode::Legal).to_string();
        let (variant, start) = (game.start.variant(), fen(&game.start));
        let usual = variant.is_none() && start == fen(&GamePosition::default());
        if let Some(variant) = variant {
            game.put_tag("Variant", variant);
        }
        if !usual {
            game.put_tag("SetUp", "1");
            game.put_tag("FEN", &start);
        }
        game
    }

    fn set_start(&mut self, start: GamePosition) {
        self.arena.start_from(&start);
        (self.start, self.latest) = (start, None);
    }

    fn put_tag(&mut self, name: &str, value: &str) {
        let mut value = Some(self.arena.store(&value.replace(['\r', '\n'], " ")));
        self.replace_tags(name, || value.take());
        if let Some(value) = value {
            let name = self.arena.store(name);
            self.arena.tags.push(TagSpan { name, value });
        }
    }

    /// Gives each tag of this name the next of `values`, or drops it if there is none.
    fn replace_tags(&mut self, name: &str, mut values: impl FnMut() -> Option<Range<usize>>) {
        let arena = &mut self.arena;
        arena.tags.retain_mut(|tag| {
            if !arena.text[tag.name.clone()].eq_ignore_ascii_case(name) {
                return true;
            }
            arena.unused_bytes += tag.name.len() + tag.value.len();
            values().map(|new| tag.value = new).is_some()
        });
    }

    /// Makes a change to the tag `name`, and takes it back if the start position forbids it.
    fn change_tag(&mut self, name: &str, change: impl FnOnce(&mut Game)) -> Result<(), EditError> {
        let before = is_rules_tag(name).then(|| (self.arena.tags.clone(), self.arena.text.len()));
        change(self);
        if let Some((tags, text_len)) = before
            && let Err(error) = self.read_start()
        {
            self.arena.tags = tags;
            self.arena.text.truncate(text_len);
            return Err(error);
        }
        self.arena.tidy_text();
        Ok(())
    }

    /// Takes the start position from the tags.
    fn read_start(&mut self) -> Result<(), EditError> {
        let why = match start_of(self.tags(), None, &mut Default::default()) {
            Ok(start) if is_same(&start, &self.start) || self.root().next().is_none() => {
                self.set_start(start);
                return Ok(());
            }
            Ok(_) => "the game has moves".to_owned(),
            Err(fault) => format!("{}: {}", fault.kind, fault.detail),
        };
        Err(EditError::Start(why))
    }

    /// Sets a tag where it stands, dropping its repeats, or else adds it at the end. A line end in
    /// the value becomes a space. `Result` also sets the result, if it is one; `FEN` and `Variant`
    /// also set the start position.
    ///
    /// # Errors
    /// If the name is not one word such as `WhiteElo`, or the start position cannot be set.
    pub fn set_tag(&mut self, name: &str, value: impl Display) -> Result<(), EditError> {
        if !is_tag_name(name) {
            return Err(ParseValueError::new("a tag name", name).into());
        }
        let value = value.to_string();
        if name.eq_ignore_ascii_case("Result") {
            self.result = result::of_tag(value.trim()).unwrap_or(self.result);
        }
        self.change_tag(name, |game| game.put_tag(name, &value))
    }

    /// Removes every tag of this name.
    ///
    /// # Errors
    /// If that would change the start position of a game with moves.
    pub fn remove_tag(&mut self, name: &str) -> Result<(), EditError> {
        self.change_tag(name, |game| game.replace_tags(name, || None))
    }

    /// Sets the result after the moves, and the `Result` tag.
    pub fn set_result(&mut self, result: impl Into<Outcome>) {
        self.result = result.into();
        self.put_tag("Result", self.result.as_str());
        self.arena.tidy_text();
    }
}
