"""The keywords that every function takes, and their way to the native module."""

from __future__ import annotations

import datetime
import difflib
import glob
import operator
import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, Literal, TypeAlias, TypedDict

from . import _native
from ._errors import BadGameError
from ._watcher import logger

StrPath: TypeAlias = str | os.PathLike[str]
Paths: TypeAlias = StrPath | Iterable[StrPath]
Texts: TypeAlias = str | Iterable[str]


class Options(TypedDict, total=False):
    """The keywords that every function takes. Each is the program's flag of that name.

    All filters must hold. Where one takes several values, any of them will do. `None` is the same
    as leaving a filter out.
    """

    player: Texts | None
    """Either side has this name, however it is spelled, or this surname or FIDE ID."""
    playing_as: Literal["white", "black"] | None
    """The player has this colour. The flag is `--as`."""
    outcome: Texts | None
    """The game was a "win", "draw" or "loss" for the player."""
    tag: Texts | None
    """Such as "Event~Arena", "Termination!=Normal" or "WhiteElo>2000"."""
    min_rating: int | None
    """Both players are rated this or more."""
    max_rating: int | None
    """Both players are rated this or less."""
    since: str | int | datetime.date | None
    """Played on or after this date, such as 2024, "2024-06" or "2024-06-15"."""
    until: str | int | datetime.date | None
    """Played on or before this date."""
    result: Texts | None
    """It ended in "1-0", "0-1", "1/2-1/2" or "*"."""
    time_control: Texts | None
    """Such as "180+2", or a class: "ultrabullet" to "classical", or "correspondence"."""
    eco: Texts | None
    """Such as "B20", "B2" or "B20-B99"."""
    game: int | str | Iterable[int | str] | None
    """Its number in its file, as in the column `game`. Text may be "1401-1437" or "@FILE"."""
    moves: Texts | None
    """The main line reaches the position after these moves, such as "e4 c5 Nf3"."""
    position: Texts | None
    """The main line reaches this FEN. Only the fields that are given count."""
    pawns: Texts | None
    """The main line reaches the pawns of this FEN, wherever the pieces stand."""
    material: Texts | None
    """The main line reaches this material, such as "KRPvKR". "P*" is any number of pawns."""
    ends: Texts | None
    """In "checkmate", "stalemate", "repetition", "fifty-moves" or "insufficient"."""
    min_moves: int | None
    """The main line has so many moves or more. A move is one by each side."""
    max_moves: int | None
    """The main line has so many moves or fewer."""
    has_evals: bool
    """A comment holds an engine's score."""
    invert: bool
    """Choose the games that fail the tests above instead."""
    unique: bool
    """Take each game once, however its copies are spelled, with the notes of all."""
    sample: float | str | None
    """Draw each game with this chance, such as 0.01 or "1%"."""
    rest: bool
    """Take the games that the sample leaves instead."""
    seed: int | None
    """Draw another sample."""
    shard: str | None
    """With "K/N", take only every Nth game of the input, from the Kth."""
    limit: int | None
    """Stop after so many games have been chosen."""

    encoding: str | None
    """The files' encoding, such as "windows-1251". The default is UTF-8, else Windows-1252."""
    piece_letters: str | None
    """The letters of king, queen, rook, bishop and knight, such as "KDTLS" for German."""
    strict: bool
    """Take a game that needs a repair for a bad one."""
    all_warnings: bool
    """Warn of every bad game and every repair, and not only of the first."""
    max_game_bytes: int | None
    """Refuse a longer game. The default is 8 MiB."""
    max_depth: int | None
    """Refuse variations that are nested deeper. The default is 500."""
    jobs: int | None
    """Work on so many threads, or engines. The default is one for each core."""

    errors: Literal["warn", "raise"] | list[BadGameError]
    """What a bad game does: it warns, which is the default, raises, or is added to this list."""
    progress: bool | Callable[[int, int | None], object]
    """`False` shows no bar. A function gets how much is done, and of how much if that is known."""


REPEATED_FILTERS = (
    *("player", "outcome", "tag", "result", "time_control", "eco", "game"),
    *("moves", "position", "pawns", "material", "ends"),
)
SINGLE_FILTERS = (
    *("playing_as", "min_rating", "max_rating", "since", "until", "min_moves", "max_moves"),
    *("sample", "seed", "shard", "limit"),
)
SWITCHES = ("has_evals", "invert", "unique", "rest")
FILTERS = (*REPEATED_FILTERS, *SINGLE_FILTERS, *SWITCHES)
MOST_JOBS = 4096


