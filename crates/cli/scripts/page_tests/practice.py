"""Practice and the worksheet."""

import re

from playwright.sync_api import Page, expect

from .games import FORK, HANGING, TWO_WAYS, exercises, missed
from .site import BOARD, Site, box, centre, click_squares, press, settle, shown, type_move

REFUSE_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("refused", "SecurityError"); }
})"""


def _practise(site: Site, games: str, query: str = "") -> Page:
    site.page.goto(f"{site.write(games, '--from-evals')}#practice{query}")
    settle(site.page)
    return site.page


def the_answer_stays_hidden_and_a_wrong_move_is_shown(site: Site) -> None:
    page = site.analyse(HANGING, "--player", "Ada")
    page.click("#open-report")
    page.get_by_role("button", name="Practise my mistakes").click()
    page.reload()
    assert shown(page) == "4k3/8/8/3q4/8/2N5/7P/4K3"
    assert "Nxd5" not in page.locator("body").inner_text()
    expect(page.locator(f"{BOARD} .arrow")).to_have_count(0)
    click_squares(page, "c3", "b1")
    assert shown(page) == "4k3/8/8/3q4/8/8/7P/1N2K3"
    expect(page.locator("#feedback")).to_have_text("Nb1 is the move of the game. Try again.")

    page.mouse.move(*centre(page, "c3"))
    page.mouse.down()
    x, y = centre(page, "f6")
    page.mouse.move(x, y)
    knight = box(page, f'{BOARD} [data-square="c3"]')
    assert knight["x"] < x < knight["x"] + knight["width"] and knight["y"] < y < knight["y"] + knight["height"]
    page.mouse.move(*centre(page, "d5"))
    page.mouse.up()
    expect(page.locator("#feedback")).to_contain_text("Yes! Nxd5")
    page.get_by_role("button", name="See it in the game").click()
    expect(page.locator("#verdict h2")).to_contain_text("Nb1??")


def either_of_two_good_moves_solves_it(site: Site) -> None:
    for move in ["Raxd5", "Rh5xd5"]:
        page = site.analyse(TWO_WAYS)
        press(page, "t")
        type_move(page, "Rd5")
        expect(page.locator("#answer .options button")).to_have_count(2)
        type_move(page, move)
        expect(page.locator("#feedback")).to_contain_text("Yes!")
        expect(page.locator("#tally")).to_contain_text("1 of 1 solved at the first try")


def the_reply_is_played_and_hints_come_one_by_one(site: Site) -> None:
    page = site.analyse(FORK, "--player", "Ada")
    feedback = page.locator("#feedback")
    press(page, "t")
    page.click("#hint")
    expect(feedback).to_contain_text("The theme: fork")
    expect(page.locator(f"{BOARD} .ring")).to_have_count(0)
    page.click("#hint")
    expect(feedback).to_have_text("Move the piece on c4.")
    click_squares(page, "c4", "d6")
    expect(feedback).to_contain_text("Yes, Nd6+. The reply is K")
    expect(page.locator(f'{BOARD} [data-square="e8"]')).to_have_count(0)
    type_move(page, "Nd6-b7")
    expect(feedback).to_contain_text("Yes! Nxb7")
    expect(page.locator("#tally")).to_contain_text("0 of 1 solved")


def a_theme_or_a_phase_limits_it(site: Site) -> None:
    page = site.analyse(HANGING + FORK, "--player", "Ada")
    page.click("#open-practice")
    expect(page.locator("#tally")).to_have_text("Exercise 1 of 2")
    page.locator("#practising").get_by_label("Theme").select_option("fork")
    expect(page.locator("#tally")).to_have_text("Exercise 1 of 1")
    expect(page.locator("#source")).to_contain_text("Game 2")
    page.goto(f"{page.url}&phase=opening")
    expect(page.locator("#outcome h2")).to_have_text("No exercise fits this choice")


def castling_promotion_and_en_passant_are_answers(site: Site) -> None:
    castle = missed("4k3/8/8/8/8/8/8/R3K2R b KQ - 0 1", "Ke7", "Kd2", "O-O")
    shuffled = missed("4k3/8/8/8/8/8/8/6KR b H - 0 1", "Ke7", "Kg2", "O-O", Variant="Chess960")
    promote = missed("r3k3/1P6/8/8/8/8/8/7K b - - 0 1", "Ke7", "Kh2", "bxa8=N")
    passing = missed("4k3/3p4/8/4P3/8/8/8/4KB2 b - - 0 1", "d5", "Kd2", "exd6")
    bishop = missed("4k3/8/8/8/8/8/8/1N2BK2 b - - 0 1", "Kd7", "Kg2", "Nc3")
    cases = [
        ("8/4k3/8/8/8/8/8/R4RK1", ["e1 g1", "e1 h1"], ["0-0", "o-o", "e1g1", "Ke1-g1"]),
        ("8/4k3/8/8/8/8/8/5RK1", ["g1 h1"], ["O-O"]),
        ("N7/4k3/8/8/8/8/8/7K", ["b7 a8"], ["bxa8=N", "b7a8n", "b7xa8N"]),
        ("4k3/8/3P4/8/8/8/8/4KB2", ["e5 d6"], ["exd6 e.p.", "e5-d6"]),
        ("8/3k4/8/8/8/2N5/8/4BK2", [], ["b1c3", "nc3", "2. Nb1-c3!", "♘c3"]),
    ]
    for game, (placement, clicks, texts) in enumerate(cases, 1):
        for answer in [*clicks, *texts]:
            # Each address starts a run of its own.
            page = _practise(site, castle + shuffled + promote + passing + bishop, f"?game={game}&{answer}")
            if answer in clicks:
                click_squares(page, *answer.split())
                if page.locator("#answer .options button").count() > 0:
                    page.get_by_role("button", name="bxa8=N").click()
            else:
                type_move(page, answer)
            assert page.locator("#feedback").inner_text().startswith("Yes!"), answer
            assert shown(page) == placement, answer


def a_run_outlasts_a_reload_and_failures_come_first(site: Site) -> None:
    page = _practise(site, exercises(12))
    source = page.locator("#source")
    for text in ["Ke2", "", "Qh5", "Kd2", "Ke2"]:
        type_move(page, text)
    page.click("#next-task")
    expect(page.locator("#answer input")).to_be_focused()
    page.reload()
    expect(page.locator("#tally")).to_have_text("Exercise 3 of 12 · 1 of 2 solved at the first try")
    page.dblclick("#solution")
    expect(page.locator("#feedback")).to_have_text("The move is Ke2.")
    page.dblclick("#next-task")
    expect(source).to_contain_text("Game 4")
    press(page, "Escape")
    expect(page.locator("#outcome")).to_contain_text("1 of 3 solved at the first try2 failed or needed help · 9 left")

    page.goto("about:blank")
    page = _practise(site, exercises(12))
    for number in [2, 3, *range(4, 13), 1]:
        expect(source).to_contain_text(f"Game {number} ")
        type_move(page, "Ke2")
        press(page, "Enter")
    expect(page.locator("#outcome h2")).to_have_text("12 of 12 solved at the first try")


def it_works_where_storage_is_refused(site: Site) -> None:
    site.page.add_init_script(REFUSE_STORAGE)
    page = _practise(site, exercises(1))
    for text in ["Kd2", "Ke2", ""]:
        type_move(page, text)
    expect(page.locator("#outcome")).to_contain_text("refuses storage")
    page.get_by_role("button", name="Try the failed ones again").click()
    expect(page.locator("#tally")).to_have_text("Exercise 1 of 1")


def the_worksheet_prints_six_to_a_page(site: Site) -> None:
    page = _practise(site, exercises(13))
    page.click("#to-worksheet")
    expect(page.locator(".sheet:last-child li")).to_have_text(["2. Ke2"] * 13)
    assert [sheet.locator(".board").count() for sheet in page.locator(".sheet").all()] == [6, 6, 1, 0]
    for paper in ["A4", "Letter"]:
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 4, paper
