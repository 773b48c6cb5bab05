//! A tree of many games, or of a book.

use std::{io::Write, path::PathBuf};

use pyo3::prelude::*;
use tabiya::{
    openings::{self, Book, TreeBuilder, TreeOptions},
    pgn::{Format, GamePosition, MoveToken, Output},
    review::TreePage,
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
    depth: Option<usize>,
    min_games: u32,
    max_size: Option<usize>,
    variations: bool,
}

impl Shape {
    fn options(&self, source: &Source) -> PyResult<TreeOptions> {
        let options = self.depth.into_iter().fold(TreeOptions::new(), TreeOptions::depth);
        options
            .min_games(self.min_games)
            .max_size(self.max_size.unwrap_or(TreeOptions::DEFAULT_MAX_SIZE))
            .variations(self.variations)
            .keep_games(true)
            .jobs(source.jobs)
            .root_of(&source.filter)
            .map_err(errors::of_tree)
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
            let mut games = options.select(&inputs, &source.filter).map_err(errors::of_tree)?;
            watcher
                .read(&mut games, |game| builder.add(game).map(drop).map_err(errors::of_tree))?;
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

    #[getter]
    fn unreached_entries(&self) -> usize {
        self.tree.unreached_entries()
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
        let mut output = self.source.create(&path)?;
        self.tree.check_output(&output).map_err(errors::of_tree)?;
        fill(&mut output)?;
        Ok(output.finish()?)
    }
}
