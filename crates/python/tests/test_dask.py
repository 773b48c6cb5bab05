"""On a real scheduler with two worker processes."""

from __future__ import annotations

import importlib
import os
import re
import shutil
import signal
import time
import zipfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import distributed
import pyarrow
import pytest

import tabiya
import tabiya.dask
from samples import CLUB, WITH_BAD, rows

QUICK: dict[str, Any] = {"engine": "builtin", "nodes": 100, "progress": False}
# Slow enough that a shard is under way for a second or more.
SLOW: dict[str, Any] = QUICK | {"nodes": 3000}


@pytest.fixture(scope="module")
def client(tmp_path_factory: pytest.TempPathFactory) -> Iterator[distributed.Client]:
    cluster = distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        processes=True,
        host="127.0.0.1",
        dashboard_address=None,
        # With no dashboard, the scheduler still answers HTTP, and by default on a fixed port.
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        worker_dashboard_address=None,
        local_directory=str(tmp_path_factory.mktemp("dask")),
    )
    with cluster, distributed.Client(cluster) as client:
        # So that neither worker is late for its first task.
        client.run(lambda: importlib.import_module("tabiya.dask").__name__)
        yield client


def games_in(path: Path) -> list[str]:
    return [game.strip() for game in re.split(r"(?=\[Event )", path.read_text()) if game.strip()]


def assert_is_one_review(shards: list[Path], games: Path, settings: dict[str, Any]) -> None:
    whole = shards[0].parent.with_name("whole.pgn")
    tabiya.review(games, whole, **settings)
    expected = games_in(whole)
    assert len(expected) == 24
    for index, shard in enumerate(shards):
        assert games_in(shard) == expected[index :: len(shards)]


def wait_until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def kept_games(shard: Path) -> int:
    """The resume file has a line of settings, and one for each game."""
    try:
        return Path(f"{shard}.tabiya-resume").read_bytes().count(b"\n") - 1
    except FileNotFoundError:
        return 0


def test_a_killed_worker_loses_and_doubles_no_game(
    client: distributed.Client, random_games: Path, tmp_path: Path
) -> None:
    folder = tmp_path / "shards"
    pids = client.run(os.getpid)
    assert len(set(pids.values()) - {os.getpid()}) == 2
    with ThreadPoolExecutor() as pool:
        run = pool.submit(tabiya.dask.review, random_games, folder, shards=2, **SLOW)
        shards = [folder / f"shard-0000{number}-of-00002.pgn" for number in (1, 2)]
        # Each worker has one thread, so both are in the middle of a shard.
        wait_until(lambda: all(kept_games(shard) > 0 for shard in shards))
        os.kill(min(pids.values()), signal.SIGKILL)
        assert not any(shard.exists() for shard in shards)
        assert run.result() == shards

    assert sorted(folder.iterdir()) == [*shards, folder / "tabiya-settings.json"]
    assert_is_one_review(shards, random_games, SLOW)
    client.wait_for_workers(2)
    assert len(set(client.run(os.getpid).values()) & set(pids.values())) == 1


def test_an_interrupted_run_stops_its_tasks_and_carries_on(
    client: distributed.Client, random_games: Path, tmp_path: Path
) -> None:
    folder = tmp_path / "shards"
    shard = folder / "shard-00001-of-00001.pgn"

    def interrupt(done: int, total: int | None) -> None:
        if kept_games(shard) > 0:
            raise KeyboardInterrupt

    settings: dict[str, Any] = SLOW | {"progress": interrupt}
    with pytest.raises(KeyboardInterrupt):
        tabiya.dask.review(random_games, folder, shards=1, **settings)
    wait_until(lambda: not Path(f"{shard}.tabiya-draft").exists())
    assert not shard.exists()
    assert kept_games(shard) > 0
    assert_is_one_review(
        tabiya.dask.review(random_games, folder, shards=1, **SLOW), random_games, SLOW
    )


def test_two_runs_at_once_wait_for_each_other(
    client: distributed.Client, random_games: Path, tmp_path: Path
) -> None:
    with ThreadPoolExecutor() as pool:
        runs = [
            pool.submit(tabiya.dask.review, random_games, tmp_path / "shards", shards=1, **SLOW)
            for _ in range(2)
        ]
    assert runs[0].result() == runs[1].result()
    assert len(games_in(runs[0].result()[0])) == 24


