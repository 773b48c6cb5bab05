"""The page of an opening tree."""

import chess
from playwright.sync_api import Page, expect

from .games import MARKUP, OPERA, pgn
from .site import Site, after, assert_fits, boards, click_squares, shown

# All four castlings and promotions, and en passant.
LINES = [
    "e4 e5 Nf3 Nc6 Bc4 Bc5 O-O Nf6 d3 O-O",
    "d4 d5 Nc3 Nc6 Bf4 Bf5 Qd2 Qd7 O-O-O O-O-O",
    "e4 a6 e5 d5 exd6 cxd6",
    *(f"a4 h5 a5 h4 a6 h3 axb7 hxg2 bxa8={role} gxh1={role} e3" for role in "QRBN"),
]
GAMES = "".join(pgn(f"{line} 1/2-1/2", White=MARKUP) for line in LINES)


def _open(site: Site, games: str, address: str = "") -> Page:
    site.page.goto(site.write(games, command="tree") + address)
    return site.page


def _play(page: Page, line: str) -> None:
    for san in line.split():
        page.locator("#moves .san").get_by_text(san, exact=True).dispatch_event("click")


def the_tree_follows_every_kind_of_move(site: Site) -> None:
    page = _open(site, GAMES)
    expect(page.locator("#games")).to_contain_text(MARKUP)
    for line in LINES:
        page.keyboard.press("Home")
        _play(page, line)
        assert shown(page) == after(line), line
    page.reload()
    assert shown(page) == after(LINES[-1])


def back_takes_back_a_move(site: Site) -> None:
    page = _open(site, GAMES)
    click_squares(page, "e2", "e4")
    _play(page, "e5 Nf3 Nc6")
    page.go_back()
    expect(page.locator("#line [aria-current]")).to_have_text("2. Nf3")
    page.go_forward()
    expect(page.locator("#line [aria-current]")).to_have_text("Nc6")
    for _ in range(2):
        page.keyboard.press("ArrowLeft")
    page.go_back()
    expect(page.locator("#line [aria-current]")).to_have_text("1. e4")
    assert shown(page) == after("e4")


def a_stale_bookmark_says_so(site: Site) -> None:
    page = _open(site, GAMES, "#e2e4,c7c5,g1f3")
    expect(page.locator("#notice")).to_contain_text("It stops before c7c5.")
    assert shown(page) == after("e4")
    _play(page, "e5")
    expect(page.locator("#notice")).to_be_hidden()
    page.go_back()
    expect(page.locator("#line [aria-current]")).to_have_text("1. e4")


def a_double_click_plays_one_move_and_no_share_is_nought(site: Site) -> None:
    page = _open(site, pgn("e4 e5 *") * 300 + pgn("d4 *"))
    expect(page.locator("#moves .row > :nth-child(3)")).to_have_text([">99%", "<1%"])
    page.locator("#moves .row").first.dblclick()
    assert shown(page) == after("e4")


def a_strongest_game_plays_through(site: Site) -> None:
    page = _open(site, OPERA, "#e2e4,e7e5")
    page.locator("#games button").click()
    expect(page.locator("#score [aria-current]")).to_have_text("e5")
    for board in boards(OPERA)[3:]:
        page.keyboard.press("ArrowRight")
        assert shown(page) == board.board_fen()
    page.reload()
    expect(page.locator("#score [aria-current]")).to_have_text("17. Rd8#")
    page.go_back()
    expect(page.locator("#moves")).to_be_visible()
    assert shown(page) == after("e4 e5")


def the_tree_fits_a_phone_either_way(site: Site) -> None:
    page = _open(site, GAMES)
    for width, height in [(360, 640), (740, 340), (915, 412)]:
        page.set_viewport_size({"width": width, "height": height})
        for part in ["#board", "#forward", "#moves .row >> nth=0"]:
            expect(page.locator(part)).to_be_in_viewport(ratio=1)
        assert_fits(page)
    assert shown(page) == chess.STARTING_BOARD_FEN
