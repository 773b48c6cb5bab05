"""Progress, the GIL and Ctrl-C."""

from __future__ import annotations

import threading
from collections.abc import Callable
from pathlib import Path

import polars
import pyarrow
import pytest

import tabiya
from samples import rows, run_python
from tabiya import _watcher

# The signal comes from a thread of its own, which could not run if the work held the GIL.
INTERRUPTED = """
import os, signal, sys, threading, time
import duckdb, polars, pyarrow, tabiya

signal.signal(signal.SIGINT, signal.default_int_handler)
paths, output = [sys.argv[1]] * 10_000, sys.argv[2]
has_begun = threading.Event()

def progress(done, total):
    has_begun.set()

def interrupt():
    has_begun.wait()
    time.sleep(0.3)
    os.kill(os.getpid(), signal.SIGINT)

threading.Thread(target=interrupt, daemon=True).start()
games = tabiya.games(paths, progress=progress)
none = tabiya.games(paths, min_moves=100, progress=progress)
result = None
try:
    result = {work}
except {raised}:
    print("interrupted", result)
"""


@pytest.mark.parametrize(
    ("work", "raised"),
    [
        ("pyarrow.table(games)", "KeyboardInterrupt"),
        ("pyarrow.table(none)", "KeyboardInterrupt"),
        ("polars.DataFrame(games)", "KeyboardInterrupt"),
        # This is how DuckDB ends any query.
        ("duckdb.sql('SELECT count(*) FROM games').fetchall()", "RuntimeError"),
        ("duckdb.sql('SELECT count(*) FROM none').fetchall()", "RuntimeError"),
        ("tabiya.tree(paths, progress=progress)", "KeyboardInterrupt"),
        ("tabiya.report(paths, player='Ada', progress=progress)", "KeyboardInterrupt"),
        (
            "tabiya.review(paths, output, engine='builtin', time=600, progress=progress)",
            "KeyboardInterrupt",
        ),
    ],
)
def test_ctrl_c_ends_the_work(endless: list[Path], tmp_path: Path, work: str, raised: str) -> None:
    code = INTERRUPTED.format(work=work, raised=raised)
    done = run_python(code, endless[0], tmp_path / "out.pgn")
    assert (done.stdout, done.stderr, done.returncode) == ("interrupted None\n", "", 0)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("read", [pyarrow.table, polars.DataFrame])
def test_other_threads_run_between_two_reports_of_progress(
    endless: list[Path], read: Callable[[tabiya.Table], object]
) -> None:
    """A thread that waits for the GIL gets it at each report anyway, but only once."""
    turns, seen, is_over = [0], [], threading.Event()

    def count() -> None:
        while not is_over.wait(0.001):
            turns[0] += 1

    def progress(done: int, total: int | None) -> None:
        seen.append(turns[0])
        if len(seen) == 6:
            raise RuntimeError("enough")

    thread = threading.Thread(target=count)
    thread.start()
    with pytest.raises(Exception, match="enough"):
        read(tabiya.games(endless, min_moves=100, jobs=1, progress=progress))
    is_over.set()
    thread.join()
    assert seen[-1] - seen[0] > 3 * len(seen)


def test_python_exits_with_a_stream_half_read(endless: list[Path]) -> None:
    code = """
import sys, duckdb, pyarrow, tabiya
games = tabiya.games([sys.argv[1]] * 10_000, progress=False)
reader = pyarrow.RecordBatchReader.from_stream(games)
print(reader.read_next_batch()["game"][0], duckdb.sql("SELECT game FROM games LIMIT 1").fetchall())
"""
    done = run_python(code, endless[0])
    assert (done.stdout, done.stderr, done.returncode) == ("1 [(1,)]\n", "", 0)


def test_progress_ends_at_its_total(club: Path, tmp_path: Path) -> None:
    calls: list[tuple[int, int | None]] = []

    def progress(done: int, total: int | None) -> None:
        calls.append((done, total))

    rows(tabiya.games(club, progress=progress))
    assert calls[-1] == (club.stat().st_size, club.stat().st_size)
    tabiya.review(club, tmp_path / "out.pgn", engine="builtin", nodes=100, progress=progress)
    assert calls[-1] == (15, 15)


def test_only_long_work_shows_a_bar(
    club: Path, capsys: pytest.CaptureFixture[str], monkeypatch: pytest.MonkeyPatch
) -> None:
    rows(tabiya.games(club))
    monkeypatch.setattr(_watcher, "QUIET_SECONDS", 0)
    rows(tabiya.games(club, progress=False))
    assert capsys.readouterr().err == ""
    rows(tabiya.games(club))
    assert "100%" in capsys.readouterr().err
