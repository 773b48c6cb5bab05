"""A player's report."""

from __future__ import annotations

import json
from pathlib import Path
from typing import TYPE_CHECKING, Literal, TypeAlias, TypedDict

from . import _native
from ._options import Options, Paths, StrPath, optional_path, source_of
from ._watcher import Watcher, warn_at_caller

if TYPE_CHECKING:
    from typing_extensions import Unpack

Color: TypeAlias = Literal["white", "black"]
Phase: TypeAlias = Literal["opening", "middlegame", "endgame"]
Score: TypeAlias = dict[Literal["cp", "mate"], int]


class Figures(TypedDict):
    """How a player did in some games, or in some part of them."""

    games: int
    wins: int
    draws: int
    losses: int
    accuracy: float | None
    accuracy_count: int
    moves: int
    acpl: float | None
    inaccuracies: int
    mistakes: int
    blunders: int


class OpeningFigures(Figures):
    name: str | None
    color: Color


class ClockFigures(Figures):
    name: str
    min_seconds: int


class PeriodFigures(Figures):
    name: str


class ReportedGame(TypedDict):
    index: int
    game: int
    color: Color
    opponent: str | None
    date: str | None
    result: str
    accuracy: float | None
    moves: int


class ReportedMove(ReportedGame):
    ply: int
    number: int
    fen: str
    san: str
    uci: str
    mark: Literal["inaccuracy", "mistake", "blunder"]
    before: Score
    after: Score
    best: str | None
    phase: Phase | None


class Report(Figures):
    """What `tabiya report --json` writes. Its own figures are those of all the games."""

    version: int
    players: list[str]
    unscored: int
    by_color: dict[Color, Figures]
    by_opening: list[OpeningFigures]
    by_phase: dict[Phase, Figures]
    by_clock: list[ClockFigures]
    trend: list[PeriodFigures]
    worst_games: list[ReportedGame]
    worst_moves: list[ReportedMove]


def report(
    paths: Paths,
    *,
    html: StrPath | None = None,
    puzzles: StrPath | None = None,
    **options: Unpack[Options],
) -> Report:
    """Sums up a player's games by colour, opening, phase and time left.

    It needs no engine: it takes reviewed games, or any with scores in their comments.

    Args:
        paths: PGN files, plain or compressed, or folders, zip archives or patterns of them.
        html: Also write this page, with charts, the games and practice.
        puzzles: Also write the player's mistakes and blunders to this PGN file, as positions with
            their solutions.
        options: `player`, which is required, and the other keywords of `Options`.

    Raises:
        ValueError: If no game with scores is chosen.
    """
    source = source_of(paths, options)
    if options.get("player") is None:
        raise TypeError("a report is of a player, so give player=")
    if options.get("invert"):
        raise ValueError("a report is of the player's own games, so it takes no invert")
    page, positions = optional_path(html), optional_path(puzzles)
    if page and positions and Path(page).resolve() == Path(positions).resolve():
        raise ValueError("html and puzzles each need a file of their own")
    with Watcher(options, "B", warn_at_caller()) as watcher:
        text = _native.report(source, page, positions, watcher)
    summed: Report = json.loads(text)
    return summed
