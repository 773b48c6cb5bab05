"""The package's exceptions and warnings."""

from __future__ import annotations


class BadGameError(ValueError):
    """A game that could not be read or reviewed, or the point at which a file failed.

    `line`, `column` and `game` count from 1. `text` is the game as its file has it, and `None`
    where the file itself failed.
    """

    __module__ = "tabiya"

    def __init__(
        self, message: str, path: str, line: int, column: int, game: int, text: str | None
    ) -> None:
        # These are what pickle makes it from again.
        super().__init__(message, path, line, column, game, text)
        self.message = message
        self.path = path
        self.line = line
        self.column = column
        self.game = game
        self.text = text

    def __str__(self) -> str:
        return f"{self.path}:{self.line}:{self.column}: game {self.game}: {self.message}"

    def __repr__(self) -> str:
        return f"<BadGameError {self}>"


class EngineError(RuntimeError):
    """The engine could not be started."""

    __module__ = "tabiya"


class TabiyaWarning(UserWarning):
    """Any warning of this package, such as that a player is in no game."""

    __module__ = "tabiya"


class BadGameWarning(TabiyaWarning):
    """A game was left out of a table, a report or a tree, or was not reviewed."""

    __module__ = "tabiya"


class RepairWarning(TabiyaWarning):
    """A game was used, but something in it was repaired or looks wrong."""

    __module__ = "tabiya"
