"""The chosen games in another form."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from . import _native
from ._options import Options, Paths, StrPath, optional_path, path_text, source_of, text, whole
from ._table import column_names
from ._watcher import Watcher, warn_at_caller

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, kw_only=True)
class Exported:
    """What an export came to."""

    chosen: int
    """The games that were written."""
    games: int
    """The games that were read and gave no error, chosen or not."""
    duplicates: int
    """Those of them that `unique` left out."""
    unreadable: int
    """The games that could not be read, and the files that failed."""
    files: int
    """The files that were written: one, or those of a split."""


def export(
    paths: Paths,
    output: StrPath,
    *,
    to: Literal["original", "pgn", "jsonl", "csv", "parquet", "epd", "html"] | None = None,
    rejects: StrPath | None = None,
    add_opening: bool = False,
    max_plies: int | None = None,
    notation: Literal["san", "uci"] = "san",
    per: Literal["game", "move"] | None = None,
    columns: str | Iterable[str] | None = None,
    no_formula_guard: bool = False,
    unique_positions: bool = False,
    labels: bool = False,
    last_position: bool = False,
    split_by: str | None = None,
    split_every: int | None = None,
    overwrite: bool = False,
    seven_tag_roster: bool = False,
    line_width: int | None = None,
    no_comments: bool = False,
    no_variations: bool = False,
    no_nags: bool = False,
    **options: Unpack[Options],
) -> Exported:
    """Writes the chosen games to a file, as `tabiya export` does.

    `export("dump.pgn", "back.pgn", game=[3, 1000])` fetches the games that a query has found.

    Args:
        paths: PGN files, plain or compressed, or folders, zip archives or patterns of them.
        output: The file, or the folder of a split. It is replaced only when the run has finished,
            and may be an input only if no game is lost.
        to: The form. The default is what the name of `output` says.
        rejects: Keep the bad games in this file, as they were.
        add_opening: Fill in missing `ECO` and `Opening` tags, before the filters run.
        max_plies: End each game after so many plies.
        notation: How to spell the moves in PGN, and in the column `moves`.
        per: What a row of CSV or Parquet stands for. The default is a game.
        columns: The columns of CSV or Parquet, as for `games` and `moves`.
        no_formula_guard: In CSV, put no apostrophe before what a spreadsheet could run.
        unique_positions: In EPD or with a row per move, write each position once.
        labels: In EPD, add the game's result, and the score and its depth.
        last_position: In EPD, write only each game's last position.
        split_by: Write one file for each value of this tag.
        split_every: Write so many games to a file.
        overwrite: Split into a folder that has such files already.
        seven_tag_roster: In PGN, start each game with the seven standard tags.
        line_width: In PGN, the longest line of moves, or 0 for one line.
        no_comments: In PGN, leave out comments.
        no_variations: In PGN, leave out variations.
        no_nags: In PGN, leave out NAGs.
        options: The filters and the other keywords of `Options`.

    Raises:
        ValueError: If the keywords make no sense together, or a file would lose its games.
    """
    source = source_of(paths, options, add_opening)
    if notation not in ("san", "uci"):
        raise ValueError(f'notation must be "san" or "uci", not {notation!r}')
    if per not in (None, "game", "move"):
        raise ValueError(f'per must be "game" or "move", not {per!r}')
    if split_by is not None and split_every is not None:
        raise ValueError("give only one of split_by and split_every")
    settings = {
        "output": path_text(output),
        "to": text("to", to),
        "rejects": optional_path(rejects),
        "max_plies": whole("max_plies", max_plies, 0),
        "is_uci": notation == "uci",
        "per_move": None if per is None else per == "move",
        "columns": column_names(columns),
        "no_formula_guard": bool(no_formula_guard),
        "unique_positions": bool(unique_positions),
        "labels": bool(labels),
        "last_position": bool(last_position),
        "split_by": text("split_by", split_by),
        "split_every": whole("split_every", split_every, 1),
        "overwrite": bool(overwrite),
        "seven_tag_roster": bool(seven_tag_roster),
        "line_width": whole("line_width", line_width, 0),
        "no_comments": bool(no_comments),
        "no_variations": bool(no_variations),
        "no_nags": bool(no_nags),
    }
    with Watcher(options, "B", warn_at_caller()) as watcher:
        return Exported(**_native.export(source, settings, watcher))
