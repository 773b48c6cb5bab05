"""The player's report, and practice."""

import chess
from playwright.sync_api import expect

from .games import HANGING, pgn, season
from .site import Site, centre, press, shown

START = "4k3/8/8/3q4/8/2N5/7P/4K3"
SOLVED = "4k3/8/8/3N4/8/8/7P/4K3"


def the_report_has_figures_and_leads_to_the_games(site: Site) -> None:
    page = site.page
    page.goto(site.write(season(), "--player", "Ada", command="report"))
    expect(page.locator(".tiles")).to_contain_text("50%score: +1 =1 −1")
    expect(page.locator("#report h2")).to_have_text(
        ["By colour", "By phase", "By opening", "Accuracy over time", "Worst games", "Worst moves"]
    )
    expect(page.locator(".columns li").nth(1)).to_contain_text("2024-12-07")
    heights = [bar.evaluate("(bar) => bar.offsetHeight") for bar in page.locator(".columns .fill").all()]
    assert heights[0] > heights[2] > heights[1] > 0, heights
    page.locator(".diagrams button").first.click()
    expect(page.locator("#details")).to_contain_text("Game 2")
    expect(page.locator("#verdict h2")).to_contain_text("1. e4??")
    page.go_back()
    expect(page.locator("#report")).to_be_visible()


def practice_hides_the_answer_until_it_is_found(site: Site) -> None:
    page = site.analyse(HANGING * 2, "--player", "Ada")
    page.click("#open-report")
    page.get_by_role("button", name="Practise my mistakes").click()
    assert shown(page) == START
    assert "Nxd5" not in page.locator("#review").inner_text()
    expect(page.locator("#board .arrow")).to_have_count(0)
    for square in [chess.C3, chess.B1]:
        page.mouse.click(*centre(page, square))
    expect(page.locator("#feedback")).to_have_text("Nb1 is the move of the game. Try again.")
    assert shown(page) == START

    page.mouse.move(*centre(page, chess.C3))
    page.mouse.down()
    page.mouse.move(*centre(page, chess.D5))
    page.mouse.up()
    expect(page.locator("#feedback")).to_contain_text("Yes! Nxd5 is best")
    assert shown(page) == SOLVED

    while "Game 2" not in page.locator("#details").inner_text():
        press(page, "Enter")
    for typed, answer in [("Qd4", "Qd4 is no legal move here"), ("nd5", "Yes!")]:
        page.fill("#typed", typed)
        press(page, "Enter")
        expect(page.locator("#feedback")).to_contain_text(answer)
    expect(page.locator("#tally")).to_contain_text("1 of 2 found at the first try")
    assert press(page, "Escape") == 1
    expect(page.locator("#verdict")).to_be_visible()


def practice_gives_hints_and_asks_for_the_promotion(site: Site) -> None:
    page = site.analyse(pgn("1. Kh2 *", FEN="r7/1P6/8/8/4k3/8/8/7K w - - 0 1"))
    press(page, "t")
    page.click("#hint")
    expect(page.locator("#feedback")).to_have_text("Move the piece on b7.")
    for square in [chess.B7, chess.A8]:
        page.mouse.click(*centre(page, square))
    page.locator("#promotions").get_by_role("button", name="bxa8=N").click()
    expect(page.locator("#feedback")).to_contain_text("Try again")
    page.click("#solution")
    assert shown(page) == "Q7/8/8/8/4k3/8/8/7K"
