//! A tree of many games, or of a book.

use std::{io::Write, path::PathBuf};

use pyo3::prelude::*;
use tabiya::{
    openings::{self, Book, TreeBuilder, TreeOptions},
    pgn::{Format, GamePosition, MoveToken, Output},
    review::TreePage,
    select::PositionPattern,
    shakmaty::{Chess, Color, EnPassantMode, fen::Fen},
};

use crate::{
    errors::{self, bad_keyword, value_error},
    source::Source,
    tree_rows::{Move, Stats},
    watcher::Watcher,
};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Shape {
    moves: Option<String>,
    position: Option<String>,
    depth: usize,
    min_games: u32,
    max_size: Option<usize>,
}

impl Shape {
    fn options(&self, source: &Source) -> PyResult<TreeOptions> {
        let mut options = TreeOptions::new()
            .depth(self.depth)
            .min_games(self.min_games)
            .max_size(self.max_size.unwrap_or(TreeOptions::DEFAULT_MAX_SIZE))
            .jobs(source.jobs);
        if let Some(moves) = &self.moves {
            options = options.moves(moves).map_err(|error| bad_keyword("moves", moves, error))?;
        }
        if let Some(fen) = &self.position {
            let pattern: PositionPattern =
                fen.parse().map_err(|error| bad_keyword("position", fen, error))?;
            options = options.fen(fen).map_err(|error| bad_keyword("position", fen, error))?;
            // A FEN may leave out fields, and then the first game to get there fills them in.
            options = options.position_where(move |ply| pattern.matches(ply));
        }
        Ok(options)
    }
}

#[pyclass(frozen, module = "tabiya._native")]
pub(crate) struct Tree {
    tree: openings::Tree,
    source: Source,
}

#[pymethods]
impl Tree {
    #[staticmethod]
    fn from_games(
        py: Python<'_>,
        source: &Source,
        shape: Shape,
        watcher: Py<PyAny>,
    ) -> PyResult<Tree> {
        py.detach(|| {
            let mut watcher = Watcher::new(watcher, source);
            let options = shape.options(source)?;
            let mut builder = TreeBuilder::new(options.clone());
            let inputs = watcher.follow(&source.inputs);
            let mut games = (source.filter)
                .select_and_replay(&inputs, source.jobs, move |game| options.read(game))
                .map_err(value_error)?;
            watcher.read(&mut games, |game| builder.add(game).map(drop).map_err(errors::of_tree))?;
            games.one_person_each().map_err(value_error)?;
            Ok(Tree { tree: builder.finish().map_err(errors::of_tree)?, source: source.clone() })
        })
    }

    #[staticmethod]
    fn from_book(py: Python<'_>, source: &Source, shape: Shape, path: PathBuf) -> PyResult<Tree> {
        py.detach(|| {
            let options = shape.options(source)?;
            let tree = Book::open(&path).and_then(|book| openings::Tree::from_book(&book, options));
            let tree = tree.map_err(|error| value_error(format!("{}: {error}", path.display())))?;
            Ok(Tree { tree, source: source.clone() })
        })
    }

    #[getter]
    fn fen(&self) -> String {
        Fen::from_position(self.tree.root(), EnPassantMode::Legal).to_string()
    }

    fn stats(&self, line: &str) -> PyResult<Stats> {
        Ok(self.tree.stats(&self.after(line)?).into())
    }

    fn moves(&self, line: &str) -> PyResult<Vec<(Move, Stats)>> {
        let moves = self.tree.moves(&self.after(line)?);
        Ok(moves.iter().map(|mv| (mv.into(), mv.stats().into())).collect())
    }

    fn write_json(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        py.detach(|| self.write(path, |output| Ok(self.tree.write_json(output)?)))
    }

    fn write_book(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        py.detach(|| self.write(path, |output| Ok(self.tree.write_book(output)?)))
    }

    fn write_repertoire(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        py.detach(|| {
            let game = self.tree.to_repertoire().map_err(errors::of_tree)?;
            let text = Format::new().seven_tag_roster().display(&game);
            self.write(path, |output| Ok(write!(output, "{text}")?))
        })
    }

    fn write_html(
        &self,
        py: Python<'_>,
        path: PathBuf,
        title: Option<String>,
        as_black: bool,
    ) -> PyResult<()> {
        py.detach(|| {
            let page = TreePage::new(&self.tree).map_err(errors::of_tree)?;
            let page = title.into_iter().fold(page, TreePage::title);
            let page = page.bottom(Color::from_white(!as_black));
            self.write(path, |output| Ok(page.write(output)?))
        })
    }
}

impl Tree {
    fn after(&self, line: &str) -> PyResult<Chess> {
        let mut position = GamePosition::from(self.tree.root().clone());
        for token in
            MoveToken::parse_line(line).map_err(|error| bad_keyword("line", line, error))?
        {
            let mv = token.to_move(&position);
            let mv = mv.map_err(|error| bad_keyword("line", line, format!("{error}: {token}")))?;
            position.advance_unchecked(mv);
        }
        Ok(position.as_chess().expect("the root is a position of chess").clone())
    }

    fn write(&self, path: PathBuf, fill: impl FnOnce(&mut Output) -> PyResult<()>) -> PyResult<()> {
        let has_content = path.metadata().is_ok_and(|metadata| metadata.len() > 0);
        if has_content && self.tree.moves(self.tree.root()).is_empty() {
            let path = path.display();
            return Err(value_error(format!("the tree has no moves, so {path} is left as it was")));
        }
        let mut output = self.source.create(&path)?;
        fill(&mut output)?;
        Ok(output.finish()?)
    }
}
