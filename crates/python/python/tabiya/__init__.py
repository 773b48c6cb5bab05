"""Chess games as Arrow tables, with engine review, reports and opening trees.

    import polars, tabiya

    games = polars.DataFrame(tabiya.games("dump.pgn.zst", min_rating=2200))
    tabiya.review("mine.pgn", "reviewed.pgn", nodes=100_000)
    tabiya.report("reviewed.pgn", player="Ada")["accuracy"]

The keywords are the flags of the program `tabiya`. `Options` lists those that every function
takes. `tabiya.dask` does the same work on many machines.
"""

import importlib as _importlib
import typing as _typing

from . import _native
from ._download import Downloaded, download
from ._errors import BadGameError, BadGameWarning, EngineError, RepairWarning, TabiyaWarning
from ._export import Exported, export
from ._options import Options
from ._report import Figures, Report, report
from ._review import Totals, review
from ._table import Table, games, moves
from ._tree import Stats, Tree, TreeMove, tree

__version__: str = _native.VERSION

__all__ = [
    "BadGameError",
    "BadGameWarning",
    "Downloaded",
    "EngineError",
    "Exported",
    "Figures",
    "Options",
    "RepairWarning",
    "Report",
    "Stats",
    "TabiyaWarning",
    "Table",
    "Totals",
    "Tree",
    "TreeMove",
    "download",
    "export",
    "games",
    "moves",
    "report",
    "review",
    "tree",
]


if not _typing.TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """`tabiya.dask` is imported when it is first used, since Dask is an extra."""
        if name == "dask":
            return _importlib.import_module("tabiya.dask")
        raise AttributeError(f"module 'tabiya' has no attribute {name!r}")
