//! The page of an opening tree.

use std::{
    cmp::Reverse,
    collections::HashMap,
    hash::Hash,
    io::{self, Write},
};

use serde::{Serialize, Serializer};
use shakmaty::{Chess, Color, EnPassantMode, Move, Position, zobrist::Zobrist64};
use tabiya_openings::{Stats, TopGame, Tree, TreeError, TreeMove};
use tabiya_pages::Document;

use super::moves;

/// Games pack better together, and the script unpacks a whole block to open one.
const GAMES_PER_BLOCK: usize = 100;

/// One HTML file in which to click through an opening [`Tree`] on a board. It needs no network.
/// If the tree [keeps its games](tabiya_openings::TreeOptions::keep_games), the strongest of each
/// line can be played through.
///
/// ```
/// use tabiya_review::{TreePage, openings::{TreeBuilder, TreeOptions}, shakmaty::Color};
///
/// let tree = TreeBuilder::new(TreeOptions::new()).finish()?;
/// let mut html = Vec::new();
/// TreePage::new(&tree)?.title("Ada with Black").bottom(Color::Black).write(&mut html)?;
/// assert!(html.ends_with(b"</html>\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct TreePage {
    data: Data,
    /// By the [`place`](GameRow::place) of their game.
    scores: Vec<GameScore>,
}

#[derive(Clone, Debug, Serialize)]
struct Data {
    title: Option<String>,
    bottom: &'static str,
    fen: String,
    /// The moves that lead to the root, as text.
    lead: String,
    is_book: bool,
    games_per_block: usize,
    /// The root first.
    positions: Vec<PositionRow>,
    games: Vec<GameRow>,
}

#[derive(Clone, Debug)]
struct PositionRow {
    name: Option<String>,
    games: u32,
    /// The indexes of its strongest games.
    top: Vec<usize>,
    moves: Vec<MoveRow>,
}

#[derive(Clone, Debug)]
struct MoveRow {
    text: String,
    /// The index of the position after it.
    next: usize,
    /// The games, or in a book the weight.
    count: u32,
    white: u32,
    draws: u32,
    black: u32,
    rating: Option<u16>,
    last_date: Option<String>,
}

// These two are written as arrays, since a page may have very many.
impl Serialize for PositionRow {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        (&self.name, self.games, &self.top, &self.moves).serialize(to)
    }
}

impl Serialize for MoveRow {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let MoveRow { text, next, count, white, draws, black, rating, last_date } = self;
        (text, next, count, white, draws, black, rating, last_date).serialize(to)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
struct GameRow {
    white: Player,
    black: Player,
    result: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    date: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    event: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    site: Option<String>,
    /// Where the page has its moves, if it does.
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
struct Player {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rating: Option<u16>,
}

#[derive(Clone, Debug, Serialize)]
struct GameScore {
    fen: String,
    moves: String,
}

impl TreePage {
    /// The most moves that a page takes.
    pub const MAX_MOVES: usize = 300_000;
    /// The most games that can be played through. Those of the most played lines are taken.
    pub const MAX_GAMES: usize = 20_000;

    /// The page of a tree.
    ///
    /// # Errors
    /// If the tree has more than [`MAX_MOVES`](TreePage::MAX_MOVES) moves.
    pub fn new(tree: &Tree) -> Result<TreePage, TreeError> {
        let mut rows = Rows { tree, positions: Listed::default(), games: Listed::default() };
        // The position at each depth of the present line, and its row.
        let mut line = vec![(tree.root().clone(), rows.position(tree.root(), None))];
        for branch in tree.walk_at_most(TreePage::MAX_MOVES)? {
            line.truncate(branch.depth);
            let next = rows.position(branch.mv.position(), Some(&branch.mv));
            let (before, row) = &line[branch.depth - 1];
            rows.positions.rows[*row].moves.push(MoveRow::new(tree, before, &branch.mv, next));
            line.push((branch.mv.position().clone(), next));
        }
        let (games, scores) = rows.games_with_scores();
        let data = Data {
            title: None,
            bottom: "white",
            fen: moves::fen(tree.root()),
            lead: tree.root_line().to_string(),
            is_book: tree.is_book(),
            games_per_block: GAMES_PER_BLOCK,
            positions: rows.positions.rows,
            games,
        };
        Ok(TreePage { data, scores })
    }

    /// Sets the heading, such as whose games these are.
    pub fn title(mut self, title: impl Into<String>) -> TreePage {
        self.data.title = Some(title.into());
        self
    }

