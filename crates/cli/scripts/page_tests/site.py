"""Makes pages, and reads them as a person would see them."""

import functools
import io
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import chess
import chess.pgn
from playwright.sync_api import FloatRect, Page

# Of the game or of practice, whichever is on show.
BOARD = "main:not([hidden]) .board[id]"


@functools.cache
def write_page(program: str, parent: Path, games: str, command: str, *flags: str) -> str:
    """Gives the address of the page."""
    folder = Path(tempfile.mkdtemp(dir=parent))
    source, html = folder / "games.pgn", folder / "page.html"
    source.write_text(games, encoding="utf-8")
    words = [program, command, str(source), "-o" if command == "export" else "--html", str(html), *flags]
    run = subprocess.run(words, capture_output=True, text=True, timeout=600, check=False)
    assert run.returncode == 0, run.stderr
    return html.as_uri()


@dataclass
class Site:
    """Reviews games and shows the result in a browser tab."""

    program: str
    folder: Path
    page: Page

    def write(self, games: str, *flags: str, command: str = "review") -> str:
        return write_page(self.program, self.folder, games, command, *flags)

    def open(self, games: str, *flags: str) -> Page:
        self.page.goto(self.write(games, "--from-evals", *flags))
        return self.page

    def analyse(self, games: str, *flags: str) -> Page:
        self.page.goto(self.write(games, "--engine", "builtin", "--nodes", "5000", *flags))
        return self.page


def box(page: Page, selector: str) -> FloatRect:
    found = page.locator(selector).first.bounding_box()
    assert found, selector
    return found


def centre(page: Page, name: str) -> tuple[float, float]:
    """Where a square is on the screen, with White at the bottom."""
    board, square = box(page, BOARD), chess.parse_square(name)
    file, rank = chess.square_file(square), chess.square_rank(square)
    return board["x"] + board["width"] * (file + 0.5) / 8, board["y"] + board["height"] * (7.5 - rank) / 8


def click_squares(page: Page, *names: str) -> None:
    for name in names:
        page.mouse.click(*centre(page, name))


def type_move(page: Page, text: str) -> None:
    """Types where the focus is."""
    page.keyboard.type(text)
    press(page, "Enter")


def settle(page: Page) -> None:
    """Waits until the game that was asked for is unpacked."""
    page.wait_for_selector("#app[aria-busy=false]")


def press(page: Page, *keys: str) -> int:
    """Presses keys and returns the ply on show."""
    for key in keys:
        page.keyboard.press(key)
    settle(page)
    return int(page.locator("#graph").get_attribute("aria-valuenow") or 0)


def square_at(x: float, y: float, bottom: chess.Color) -> chess.Square:
    """The square under a point whose coordinates run from 0 to 1 across the board."""
    square = chess.square(int(x * 8), 7 - int(y * 8))
    return square if bottom == chess.WHITE else 63 - square


def shown(page: Page, bottom: chess.Color = chess.WHITE) -> str:
    """The placement, read from where the pieces are painted."""
    pieces: list[tuple[str, bool, float, float]] = page.evaluate(
        """(selector) => [...document.querySelectorAll(selector)].map((piece) => {
            const [box, board] = [piece, piece.ownerSVGElement].map((e) => e.getBoundingClientRect());
            return [piece.href.baseVal.at(-1), piece.classList.contains("white"),
                (box.x + box.width / 2 - board.x) / board.width, (box.y + box.height / 2 - board.y) / board.height];
        })""",
        f"{BOARD} use",
    )
    board = chess.BaseBoard.empty()
    for role, white, x, y in pieces:
        board.set_piece_at(square_at(x, y, bottom), chess.Piece.from_symbol(role.upper() if white else role))
    return board.board_fen()


def boards(text: str) -> list[chess.Board]:
    game = chess.pgn.read_game(io.StringIO(text))
    assert game and not game.errors, text
    return [game.board(), *(node.board() for node in game.mainline())]


def assert_fits(page: Page) -> None:
    overflow = "[document.documentElement, ...document.querySelectorAll('main, #moves, .panel')]"
    assert page.evaluate(f"{overflow}.every((e) => e.scrollWidth <= e.clientWidth)"), "the page scrolls sideways"


def after(moves: str) -> str:
    """The placement after these moves from the start."""
    return boards(moves)[-1].board_fen()
