"""Games and moves as Arrow streams."""

from __future__ import annotations

import sys
import warnings
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from . import _native
from ._options import Options, Paths, several, source_of, whole
from ._watcher import Warn, Watcher, warn_at_caller

if TYPE_CHECKING:
    import polars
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
        self._is_checked = options.get("errors") != "raise"

    @property
    def columns(self) -> list[str]:
        """The names of the columns."""
        return self._table.columns

    def lazy(self) -> polars.LazyFrame:
        """The table as a Polars `LazyFrame`, which needs Polars to be installed.

        It can be collected again, or used twice in one query. Each use reads the files anew, and
        computes only the columns that the query needs.
        """
        import polars
        from polars.io.plugins import register_io_source

        def scan(
            columns: list[str] | None,
            predicate: polars.Expr | None,
            rows_left: int | None,
            _batch_size: int | None,
        ) -> Iterator[polars.DataFrame]:
            wanted = self.columns if columns is None else columns
            tested = [] if predicate is None else predicate.meta.root_names()
            table = self._table.project([*wanted, *tested])
            with Watcher(self._options, "B", self._warn) as watcher:
                for batch in table.batches(watcher):
                    rows = polars.DataFrame(batch)
                    if rows_left is not None:
                        rows = rows.head(rows_left)
                        rows_left -= rows.height
                    rows = rows if predicate is None else rows.filter(predicate)
                    # With no columns, the rows could not be counted.
                    yield rows.select(wanted) if wanted else rows
                    if rows_left == 0:
                        return

        self._check()
        return register_io_source(scan, schema=polars.DataFrame(self._table.empty()).schema)

    def _check(self) -> None:
        """A reader turns an exception in the stream into one of its own, so ours comes before."""
        if not self._is_checked:
            with Watcher(self._options, "B", lambda _: None) as watcher:
                self._table.check(watcher)
            self._is_checked = True

    def __arrow_c_schema__(self) -> object:
        return self._table.schema()

    def __arrow_c_stream__(self, requested_schema: object | None = None) -> object:
        # It keeps one stream for all queries, and one that stops early cannot be told from a pause.
        if sys._getframe(1).f_code.co_name == "scan_arrow_c_stream":
            advice = "a second query of this scan lacks the rows that the first took; use lazy()"
            warnings.warn(advice, stacklevel=3)
        self._check()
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
        columns: Any of `file`, `game`, `plies`, `moves`, `fen`, `final_fen`, `hit`, the map
            `tags`, a tag's name, and as a list any column of `moves`. Only these are computed. The
            default is Lichess's tags, the lists `uci`, `san`, `clock`, `cp`, `mate`, and `tags`.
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
    unique_positions: bool = False,
    **options: Unpack[Options],
) -> Table:
    """A table with a row for each move of each good game's main line.

    The default columns are `game`, `ply`, `color`, `san`, `uci`, `fen`, `key`, `clock`, `cp` and
    `mate`, after `file` if there are several files. On request there are:

    - of the move: `piece`, `capture`, `time_spent`, `nags`, `comment`
    - of its player: `mover_rating`, `opponent_rating`, `mover_result`
    - of the position after it: `bitboards`, `mover_cp`, `mover_mate`, `depth`
    - of the position before it: `in_check`, `legal`, and `fen_before`, `cp_before` and the like
    - of its review: `phase`, `accuracy`, `mark`, `best`, `refutation`, `allowed`, `missed`, `why`
      and `praise`
    - any tag, or other column of `games`

    With `unique_positions`, a position has a row only where it first stands, so a `sample` and its
    `rest` share none. The other arguments are those of `games`.
    """
    source = source_of(paths, options, add_opening)
    table = native_table(source, True, columns, max_plies, bool(unique_positions))
    return Table(table, options, warn_at_caller())


def column_names(columns: str | Iterable[str] | None) -> list[str]:
    """No names stand for the default columns."""
    if columns is None:
        return []
    names = columns.split(",") if isinstance(columns, str) else several(columns)
    if not names or not all(isinstance(name, str) and name.strip() for name in names):
        raise ValueError(f"columns must be one or more names, not {columns!r}")
    return names


def native_table(
    source: _native.Source,
    per_move: bool,
    columns: str | Iterable[str] | None,
    max_plies: int | None,
    unique_positions: bool = False,
) -> _native.Table:
    plies = whole("max_plies", max_plies, 0)
    return _native.Table(source, per_move, column_names(columns), plies, unique_positions)