def test_a_second_run_does_only_what_is_missing(
    client: distributed.Client, random_games: Path, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    shards = tabiya.dask.review(random_games, tmp_path / "shards", shards=5, client=client, **QUICK)
    before = [shard.stat().st_mtime_ns for shard in shards]
    shards[2].unlink()
    # The input may move, and the workers have another working folder.
    shutil.copy(random_games, tmp_path / "moved.pgn")
    monkeypatch.chdir(tmp_path)
    assert tabiya.dask.review("moved.pgn", "shards", shards=5, **QUICK) == shards
    is_same = [shard.stat().st_mtime_ns == old for shard, old in zip(shards, before, strict=True)]
    assert is_same == [True, True, False, True, True]
    assert_is_one_review(shards, random_games, QUICK)


def test_a_folder_of_other_settings_is_refused(
    client: distributed.Client, club: Path, tmp_path: Path
) -> None:
    folder = tmp_path / "shards"
    settings: dict[str, Any] = QUICK | {"shards": 4}
    tabiya.dask.review(club, folder, **settings)
    # One shard has no game, and the folder is an input like any other.
    assert tabiya.report(folder, player="Smith")["games"] == 3
    before = {path: path.read_bytes() for path in folder.iterdir()}
    changes: list[tuple[dict[str, Any], str]] = [
        ({"nodes": 200}, "nodes was 100 and is now 200"),
        ({"shards": 3}, "shards was 4 and is now 3"),
        ({"option": {"Hash": 2}}, "option was"),
        ({"min_rating": 2000}, "filters was"),
        ({"strict": True}, "strict was"),
    ]
    for change, message in changes:
        with pytest.raises(ValueError, match=message):
            tabiya.dask.review(club, folder, **settings | change)
    club.write_text(CLUB.replace("Nc6 0-1", "Na6 0-1"), encoding="utf-8")
    with pytest.raises(ValueError, match="input files have changed"):
        tabiya.dask.review(club, folder, **settings)
    assert {path: path.read_bytes() for path in folder.iterdir()} == before

    (folder / "tabiya-settings.json").write_text("{")
    with pytest.raises(ValueError, match="is damaged"):
        tabiya.dask.review(club, folder, **settings)
    (folder / "tabiya-settings.json").unlink()
    with pytest.raises(ValueError, match="settings are unknown"):
        tabiya.dask.review(club, folder, **settings)


def test_what_shards_cannot_do_is_refused(
    client: distributed.Client, club: Path, tmp_path: Path
) -> None:
    folder = tmp_path / "shards"
    with pytest.raises(ValueError, match="limit cannot be used"):
        tabiya.dask.review(club, folder, shards=2, limit=1)
    with pytest.raises(ValueError, match="among the inputs"):
        tabiya.dask.review(tmp_path, folder, shards=2)
    with pytest.raises(tabiya.EngineError, match="no-such-engine"):
        tabiya.dask.review(club, folder, shards=2, engine="no-such-engine")
    with pytest.raises(ValueError, match="unique cannot be used"):
        tabiya.dask.games(club, unique=True)
    assert not folder.exists()


def test_duplicates_are_found_across_shards(
    client: distributed.Client, club: Path, tmp_path: Path
) -> None:
    tabiya.dask.review([club, club], tmp_path / "shards", shards=2, unique=True, **QUICK)
    assert len(rows(tabiya.games(tmp_path / "shards"))) == 3


def test_the_caller_hears_of_bad_games(
    client: distributed.Client, with_bad: Path, tmp_path: Path
) -> None:
    with pytest.warns(tabiya.BadGameWarning, match=":7:13: game 2") as caught:
        shards = tabiya.dask.review(with_bad, tmp_path / "a", shards=2, **QUICK)
    assert len(caught) == 1
    assert "2. Ke3 *" in shards[1].read_text()

    errors: list[tabiya.BadGameError] = []
    tabiya.dask.review(with_bad, tmp_path / "b", shards=2, errors=errors, **QUICK)
    assert [error.line for error in errors] == [7]
    with pytest.raises(tabiya.BadGameError, match=":7:13: game 2"):
        tabiya.dask.review(with_bad, tmp_path / "c", shards=2, errors="raise", **QUICK)


def as_rows(frame: Any) -> Any:
    return pyarrow.Table.from_pandas(frame.compute(), preserve_index=False).to_pylist()


def test_frames_equal_one_machines_tables(
    client: distributed.Client, club: Path, random_games: Path, tmp_path: Path
) -> None:
    shutil.copy(random_games, tmp_path)
    with zipfile.ZipFile(tmp_path / "more.zip", "w") as archive:
        archive.writestr("a.pgn", CLUB)
        archive.writestr("b/c.pgn", CLUB)
    games = tabiya.dask.games(tmp_path)
    assert (games.npartitions, len(games)) == (3, 33)
    assert as_rows(games) == rows(tabiya.games(tmp_path))
    assert as_rows(games[["tags"]]) == [{"tags": it["tags"]} for it in rows(tabiya.games(tmp_path))]
    assert games["WhiteElo"].max().compute() == 2300

    moves = tabiya.dask.moves(tmp_path, player=iter(["Cole"]), max_plies=3)
    assert as_rows(moves) == rows(tabiya.moves(tmp_path, player="Cole", max_plies=3))


def test_a_file_is_cut_into_shards(client: distributed.Client, random_games: Path) -> None:
    games = tabiya.dask.games(random_games, columns=["game"], shards=3)
    assert games.partitions[1]["game"].compute().tolist() == list(range(2, 25, 3))
    assert sorted(games["game"].compute()) == list(range(1, 25))


def test_a_frames_bad_games_reach_the_caller(client: distributed.Client, tmp_path: Path) -> None:
    path = tmp_path / "games.pgn"
    path.write_text(WITH_BAD)

    def compute() -> None:
        assert len(tabiya.dask.games(path)) == 2
        wait_until(lambda: len(caught))

    with pytest.warns(tabiya.BadGameWarning, match=":7:13: game 2") as caught:
        compute()
    with pytest.raises(tabiya.BadGameError, match=":7:13: game 2"):
        tabiya.dask.games(path, errors="raise").compute()
