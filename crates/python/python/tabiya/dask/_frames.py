"""Games and moves as Dask data frames."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import distributed

from .._errors import BadGameError, BadGameWarning, RepairWarning, TabiyaWarning
from .._options import Options, Paths, listed, source_of, whole
from .._table import Table, native_table
from ._files import files_of, refuse

# These take seconds to import, and a worker that only reviews has no use for them.
if TYPE_CHECKING:
    import dask.dataframe
    import pandas
    import pyarrow
    from typing_extensions import Unpack


@dataclass(frozen=True)
class Part:
    """All that a worker needs to read one partition."""

    path: str
    per_move: bool
    columns: list[str]
    max_plies: int | None
    add_opening: bool
    options: Mapping[str, Any]


def forward(warning: TabiyaWarning) -> None:
    """Shows a game's warning at the client. That one file lacks a player or a tag is no news."""
    if isinstance(warning, BadGameWarning | RepairWarning):
        distributed.warn(warning)


def to_pandas(table: pyarrow.Table) -> pandas.DataFrame:
    """Arrow's types keep whole numbers whole where values are missing, and need no copy."""
    import pandas

    return table.to_pandas(types_mapper=pandas.ArrowDtype)


def read_part(part: Part, columns: list[str] | None = None) -> pandas.DataFrame:
    """Dask passes the `columns` that a computation uses, so the others cost nothing."""
    import pyarrow

    wanted = part.columns if columns is None else list(columns)
    # What is in `tags` depends on which tags have a column.
    computed = part.columns if "tags" in wanted else wanted or ["game"]
    source = source_of(part.path, part.options, part.add_opening)
    table = native_table(source, part.per_move, computed, part.max_plies)
    # An exception that is raised inside the stream would lose its type.
    errors: list[BadGameError] = []
    raises = part.options.get("errors") == "raise"
    options = {**part.options, "errors": errors if raises else "warn"}
    rows = pyarrow.table(Table(table, options, forward))
    if errors:
        raise errors[0]
    return to_pandas(rows)[wanted]


def frame(
    paths: Paths,
    per_move: bool,
    columns: str | Iterable[str] | None,
    max_plies: int | None,
    add_opening: bool,
    shards: int,
    given: Mapping[str, Any],
) -> dask.dataframe.DataFrame:
    import dask.dataframe
    import pyarrow

    refuse(given, ["limit", "unique", "shard"], "since no partition sees the others' games")
    if isinstance(given.get("errors"), list):
        raise ValueError('a data frame is read later and elsewhere, so errors is "warn" or "raise"')
    whole("shards", shards, 1)
    options = listed(given) | {"progress": False, "jobs": given.get("jobs") or 1}
    files = files_of(paths, options)
    table = native_table(source_of(files, options), per_move, columns, max_plies)

    parts = []
    for index, file in enumerate(files):
        # A sample goes by a game's place, which starts again in each file.
        seed = (int(options.get("seed") or 0) + (index << 32)) % 2**64
        for number in range(1, shards + 1):
            own = options | {"seed": seed, "shard": f"{number}/{shards}"}
            parts.append(Part(str(file), per_move, table.columns, max_plies, add_opening, own))
    meta = to_pandas(pyarrow.schema(Table(table, options, forward)).empty_table())
    result: dask.dataframe.DataFrame = dask.dataframe.from_map(
        read_part, parts, meta=meta, label="tabiya"
    )
    return result


def games(
    paths: Paths,
    *,
    columns: str | Iterable[str] | None = None,
    max_plies: int | None = None,
    add_opening: bool = False,
    shards: int = 1,
    **options: Unpack[Options],
) -> dask.dataframe.DataFrame:
    """`tabiya.games` as a Dask data frame, with a partition for each file.

    A partition must fit in a worker's memory. `shards` cuts each file into so many, each with
    every Nth game, at the price of reading it that often. The filters `limit`, `unique` and
    `shard` cannot be used. Bad games warn at the client when they are read, or raise.
    """
    return frame(paths, False, columns, max_plies, add_opening, shards, options)


def moves(
    paths: Paths,
    *,
    columns: str | Iterable[str] | None = None,
    max_plies: int | None = None,
    add_opening: bool = False,
    shards: int = 1,
    **options: Unpack[Options],
) -> dask.dataframe.DataFrame:
    """`tabiya.moves` as a Dask data frame. The arguments are those of `tabiya.dask.games`."""
    return frame(paths, True, columns, max_plies, add_opening, shards, options)
