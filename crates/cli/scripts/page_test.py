#!/usr/bin/env python3
"""Tests the page of `tabiya review --html` in Chromium.

    page_test.py TABIYA [SCREENSHOT.png]

Needs `pip install chess playwright`, and `chromium` on PATH.
"""

import argparse
import io
import random
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import chess
import chess.pgn
from playwright.sync_api import Page, expect, sync_playwright

MARKUP = "</script><img src=x onerror=alert(1)><!-- &amp; /*SCRIPT*/ <!--GAMES-->"
LONG_WORD = "W" * 200


def pgn(movetext: str, **tags: str) -> str:
    if "FEN" in tags:
        tags["SetUp"] = "1"
    return "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + f"\n{movetext}\n\n"


def scored(moves: str) -> str:
    """Movetext with a level score after each move."""
    return " ".join(f"{san} {{ [%eval 0.1] }}" for san in moves.split()) + " *"


# The marks fall on plies 3 (?!), 4 (?), 5 (??) and 6 (??).
MARKED = pgn(
    "1. e4 { [%eval 0.15] } e5 { [%eval 0.15] } 2. Qh5 { [%eval -0.6] } Nc6 { [%eval 0.7] } "
    "3. Bc4 { [%eval -3.0] } Nf6 { [%eval #1] } 4. Qxf7# 1-0",
    White="Ada",
    Black="Bo",
    Result="1-0",
)
SPECIAL = [
    pgn(scored("e4 d5 Nf3 Be6 Be2 Nc6 O-O Qd7 d4 O-O-O")),
    pgn(scored("e4 a6 e5 d5 exd6 a5 dxc7 a4 b4 axb3 cxb8=N bxa2 h3 axb1=Q")),
    pgn(scored("e4 -- d4 e5 -- exd4")),
    pgn(scored("O-O O-O-O"), Variant="Chess960", FEN="rk5r/pppppppp/8/8/8/8/PPPPPPPP/1R3KR1 w GBha - 0 1"),
    pgn(scored("O-O-O O-O"), Variant="Chess960", FEN="1r4kr/pppppppp/8/8/8/8/PPPPPPPP/2RK2R1 w GChb - 0 1"),
    pgn("1. d4 d5 { [%eval 0.3] } 2. c4 *"),
    pgn(scored("dxe3 O-O Kd7"), FEN="4k3/8/8/8/3pP3/8/8/4K2R b K e3 0 41"),
    pgn("*", White="Nobody"),
]
HOSTILE = pgn(
    f"{{ {MARKUP} }} 1. e4 {{ [%eval 0.2] }} {{ {LONG_WORD} }} e5 {{ [%eval 0.2] }} *",
    White=MARKUP,
    Black=LONG_WORD,
    Event=MARKUP,
    WhiteElo=MARKUP,
)
# Anderssen against Kieseritzky, London 1851.
IMMORTAL = pgn(
    "e4 e5 f4 exf4 Bc4 Qh4+ Kf1 b5 Bxb5 Nf6 Nf3 Qh6 d3 Nh5 Nh4 Qg5 Nf5 c6 g4 Nf6 Rg1 cxb5 h4 Qg6 h5 Qg5 "
    "Qf3 Ng8 Bxf4 Qf6 Nc3 Bc5 Nd5 Qxb2 Bd6 Bxg1 e5 Qxa1+ Ke2 Na6 Nxg7+ Kd8 Qf6+ Nxf6 Be7# 1-0",
    Event="London",
    Date="1851.06.21",
    White="Adolf Anderssen",
    Black="Lionel Kieseritzky",
    Result="1-0",
)


@dataclass
class Site:
    """Reviews games and shows the result in a browser tab."""

    program: str
    folder: Path
    page: Page

    def write(self, games: str, *flags: str) -> str:
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        source, html = folder / "games.pgn", folder / "page.html"
        source.write_text(games, encoding="utf-8")
        command = [self.program, "review", str(source), "--html", str(html), "-o", str(folder / "out.pgn")]
        run = subprocess.run([*command, *flags], capture_output=True, text=True, timeout=600)
        assert run.returncode == 0, run.stderr
        return html.as_uri()

    def open(self, games: str, *flags: str) -> Page:
        self.page.goto(self.write(games, "--from-evals", *flags))
        return self.page


def press(page: Page, *keys: str) -> int:
    """Presses keys and returns the ply on show."""
    for key in keys:
        page.keyboard.press(key)
    return int(page.locator("#graph").get_attribute("aria-valuenow") or "")


