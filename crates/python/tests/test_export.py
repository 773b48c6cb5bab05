from __future__ import annotations

from pathlib import Path
from typing import Any

import polars
import pytest

import tabiya
from samples import CLUB, WITH_BAD, column


def test_games_are_fetched_by_number(club: Path, tmp_path: Path) -> None:
    back = tmp_path / "back.pgn"
    counts = tabiya.export(club, back, game=[3, 1])
    assert (counts.chosen, counts.games, counts.files) == (2, 3, 1)
    assert column(tabiya.games(back), "White") == ["Smith, Ada", "Cole, Cy"]
    with pytest.warns(tabiya.TabiyaWarning, match="no game 1000, since the last is 3"):
        tabiya.export(club, back, game=[3, 1000])


def test_the_name_chooses_the_form(club: Path, tmp_path: Path) -> None:
    for name, start in [("a.json", b'{"game"'), ("a.epd", b"rnbq"), ("a.html", b"<!")]:
        tabiya.export(club, tmp_path / name)
        assert (tmp_path / name).read_bytes().startswith(start)
    tabiya.review(club, tmp_path / "review.json", from_evals=True, game=1)
    assert (tmp_path / "review.json").read_bytes().startswith(b"{")
    tabiya.export(club, tmp_path / "a.parquet", per="move")
    assert polars.read_parquet(tmp_path / "a.parquet").equals(polars.DataFrame(tabiya.moves(club)))
    tabiya.export(club, tmp_path / "a.csv")
    assert polars.read_csv(tmp_path / "a.csv")["BlackElo"].to_list() == [None, 2110, 2120]


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"limit": 1}, "would lose games to a filter"),
        ({"to": "csv"}, "would lose games"),
        ({"to": "xml"}, '"xml" for to'),
        ({"per": "move"}, "columns and per need to csv"),
        ({"notation": "uci", "line_width": 60}, "takes no line_width"),
    ],
)
def test_an_input_loses_no_game(club: Path, keywords: dict[str, Any], message: str) -> None:
    with pytest.raises(ValueError, match=message):
        tabiya.export(club, club, **keywords)
    assert club.read_text(encoding="utf-8") == CLUB


def test_bad_games_raise_or_are_kept(with_bad: Path, tmp_path: Path) -> None:
    good, bad = tmp_path / "good.pgn", tmp_path / "bad.pgn"
    with pytest.raises(tabiya.BadGameError, match="game 2"):
        tabiya.export(with_bad, good, errors="raise")
    assert not good.exists()
    assert tabiya.export(with_bad, good, rejects=bad, errors=[]).unreadable == 1
    assert "Ke3" in bad.read_text()
    with pytest.raises(ValueError, match="could not be read"):
        tabiya.export(with_bad, with_bad, errors=[])
    assert with_bad.read_text() == WITH_BAD


def test_a_split_does_not_mix_with_an_earlier_one(club: Path, tmp_path: Path) -> None:
    assert tabiya.export(club, tmp_path / "parts", split_by="Event").files == 2
    with pytest.raises(FileExistsError, match="give overwrite"):
        tabiya.export(club, tmp_path / "parts", split_every=1)
    assert tabiya.export(club, tmp_path / "parts", split_by="Event", overwrite=True).files == 2
