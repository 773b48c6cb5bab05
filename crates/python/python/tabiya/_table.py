"""Games and moves as Arrow streams."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from . import _native
from ._options import Options, Paths, several, source_of, whole
from ._watcher import Warn, Watcher, warn_at_caller

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Table:
    """Rows that are yet to be read, from `games` or `moves`.

    Give it to anything that takes an Arrow stream by the PyCapsule protocol, such as
    `pyarrow.table`, `polars.DataFrame` or a query of DuckDB. Each use reads the files anew, one
    batch at a time.
    """

    __module__ = "tabiya"

    def __init__(self, table: _native.Table, options: Mapping[str, Any], warn: Warn) -> None:
        self._table = table
        self._options = options
        self._warn = warn

    @property
    def columns(self) -> list[str]:
        """The names of the columns."""
        return self._table.columns

    def __arrow_c_schema__(self) -> object:
        return self._table.schema()

    def __arrow_c_stream__(self, requested_schema: object | None = None) -> object:
        return self._table.stream(Watcher(self._options, "B", self._warn))

    def __repr__(self) -> str:
        return f"<tabiya.Table, an Arrow stream of {', '.join(self.columns)}>"


def games(
    paths: Paths,
    *,
    columns: str | Iterable[str] | None = None,
    max_plies: int | None = None,
    add_opening: bool = False,
    **options: Unpack[Options],
) -> Table:
    """A table with a row for each good game.

    Args:
        paths: PGN files, plain or compressed, or folders, zip archives or patterns of them.
        columns: Any of `file`, `game`, `plies`, `moves`, `fen`, `final_fen`, the map `tags`, a
            tag's name, and as a list any column of `moves`. Only these are computed. The default
            is Lichess's tags, the lists `uci`, `san`, `clock`, `cp` and `mate`, and `tags`.
        max_plies: Take only so many plies of each game.
        add_opening: Fill in missing `ECO` and `Opening` tags, before the filters run.
        options: The filters and the other keywords of `Options`.
    """
    source = source_of(paths, options, add_opening)
    return Table(native_table(source, False, columns, max_plies), options, warn_at_caller())


def moves(
    paths: Paths,
    *,
    columns: str | Iterable[str] | None = None,
    max_plies: int | None = None,
    add_opening: bool = False,
    **options: Unpack[Options],
) -> Table:
    """A table with a row for each move of each good game's main line.

    The default columns are `game`, `ply`, `color`, `san`, `uci`, `fen`, `key`, `clock`, `cp` and
    `mate`, after `file` if there are several files. On request there are `fen_before`,
    `key_before`, `time_spent`, `nags`, `comment`, a review's `phase`, `accuracy`, `mark` and
    `best`, and any tag or other column of `games`. The arguments are those of `games`.
    """
    source = source_of(paths, options, add_opening)
    return Table(native_table(source, True, columns, max_plies), options, warn_at_caller())


def native_table(
    source: _native.Source,
    per_move: bool,
    columns: str | Iterable[str] | None,
    max_plies: int | None,
) -> _native.Table:
    names = columns.split(",") if isinstance(columns, str) else several(columns)
    if columns is None:
        names = []
    elif not names or not all(isinstance(name, str) and name.strip() for name in names):
        raise ValueError(f"columns must be one or more names, not {columns!r}")
    return _native.Table(source, per_move, names, whole("max_plies", max_plies, 0))