def square_at(x: float, y: float, bottom: chess.Color) -> chess.Square:
    """The square under a point whose coordinates run from 0 to 1 across the board."""
    square = chess.square(int(x * 8), 7 - int(y * 8))
    return square if bottom == chess.WHITE else 63 - square


def shown(page: Page, bottom: chess.Color = chess.WHITE) -> str:
    """The placement, read from where the pieces are painted."""
    pieces: list[tuple[str, bool, float, float]] = page.evaluate(
        """() => [...document.querySelectorAll("#position use")].map((piece) => {
            const [box, board] = [piece, piece.ownerSVGElement].map((e) => e.getBoundingClientRect());
            return [piece.href.baseVal.at(-1), piece.classList.contains("white"),
                (box.x + box.width / 2 - board.x) / board.width, (box.y + box.height / 2 - board.y) / board.height];
        })"""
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
    overflow = "[document.documentElement, ...document.querySelectorAll('main, #moves')]"
    assert page.evaluate(f"{overflow}.every((e) => e.scrollWidth <= e.clientWidth)"), "the page scrolls sideways"


def boards_follow_every_kind_of_move(site: Site) -> None:
    page = site.open("".join(SPECIAL))
    for index, text in enumerate(SPECIAL):
        page.locator("#games button").nth(index).click()
        for ply, board in enumerate(boards(text)):
            assert shown(page) == board.board_fen(), f"ply {ply} of {text}"
            press(page, "ArrowRight")
    expect(page.locator("#moves")).to_have_text("No moves")
    press(page, "k", "ArrowRight")
    expect(page.locator("#verdict h2")).to_contain_text("41… dxe3")
    expect(page.locator("#moves .number")).to_have_text(["41", "42"])


def keys_buttons_and_graph_move_through_a_game(site: Site) -> None:
    page = site.open(MARKED)
    expect(page.locator("#moves button span:first-child")).to_have_text(
        ["e4", "e5", "Qh5?!", "Nc6?", "Bc4??", "Nf6??", "Qxf7#"]
    )
    assert [press(page, key) for key in ["ArrowLeft", "End", "ArrowRight", "ArrowLeft", "Home"]] == [0, 7, 7, 6, 0]
    assert [press(page, key) for key in "nnnnnpp"] == [3, 4, 5, 6, 3, 6, 5]
    expect(page.locator("#verdict h2")).to_have_text("3. Bc4??Blunder+0.70 → −3.00")
    for button, ply in [("first", 0), ("forward", 1), ("mistake", 3), ("last", 7), ("back", 6)]:
        page.click(f"#{button}")
        assert press(page) == ply, button
    page.get_by_role("button", name="Qh5").click()
    assert press(page, "f") == 3
    assert shown(page, chess.BLACK) == boards(MARKED)[3].board_fen()
    expect(page.locator("#bottom")).to_have_text("Bo")

    box = page.locator("#graph").bounding_box()
    assert box
    page.mouse.click(box["x"] + box["width"] * 5 / 7, box["y"] + 20)
    assert press(page) == 5
    # At -3.00 White's chances are 24.9%, and the graph measures from the top.
    height = page.locator("#dots .blunder").first.evaluate("(dot) => dot.getBBox().y")
    assert abs(height - 75.11) < 0.01, height
    page.wait_for_url("**/page.html#1/5")
    page.reload()
    assert press(page) == 5


def a_player_sets_the_focus(site: Site) -> None:
    page = site.open(MARKED * 2)
    expect(page.locator("#games .counts").first.locator("span")).to_have_text(["1?!", "1?", "2??"])
    page = site.open(MARKED * 2, "--player", "Bo")
    expect(page.locator("#games .counts").first.locator("span")).to_have_text(["1?", "1??"])
    assert shown(page, chess.BLACK) == chess.STARTING_BOARD_FEN
    assert [press(page, "n") for _ in range(3)] == [4, 6, 4]
    totals = page.evaluate("JSON.parse(document.querySelector('script.game').textContent).black")
    expect(page.locator("#totals tr").last.locator("td")).to_have_text(
        [f"{int(totals['accuracy'] + 0.5)}%", f"{int(totals['acpl'] + 0.5)}", "0", "1", "1"]
    )


def the_arrow_shows_the_better_move(site: Site) -> None:
    page = site.page
    game = pgn("1. h3 *", FEN="4k3/8/8/3q4/8/2N5/7P/4K3 w - - 0 1")
    page.goto(site.write(game, "--engine", "builtin", "--nodes", "5000"))
    expect(page.locator("#arrow")).to_have_count(0)
    press(page, "n")
    expect(page.locator("#verdict")).to_contain_text("Nxd5 was best")
    expect(page.locator("#verdict p").last).to_contain_text("1. Nxd5")
    for bottom in chess.COLORS:
        ends: list[tuple[float, float]] = page.locator("#arrow").evaluate(
            """(arrow) => [0, arrow.getBBox().x + arrow.getBBox().width].map((x) => {
                const point = new DOMPoint(x, 0).matrixTransform(arrow.transform.baseVal.consolidate().matrix);
                return [point.x / 800, point.y / 800];
            })"""
        )
        assert [square_at(x, y, bottom) for x, y in ends] == [chess.C3, chess.D5]
        press(page, "f")


def text_stays_text(site: Site) -> None:
    page = site.open(HOSTILE + MARKED)
    expect(page.locator("#title .name")).to_have_text([MARKUP, LONG_WORD])
    expect(page.locator("#moves .comment")).to_have_text([MARKUP, LONG_WORD])
    expect(page.locator("#games button").first).to_contain_text(MARKUP)
    expect(page.locator("img")).to_have_count(0)
    assert_fits(page)


def it_suits_a_phone_and_dark_mode(site: Site) -> None:
    page = site.open(HOSTILE + MARKED)
    page.set_viewport_size({"width": 360, "height": 740})
    assert_fits(page)
    box = page.locator("#board").bounding_box()
    assert box and box["width"] > 320 and abs(box["width"] - box["height"]) < 1, box
    expect(page.locator("#mistake")).to_be_in_viewport(ratio=1)
    expect(page.locator("#games")).to_be_hidden()
    page.click("#browse")
    page.locator("#games button").last.click()
    expect(page.locator("#games")).to_be_hidden()
    expect(page.locator("#bottom")).to_have_text("Ada")

    red = "() => Number(getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0])"
    assert page.evaluate(red) > 200
    page.emulate_media(color_scheme="dark")
    assert page.evaluate(red) < 50


def five_hundred_games_open_quickly(site: Site) -> None:
    rng, lines = random.Random(9), []
    for _ in range(20):
        board, words = chess.Board(), []
        while board.ply() < 80 and (moves := list(board.legal_moves)):
            words.append(f"{board.san_and_push(rng.choice(moves))} {{ [%eval {rng.uniform(-1, 1):.2f}] }}")
        lines.append(" ".join(words) + " *")
    games = [pgn(lines[n % 20], White=f"Player{n}x") for n in range(500)]
    page, address = site.page, site.write("".join(games), "--from-evals")
    start = time.monotonic()
    page.goto(address)
    expect(page.locator("#games button")).to_have_count(500)
    print(f"500 games opened in {time.monotonic() - start:.2f} s")
    # Time depends on the machine. What keeps it short is that only the open game is drawn.
    assert page.locator("*").count() < 500 * 20

    page.locator("#search").press_sequentially("player499x")
    expect(page.locator("#count")).to_have_text("1 of 500 games")
    page.locator("#games button:visible").click()
    press(page, "End")
    assert shown(page) == boards(games[499])[-1].board_fen()


def screenshot(site: Site, path: Path) -> None:
    site.page.goto(site.write(IMMORTAL))
    press(site.page, "End", "p", "p")
    site.page.screenshot(path=path)


TESTS: list[Callable[[Site], None]] = [
    boards_follow_every_kind_of_move,
    keys_buttons_and_graph_move_through_a_game,
    a_player_sets_the_focus,
    the_arrow_shows_the_better_move,
    text_stays_text,
    it_suits_a_phone_and_dark_mode,
    five_hundred_games_open_quickly,
]


def watch(page: Page) -> list[str]:
    """Collects what no page may cause: errors, log messages, and requests for anything but itself."""
    faults: list[str] = []
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda r: None if "/page.html" in r.url else faults.append(r.url))
    return faults


def main() -> None:
    parser = argparse.ArgumentParser(description="Tests the page of `tabiya review --html` in Chromium.")
    parser.add_argument("tabiya", help="the program to test")
    parser.add_argument("screenshot", nargs="?", type=Path, help="where to save a picture of a reviewed game")
    args = parser.parse_args()
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        parser.error("chromium is not on PATH")

    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu", "--disable-quic"])

        def run(test: Callable[[Site], None]) -> None:
            with browser.new_context(viewport={"width": 1280, "height": 800}, reduced_motion="reduce") as context:
                page = context.new_page()
                faults = watch(page)
                test(Site(args.tabiya, Path(folder), page))
                assert not faults, faults

        for test in TESTS:
            run(test)
            print(f"ok: {test.__name__}")
        if args.screenshot:
            run(lambda site: screenshot(site, args.screenshot))


if __name__ == "__main__":
    main()
