"""A player's games from Lichess or Chess.com."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from . import _native
from ._options import FILTERS, Options, StrPath, check, filters_of, path_text, text
from ._watcher import Watcher, warn_at_caller

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, kw_only=True)
class Downloaded:
    """What a download came to."""

    added: int
    """The games that were new, and are now in the file."""
    total: int
    """All the games that the file has."""
    received: int
    """The games that the site sent."""
    unreadable: int
    """Those of them that could not be read."""


def download(
    account: str,
    output: StrPath,
    *,
    server: str | None = None,
    timeout: float | None = None,
    **options: Unpack[Options],
) -> Downloaded:
    """Adds a player's games to a PGN file, with their clocks and scores.

    Run again, it adds only the games that are new, and leaves the reviews and notes in the file as
    they are. After an error or Ctrl-C, the whole games so far are in the file, and the next call
    fills the gap. A Lichess token is taken from `LICHESS_TOKEN`.

    Args:
        account: "lichess:NAME" or "chess.com:NAME".
        output: The file, which is made if it is missing.
        server: Another address for the site, such as that of a self-hosted Lichess.
        timeout: How many seconds the server may be silent. The default is a minute.
        options: The filters of `Options`, and `progress`. `limit` means the newest games.

    Raises:
        ValueError: If the site has no such player, or an argument cannot be used.
        ConnectionError: If the site cannot be reached, refuses or breaks off.
    """
    check(options)
    for name in options.keys() - {*FILTERS, "progress"}:
        raise TypeError(f"a download reads no files of yours, so it takes no {name!r}")
    settings = {
        "account": text("account", account),
        "output": path_text(output),
        "server": text("server", server),
        "timeout": None if timeout is None else float(timeout),
        "filters": filters_of(options),
    }
    with Watcher(options, " games", warn_at_caller()) as watcher:
        return Downloaded(**_native.download(settings, watcher))
