from __future__ import annotations

import json
from pathlib import Path
from types import UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints, is_typeddict

import chess
import chess.pgn
import chess.polyglot
import polars
import pytest

import tabiya
from samples import CLUB, column


def check_keys(value: Any, declared: Any) -> None:
    """The declared types are written apart from the code that fills them."""
    if is_typeddict(declared):
        hints = get_type_hints(declared)
        assert value.keys() == hints.keys()
        for key, hint in hints.items():
            check_keys(value[key], hint)
    elif get_origin(declared) in (Union, UnionType) and value is not None:
        check_keys(value, get_args(declared)[0])
    elif get_origin(declared) in (list, dict):
        for item in value.values() if isinstance(value, dict) else value:
            check_keys(item, get_args(declared)[-1])


def test_a_report_needs_no_engine(club: Path) -> None:
    report = tabiya.report(club, player="Ben Boll")
    assert (report["players"], report["games"], report["unscored"]) == (["Böll, Ben"], 2, 1)
    assert report["by_color"]["black"]["losses"] == 1
    assert (report["worst_moves"][0]["san"], report["worst_moves"][0]["after"]) == (
        "Nf6",
        {"mate": 1},
    )
    check_keys(report, tabiya.Report)


def test_a_report_writes_its_page_and_puzzles(club: Path, tmp_path: Path) -> None:
    page, puzzles = tmp_path / "page.html", tmp_path / "puzzles.pgn"
    club.write_text(
        '[White "Böll, Ben"]\n\n1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qe2 *', encoding="utf-8"
    )
    tabiya.review(club, club, engine="builtin", nodes=2000)
    tabiya.report(club, player="Boll", html=page, puzzles=puzzles, theme="mate", count=1)
    assert "Böll, Ben" in page.read_text(encoding="utf-8")
    assert column(tabiya.games(puzzles, columns="moves"), "moves") == ["Qxf7#"]


def test_a_report_is_refused_with_a_reason(club: Path) -> None:
    with pytest.raises(TypeError, match="give player="):
        tabiya.report(club)
    with pytest.raises(ValueError, match="no game was chosen"):
        tabiya.report(club, player="Cole", since=2030)
    with pytest.raises(ValueError, match='"frok" for theme'):
        tabiya.report(club, player="Boll", puzzles=club.parent / "x", theme="frok")
    with pytest.raises(ValueError, match="is an input"):
        tabiya.report(club, player="Boll", html=club)
    with pytest.raises(ValueError, match="file of their own"):
        tabiya.report(club, player="Boll", html=club.parent / "x", puzzles=club.parent / "x")
    with pytest.raises(ValueError, match="file of its own"):
        tabiya.review(club, club.parent / "x", html=club.parent / "x")
    assert club.read_text(encoding="utf-8") == CLUB


def test_a_report_advises_and_follows_a_repertoire(tmp_path: Path) -> None:
    games, lines = tmp_path / "games.pgn", tmp_path / "black.pgn"
    games.write_text(CLUB * 30, encoding="utf-8")
    lines.write_text("1. e4 e5 2. Qh5 Nc6 3. Bc4 g6 *")
    tabiya.review(games, games, engine="builtin", nodes=500, player="Ada Smith")
    report = tabiya.report(games, player="Boll", repertoire=lines, repertoire_for="black")
    assert [(it["san"], it["expected"], it["games"]) for it in report["deviations"]] == [
        ("Nf6", ["g6"], 30)
    ]
    assert report["advice"]
    assert report["by_theme"]
    check_keys(report, tabiya.Report)


def test_two_people_are_not_added_up(tmp_path: Path) -> None:
    path = tmp_path / "siblings.pgn"
    path.write_text(CLUB.replace("Cole, Cy", "Smith, Tom"), encoding="utf-8")
    for call in tabiya.report, tabiya.tree:
        with pytest.raises(ValueError, match='2 people: "Smith, Ada", "Smith, Tom"'):
            call(path, player="Smith")


def counts(moves: list[tabiya.TreeMove]) -> list[tuple[str, int]]:
    return [(move["san"], move["games"]) for move in moves]


def test_a_tree_goes_by_position(club: Path) -> None:
    tree = tabiya.tree(club)
    assert counts(tree.moves()) == [("e4", 2), ("Nf3", 1)]
    assert sorted(counts(tree.moves("1. Nf3 c5 2. e4"))) == [("Nc6", 1), ("d6", 1)]
    stats = tree.stats("e4 c5 Nf3")
    assert (stats["games"], stats["white"], stats["draws"], stats["black"]) == (2, 0, 1, 1)
    assert stats["top_games"][0]["white"] == "Cole, Cy"
    assert polars.DataFrame(tree.moves())["share"].to_list() == [2 / 3, 1 / 3]
    assert tree.moves("a4") == []
    check_keys(tree.moves()[0], tabiya.TreeMove)
    with pytest.raises(ValueError, match="Ke3"):
        tree.moves("e4 e5 Ke3")


def test_a_tree_has_a_root_a_shape_and_filters(club: Path) -> None:
    assert counts(
        tabiya.tree(club, moves="e4", player=iter(["Smith"]), playing_as="black").moves()
    ) == [("c5", 1)]
    assert counts(tabiya.tree(club, moves="e4", result="1-0", invert=True).moves()) == [("c5", 1)]
    assert counts(tabiya.tree(club, min_games=2).moves()) == [("e4", 2)]
    assert tabiya.tree(club, depth=1).moves("e4") == []
    tree = tabiya.tree(club, position="rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR")
    assert (tree.stats()["games"], tree.fen.split()[1:3]) == (2, ["b", "KQkq"])
    with pytest.raises(ValueError, match="one root"):
        tabiya.tree(club, moves=["e4", "d4"])
    with pytest.raises(ValueError, match="max_size raises"):
        tabiya.tree(club, max_size=2)


def test_a_tree_is_written_in_each_form(club: Path, tmp_path: Path) -> None:
    tree = tabiya.tree(club)
    tree.write_json(tmp_path / "tree.json")
    written = json.loads((tmp_path / "tree.json").read_bytes())["moves"][0]
    first = dict(tree.moves()[0])
    del first["share"]
    assert first.items() <= written.items()

    tree.write_repertoire(tmp_path / "lines.pgn")
    with (tmp_path / "lines.pgn").open(encoding="utf-8") as reader:
        game = chess.pgn.read_game(reader)
    assert game is not None
    assert [node.san() for node in game.variations] == ["e4", "Nf3"]

    tree.write_html(tmp_path / "tree.html", title="Club nights", bottom="black")
    assert "Club nights" in (tmp_path / "tree.html").read_text(encoding="utf-8")

    book = tmp_path / "book.bin"
    tree.write_book(book)
    weights = {move["uci"]: move["weight"] for move in tabiya.tree(book).moves()}
    with chess.polyglot.open_reader(book) as entries:
        assert {it.move.uci(): it.weight for it in entries.find_all(chess.Board())} == weights
    assert weights == {"e2e4": 3, "g1f3": 1}
    with pytest.raises(ValueError, match="no filter"):
        tabiya.tree(book, player="Ada")


def test_a_tree_never_costs_a_file(club: Path, with_bad: Path) -> None:
    with pytest.raises(ValueError, match="is an input"):
        tabiya.tree(club).write_repertoire(club)
    with pytest.raises(ValueError, match="has no moves"):
        tabiya.tree(club, moves="a4").write_repertoire(with_bad)
    assert club.read_text(encoding="utf-8") == CLUB
