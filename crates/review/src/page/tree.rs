//! The page of an opening tree.

use std::{
    collections::HashMap,
    hash::Hash,
    io::{self, Write},
};

use serde::Serialize;
use shakmaty::{Chess, Color, EnPassantMode, Position, fen::Fen, zobrist::Zobrist64};
use tabiya_openings::{Stats, TopGame, Tree, TreeError, TreeMove};
use tabiya_pages::Document;

/// One HTML file in which to click through an opening [`Tree`] on a board. It needs no network.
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
}

/// What `tree/data.js` reads. Rows are arrays, since a page may have very many.
#[derive(Clone, Debug, Serialize)]
struct Data {
    title: Option<String>,
    bottom: &'static str,
    fen: String,
    /// The moves that lead to the root, as text.
    lead: String,
    is_book: bool,
    /// The root first.
    positions: Vec<PositionRow>,
    games: Vec<GameRow>,
}

/// Its name, how many games reach it, the strongest of them as indices, and its moves.
#[derive(Clone, Debug, Serialize)]
struct PositionRow(Option<String>, u32, Vec<usize>, Vec<MoveRow>);

/// SAN, UCI, the index of the next position, the games or else the weight, White's wins, the draws,
/// Black's wins, the rating and the last date.
#[derive(Clone, Debug, Serialize)]
struct MoveRow(String, String, usize, u32, u32, u32, u32, Option<u16>, Option<String>);

/// Each player with the rating, the result, the date, the event and the site.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
struct GameRow([(Option<String>, Option<u16>); 2], &'static str, [Option<String>; 3]);

impl TreePage {
    /// The most moves that a page takes. It then has about 25 MB.
    pub const MAX_MOVES: usize = 300_000;

    /// The page of a tree.
    ///
    /// # Errors
    /// If the tree has more than [`MAX_MOVES`](TreePage::MAX_MOVES) moves.
    pub fn new(tree: &Tree) -> Result<TreePage, TreeError> {
        let mut rows = Rows { tree, positions: Listed::default(), games: Listed::default() };
        // The position at each depth of the present line.
        let mut line = vec![rows.position(tree.root(), None)];
        for branch in tree.walk_at_most(TreePage::MAX_MOVES)? {
            line.truncate(branch.depth);
            let next = rows.position(branch.mv.position(), Some(&branch.mv));
            let PositionRow(.., moves) = &mut rows.positions.rows[line[branch.depth - 1]];
            moves.push(move_row(tree, &branch.mv, next));
            line.push(next);
        }
        let data = Data {
            title: None,
            bottom: "white",
            fen: Fen::from_position(tree.root(), EnPassantMode::Legal).to_string(),
            lead: tree.root_line().to_string(),
            is_book: tree.is_book(),
            positions: rows.positions.rows,
            games: rows.games.rows,
        };
        Ok(TreePage { data })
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
    games: Listed<GameRow, GameRow>,
}

impl Rows<'_> {
    fn position(&mut self, position: &Chess, after: Option<&TreeMove<'_>>) -> usize {
        self.positions.index(position.zobrist_hash(EnPassantMode::PseudoLegal), || {
            // At the tree's full depth, only the move knows the games.
            let known = [Some(self.tree.stats(position)), after.map(TreeMove::stats)];
            let stats = known.into_iter().flatten().max_by_key(Stats::games);
            let top = stats.iter().flat_map(Stats::top_games).map(game_row);
            PositionRow(
                after.map_or(self.tree.opening(), TreeMove::opening).map(|it| it.to_string()),
                stats.map_or(0, |stats| stats.games()),
                top.map(|game| self.games.index(game.clone(), || game)).collect(),
                Vec::new(),
            )
        })
    }
}

fn move_row(tree: &Tree, mv: &TreeMove<'_>, next: usize) -> MoveRow {
    let stats = mv.stats();
    MoveRow(
        mv.san().to_string(),
        mv.uci().to_string(),
        next,
        if tree.is_book() { mv.weight().into() } else { stats.games() },
        stats.wins(Color::White),
        stats.draws(),
        stats.wins(Color::Black),
        stats.rating(),
        stats.last_date().map(|date| date.to_string()),
    )
}

fn game_row(game: TopGame<'_>) -> GameRow {
    let owned = |text: Option<&str>| text.map(str::to_owned);
    GameRow(
        Color::ALL.map(|side| (owned(game.player(side)), game.rating(side))),
        game.result().as_str(),
        [game.date().map(|date| date.to_string()), owned(game.event()), owned(game.site())],
    )
}
