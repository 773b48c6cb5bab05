"""Many games: the list, the address and the browser's history."""

import time

import chess
from playwright.sync_api import Page, expect

from .games import MARKED, random_games, season
from .site import Site, boards, press, settle, shown


def _listed(page: Page) -> list[str]:
    return [text.split()[0] for text in page.locator("#games .about").all_text_contents()]


def each_side_has_its_own_figures(site: Site) -> None:
    page = site.open(MARKED * 2, "--player", "Bo")
    expect(page.locator("#games button").first.locator(".counts")).to_have_text(["1?!1??", "1?1??"])
    assert shown(page, chess.BLACK) == chess.STARTING_BOARD_FEN
    assert [press(page, "n") for _ in range(3)] == [4, 6, 4]
    totals = page.evaluate("JSON.parse(document.querySelector('script.game').textContent).totals.black")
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
    for words, number in [("King’s Pawn", 1), ("kings pawn", 1), ("1–0", 3), ("½", 1), ("½–½", 1), ("0-1", 2)]:
        page.fill("#search", words)
        assert _listed(page) == [f"#{number}"], words


def the_search_chooses_a_colour(site: Site) -> None:
    games = MARKED + MARKED.replace("Ada", "Cy").replace("Bo", "Ada")
    for flags, search in [(["--player", "Ada"], ""), ([], "ada")]:
        page = site.open(games, *flags)
        page.fill("#search", search)
        for color, expected in [("white", ["#1"]), ("black", ["#2"]), ("", ["#1", "#2"])]:
            page.select_option("#color", color)
            assert _listed(page) == expected, (flags, color)


def a_new_order_starts_at_the_top_and_back_keeps_the_place(site: Site) -> None:
    page = site.open("".join(random_games(60)))
    games = page.locator("#games")
    games.locator("button").nth(50).click()
    page.select_option("#order", "worst")
    assert games.evaluate("(list) => list.scrollTop") == 0
    games.locator("button").nth(40).click()
    settle(page)
    place = games.evaluate("(list) => list.scrollTop")
    press(page, "j")
    page.select_option("#order", "best")
    page.go_back()
    expect(page.locator("#order")).to_have_value("worst")
    assert games.evaluate("(list) => list.scrollTop") == place > 0


def games_of_two_files_have_numbers_of_their_own(site: Site) -> None:
    other = site.folder / "other.pgn"
    other.write_text(MARKED, encoding="utf-8")
    page = site.open(MARKED, str(other))
    assert _listed(page) == ["#1", "#2"]
    press(page, "j")
    expect(page.locator("#details")).to_contain_text("Game 2 (number 1 in its file)")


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
    settle(page)
    print(f"1000 games opened in {time.monotonic() - start:.2f} s")
    expect(page.locator("#games button")).to_have_count(1000)
    # Time depends on the machine. What keeps it short is that only the open game is drawn.
    assert page.locator("*").count() < 1000 * 25

    press(page, *["Tab"] * 5)
    expect(page.locator("#flip")).to_be_focused()
    page.locator("#search").press_sequentially("player999x")
    expect(page.locator("#count")).to_have_text("1 of 1,000 games")
    page.locator("#games button").click()
    press(page, "End")
    assert shown(page) == boards(games[999])[-1].board_fen()
