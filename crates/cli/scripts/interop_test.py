#!/usr/bin/env python3
"""Checks that other programs read what `tabiya` writes.

    interop_test.py TABIYA CORPUS_FOLDER

Needs python-chess 2, duckdb, polars and pyarrow from PyPI, and stockfish and pgn-extract on PATH.
"""

import collections
import datetime
import itertools
import json
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import chess.pgn
import chess.polyglot
import duckdb
import polars
import pyarrow.parquet  # type: ignore[import-untyped]

TABIYA, CORPUS = sys.argv[1], Path(sys.argv[2])
LICHESS = CORPUS / "lichess.pgn"
MANUAL = (Path(__file__).parents[3] / "docs/tables.md").read_text(encoding="utf-8")

Row = dict[str, Any]


def run(*command: str | Path) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def games(path: Path) -> Iterator[chess.pgn.Game]:
    with path.open(encoding="utf-8") as file:
        while game := chess.pgn.read_game(file):
            assert not game.errors, game.errors
            yield game


def moves_and_clocks(game: chess.pgn.Game) -> list[tuple[chess.Move, float | None]]:
    return [(node.move, node.clock()) for node in game.mainline()]


def manual_query(file: Path) -> list[tuple[Any, ...]]:
    """Runs the manual's query of the file with this name."""
    blocks = (block.split("```")[0] for block in MANUAL.split("```sql")[1:])
    [query] = (block for block in blocks if f"'{file.name}'" in block)
    return duckdb.execute(query.replace(f"'{file.name}'", f"'{file}'")).fetchall()


def manual_export(source: Path, file: Path) -> None:
    """Runs the manual's command that writes the file with this name."""
    [line] = (line for line in MANUAL.splitlines() if line.endswith(f"-o {file.name}"))
    _, command, _, *flags, _ = line.split()
    run(TABIYA, command, source, *flags, file)


def read_parquet(path: Path) -> list[Row]:
    """The rows, on which DuckDB, Polars and pyarrow must agree with no options."""
    result = duckdb.execute("FROM read_parquet(?)", [str(path)])
    names = [column[0] for column in result.description]
    rows = [dict(zip(names, row, strict=True)) for row in result.fetchall()]
    for other in (pyarrow.parquet.read_table(path).to_pylist(), polars.read_parquet(path).to_dicts()):
        for row in other:
            if "tags" in row:
                row["tags"] = dict(row["tags"])
        assert other == rows
    return rows


def move_rows(number: int, game: chess.pgn.Game) -> Iterator[Row]:
    board = game.board()
    for ply, node in enumerate(game.mainline(), 1):
        color, san = chess.COLOR_NAMES[board.turn], board.san_and_push(node.move)
        score = node.eval()
        yield {
            "game": number,
            "ply": ply,
            "color": color,
            "san": san,
            "uci": node.move.uci(),
            "fen": board.fen(),
            "key": chess.polyglot.zobrist_hash(board),
            "clock": node.clock(),
            "cp": score.white().score() if score else None,
            "mate": score.white().mate() if score else None,
        }


def as_tag(name: str, value: object) -> str:
    if isinstance(value, datetime.date):
        return f"{value:%Y.%m.%d}"
    return f"{value:+}" if name.endswith("RatingDiff") else str(value)


def tables_hold_the_games(work: Path) -> None:
    per_game, per_move = work / "games.parquet", work / "moves.parquet"
    run(TABIYA, "export", LICHESS, "-o", per_game)
    run(TABIYA, "export", LICHESS, "--per", "move", "-o", per_move)
    all_moves: list[Row] = []
    for number, (game, row) in enumerate(zip(games(LICHESS), read_parquet(per_game), strict=True), 1):
        moves = list(move_rows(number, game))
        all_moves += moves
        assert (row["file"], row["game"], row["plies"]) == (str(LICHESS), number, len(moves))
        for name in ("uci", "san", "clock", "cp", "mate"):
            assert row[name] == [move[name] for move in moves], (number, name)
        in_columns = {name: as_tag(name, it) for name, it in row.items() if name[0].isupper() and it is not None}
        assert chess.pgn.Headers(in_columns | row["tags"]) == game.headers, number
    assert read_parquet(per_move) == all_moves
    assert per_game.stat().st_size <= 400 * number


def view_rows(game: chess.pgn.Game) -> Iterator[Row]:
    board = game.board()
    white_points = {"1-0": 1.0, "0-1": 0.0, "1/2-1/2": 0.5}.get(game.headers["Result"])
    for node in game.mainline():
        mover, before, after = board.turn, node.parent.eval(), node.eval()
        ratings = [int(game.headers[tag]) for tag in ("WhiteElo", "BlackElo")]
        yield {
            "mover_rating": ratings[not mover],
            "opponent_rating": ratings[mover],
            "mover_result": white_points if mover or white_points is None else 1 - white_points,
            "mover_cp": after.pov(mover).score() if after else None,
            "mover_mate": after.pov(mover).mate() if after else None,
            "cp_before": before.white().score() if before else None,
            "mover_cp_before": before.pov(mover).score() if before else None,
            "piece": chess.piece_name(board.piece_type_at(node.move.from_square) or 0),
            "capture": board.is_capture(node.move),
            "in_check": board.is_check(),
            "legal": sorted(move.uci() for move in board.legal_moves),
            "bitboards_before": [board.pieces_mask(it, side) for side in chess.COLORS for it in chess.PIECE_TYPES],
        }
        board.push(node.move)


