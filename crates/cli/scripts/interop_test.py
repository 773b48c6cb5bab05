#!/usr/bin/env python3
"""Checks that other programs read what `tabiya` writes.

    interop_test.py TABIYA CORPUS_FOLDER

Needs python-chess 2 and duckdb from PyPI, and stockfish and pgn-extract on PATH.
"""

import itertools
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import chess.pgn
import duckdb

TABIYA, CORPUS = sys.argv[1], Path(sys.argv[2])


def run(*command: str | Path) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def games(path: Path) -> Iterator[chess.pgn.Game]:
    with path.open(encoding="utf-8") as file:
        while game := chess.pgn.read_game(file):
            assert not game.errors, game.errors
            yield game


def moves_and_clocks(game: chess.pgn.Game) -> list[tuple[chess.Move, float | None]]:
    return [(node.move, node.clock()) for node in game.mainline()]


def rewrites_have_the_same_moves(work: Path) -> None:
    for source in sorted(CORPUS.glob("*.pgn")):
        rewrite = work / source.name
        run(TABIYA, "export", source, "--to", "pgn", "-o", rewrite)
        for old, new in zip(games(source), games(rewrite), strict=True):
            assert old.headers == new.headers and moves_and_clocks(old) == moves_and_clocks(new)
        old_moves, new_moves = (run("pgn-extract", "-s", "-C", "-N", "-Wuci", it) for it in (source, rewrite))
        assert old_moves and old_moves == new_moves


def reviews_keep_moves_and_clocks(work: Path) -> None:
    source, reviewed = CORPUS / "lichess.pgn", work / "reviewed.pgn"
    for engine in ("stockfish", "builtin"):
        run(TABIYA, "review", source, "--limit", "10", "--engine", engine, "-o", reviewed)
        for old, new in zip(itertools.islice(games(source), 10), games(reviewed), strict=True):
            assert moves_and_clocks(old) == moves_and_clocks(new)
            for node in new.mainline():
                comment = " ".join(node.comments)
                assert comment.count("[%eval") == (not node.board().is_checkmate())
                if "[%tabiya" in comment:
                    assert len(node.parent.variations) > 1


def duckdb_gets_the_means(work: Path) -> None:
    """The odd game comes after the rows from which DuckDB guesses types and quoting."""
    plain = '[White "a"]\n[WhiteElo "1500"]\n[Date "2024.01.02"]\n[Round "1"]\n\n1. e4 e5 *\n\n'
    odd = (
        '[White "b, \\"c\\""]\n[WhiteElo "?"]\n[Date "????.??.??"]\n[Round "?"]\n[Rare "x"]\n\n'
        "1. e4 {[%clk 0:00:01.5] [%eval #2]} (1. d4) *\n\n"
    )
    source, table, lines = work / "late.pgn", work / "games.csv", work / "games.jsonl"
    lichess = CORPUS / "lichess.pgn"
    source.write_text(plain * 31_000 + odd + lichess.read_text(encoding="utf-8"), encoding="utf-8")
    run(TABIYA, "export", source, "--to", "csv", "-o", table)
    run(TABIYA, "export", source, "--to", "jsonl", "-o", lines)

    real = list(games(lichess))
    rating = statistics.mean([1500] * 31_000 + [int(game.headers["WhiteElo"]) for game in real])
    clocks = [clock for game in real for _, clock in moves_and_clocks(game) if clock is not None]
    manual = (Path(__file__).parents[3] / "docs/formats.md").read_text(encoding="utf-8")
    queries = [block.split("```")[0] for block in manual.split("```sql")[1:]]
    for query, expected in zip(queries, [statistics.mean([1.5, *clocks]), rating], strict=True):
        [(found,)] = duckdb.execute(query.replace("'games.", f"'{work}/games.")).fetchall()
        assert abs(found - expected) < 1e-6, (query, found, expected)


def main() -> None:
    checks = [rewrites_have_the_same_moves, reviews_keep_moves_and_clocks, duckdb_gets_the_means]
    for check in checks:
        with tempfile.TemporaryDirectory() as work:
            check(Path(work))
        print("ok", check.__name__)
    print(f"{len(checks)} passed, 0 failed")


if __name__ == "__main__":
    main()
