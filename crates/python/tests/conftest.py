from __future__ import annotations

import random
from pathlib import Path

import chess
import chess.pgn
import pytest

from samples import CLUB, WITH_BAD


@pytest.fixture
def club(tmp_path: Path) -> Path:
    path = tmp_path / "club.pgn"
    path.write_text(CLUB, encoding="utf-8")
    return path


@pytest.fixture
def with_bad(tmp_path: Path) -> Path:
    path = tmp_path / "with-bad.pgn"
    path.write_text(WITH_BAD, encoding="utf-8")
    return path


@pytest.fixture(scope="session")
def random_games(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """24 games of python-chess, each with its number as its `Round`."""
    rng = random.Random(19)
    texts = []
    for number in range(1, 25):
        board = chess.Board()
        while board.ply() < 30 and not board.is_game_over():
            board.push(rng.choice(list(board.legal_moves)))
        game = chess.pgn.Game.from_board(board)
        game.headers["Round"] = str(number)
        texts.append(f"{game}\n\n")
    path = tmp_path_factory.mktemp("games") / "random.pgn"
    path.write_text("".join(texts), encoding="utf-8")
    return path


@pytest.fixture(scope="session")
def endless(tmp_path_factory: pytest.TempPathFactory, random_games: Path) -> list[Path]:
    """100 GB of games, of which a test reads only the start."""
    path = tmp_path_factory.mktemp("games") / "big.pgn"
    text = random_games.read_bytes()
    path.write_bytes(text * (10**7 // len(text)))
    return [path] * 10_000
