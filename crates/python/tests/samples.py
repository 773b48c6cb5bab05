"""Small games, and helpers that several test files use."""

from __future__ import annotations

import subprocess
import sys
from typing import Any

import duckdb
import pyarrow

import tabiya

CLUB = """\
[Event "Club"]
[White "Smith, Ada"]
[Black "Böll, Ben"]
[Result "1-0"]
[UTCDate "2024.06.15"]
[UTCTime "18:30:05"]
[WhiteElo "2100"]
[BlackElo "?"]
[TimeControl "180+2"]
[Board "3"]

1. e4 { [%eval 0.3] [%clk 0:03:00] } e5 { [%eval 0.3] [%clk 0:02:58] }
2. Qh5 { [%eval -0.2] [%clk 0:02:55] } Nc6 { [%eval -0.2] [%clk 0:02:50] }
3. Bc4 { [%eval -0.2] [%clk 0:02:54] } Nf6 { [%eval #1] [%clk 0:02:41] }
4. Qxf7# { [%clk 0:02:53] } 1-0

[Event "Club"]
[White "Böll, Ben"]
[Black "Smith, Ada"]
[Result "1/2-1/2"]
[UTCDate "2025.01.02"]
[WhiteElo "1800"]
[BlackElo "2110"]

1. e4 c5 2. Nf3 d6 1/2-1/2

[Event "Open"]
[White "Cole, Cy"]
[Black "Smith, Ada"]
[Result "0-1"]
[UTCDate "2025.03.04"]
[WhiteElo "2300"]
[BlackElo "2120"]

1. Nf3 c5 2. e4 Nc6 0-1
"""

# The second game's 2. Ke3 is illegal, at line 7 and column 13.
WITH_BAD = """\
[Round "1"]

1. e4 e5 *

[Round "2"]

1. e4 e5 2. Ke3 *

[Round "3"]

1. d4 d5 *
"""


def rows(table: tabiya.Table) -> list[dict[str, Any]]:
    listed: list[dict[str, Any]] = pyarrow.table(table).to_pylist()
    return listed


def column(table: tabiya.Table, name: str) -> list[Any]:
    return [row[name] for row in rows(table)]


def query(sql: str, games: tabiya.Table) -> list[tuple[Any, ...]]:
    """DuckDB finds `games` by its name among the local variables."""
    relation = duckdb.sql(sql)
    assert relation is not None
    return relation.fetchall()


def run_python(code: str, *args: object) -> subprocess.CompletedProcess[str]:
    """For what only a process of its own can show. One that hangs fails the test."""
    command = [sys.executable, "-c", code, *map(str, args)]
    return subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
