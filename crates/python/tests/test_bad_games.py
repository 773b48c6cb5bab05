from __future__ import annotations

import gzip
import pickle
import warnings
from pathlib import Path

import duckdb
import polars
import pyarrow
import pytest

import tabiya
from samples import CLUB, column, query, rows, run_python


def test_a_bad_game_warns_with_file_and_line_at_the_caller(with_bad: Path) -> None:
    with pytest.warns(tabiya.BadGameWarning) as caught:
        assert column(tabiya.games(with_bad), "Round") == ["1", "3"]
    assert len(caught) == 1
    assert str(caught[0].message).startswith(f"{with_bad}:7:13: game 2: illegal move")
    assert caught[0].filename == __file__


def test_it_warns_each_time_by_default(with_bad: Path) -> None:
    code = """
import sys, duckdb, polars, pyarrow, tabiya
def query(table):
    duckdb.sql("SELECT count(*) FROM query_table('table')").fetchall()
for read in pyarrow.table, pyarrow.table, polars.DataFrame, query:
    read(tabiya.moves(sys.argv[1]))
"""
    assert run_python(code, with_bad).stderr.count(f"BadGameWarning: {with_bad}:7:13") == 4


def test_bad_games_are_collected(with_bad: Path) -> None:
    errors: list[tabiya.BadGameError] = []
    assert column(tabiya.moves(with_bad, errors=errors), "game") == [1, 1, 3, 3]
    (error,) = pickle.loads(pickle.dumps(errors))
    assert (error.path, error.line, error.column, error.game) == (str(with_bad), 7, 13, 2)
    assert "Ke3" in error.message
    assert error.text.strip() == '[Round "2"]\n\n1. e4 e5 2. Ke3 *'


def test_a_bad_game_raises_through_every_reader(with_bad: Path) -> None:
    games = tabiya.games(with_bad, errors="raise")
    place = r"with-bad\.pgn:7:13: game 2"
    for read in pyarrow.table, polars.DataFrame, tabiya.Table.lazy:
        with pytest.raises(tabiya.BadGameError, match=place):
            read(games)
    with pytest.raises((tabiya.BadGameError, duckdb.Error), match=place):
        query("SELECT count(*) FROM games", games)
    with pytest.raises(tabiya.BadGameError, match=place):
        tabiya.tree(with_bad, errors="raise")


def test_a_warning_that_is_made_an_error_ends_the_stream(with_bad: Path) -> None:
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        with pytest.raises(ValueError, match="BadGameWarning"):
            rows(tabiya.games(with_bad))


def test_a_flood_is_counted(tmp_path: Path) -> None:
    path = tmp_path / "bad.pgn"
    path.write_text('[Round "1"]\n\n1. e5 *\n\n' * 150)
    with pytest.warns(tabiya.BadGameWarning) as caught:
        rows(tabiya.games(path))
    assert len(caught) == 102
    assert str(caught[-1].message).startswith("150 bad games in all")
    with pytest.warns(tabiya.BadGameWarning) as caught:
        rows(tabiya.games(path, all_warnings=True))
    assert len(caught) == 150


def test_a_file_that_is_cut_off_is_reported(tmp_path: Path) -> None:
    path = tmp_path / "cut.pgn.gz"
    path.write_bytes(gzip.compress(CLUB.encode())[:-30])
    errors: list[tabiya.BadGameError] = []
    assert column(tabiya.games(path, errors=errors), "game") == [1, 2]
    assert [(error.path, error.text) for error in errors] == [(str(path), None)]


def test_repairs_warn_for_the_first_games_and_are_counted(tmp_path: Path) -> None:
    path = tmp_path / "habit.pgn"
    path.write_text('[Result "1-0"]\n\n1. e4 0-1\n\n' * 10)
    with pytest.warns(tabiya.RepairWarning) as caught:
        assert len(rows(tabiya.games(path))) == 10
    assert len(caught) == 4
    assert str(caught[0].message).startswith(f"{path}:")
    assert str(caught[3].message).startswith("10 games in all")

    errors: list[tabiya.BadGameError] = []
    assert rows(tabiya.games(path, strict=True, errors=errors)) == []
    assert len(errors) == 10


def test_a_game_past_a_limit_is_one_error(tmp_path: Path) -> None:
    path = tmp_path / "long.pgn"
    path.write_text(f'[Round "1"]\n\n1. e4 {{{"x " * 50_000}}} *\n\n[Round "2"]\n\n1. d4 *\n')
    errors: list[tabiya.BadGameError] = []
    assert column(tabiya.games(path, max_game_bytes=1024, errors=errors), "Round") == ["2"]
    assert len(errors) == 1


def test_likely_slips_warn(club: Path) -> None:
    with pytest.warns(tabiya.TabiyaWarning, match='nearest name is "Smith, Ada"'):
        rows(tabiya.games(club, player="Smyth, Ada"))
    with pytest.warns(tabiya.TabiyaWarning, match='no game had the tag "Whte"'):
        rows(tabiya.games(club, columns=["Whte"]))
    with pytest.warns(tabiya.TabiyaWarning, match='no game has the tag "Evnt"'):
        rows(tabiya.games(club, tag="Evnt=Club"))