def the_movers_view_is_that_of_python_chess(work: Path) -> None:
    expected = [row for game in games(LICHESS) for row in view_rows(game)]
    run(TABIYA, "export", LICHESS, "--per", "move", "--columns", ",".join(expected[0]), "-o", work / "view.parquet")
    assert [row | {"legal": sorted(row["legal"])} for row in read_parquet(work / "view.parquet")] == expected


def a_sample_and_its_rest_share_no_position(work: Path) -> None:
    keys = []
    for name in ("test.parquet", "train.parquet"):
        manual_export(LICHESS, work / name)
        keys += polars.read_parquet(work / name)["key"].to_list()
    run(TABIYA, "export", LICHESS, "--per", "move", "-o", work / "all.parquet")
    assert sorted(keys) == polars.read_parquet(work / "all.parquet")["key"].unique().sort().to_list()


def the_explorer_counts_the_replies(work: Path) -> None:
    manual_export(LICHESS, work / "openings.parquet")
    replies: collections.Counter[str] = collections.Counter()
    for game in games(LICHESS):
        line = [node.san() for node in itertools.islice(game.mainline(), 2)]
        replies.update(line[1:] if line[:1] == ["e4"] else [])
    assert {san: count for san, count, _ in manual_query(work / "openings.parquet")} == replies


def blunders_are_those_of_the_review(work: Path) -> None:
    manual_export(LICHESS, work / "blunders.parquet")
    found = sum(round(moves * percent / 100) for _, moves, percent in manual_query(work / "blunders.parquet"))
    lines = run(TABIYA, "review", LICHESS, "--has-evals", "--from-evals", "--json").splitlines()
    reviews = {review["game"]: review["moves"] for review in map(json.loads, lines)}
    clocks = [
        node.clock()
        for number, game in enumerate(games(LICHESS), 1)
        for node, move in zip(game.mainline(), reviews.get(number, []), strict=number in reviews)
        if move["mark"] == "blunder"
    ]
    assert found == sum(clock is not None and clock < 120 for clock in clocks) > 0


def rewrites_have_the_same_moves(work: Path) -> None:
    for source in sorted(CORPUS.glob("*.pgn")):
        rewrite = work / source.name
        run(TABIYA, "export", source, "--to", "pgn", "-o", rewrite)
        for old, new in zip(games(source), games(rewrite), strict=True):
            assert old.headers == new.headers and moves_and_clocks(old) == moves_and_clocks(new)
        old_moves, new_moves = (run("pgn-extract", "-s", "-C", "-N", "-Wuci", it) for it in (source, rewrite))
        assert old_moves and old_moves == new_moves


def reviews_keep_moves_and_clocks(work: Path) -> None:
    source, reviewed = LICHESS, work / "reviewed.pgn"
    for engine in ("stockfish", "builtin"):
        run(TABIYA, "review", source, "--limit", "10", "--nodes", "10000", "--engine", engine, "-o", reviewed)
        for old, new in zip(itertools.islice(games(source), 10), games(reviewed), strict=True):
            assert moves_and_clocks(old) == moves_and_clocks(new)
            for node in new.mainline():
                comment = " ".join(node.comments)
                assert comment.count("[%eval") == (not node.board().is_checkmate())
                if " was best." in comment:
                    assert len(node.parent.variations) > 1


def duckdb_gets_the_means(work: Path) -> None:
    """The odd game comes after the rows from which DuckDB guesses types and quoting."""
    plain = '[White "a"]\n[WhiteElo "1500"]\n[Date "2024.01.02"]\n[Round "1"]\n\n1. e4 e5 *\n\n'
    odd = (
        '[White "b, \\"c\\""]\n[WhiteElo "?"]\n[Date "????.??.??"]\n[Round "?"]\n[Rare "x"]\n\n'
        "1. e4 {[%clk 0:00:01.5] [%eval #2]} (1. d4) *\n\n"
    )
    source, table, lines = work / "late.pgn", work / "games.csv", work / "games.jsonl"
    source.write_text(plain * 31_000 + odd + LICHESS.read_text(encoding="utf-8"), encoding="utf-8")
    run(TABIYA, "export", source, "--to", "csv", "-o", table)
    run(TABIYA, "export", source, "--to", "jsonl", "-o", lines)

    real = list(games(LICHESS))
    rating = statistics.mean([1500] * 31_000 + [int(game.headers["WhiteElo"]) for game in real])
    clocks = [clock for game in real for _, clock in moves_and_clocks(game) if clock is not None]
    for file, expected in [(lines, statistics.mean([1.5, *clocks])), (table, rating)]:
        [(found,)] = manual_query(file)
        assert abs(found - expected) < 1e-6, (file, found, expected)


def main() -> None:
    checks = [
        rewrites_have_the_same_moves,
        reviews_keep_moves_and_clocks,
        duckdb_gets_the_means,
        tables_hold_the_games,
        the_movers_view_is_that_of_python_chess,
        a_sample_and_its_rest_share_no_position,
        the_explorer_counts_the_replies,
        blunders_are_those_of_the_review,
    ]
    for check in checks:
        with tempfile.TemporaryDirectory() as work:
            check(Path(work))
        print("ok", check.__name__)
    print(f"{len(checks)} passed, 0 failed")


if __name__ == "__main__":
    main()
