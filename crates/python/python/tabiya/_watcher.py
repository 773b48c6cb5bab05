"""Shows what the native module tells of a run: its progress, bad games and notes."""

from __future__ import annotations

import logging
import sys
import time
import warnings
from collections.abc import Callable, Mapping
from types import FrameType
from typing import TYPE_CHECKING, Any, NoReturn, TypeAlias

from ._errors import BadGameError, BadGameWarning, RepairWarning, TabiyaWarning

if TYPE_CHECKING:
    from tqdm import tqdm
    from typing_extensions import Self

Warn: TypeAlias = Callable[[TabiyaWarning], object]

logger = logging.getLogger("tabiya")

# Work that ends sooner shows no bar.
QUIET_SECONDS = 2.0
# More would flood a notebook.
BAD_GAMES_SHOWN = 100


def warn_at_caller() -> Warn:
    """A way to warn at the line that has just called this package, later and on any thread."""
    frame: FrameType = sys._getframe()
    while frame.f_back and frame.f_globals.get("__name__", "").partition(".")[0] == "tabiya":
        frame = frame.f_back
    place = frame.f_code.co_filename, frame.f_lineno, frame.f_globals.get("__name__", "")
    # With no registry, a line that is run again warns again, and is not silent about bad games.
    return lambda warning: warnings.warn_explicit(warning, type(warning), *place)


class Watcher:
    """One run's listener. An exception of any of its methods ends the run."""

    def __init__(self, options: Mapping[str, Any], unit: str, warn: Warn) -> None:
        self._warn = warn
        self._errors = options.get("errors", "warn")
        self._progress = options.get("progress", True)
        self._shows_all = options.get("all_warnings", False)
        self._unit = unit
        self._started: float | None = None
        self._bar: tqdm[NoReturn] | None = None
        self._bad_games = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def advance(self, done: int, total: int | None) -> None:
        if callable(self._progress):
            self._progress(done, total)
        elif self._progress:
            self._draw(done, total)

    def _draw(self, done: int, total: int | None) -> None:
        if self._started is None:
            self._started = time.monotonic()
        if self._bar is not None:
            self._bar.total = total
            self._bar.update(done - self._bar.n)
        elif time.monotonic() - self._started >= QUIET_SECONDS:
            # It takes longer to import than most calls take to run.
            from tqdm import tqdm

            self._bar = tqdm(
                initial=done,
                total=total,
                unit=self._unit,
                unit_scale=self._unit == "B",
                leave=False,
                mininterval=0.5,
            )

    def bad_game(
        self, message: str, path: str, line: int, column: int, game: int, text: str | None
    ) -> None:
        self.add(BadGameError(message, path, line, column, game, text))

    def add(self, error: BadGameError) -> None:
        if isinstance(self._errors, list):
            self._errors.append(error)
            return
        if self._errors == "raise":
            raise error
        self._bad_games += 1
        # A file that fails loses more than one game, so that is always shown.
        if self._shows_all or self._bad_games <= BAD_GAMES_SHOWN or error.text is None:
            self.show(BadGameWarning(str(error)))
        elif self._bad_games == BAD_GAMES_SHOWN + 1:
            self.show(BadGameWarning(f"{error}; further bad games are only counted"))

    def repair(self, text: str) -> None:
        self.show(RepairWarning(text))

    def note(self, text: str) -> None:
        self.show(TabiyaWarning(text))

    def log(self, text: str) -> None:
        logger.info("%s", text)

    def show(self, warning: TabiyaWarning) -> None:
        if self._bar is not None:
            self._bar.clear()
        self._warn(warning)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
            self._bar = None
        if self._bad_games > BAD_GAMES_SHOWN and not self._shows_all:
            advice = "a list as errors= collects them, and all_warnings=True shows each"
            self.show(BadGameWarning(f"{self._bad_games} bad games in all; {advice}"))
