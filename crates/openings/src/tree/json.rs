//! A tree as JSON. It is written as it is walked, so that it is never in memory as a whole.

use std::{
    fmt::Display,
    io::{self, BufWriter, Write},
};

use serde::Serialize;
use tabiya_pgn::shakmaty::{Color, EnPassantMode, fen::Fen};

use crate::{Branch, Opening, Stats, TopGame, Tree};

/// The version of the layout. Keys may be added without a new one.
const VERSION: u32 = 1;

impl Tree {
    /// Writes the tree as one line of JSON.
    ///
    /// The root has `version`, `fen`, `eco`, `opening`, the figures, and `moves`. A move has `uci`,
    /// `san`, `eco`, `opening`, the figures, `weight`, `transposes_to`, and its replies as `moves`,
    /// in the order of [`walk`](Tree::walk). The figures are `games`, `white`, `draws`, `black`,
    /// `rating`, `last_date` and `top_games`. Whatever is unknown is `null`.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_json(&self, out: impl Write) -> io::Result<()> {
        let mut json = Json(BufWriter::with_capacity(1 << 16, out));
        write!(json.0, "{{\"version\":{VERSION}")?;
        json.text("fen", Some(Fen::from_position(self.root(), EnPassantMode::Legal)))?;
        json.opening(self.opening())?;
        json.stats(self.stats(self.root()))?;
        json.raw(",\"moves\":[")?;
        // How many moves have their list of replies open.
        let mut open = 0;
        for branch in self.walk() {
            if open >= branch.depth {
                json.close(open + 1 - branch.depth)?;
                json.raw(",")?;
            }
            json.open_move(&branch)?;
            open = branch.depth;
        }
        json.close(open + 1)?;
        json.raw("\n")?;
        json.0.flush()
    }
}

struct Json<W: Write>(BufWriter<W>);

impl<W: Write> Json<W> {
    fn raw(&mut self, text: &str) -> io::Result<()> {
        self.0.write_all(text.as_bytes())
    }

    fn close(&mut self, objects: usize) -> io::Result<()> {
        (0..objects).try_for_each(|_| self.raw("]}"))
    }

    /// A key that is not its object's first.
    fn key(&mut self, key: &str) -> io::Result<()> {
        [",\"", key, "\":"].into_iter().try_for_each(|text| self.raw(text))
    }

    fn field(&mut self, key: &str, value: impl Serialize) -> io::Result<()> {
        self.key(key)?;
        Ok(serde_json::to_writer(&mut self.0, &value)?)
    }

    /// For text that needs no escaping.
    fn text(&mut self, key: &str, value: Option<impl Display>) -> io::Result<()> {
        self.key(key)?;
        match value {
            Some(value) => write!(self.0, "\"{value}\""),
            None => self.raw("null"),
        }
    }

    fn open_move(&mut self, branch: &Branch<'_>) -> io::Result<()> {
        let Branch { mv, transposes_to, .. } = branch;
        write!(self.0, "{{\"uci\":\"{}\"", mv.uci())?;
        self.text("san", Some(mv.san()))?;
        self.opening(mv.opening())?;
        self.stats(mv.stats())?;
        self.field("weight", mv.weight())?;
        let line = transposes_to.as_ref().map(|line| line.iter().map(ToString::to_string));
        self.field("transposes_to", line.map(Vec::from_iter))?;
        self.raw(",\"moves\":[")
    }

    fn opening(&mut self, opening: Option<Opening>) -> io::Result<()> {
        self.field("eco", opening.map(Opening::eco))?;
        self.field("opening", opening.map(Opening::name))
    }

    fn stats(&mut self, stats: Stats<'_>) -> io::Result<()> {
        self.field("games", stats.games())?;
        self.field("white", stats.wins(Color::White))?;
        self.field("draws", stats.draws())?;
        self.field("black", stats.wins(Color::Black))?;
        self.field("rating", stats.rating())?;
        self.text("last_date", stats.last_date())?;
        self.raw(",\"top_games\":[")?;
        for (index, game) in stats.top_games().enumerate() {
            self.raw(if index > 0 { "," } else { "" })?;
            self.top_game(game)?;
        }
        self.raw("]")
    }

    fn top_game(&mut self, game: TopGame<'_>) -> io::Result<()> {
        ["{\"result\":\"", game.result().as_str(), "\""]
            .into_iter()
            .try_for_each(|it| self.raw(it))?;
        self.field("white", game.player(Color::White))?;
        self.field("black", game.player(Color::Black))?;
        self.field("white_rating", game.rating(Color::White))?;
        self.field("black_rating", game.rating(Color::Black))?;
        self.text("date", game.date())?;
        self.field("event", game.event())?;
        self.field("site", game.site())?;
        self.raw("}")
    }
}
