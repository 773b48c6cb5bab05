"""Many games: the list, the address and the browser's history."""

import time

import chess
from playwright.sync_api import Page, expect

from .games import MARKED, random_games, season
from .site import Site, boards, press, shown


def _listed(page: Page) -> list[str]:
    return [text.split()[0] for text in page.locator("#games .about").all_text_contents()]


def each_side_has_its_own_figures(site: Site) -> None:
    page = site.open(MARKED * 2, "--player", "Bo")
    expect(page.locator("#games button").first.locator(".counts")).to_have_text(["1?!1??", "1?1??"])
    assert shown(page, chess.BLACK) == chess.STARTING_BOARD_FEN
    assert [press(page, "n") for _ in range(3)] == [4, 6, 4]
    totals = page.evaluate("JSON.parse(document.querySelector('script.game').textContent).black")
    accuracy = f"{int(totals['accuracy'] + 0.5)}%"
    expect(page.locator("#games .accuracy").nth(1)).to_have_text(accuracy)
    expect(page.locator("#totals tr").last.locator("td")).to_have_text(
        [accuracy, f"{int(totals['acpl'] + 0.5)}", "0", "1", "1"]
    )


def games_are_sorted_by_the_players_own_play(site: Site) -> None:
    page = site.open(season(), "--player", "Ada")
    for order, expected in [("worst", "231"), ("best", "132"), ("newest", "321"), ("blunders", "231"), ("file", "123")]:
        page.select_option("#order", order)
        assert _listed(page) == [f"#{number}" for number in expected], order


def the_search_finds_dates_openings_and_names(site: Site) -> None:
    page = site.open(season())
    for words, number in [("2024-12-07", 2), ("2024.12.08", 3), ("B20", 2), ("french ada", 3), ("ZOE6", 1)]:
        page.fill("#search", words)
        assert _listed(page) == [f"#{number}"], words


def back_goes_to_the_game_before_with_its_list(site: Site) -> None:
    page = site.open(season())
    press(page, "End")
    page.fill("#search", "B20")
    page.locator("#games button").click()
    page.fill("#search", "french")
    page.locator("#games button").click()
    page.go_back()
    expect(page.locator("#details")).to_contain_text("Game 2")
    page.go_back()
    expect(page.locator("#details")).to_contain_text("Game 1")
    expect(page.locator("#search")).to_have_value("B20")
    assert (press(page), _listed(page)) == (4, ["#2"])

    # The same after a visit elsewhere.
    page.goto("about:blank")
    page.go_back()
    expect(page.locator("#search")).to_have_value("B20")
    assert _listed(page) == ["#2"]


def a_link_to_a_missing_game_says_so(site: Site) -> None:
    page, address = site.page, site.write(season(), "--from-evals")
    page.goto(f"{address}#9/2")
    expect(page.locator("#notice")).to_contain_text("no game 9")
    page.goto(f"{address}#3/2")
    expect(page.locator("#notice")).to_be_hidden()
    expect(page.locator("#details")).to_contain_text("Game 3")


def a_thousand_games_open_at_once(site: Site) -> None:
    games = random_games(1000)
    page, address = site.page, site.write("".join(games), "--from-evals")
    start = time.monotonic()
    page.goto(address)
    expect(page.locator("#games button")).to_have_count(1000)
    print(f"1000 games opened in {time.monotonic() - start:.2f} s")
    # Time depends on the machine. What keeps it short is that only the open game is drawn.
    assert page.locator("*").count() < 1000 * 25

    press(page, *["Tab"] * 4)
    expect(page.locator("#flip")).to_be_focused()
    page.locator("#search").press_sequentially("player999x")
    expect(page.locator("#count")).to_have_text("1 of 1000 games")
    page.locator("#games button").click()
    press(page, "End")
    assert shown(page) == boards(games[999])[-1].board_fen()
