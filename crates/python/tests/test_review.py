from __future__ import annotations

import json
import logging
import sys
from pathlib import Path
from typing import Any

import pytest

import tabiya
from samples import CLUB, column, run_python


def test_a_review_marks_the_blunder(club: Path, tmp_path: Path) -> None:
    output, page = tmp_path / "out.pgn.zst", tmp_path / "page.html"
    totals = tabiya.review(club, output, engine="builtin", nodes=2000, html=page)
    assert (totals.reviewed, totals.skipped, totals.failed, totals.unreadable) == (3, 0, 0, 0)
    assert next(iter(totals.players)) == "Smith, Ada"
    assert totals.players["Böll, Ben"]["blunders"] == 1
    assert totals.players["Böll, Ben"].keys() == tabiya.Figures.__required_keys__
    assert column(tabiya.moves(output, columns=["mark"]), "mark")[5] == "blunder"
    assert "Cole, Cy" in page.read_text(encoding="utf-8")

    again = tabiya.review(output, output, engine="builtin", depth=1, skip_reviewed=True)
    assert (again.reviewed, again.skipped) == (3, 3)


def test_it_needs_no_engine_to_be_chosen(club: Path, tmp_path: Path) -> None:
    code = "import sys, tabiya; print(tabiya.review(*sys.argv[1:], nodes=100).reviewed)"
    done = run_python(code, club, tmp_path / "out.pgn")
    assert done.stdout == "3\n"
    assert done.stderr == "" or "the weaker built-in engine is used" in done.stderr


def test_an_interrupted_review_carries_on(
    random_games: Path, tmp_path: Path, caplog: pytest.LogCaptureFixture
) -> None:
    settings: dict[str, Any] = {"engine": "builtin", "nodes": 2000, "jobs": 1}
    whole, output = tmp_path / "whole.pgn", tmp_path / "out.pgn"
    tabiya.review(random_games, whole, **settings)

    def interrupt(done: int, total: int | None) -> None:
        # The first game has 30 moves.
        if done > 40:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        tabiya.review(random_games, output, progress=interrupt, **settings)
    assert not output.exists()
    with caplog.at_level(logging.INFO, "tabiya"):
        tabiya.review(random_games, output, **settings)
    assert "kept from an interrupted run" in caplog.text
    assert output.read_bytes() == whole.read_bytes()
    assert sorted(tmp_path.iterdir()) == [output, whole]


def test_a_bad_game_is_reported_and_copied(with_bad: Path, tmp_path: Path) -> None:
    output = tmp_path / "out.pgn"
    with pytest.raises(tabiya.BadGameError, match=":7:13: game 2"):
        tabiya.review(with_bad, output, engine="builtin", nodes=100, errors="raise")
    assert not output.exists()
    with pytest.warns(tabiya.BadGameWarning, match=":7:13: game 2"):
        totals = tabiya.review(with_bad, output, engine="builtin", nodes=100)
    assert (totals.reviewed, totals.unreadable) == (2, 1)
    assert "1. e4 e5 2. Ke3 *" in output.read_text()


def test_from_evals_reports_the_games_with_no_scores(club: Path, tmp_path: Path) -> None:
    errors: list[tabiya.BadGameError] = []
    output = tmp_path / "out.jsonl"
    totals = tabiya.review(club, output, from_evals=True, json=True, errors=errors)
    assert (totals.reviewed, totals.failed) == (1, 2)
    assert [(error.game, error.message[:12]) for error in errors] == [
        (2, "not reviewed"),
        (3, "not reviewed"),
    ]
    assert len(json.loads(output.read_text(encoding="utf-8"))["moves"]) == 7


@pytest.mark.parametrize(
    ("keywords", "error", "message"),
    [
        ({"engine": "no-such-engine"}, tabiya.EngineError, "no-such-engine"),
        ({"option": {"Colour": "red"}}, ValueError, "Colour"),
        ({"option": ["Hash=1"]}, TypeError, "must be a mapping"),
        ({"engine_arg": "--uci"}, ValueError, "argument"),
        ({"nodes": 100, "depth": 2}, ValueError, "only one of"),
        ({"nodes": 0}, ValueError, "nodes must be from 1"),
        ({"time": float("nan")}, ValueError, "time must be"),
        ({"from_evals": True}, ValueError, "starts no engine"),
        ({"json": True}, ValueError, "is an input"),
        ({"limit": 1}, ValueError, "would lose games"),
    ],
)
def test_a_refused_review_leaves_its_input(
    club: Path, keywords: dict[str, Any], error: type[Exception], message: str
) -> None:
    with pytest.raises(error, match=message):
        tabiya.review(club, club, **{"engine": "builtin", **keywords})
    assert club.read_text(encoding="utf-8") == CLUB
    assert list(club.parent.iterdir()) == [club]


def test_an_output_among_the_inputs_gives_a_warning(club: Path, tmp_path: Path) -> None:
    output = tmp_path / "out.pgn"
    output.write_text("1. e4 *\n")
    with pytest.warns(tabiya.TabiyaWarning, match="both the output and one of the inputs"):
        tabiya.review([club, output], output, engine="builtin", nodes=100)


@pytest.mark.skipif(sys.platform == "win32", reason="the engine is a shell script")
def test_an_engine_is_looked_up_in_its_folder(club: Path, tmp_path: Path) -> None:
    engine = tmp_path / "only-here"
    engine.write_text("#!/bin/sh\ntouch started\n")
    engine.chmod(0o755)
    with pytest.raises(tabiya.EngineError):
        tabiya.review(club, tmp_path / "out.pgn", engine=engine.name, engine_dir=tmp_path)
    assert (tmp_path / "started").exists()
