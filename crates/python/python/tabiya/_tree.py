"""A tree of many games, by position."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal, TypedDict, cast

from . import _native
from ._errors import TabiyaWarning
from ._options import Options, Paths, StrPath, filters_of, listed, path_text, source_of, whole
from ._watcher import Watcher, warn_at_caller

if TYPE_CHECKING:
    from typing_extensions import Unpack

MAX_DEPTH = 200
ROOTS = ("moves", "position")


class TopGame(TypedDict):
    white: str | None
    black: str | None
    white_rating: int | None
    black_rating: int | None
    result: str
    date: str | None
    event: str | None
    site: str | None


class Stats(TypedDict):
    """The games of a position or a move, with the keys of `tabiya tree --json`."""

    games: int
    white: int
    draws: int
    black: int
    rating: int | None
    last_date: str | None
    top_games: list[TopGame]


class TreeMove(Stats):
    """A move of a tree. `share` is its part of the position's games, from 0 to 1."""

    san: str
    uci: str
    eco: str | None
    opening: str | None
    share: float
    weight: int


class Tree:
    """What is played in each position, from `tree`. All orders of moves count together.

    A `line` is moves from the root, such as "e4 c5" or "1. e4 c5".
    """

    __module__ = "tabiya"

    def __init__(self, tree: _native.Tree) -> None:
        self._tree = tree

    @property
    def fen(self) -> str:
        """The root."""
        return self._tree.fen

    def stats(self, line: str = "") -> Stats:
        """The games that reach the position after a line, before the depth is used up."""
        return self._tree.stats(line)

    def moves(self, line: str = "") -> list[TreeMove]:
        """The moves after a line, the most played first. Data frames take this list as rows."""
        return [cast(TreeMove, {**move, **stats}) for move, stats in self._tree.moves(line)]

    def write_json(self, path: StrPath) -> None:
        """Writes the whole tree as `tabiya tree --json` does."""
        self._tree.write_json(path_text(path))

    def write_book(self, path: StrPath) -> None:
        """Writes a Polyglot book."""
        self._tree.write_book(path_text(path))

    def write_repertoire(self, path: StrPath) -> None:
        """Writes one PGN game with variations."""
        self._tree.write_repertoire(path_text(path))

    def write_html(
        self,
        path: StrPath,
        *,
        title: str | None = None,
        bottom: Literal["white", "black"] = "white",
    ) -> None:
        """Writes a page to click through the tree, with the side `bottom` below."""
        if bottom not in ("white", "black"):
            raise ValueError(f'bottom must be "white" or "black", not {bottom!r}')
        self._tree.write_html(path_text(path), title, bottom == "black")

    def __repr__(self) -> str:
        return f"<tabiya.Tree of {self.stats()['games']} games from {self.fen}>"


def tree(
    paths: Paths,
    *,
    depth: int | None = None,
    min_games: int = 1,
    max_size: int | None = None,
    variations: bool = False,
    **options: Unpack[Options],
) -> Tree:
    """Counts what is played in each position of many games.

    Args:
        paths: PGN files, plain or compressed, or folders, zip archives or patterns of them. Or
            else one Polyglot book, named `*.bin`.
        depth: Follow each game for so many plies from the root. The default is 20, and for a book
            or a repertoire all of it.
        min_games: Leave out the moves that fewer games have.
        max_size: Refuse a tree with more different moves. The default is 40 million, or 1.4 GB.
        variations: Count the variations of every game. Those of a game with no players and no
            result always count.
        options: The filters and the other keywords of `Options`. `moves` or `position` is also
            the root, which is otherwise the start of chess.
    """
    given = listed(options)
    source = source_of(paths, given)
    shape: dict[str, Any] = {
        "depth": whole("depth", depth, 1, MAX_DEPTH),
        "min_games": whole("min_games", min_games, 0) or 1,
        "max_size": whole("max_size", max_size, 1),
        "variations": bool(variations),
    }
    if not source.has_book:
        with Watcher(options, "B", warn_at_caller()) as watcher:
            return Tree(_native.Tree.from_games(source, shape, watcher))
    if len(source.paths) > 1:
        raise ValueError("a book has no games to add to others, so it must be the only input")
    if any(name not in ROOTS for name, _ in filters_of(given)) or shape["min_games"] > 1:
        raise ValueError("a book has weights and no games, so it takes no filter and no min_games")
    book = _native.Tree.from_book(source, shape, source.paths[0])
    if book.unreached_entries:
        text = f"no line reaches {book.unreached_entries} of the book's moves"
        warn_at_caller()(TabiyaWarning(f"{text}; only write_book keeps those"))
    return Tree(book)
