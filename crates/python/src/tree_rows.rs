//! A tree's moves and figures as dictionaries, with the keys of `tabiya tree --json`.

use pyo3::IntoPyObject;
use tabiya::{
    openings::{self, Opening, TreeMove},
    shakmaty::Color,
};

#[derive(IntoPyObject)]
pub(crate) struct Move {
    san: String,
    uci: String,
    eco: Option<&'static str>,
    opening: Option<&'static str>,
    share: f64,
    weight: u16,
}

impl From<&TreeMove<'_>> for Move {
    fn from(mv: &TreeMove<'_>) -> Move {
        Move {
            san: mv.san().to_string(),
            uci: mv.uci().to_string(),
            eco: mv.opening().map(Opening::eco),
            opening: mv.opening().map(Opening::name),
            share: mv.share(),
            weight: mv.weight(),
        }
    }
}

#[derive(IntoPyObject)]
pub(crate) struct Stats {
    games: u32,
    white: u32,
    draws: u32,
    black: u32,
    rating: Option<u16>,
    last_date: Option<String>,
    top_games: Vec<TopGame>,
}

impl From<openings::Stats<'_>> for Stats {
    fn from(stats: openings::Stats<'_>) -> Stats {
        Stats {
            games: stats.games(),
            white: stats.wins(Color::White),
            draws: stats.draws(),
            black: stats.wins(Color::Black),
            rating: stats.rating(),
            last_date: stats.last_date().map(|date| date.to_string()),
            top_games: stats.top_games().map(TopGame::from).collect(),
        }
    }
}

#[derive(IntoPyObject)]
struct TopGame {
    white: Option<String>,
    black: Option<String>,
    white_rating: Option<u16>,
    black_rating: Option<u16>,
    result: &'static str,
    date: Option<String>,
    event: Option<String>,
    site: Option<String>,
}

impl From<openings::TopGame<'_>> for TopGame {
    fn from(game: openings::TopGame<'_>) -> TopGame {
        TopGame {
            white: game.player(Color::White).map(Into::into),
            black: game.player(Color::Black).map(Into::into),
            white_rating: game.rating(Color::White),
            black_rating: game.rating(Color::Black),
            result: game.result().as_str(),
            date: game.date().map(|date| date.to_string()),
            event: game.event().map(Into::into),
            site: game.site().map(Into::into),
        }
    }
}
