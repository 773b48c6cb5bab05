"""Downloads from a stand-in for Lichess on this machine. The crate tests the hard cases."""

from __future__ import annotations

import threading
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

import tabiya
from samples import column

GAME = """\
[Event "Rated blitz game"]
[Site "https://lichess.org/game000{0}"]
[White "ada"]
[Black "bo"]
[Result "1-0"]
[UTCDate "2024.06.1{0}"]
[UTCTime "18:30:05"]
[TimeControl "180+2"]

1. e4 e5 1-0


"""


class StandIn(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        is_known = self.path.startswith("/api/games/user/ada?")
        body = (GAME.format(2) + GAME.format(1) if is_known else '{"error": "Not found"}').encode()
        self.send_response(200 if is_known else 404)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_: object) -> None:
        pass


@pytest.fixture
def server(monkeypatch: pytest.MonkeyPatch) -> Iterator[str]:
    monkeypatch.delenv("LICHESS_TOKEN", raising=False)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), StandIn) as site:
        threading.Thread(target=site.serve_forever, args=(0.01,)).start()
        yield f"http://127.0.0.1:{site.server_port}"
        site.shutdown()


def test_a_second_download_adds_only_what_is_new(server: str, tmp_path: Path) -> None:
    path = tmp_path / "games.pgn"
    assert tabiya.download("lichess:ada", path, server=server, limit=1).added == 1
    again = tabiya.download("lichess:ada", path, server=server)
    assert (again.added, again.total) == (1, 2)
    assert column(tabiya.games(path), "White") == ["ada", "ada"]


def test_a_download_is_refused_with_a_reason(server: str, tmp_path: Path) -> None:
    path = tmp_path / "games.pgn"
    with pytest.raises(ValueError, match='no player "nobody"'):
        tabiya.download("lichess:nobody", path, server=server)
    with pytest.raises(ValueError, match="for account"):
        tabiya.download("ada", path, server=server)
    with pytest.raises(TypeError, match="takes no 'encoding'"):
        tabiya.download("lichess:ada", path, server=server, encoding="utf-8")
    assert not path.exists()
