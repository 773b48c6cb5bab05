from __future__ import annotations

import datetime
import gzip
import os
import zipfile
from pathlib import Path
from typing import Any

import chess
import chess.pgn
import chess.polyglot
import polars
import pyarrow
import pytest

import tabiya
from samples import CLUB, column, query, rows, run_python


def test_a_game_has_typed_tags_and_lists(club: Path) -> None:
    first = rows(tabiya.games(club))[0]
    assert (first["file"], first["game"], first["Black"]) == (str(club), 1, "Böll, Ben")
    assert (first["WhiteElo"], first["BlackElo"]) == (2100, None)
    assert first["UTCDate"] == datetime.date(2024, 6, 15)
    assert first["UTCTime"] == datetime.time(18, 30, 5)
    assert first["san"] == ["e4", "e5", "Qh5", "Nc6", "Bc4", "Nf6", "Qxf7#"]
    assert first["clock"] == [180, 178, 175, 170, 174, 161, 173]
    assert first["mate"][4:6] == [None, 1]
    assert dict(first["tags"]) == {"BlackElo": "?", "Board": "3"}


def test_moves_agree_with_python_chess(random_games: Path) -> None:
    expected = []
    with random_games.open() as reader:
        while game := chess.pgn.read_game(reader):
            board = game.board()
            for move in game.mainline_moves():
                san = board.san_and_push(move)
                key = chess.polyglot.zobrist_hash(board)
                expected.append({"san": san, "uci": move.uci(), "fen": board.fen(), "key": key})
    assert len(expected) > 600
    assert rows(tabiya.moves(random_games, columns=["san", "uci", "fen", "key"])) == expected


def test_the_movers_view_agrees_with_python_chess(random_games: Path) -> None:
    table = rows(
        tabiya.moves(random_games, columns="piece,capture,in_check,legal,bitboards_before")
    )
    expected = []
    with random_games.open() as reader:
        while game := chess.pgn.read_game(reader):
            board = game.board()
            for move in game.mainline_moves():
                sides = [(role, side) for side in chess.COLORS for role in chess.PIECE_TYPES]
                row = {
                    "piece": chess.piece_name(board.piece_type_at(move.from_square) or 0),
                    "capture": board.is_capture(move),
                    "in_check": board.is_check(),
                    "legal": sorted(legal.uci() for legal in board.legal_moves),
                    "bitboards_before": [board.pieces_mask(*piece) for piece in sides],
                }
                expected.append(row)
                board.push(move)
    assert [row | {"legal": sorted(row["legal"])} for row in table] == expected


def test_a_lazy_frame_is_read_again(club: Path) -> None:
    for table in tabiya.games(club), tabiya.moves(club, unique_positions=True):
        lazy, whole = table.lazy(), polars.DataFrame(table)
        assert lazy.collect().equals(whole)
        assert lazy.collect().equals(whole)
        assert lazy.select(polars.len()).collect().item() == whole.height
        assert polars.concat([lazy, lazy]).collect().height == 2 * whole.height
        for sql in (
            "SELECT san FROM self WHERE game > 1",
            "SELECT * FROM (SELECT * FROM self LIMIT 2) AS first WHERE game > 1",
            "SELECT * FROM self WHERE game > 1 LIMIT 1",
            f"SELECT {whole.columns[-1]} FROM self",
        ):
            assert lazy.sql(sql).collect().equals(whole.sql(sql))


def test_a_lazy_frame_computes_only_the_columns_of_its_query(club: Path) -> None:
    lazy = tabiya.games(club, columns=["game", "Whte"]).lazy()
    assert lazy.select("game").collect().height == 3
    with pytest.warns(tabiya.TabiyaWarning, match="Whte"):
        lazy.collect()


def test_a_stream_that_is_used_up_says_so(club: Path) -> None:
    reader = pyarrow.RecordBatchReader.from_stream(tabiya.games(club))
    assert len(reader.read_all()) == 3
    with pytest.raises(ValueError, match="has been read"):
        reader.read_all()
    with pytest.warns(UserWarning, match="use lazy"):
        polars.scan_arrow_c_stream(tabiya.games(club))


def test_pyarrow_polars_and_duckdb_read_one_table(club: Path) -> None:
    for table, count in [(tabiya.games(club), 3), (tabiya.moves(club), 15)]:
        arrow = pyarrow.table(table)
        arrow.validate(full=True)
        assert arrow.schema == pyarrow.schema(table)
        assert arrow.shape == polars.DataFrame(table).shape == (count, len(table.columns))
        assert query("SELECT count(*), max(game) FROM games", table) == [(count, 3)]


def test_duckdb_joins_a_table_with_itself(club: Path) -> None:
    sql = "SELECT a.game, b.game FROM games a JOIN games b ON a.White = b.Black ORDER BY 1, 2"
    assert query(sql, tabiya.games(club)) == [(1, 2), (1, 3), (2, 1)]


def test_polars_and_duckdb_need_no_pyarrow(club: Path) -> None:
    code = """
import sys
sys.modules["pyarrow"] = None
import duckdb, polars, tabiya
games = tabiya.games(sys.argv[1])
print(polars.DataFrame(games).height, duckdb.sql("SELECT sum(plies) FROM games").fetchall()[0][0])
"""
    done = run_python(code, club)
    assert (done.stdout, done.stderr) == ("3 15\n", "")


def test_no_game_gives_an_empty_table_with_its_columns(club: Path) -> None:
    table = tabiya.moves(club, min_moves=100)
    assert pyarrow.table(table).shape == polars.DataFrame(table).shape == (0, 10)


