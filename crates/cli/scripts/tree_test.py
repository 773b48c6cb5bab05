#!/usr/bin/env python3
"""Checks `tabiya tree` against python-chess and polyglot.

    tree_test.py TABIYA

Needs TABIYA_SHARED, `pip install chess`, and `polyglot` on PATH.
"""

import collections
import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import chess
import chess.pgn
import chess.polyglot

TABIYA = sys.argv[1]
CORPUS = Path(os.environ["TABIYA_SHARED"]) / "corpus"
POINTS = {"1-0": 2, "1/2-1/2": 1, "*": 1, "0-1": 0}

# All four castlings and promotions, en passant, and a pinned pawn that may not take so.
SPECIAL = [
    "e4 e5 Nf3 Nc6 Bc4 Bc5 O-O Nf6 d3 O-O",
    "d4 d5 Nc3 Nc6 Bf4 Bf5 Qd2 Qd7 O-O-O O-O-O",
    "e4 a6 e5 d5 exd6 cxd6",
    "e4 e5 Nf3 Qe7 Nxe5 Nf6 Nc4 a6 e5 d5 d4 Nc6",
    *(f"a4 h5 a5 h4 a6 h3 axb7 hxg2 bxa8={role} gxh1={role} e3" for role in "QRBN"),
]

Key = tuple[int, chess.Move]
Json = dict[str, Any]


def run(*command: str | Path) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def games_of(path: Path) -> Iterator[chess.pgn.Game]:
    with path.open(encoding="utf-8") as file:
        while game := chess.pgn.read_game(file):
            assert not game.errors, game.errors
            yield game


class Counted:
    """The tree of a file, worked out plainly."""

    def __init__(self, path: Path, depth: int) -> None:
        self.results: dict[Key, list[str]] = collections.defaultdict(list)
        self.boards: dict[int, chess.Board] = {}
        self.reaches: dict[Key, int] = {}
        for game in games_of(path):
            board, seen = game.board(), set()
            key = chess.polyglot.zobrist_hash(board)
            for move in list(game.mainline_moves())[:depth]:
                if key not in seen:
                    self.results[key, move].append(game.headers["Result"])
                    self.boards.setdefault(key, board.copy(stack=False))
                seen.add(key)
                board.push(move)
                after = chess.polyglot.zobrist_hash(board)
                self.reaches[key, move] = after
                key = after

    def on_lines(self, depth: int) -> set[Key]:
        """The moves that the root leads to. It leads to none that only follow a second visit."""
        level, found = {chess.polyglot.zobrist_hash(chess.Board())}, set[Key]()
        for _ in range(depth):
            new = {key for key in self.results if key[0] in level} - found
            found |= new
            level = {self.reaches[key] for key in new}
        return found

    def points(self, key: Key) -> int:
        is_white = self.boards[key[0]].turn
        return sum(POINTS[it] if is_white else 2 - POINTS[it] for it in self.results[key])


def listed(node: Json, board: chess.Board) -> Iterator[tuple[Key, Json]]:
    for reply in node["moves"]:
        move = board.parse_uci(reply["uci"])
        assert board.san(move) == reply["san"]
        yield (chess.polyglot.zobrist_hash(board), move), reply
        board.push(move)
        yield from listed(reply, board)
        board.pop()


def tree(*args: str | Path) -> dict[Key, Json]:
    root = json.loads(run(TABIYA, "tree", *args, "--json", "--depth", "20"))
    return dict(listed(root, chess.Board()))


def weights(book: Path, counted: Counted) -> dict[Key, int]:
    with chess.polyglot.open_reader(book) as reader:
        found = (reader.find_all(board) for board in counted.boards.values())
        return {(it.key, it.move): it.weight for entries in found for it in entries}


def check_file(pgn: Path, folder: Path) -> None:
    counted, moves = Counted(pgn, 20), tree(pgn)
    assert moves.keys() == counted.on_lines(20)
    for key, move in moves.items():
        results = counted.results[key]
        expected = [len(results), *map(results.count, ["1-0", "1/2-1/2", "0-1"])]
        assert [move[name] for name in ["games", "white", "draws", "black"]] == expected

    ours, theirs, lines = (folder / name for name in ["ours.bin", "theirs.bin", "lines.pgn"])
    run(TABIYA, "tree", pgn, "-o", ours)
    assert weights(ours, counted) == {key: max(1, counted.points(key)) for key in counted.results}

    run(TABIYA, "tree", pgn, "-o", lines)
    [repertoire] = games_of(lines)
    nodes = list(repertoire.variations)
    for node in nodes:
        nodes.extend(node.variations)
    assert len(nodes) == len(moves)

    # polyglot leaves out a move without points, and also counts a game's second visit.
    run("polyglot", "make-book", "-pgn", pgn, "-bin", theirs, "-max-ply", "20", "-min-game", "1")
    by_polyglot, read = weights(theirs, counted), tree(theirs)
    scored = {key: counted.points(key) for key in counted.results if counted.points(key)}
    assert all(by_polyglot[key] >= points for key, points in scored.items())
    assert read and all(by_polyglot[key] == move["weight"] for key, move in read.items())
    same = sum(by_polyglot[key] == points for key, points in scored.items())
    assert same >= 0.99 * len(by_polyglot)
    print(f"{pgn.name}: {len(moves)} moves agree; {same} of polyglot's {len(by_polyglot)} weights")


def check_special(pgn: Path, folder: Path) -> None:
    """With draws only and no repetition, the books must hold the same bytes."""
    check_file(pgn, folder)
    ours, theirs = ((folder / name).read_bytes() for name in ["ours.bin", "theirs.bin"])
    assert {ours[at : at + 16] for at in range(0, len(ours), 16)} == {
        theirs[at : at + 16] for at in range(0, len(theirs), 16)
    }
    assert tree(folder / "theirs.bin").keys() == tree(pgn).keys()

    # polyglot lists our book's lines for each side, with chances in braces.
    dump, text = folder / "dump.txt", ""
    for side in ["white", "black"]:
        run("polyglot", "dump-book", "-bin", folder / "ours.bin", "-color", side, "-out", dump)
        text += re.sub(r"\d+\. |\{.*?\}", "", dump.read_text())
    assert all(line in text for line in SPECIAL), text


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        special = folder / "special.pgn"
        tags = '[Result "1/2-1/2"]'
        special.write_text("".join(f"{tags}\n\n{line} 1/2-1/2\n\n" for line in SPECIAL))
        check_special(special, folder)
        check_file(CORPUS / "lichess.pgn", folder)


main()
