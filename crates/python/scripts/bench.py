"""Measures the installed package beside rust-pgn-reader-python-binding and python-chess.

Usage: python bench.py GAMES.pgn

The rivals take turns, and each is judged by its best round, so that a busy moment of the machine
favours neither. The file is repeated to a size that takes each about a second.
"""

from __future__ import annotations

import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import chess.pgn
import pyarrow
import rust_pgn_reader_python_binding as binding

import tabiya

ROUNDS = 7
REPEATS = 20
# python-chess needs about a second for these.
PYTHON_CHESS_GAMES = 100
REVIEWED_GAMES = 3
BIG_BYTES = 10**9

# Does the work, and gives the number of games or moves.
Work = Callable[[], int]

STREAM = """
import sys, pyarrow, tabiya
table = getattr(tabiya, sys.argv[1])(sys.argv[2], progress=False)
for batch in pyarrow.RecordBatchReader.from_stream(table):
    pass
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""


def race(title: str, unit: str, target: float, rivals: dict[str, Work]) -> None:
    """The ratio is that of the first rival to the second."""
    rates = dict.fromkeys(rivals, 0.0)
    for _ in range(ROUNDS):
        for name, work in rivals.items():
            start = time.perf_counter()
            count = work()
            rates[name] = max(rates[name], count / (time.perf_counter() - start))
    first, second = list(rates.values())[:2]
    print(f"\n{title}: {first / second:.2f}x (target {target}x)")
    for name, rate in rates.items():
        print(f"  {rate:>12,.0f} {unit}/s  {name}")


def rows(table: tabiya.Table) -> int:
    """All rows stay in memory, as the rivals' do."""
    return len(pyarrow.table(table))


def with_binding(texts: pyarrow.ChunkedArray) -> int:
    return int(binding.parse_games(texts, num_threads=1).num_games)


def with_python_chess(path: Path, with_legal: bool = False) -> int:
    """The default columns of `tabiya.moves`, but for the key."""
    table = []
    with path.open(encoding="utf-8") as reader:
        for number in range(1, PYTHON_CHESS_GAMES + 1):
            if (game := chess.pgn.read_game(reader)) is None:
                break
            board = game.board()
            for ply, node in enumerate(game.mainline(), 1):
                legal = [move.uci() for move in board.legal_moves] if with_legal else None
                color, san = board.turn, board.san_and_push(node.move)
                row = (number, ply, color, san, node.move.uci(), board.fen(), node.clock())
                table.append((*row, node.eval(), legal))
    return len(table)


def tables(text: str, folder: Path) -> None:
    path = folder / "games.pgn"
    path.write_text(text * REPEATS, encoding="utf-8")
    # The binding takes games that are split and in memory already. That is not timed.
    texts = pyarrow.chunked_array([re.split(r"\n\n(?=\[Event )", text.strip()) * REPEATS])
    games = partial(tabiya.games, path, progress=False)
    moves = partial(tabiya.moves, path, progress=False)
    if rows(games()) != with_binding(texts):
        raise SystemExit("the rivals do not read the same games")

    rivals: dict[str, Work] = {
        "tabiya.games": lambda: rows(games(jobs=1)),
        "rust-pgn-reader-python-binding, which also fills board arrays": lambda: with_binding(
            texts
        ),
    }
    race("Games with their lists, one thread", "games", 4, rivals)
    rivals = {
        "tabiya.moves": lambda: rows(moves(jobs=1)),
        f"python-chess {chess.__version__}": lambda: with_python_chess(path),
    }
    race("Moves with FENs, one thread", "moves", 100, rivals)
    columns = [*moves().columns, "legal"]
    rivals = {
        "tabiya.moves": lambda: rows(moves(jobs=1, columns=columns)),
        f"python-chess {chess.__version__}": lambda: with_python_chess(path, with_legal=True),
    }
    race("Moves with FENs and legal moves, one thread", "moves", 100, rivals)
    rivals = {"jobs=2": lambda: rows(games(jobs=2)), "jobs=1": lambda: rows(games(jobs=1))}
    race("Games, two jobs", "games", 1.7, rivals)
    rivals = {"jobs=2": lambda: rows(moves(jobs=2)), "jobs=1": lambda: rows(moves(jobs=1))}
    race("Moves, two jobs", "moves", 1.7, rivals)


def memory(text: str, folder: Path) -> None:
    path = folder / "big.pgn"
    with path.open("wb") as writer:
        while writer.tell() < BIG_BYTES:
            writer.write(text.encode())
    print(f"\nPeak memory for 1 GB, batch by batch, with {os.cpu_count()} jobs (target 300 MB)")
    for name in ("games", "moves"):
        kibibytes = int(subprocess.check_output([sys.executable, "-c", STREAM, name, path]))
        print(f"  {kibibytes * 1024 / 10**6:>12.0f} MB  tabiya.{name}, with Python and pyarrow")


def processor_seconds() -> float:
    """Those of this process, and of its engines that have ended."""
    times = os.times()
    return times.user + times.system + times.children_user + times.children_system


def review(games: Path, folder: Path) -> None:
    print("\nReview at 100,000 nodes, by processor time")
    output = folder / "reviewed.pgn"
    for engine in ("builtin", "stockfish"):
        start = processor_seconds()
        try:
            tabiya.review(games, output, engine=engine, limit=REVIEWED_GAMES, jobs=1)
        except tabiya.EngineError as error:
            print(f"  {error}")
            continue
        seconds = processor_seconds() - start
        print(f"  {rows(tabiya.moves(output)) / seconds:>12.1f} moves/s  {engine}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path, help="a Lichess export, with clocks")
    parser.add_argument("--only", choices=["tables", "memory", "review"])
    args = parser.parse_args()
    text = args.games.read_text(encoding="utf-8").strip() + "\n\n"
    with tempfile.TemporaryDirectory() as name:
        if args.only in (None, "tables"):
            tables(text, Path(name))
        if args.only in (None, "memory"):
            memory(text, Path(name))
        if args.only in (None, "review"):
            review(args.games, Path(name))


if __name__ == "__main__":
    main()
