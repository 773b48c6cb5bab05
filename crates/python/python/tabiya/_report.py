"""A player's report."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Literal, TypeAlias, TypedDict

from . import _native
from ._options import (
    FILTERS,
    Options,
    Paths,
    StrPath,
    Texts,
    expand,
    optional_path,
    several,
    source_of,
    whole,
)
from ._watcher import Watcher, warn_at_caller

if TYPE_CHECKING:
    from typing_extensions import Unpack

Color: TypeAlias = Literal["white", "black"]
Phase: TypeAlias = Literal["opening", "middlegame", "endgame"]
Score: TypeAlias = dict[Literal["cp", "mate"], int]


class Results(TypedDict):
    games: int
    wins: int
    draws: int
    losses: int


class MarkRates(TypedDict):
    inaccuracies: float
    mistakes: float
    blunders: float


class Figures(Results):
    """How a player did in some games, or in some part of them."""

    accuracy: float | None
    accuracy_count: int
    moves: int
    acpl: float | None
    inaccuracies: int
    mistakes: int
    blunders: int
    per_100_moves: MarkRates | None


class OpeningFigures(Figures):
    name: str | None
    color: Color
    variant: str | None


class ClockFigures(Figures):
    name: str
    min_seconds: int


class PeriodFigures(Figures):
    name: str


class TimeControlFigures(Figures):
    name: str | None


class ThemeCount(TypedDict):
    name: str
    words: str
    allowed: int
    missed: int


class Conversion(Results):
    percent: float | None


class Example(TypedDict):
    index: int
    game: int
    ply: int
    number: int
    color: Color


class Advice(TypedDict):
    """One thing to work on."""

    text: str
    practice: str
    kind: str
    points: float
    games: int
    themes: list[str]
    phase: Phase | None
    opening: str | None
    color: Color | None
    max_seconds: int | None
    examples: list[Example]


class RepertoireResults(Results):
    colors: list[Color]


class Deviation(Results, Example):
    """A move that leaves the repertoire."""

    fen: str
    line: str
    san: str
    uci: str
    expected: list[str]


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
    scored: int
    unscored: int
    advice: list[Advice]
    by_color: dict[Color, Figures]
    by_opening: list[OpeningFigures]
    by_phase: dict[Phase, Figures]
    by_clock: list[ClockFigures]
    by_time_control: list[TimeControlFigures]
    by_theme: list[ThemeCount]
    won_positions: Conversion
    lost_positions: Conversion
    repertoire: RepertoireResults | None
    deviations: list[Deviation]
    unanswered: list[Deviation]
    trend: list[PeriodFigures]
    worst_games: list[ReportedGame]
    worst_moves: list[ReportedMove]


def report(
    paths: Paths,
    *,
    html: StrPath | None = None,
    puzzles: StrPath | None = None,
    theme: Texts = (),
    allowed: Texts = (),
    phase: Texts = (),
    count: int | None = None,
    repertoire: Paths | None = None,
    repertoire_for: Literal["white", "black", "both"] | None = None,
    **options: Unpack[Options],
) -> Report:
    """Says what a player should work on, and sums up their games.

    It needs no engine. Results count for all games, and the other figures for those that are
    reviewed or have scores in their comments.

    Args:
        paths: PGN files, plain or compressed, or folders, zip archives or patterns of them.
        html: Also write this page, with charts, the games and practice.
        puzzles: Also write the player's mistakes to this PGN or EPD file, as positions to solve.
        theme: Only the puzzles whose solution has one of these themes, such as "fork".
        allowed: Only those where the move that was played allowed one of these themes.
        phase: Only those of "opening", "middlegame" or "endgame".
        count: Only the first so many.
        repertoire: List where the games leave these PGN files with variations, or Polyglot books.
        repertoire_for: The player's colour in them. The default is the one that each is clearly
            for, and else both.
        options: `player`, which is required, and the other keywords of `Options`.

    Raises:
        ValueError: If no game is chosen, or `player` fits two people.
    """
    source = source_of(paths, options)
    if options.get("player") is None:
        raise TypeError("a report is of a player, so give player=")
    if options.get("invert"):
        raise ValueError("a report is of the player's own games, so it takes no invert")
    if puzzles is None and (theme or allowed or phase or count is not None):
        raise ValueError(
            "theme, allowed, phase and count choose among the puzzles, so give puzzles="
        )
    if repertoire is None and repertoire_for is not None:
        raise ValueError("repertoire_for needs a repertoire")
    reading = {name: value for name, value in options.items() if name not in FILTERS}
    files = [] if repertoire is None else expand(repertoire)
    settings = {
        "html": optional_path(html),
        "puzzles": optional_path(puzzles),
        "theme": several(theme),
        "allowed": several(allowed),
        "phase": several(phase),
        "count": whole("count", count, 1),
        "repertoire": [source_of(file, reading) for file in files],
        "repertoire_for": repertoire_for,
    }
    with Watcher(options, "B", warn_at_caller()) as watcher:
        text = _native.report(source, settings, watcher)
    summed: Report = json.loads(text)
    return summed