def whole(name: str, value: Any, least: int, most: int = 2**32 - 1) -> int | None:
    """A keyword that is a whole number in a range, or `None`."""
    if value is None:
        return None
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {value!r}") from None
    if not least <= number <= most:
        raise ValueError(f"{name} must be from {least} to {most}, not {number}")
    return number


def text(name: str, value: object) -> str | None:
    """A keyword that is a string, or `None`."""
    if value is None or isinstance(value, str):
        return value
    raise TypeError(f"{name} must be a string, not {value!r}")


def several(value: Any) -> list[Any]:
    """One value or many, as a list."""
    if isinstance(value, Mapping):
        # Going through it would give only its keys.
        raise TypeError(f'give a list, such as ["Event=Club"] for tag, and not {value!r}')
    is_one = isinstance(value, str | bytes) or not isinstance(value, Iterable)
    return [value] if is_one else list(value)


def path_text(path: StrPath) -> str:
    """A path as it was written, but for a leading `~`."""
    return os.path.expanduser(os.fsdecode(path))  # noqa: PTH111


def optional_path(path: StrPath | None) -> str | None:
    return None if path is None else path_text(path)


def expand(paths: Paths) -> list[str]:
    """Does what a shell does for the program: `~`, and patterns such as `*.pgn`."""
    if hasattr(paths, "read"):
        raise TypeError("give the file's path, and not the open file")
    found: list[str] = []
    for path in map(path_text, several(paths)):
        if "\n" in path and not os.path.exists(path):  # noqa: PTH110
            raise ValueError("give a file's path, and not the text of its games")
        is_pattern = glob.has_magic(path) and not Path(path).exists()
        matches = sorted(glob.glob(path, recursive=True)) if is_pattern else []  # noqa: PTH207
        found += matches or [path]
    if not found:
        raise ValueError("no path was given")
    return found


def listed(options: Mapping[str, Any]) -> dict[str, Any]:
    """The same options with a list for any iterable, which can be read many times and sent."""
    return {
        name: several(value) if name in REPEATED_FILTERS and value is not None else value
        for name, value in options.items()
    }


def filters_of(options: Mapping[str, Any]) -> list[tuple[str, str]]:
    """Each filter's name with each of its values, as text that the library parses."""
    filters = [(name, "true") for name in SWITCHES if options.get(name)]
    for name in REPEATED_FILTERS + SINGLE_FILTERS:
        if options.get(name) is None:
            continue
        values = several(options[name]) if name in REPEATED_FILTERS else [options[name]]
        if not values:
            raise ValueError(f"{name} is empty, so no game could pass; None leaves a filter out")
        if name == "game":
            # One text for all, since there may be millions.
            files = [value for value in values if str(value).startswith("@")]
            numbers = ",".join(str(value) for value in values if not str(value).startswith("@"))
            values = [*files, numbers] if numbers else files
        for value in values:
            is_date = isinstance(value, datetime.date)
            filters.append((name, value.strftime("%Y-%m-%d") if is_date else str(value)))
    return filters


def reading_of(options: Mapping[str, Any]) -> dict[str, Any]:
    """The keywords that say how a game is read."""
    return {
        "encoding": text("encoding", options.get("encoding")),
        "piece_letters": text("piece_letters", options.get("piece_letters")),
        "strict": bool(options.get("strict")),
        "max_game_bytes": whole("max_game_bytes", options.get("max_game_bytes"), 2**10, 2**28),
        "max_depth": whole("max_depth", options.get("max_depth"), 0),
    }


def check(options: Mapping[str, Any]) -> None:
    """Refuses a keyword that is misspelled, as Python does for one that a function lists."""
    for name in options.keys() - Options.__annotations__.keys():
        nearest = difflib.get_close_matches(name, Options.__annotations__, n=1)
        if name in ("as", "as_", "color"):
            nearest = ["playing_as"]
        hint = "".join(f"; did you mean {other!r}?" for other in nearest)
        raise TypeError(f"unexpected keyword argument {name!r}{hint}")
    errors = options.get("errors", "warn")
    if not isinstance(errors, list) and errors not in ("warn", "raise"):
        raise ValueError(f'errors must be "warn", "raise" or a list to fill, not {errors!r}')


def source_of(
    paths: Paths, options: Mapping[str, Any], add_opening: bool = False
) -> _native.Source:
    """Fails at once if a path is missing or a keyword is wrong."""
    check(options)
    reading = reading_of(options) | {
        "add_opening": bool(add_opening),
        "all_warnings": bool(options.get("all_warnings")),
        "jobs": whole("jobs", options.get("jobs"), 1, MOST_JOBS),
    }
    source = _native.Source(expand(paths), filters_of(options), reading)
    if source.passed_over:
        logger.info("files passed over, not named as PGN: %d", source.passed_over)
    return source
