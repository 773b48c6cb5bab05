"""An engine's review of many games."""

from __future__ import annotations

import json as json_module
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeAlias

from . import _native
from ._options import Options, Paths, StrPath, optional_path, path_text, several, source_of, whole
from ._report import Figures
from ._watcher import Watcher, warn_at_caller

if TYPE_CHECKING:
    from typing_extensions import Unpack

EngineOptions: TypeAlias = Mapping[str, str | int | bool]

NO_STOCKFISH = "Stockfish was not found, so the weaker built-in engine is used"


@dataclass(frozen=True, kw_only=True)
class Totals:
    """What a review came to."""

    reviewed: int
    """The games that have a review, skipped ones included."""
    skipped: int
    """Those of them that had it already, with `skip_reviewed`."""
    failed: int
    """The games that could be read, but not reviewed."""
    unreadable: int
    """The games that could not be read, and the files that failed."""
    players: dict[str, Figures] = field(repr=False)
    """Each player's figures, or those of the filter's players, the one with most games first."""


@dataclass(frozen=True)
class EngineChoice:
    """The keywords that choose an engine, in a form that can be stored and sent."""

    engine: str | None
    engine_arg: list[str]
    engine_dir: str | None
    option: list[tuple[str, str]]

    @staticmethod
    def of(
        engine: StrPath | None,
        args: str | Iterable[str],
        folder: StrPath | None,
        options: EngineOptions | None,
    ) -> EngineChoice:
        if not isinstance(options, Mapping | None):
            raise TypeError(f'option must be a mapping, such as {{"Hash": 256}}, not {options!r}')
        settings = [
            (name, str(value).lower() if isinstance(value, bool) else str(value))
            for name, value in (options or {}).items()
        ]
        return EngineChoice(optional_path(engine), several(args), optional_path(folder), settings)

    def find(self) -> _native.Engine:
        return _native.Engine(self.engine, self.engine_arg, self.engine_dir, self.option)


def limit_of(nodes: int | None, depth: int | None, time: float | None) -> dict[str, Any]:
    limit = {
        "nodes": whole("nodes", nodes, 1, 2**63),
        "depth": whole("depth", depth, 1),
        "time": None if time is None else float(time),
    }
    if sum(value is not None for value in limit.values()) > 1:
        raise ValueError("give only one of nodes, depth and time")
    if time is not None and not 0 < float(time) < math.inf:
        raise ValueError(f"time must be a number of seconds above 0, not {time!r}")
    return limit


def review(
    paths: Paths,
    output: StrPath,
    *,
    engine: StrPath | None = None,
    nodes: int | None = None,
    depth: int | None = None,
    time: float | None = None,
    option: EngineOptions | None = None,
    engine_arg: str | Iterable[str] = (),
    engine_dir: StrPath | None = None,
    syzygy: StrPath | None = None,
    from_evals: bool = False,
    skip_reviewed: bool = False,
    start_over: bool = False,
    json: bool = False,
    html: StrPath | None = None,
    **options: Unpack[Options],
) -> Totals:
    """Analyses every move of every game, and writes the games to `output` annotated.

    An interrupted run leaves `output` as it was, and carries on when it is given again, here or
    to the program. A bad game is reported, and copied to the PGN unchanged.

    Args:
        paths: PGN files, plain or compressed, or folders, zip archives or patterns of them.
        output: The file to write. It may be the input.
        engine: "builtin", or a UCI engine's name or path. The default is Stockfish if it is
            installed, and else the built-in engine.
        nodes: Search so many nodes of a position. The default limit is 100,000, or 170,000 for the
            built-in engine.
        depth: Search so many plies deep instead.
        time: Search for so many seconds instead.
        option: UCI options, such as `{"Hash": 256}`.
        engine_arg: Arguments for the engine's program.
        engine_dir: The folder to run that program in. A name is looked up there first.
        syzygy: Settle endings from the Syzygy tables in this folder.
        from_evals: Start no engine, and judge by the scores in the games' comments.
        skip_reviewed: Keep the review that a game has already, in the input or in `output`.
        start_over: Drop the work that interrupted runs have kept for `output`.
        json: Write a line of JSON for each game instead of PGN, as an `output` named .json does.
        html: Also write this page, to step through the games and practise their mistakes.
        options: The filters and the other keywords of `Options`.

    Raises:
        EngineError: If the engine cannot be started.
    """
    source = source_of(paths, options)
    choice = EngineChoice.of(engine, engine_arg, engine_dir, option)
    limit = limit_of(nodes, depth, time)
    if from_evals and (any(vars(choice).values()) or any(limit.values()) or syzygy):
        raise ValueError(
            "from_evals starts no engine, so it takes no engine, option, limit or syzygy"
        )
    settings = limit | {
        "skip_reviewed": bool(skip_reviewed),
        "start_over": bool(start_over),
        "json": bool(json),
        "html": optional_path(html),
        "syzygy": optional_path(syzygy),
    }
    with Watcher(options, " moves", warn_at_caller()) as watcher:
        found = None if from_evals else choice.find()
        if found and found.is_builtin and engine is None:
            watcher.note(NO_STOCKFISH)
        text = _native.review(source, path_text(output), found, settings, watcher)
    totals = json_module.loads(text)
    return Totals(**totals | {"players": dict(totals["players"])})
