"""The player's report, and games that have no scores."""

from playwright.sync_api import Page, expect

from .games import FORK, OPERA, pgn, season
from .site import Site, after, press, shown, type_move


def _report(site: Site, games: str, *flags: str) -> Page:
    site.page.goto(site.write(games, "--player", "Ada", *flags, command="report"))
    return site.page


def the_report_has_figures_and_leads_to_the_games(site: Site) -> None:
    page = _report(site, season())
    expect(page.locator(".tiles")).to_contain_text("50%score: +1 =1 −1")
    expect(page.locator("#report h2").first).to_have_text("What to work on")
    expect(page.locator(".legend")).to_contain_text("?! inaccuracy? mistake?? blunder")
    # One of her six moves is a blunder.
    expect(page.locator("section:has-text('By colour') .blunder").first).to_have_text("16.7??")
    heights = [bar.evaluate("(bar) => bar.offsetHeight") for bar in page.locator(".columns .fill").all()]
    assert heights[0] > heights[2] > heights[1] > 0, heights
    page.locator(".diagrams button").first.click()
    expect(page.locator("#details")).to_contain_text("Game 2")
    expect(page.locator("#verdict h2")).to_contain_text("1. e4??")
    page.go_back()
    expect(page.locator(".diagrams button").first).to_be_in_viewport()


def of_too_many_games_the_latest_open(site: Site) -> None:
    quiet = pgn("1. e4 { [%eval 0.2] } *", White="Ada", Date="2023.01.01")
    page = _report(site, quiet * 2004 + pgn("1. f3 { [%eval -9] } *", White="Ada", Date="2024.01.01"))
    expect(page.locator("#report")).to_contain_text("Only 2,000 games can be opened")
    page.locator(".diagrams button").first.click()
    expect(page.locator("#details")).to_contain_text("Game 2005")
    expect(page.locator("#verdict h2")).to_contain_text("1. f3??")


def openings_sort_and_open_their_games(site: Site) -> None:
    page = _report(site, season())
    table = page.locator("section:has-text('By opening')")
    for first in ["Sicilian Defense", "French Defense"]:
        table.get_by_role("button", name="Score").click()
        expect(table.locator("tbody th").first).to_have_text(first)
    table.get_by_role("button", name="French Defense").click()
    expect(page.locator("#details")).to_contain_text("Game 3")
    expect(page.locator("#count")).to_have_text("1 of 3 games")
    page.click("#family")
    expect(page.locator("#count")).to_have_text("3 games")


def the_trend_starts_at_the_latest_month(site: Site) -> None:
    dates = [f"{year}.{month:02}.{day:02}" for year in [2023, 2024] for month in range(1, 13) for day in [1, 2]]
    page = _report(site, "".join(pgn("1. e4 { [%eval 0.2] } *", White="Ada", Date=date) for date in dates))
    page.locator(".trend").scroll_into_view_if_needed()
    expect(page.locator(".columns li").last).to_contain_text("2024-12")
    expect(page.locator(".columns li").last).to_be_in_viewport(ratio=0.9)


def advice_leads_into_practice(site: Site) -> None:
    games = "".join(FORK.replace("Bo", f"Bo{n}").replace("*", "0-1") for n in range(12))
    page = site.analyse(games, "--player", "Ada")
    press(page, "r")
    expect(page.locator("section:has-text('By theme') tbody tr").first).to_contain_text("Fork0 12")
    page.locator(".advice li", has_text="fork").get_by_role("button", name="Practise (12)").click()
    type_move(page, "Nd6")
    expect(page.locator("#feedback")).to_contain_text("Yes, Nd6+")


def deviations_are_listed_and_practised(site: Site) -> None:
    repertoire = site.folder / "repertoire.pgn"
    repertoire.write_text("1. e4 e5 2. Nf3 (2. Bc4) 2... Nc6 3. Bb5 *\n", encoding="utf-8")
    games = pgn("1. e4 e5 2. Qh5 0-1", White="Ada") * 2 + pgn("1. e4 c5 2. Nf3 1-0", White="Ada")
    page = _report(site, games, "--repertoire", str(repertoire))
    expect(page.locator(".deviations b")).to_have_text(["2. Qh5", "1… c5"])
    page.get_by_role("button", name="Practise these").click()
    assert shown(page) == after("e4 e5")
    for move, answer in [("Qh5", "Qh5 is not in your repertoire"), ("Bc4", "Yes!")]:
        type_move(page, move)
        expect(page.locator("#feedback")).to_contain_text(answer)


def a_game_with_no_scores_opens_at_its_hit(site: Site) -> None:
    page, moves = site.page, "e4 e5 Nf3 d6 d4 Bg4 dxe5"
    page.goto(site.write(OPERA, "--pawns", after(moves), command="export"))
    assert press(page) == 7 and shown(page) == after(moves)
    expect(page.locator("#verdict")).to_contain_text("The search found this position")
    for part in ["#chart", "#figures", "#mistake"]:
        expect(page.locator(part)).to_be_hidden()