def test_many_batches_are_the_same_for_any_jobs(endless: list[Path]) -> None:
    one, two = (pyarrow.table(tabiya.moves(endless, limit=5000, jobs=jobs)) for jobs in (1, 2))
    assert one["game"].num_chunks > 2
    assert one.equals(two)
    assert one["game"].unique().to_pylist() == list(range(1, 5001))


def test_columns_and_plies_are_chosen(club: Path) -> None:
    table = tabiya.games(club, columns="White, uci,ECO", max_plies=2, add_opening=True, limit=1)
    assert rows(table) == [{"White": "Smith, Ada", "uci": ["e2e4", "e7e5"], "ECO": "C20"}]


def test_moves_of_several_files_name_their_file(club: Path) -> None:
    assert tabiya.moves(club).columns[0] == "game"
    assert tabiya.moves([club, club]).columns[:2] == ["file", "game"]


@pytest.mark.parametrize(
    ("filters", "chosen"),
    [
        ({"player": "ada smith", "playing_as": "black"}, [2, 3]),
        ({"player": "Smith", "outcome": "win"}, [1, 3]),
        ({"player": (name for name in ["Cole", "Boll"]), "min_rating": 1800}, [2, 3]),
        ({"tag": ["Event=Club", "WhiteElo<2000"]}, [2]),
        ({"max_rating": 2200, "min_rating": None}, [2]),
        ({"since": 2025, "until": datetime.datetime(2025, 2, 1, 12)}, [2]),
        ({"result": {"1-0", "0-1"}}, [1, 3]),
        ({"time_control": "blitz"}, [1]),
        ({"eco": "B20-B99", "add_opening": True}, [2, 3]),
        ({"moves": "e4 c5 Nf3"}, [2, 3]),
        ({"position": "rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R"}, [3]),
        ({"material": "KQRRBBNNPPPPPPPPvKQRRBBNNPPPPPPP"}, [1]),
        ({"ends": "checkmate", "invert": True}, [2, 3]),
        ({"min_moves": 3}, [1]),
        ({"max_moves": 2, "has_evals": False}, [2, 3]),
        ({"has_evals": True}, [1]),
        ({"sample": 1e-9, "seed": 7}, []),
        ({"sample": 1.0, "unique": True, "limit": 2}, [1, 2]),
        ({"shard": "1/2"}, [1, 3]),
        ({"game": polars.Series([3, 1])}, [1, 3]),
        ({"game": "2-3", "sample": 0.0, "rest": True}, [2, 3]),
        ({"pawns": "8/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/8"}, [2, 3]),
    ],
)
def test_filters(club: Path, filters: dict[str, Any], chosen: list[int]) -> None:
    assert column(tabiya.games(club, **filters), "game") == chosen


@pytest.mark.parametrize(
    ("keywords", "error", "message"),
    [
        ({"min_ratings": 1}, TypeError, "'min_ratings'; did you mean 'min_rating'"),
        ({"min_rating": "high"}, ValueError, '"high" for min_rating: write a whole number'),
        ({"playing_as": "white"}, ValueError, "player"),
        ({"as_": "white"}, TypeError, "did you mean 'playing_as'"),
        ({"tag": {"Event": "Club"}}, TypeError, "give a list"),
        ({"encoding": 1251}, TypeError, "encoding must be a string"),
        ({"player": []}, ValueError, "player is empty"),
        ({"columns": []}, ValueError, "one or more names"),
        ({"jobs": 0}, ValueError, "jobs must be from 1"),
        ({"max_plies": 2.5}, TypeError, "max_plies must be a whole number"),
        ({"encoding": "klingon"}, ValueError, '"klingon" for encoding'),
        ({"errors": "ignore"}, ValueError, "a list to fill"),
    ],
)
def test_a_wrong_keyword_is_refused_at_once(
    club: Path, keywords: dict[str, Any], error: type[Exception], message: str
) -> None:
    with pytest.raises(error, match=message):
        tabiya.games(club, **keywords)


def test_paths_may_be_packed_or_folders_or_patterns(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    (tmp_path / "a[1].pgn").write_text(CLUB, encoding="utf-16")
    (tmp_path / "b.pgn.gz").write_bytes(gzip.compress(CLUB.encode()))
    with zipfile.ZipFile(tmp_path / "c.zip", "w") as archive:
        archive.writestr("games.pgn", CLUB)
    monkeypatch.setenv("HOME", str(tmp_path))
    for paths, files in [(str(tmp_path), 3), ("~/*.pgn*", 2), ("~/a[1].pgn", 1)]:
        assert column(tabiya.games(paths), "Black")[::3] == ["Böll, Ben"] * files


def test_wrong_paths_are_refused_at_once(club: Path) -> None:
    with pytest.raises(FileNotFoundError, match=r"no-\*\.pgn"):
        tabiya.games(club.with_name("no-*.pgn"))
    with pytest.raises(ValueError, match="no path"):
        tabiya.games([])
    with pytest.raises(ValueError, match="not the text"):
        tabiya.games(CLUB)
    with club.open() as reader, pytest.raises(TypeError, match="not the open file"):
        tabiya.games(reader)


def test_encoding_and_piece_letters(tmp_path: Path) -> None:
    path = tmp_path / "games.pgn"
    path.write_text('[White "Таль"]\n\n1. Sf3 *\n', encoding="windows-1251")
    table = tabiya.games(path, columns="White,san", encoding="windows-1251", piece_letters="KDTLS")
    assert rows(table) == [{"White": "Таль", "san": ["Nf3"]}]


def test_a_pipe_is_not_read_twice_as_if_it_were_empty() -> None:
    reader, writer = os.pipe()
    os.write(writer, CLUB.encode())
    os.close(writer)
    table = tabiya.games(f"/dev/fd/{reader}")
    assert column(table, "game") == [1, 2, 3]
    with pytest.raises(ValueError, match="cannot be read again"):
        rows(table)
    os.close(reader)