    /// Sets the side that starts at the bottom of the board. The default is White.
    pub fn bottom(mut self, color: Color) -> TreePage {
        self.data.bottom = color.fold_wb("white", "black");
        self
    }

    /// Writes the page.
    ///
    /// # Errors
    /// If writing fails.
    pub fn write(&self, out: impl Write) -> io::Result<()> {
        let mut document = Document::tree(out)?;
        document.data("tree", &serde_json::to_string(&self.data)?)?;
        for block in self.scores.chunks(GAMES_PER_BLOCK) {
            document.packed_data("moves", &serde_json::to_string(block)?)?;
        }
        document.finish().map(drop)
    }
}

/// Rows that are listed once, and referred to by index.
struct Listed<K, R> {
    indices: HashMap<K, usize>,
    rows: Vec<R>,
}

impl<K, R> Default for Listed<K, R> {
    fn default() -> Listed<K, R> {
        Listed { indices: HashMap::new(), rows: Vec::new() }
    }
}

impl<K: Eq + Hash, R> Listed<K, R> {
    fn index(&mut self, key: K, row: impl FnOnce() -> R) -> usize {
        *self.indices.entry(key).or_insert_with(|| {
            self.rows.push(row());
            self.rows.len() - 1
        })
    }
}

struct Rows<'a> {
    tree: &'a Tree,
    positions: Listed<Zobrist64, PositionRow>,
    /// Two games with the same tags are told apart by their moves.
    games: Listed<(GameRow, Vec<Move>), TopGame<'a>>,
}

impl<'a> Rows<'a> {
    fn position(&mut self, position: &Chess, after: Option<&TreeMove<'a>>) -> usize {
        self.positions.index(position.zobrist_hash(EnPassantMode::PseudoLegal), || {
            // At the tree's full depth, only the move knows the games.
            let known = [Some(self.tree.stats(position)), after.map(TreeMove::stats)];
            let stats = known.into_iter().flatten().max_by_key(Stats::games);
            let opening = after.map_or(self.tree.opening(), TreeMove::opening);
            let index =
                |game: TopGame<'a>| self.games.index((GameRow::new(game), game.moves()), || game);
            PositionRow {
                name: opening.map(|opening| opening.to_string()),
                games: stats.map_or(0, |stats| stats.games()),
                top: stats.iter().flat_map(Stats::top_games).map(index).collect(),
                moves: Vec::new(),
            }
        })
    }

    fn games_with_scores(&self) -> (Vec<GameRow>, Vec<GameScore>) {
        let mut rows: Vec<_> = self.games.rows.iter().copied().map(GameRow::new).collect();
        let mut most_played: Vec<_> = self.positions.rows.iter().collect();
        most_played.sort_by_key(|position| Reverse(position.games));
        let mut scores = Vec::new();
        for &index in most_played.into_iter().flat_map(|position| &position.top) {
            if rows[index].place.is_none()
                && scores.len() < TreePage::MAX_GAMES
                && let Some(score) = GameScore::new(self.games.rows[index])
            {
                rows[index].place = Some(scores.len());
                scores.push(score);
            }
        }
        (rows, scores)
    }
}

impl MoveRow {
    fn new(tree: &Tree, before: &Chess, mv: &TreeMove<'_>, next: usize) -> MoveRow {
        let stats = mv.stats();
        MoveRow {
            text: moves::text(&before.clone().into(), Some(mv.mv())),
            next,
            count: if tree.is_book() { mv.weight().into() } else { stats.games() },
            white: stats.wins(Color::White),
            draws: stats.draws(),
            black: stats.wins(Color::Black),
            rating: stats.rating(),
            last_date: stats.last_date().map(|date| date.to_string()),
        }
    }
}

impl GameRow {
    fn new(game: TopGame<'_>) -> GameRow {
        let player =
            |side| Player { name: game.player(side).map(Into::into), rating: game.rating(side) };
        GameRow {
            white: player(Color::White),
            black: player(Color::Black),
            result: game.result().as_str(),
            date: game.date().map(|date| date.to_string()),
            event: game.event().map(Into::into),
            site: game.site().map(Into::into),
            place: None,
        }
    }
}

impl GameScore {
    /// `None` if the tree has not kept its moves.
    fn new(game: TopGame<'_>) -> Option<GameScore> {
        let start = game.start();
        let fen = moves::fen(&start);
        let moves = moves::line(&start.into(), game.moves().into_iter().map(Some));
        (!moves.is_empty()).then_some(GameScore { fen, moves })
    }
}
