"""Phones, dark mode, contrast and the keyboard's focus."""

from playwright.sync_api import expect

from .games import ANNOTATED, FORK, HOSTILE, MARKED, TIMED, random_games, season
from .site import BOARD, Site, assert_fits, box, centre, press

# The visible texts whose contrast with what is behind them is under WCAG's 4.5.
FAINT_TEXTS = """() => {
    const channels = (color) => color.match(/[\\d.]+/g).map(Number);
    const linear = (value) => (value <= 10 ? value / 3294 : ((value / 255 + 0.055) / 1.055) ** 2.4);
    const light = ([r, g, b]) => 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b) + 0.05;
    const behind = (element) => {
        const color = channels(getComputedStyle(element).backgroundColor);
        return color[3] === 0 ? behind(element.parentElement) : color;
    };
    const hasText = (element) => [...element.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
    return [...document.querySelectorAll("#app :not(svg *, :disabled)")]
        .filter((element) => hasText(element) && element.checkVisibility())
        .filter((element) => {
            const ratio = light(channels(getComputedStyle(element).color)) / light(behind(element));
            return Math.max(ratio, 1 / ratio) < 4.5;
        })
        .map((element) => element.textContent);
}"""


def a_phone_shows_the_board_and_the_comment_together(site: Site) -> None:
    page = site.open(ANNOTATED + HOSTILE)
    press(page, "ArrowRight")
    for width, height, least in [(360, 640, 290), (390, 760, 340), (740, 340, 310)]:
        page.set_viewport_size({"width": width, "height": height})
        board = box(page, "#board")
        assert board["width"] > least and abs(board["width"] - board["height"]) < 1, board
        for part in ["#board", "#verdict .comment", "#previous-mistake", "#mistake"]:
            expect(page.locator(part)).to_be_in_viewport(ratio=1)
        press(page, "j")
        assert_fits(page)
        press(page, "k", "ArrowRight")


def the_drawer_closes_on_a_choice_or_on_escape(site: Site) -> None:
    page = site.open(HOSTILE + MARKED)
    page.set_viewport_size({"width": 360, "height": 740})
    expect(page.locator("#games")).to_be_hidden()
    page.click("#browse")
    page.click("#search")
    press(page, "Escape")
    expect(page.locator("#games")).to_be_hidden()
    expect(page.locator("#browse")).to_be_focused()
    page.click("#browse")
    page.locator("#games button").last.click()
    expect(page.locator("#games")).to_be_hidden()
    expect(page.locator("#bottom")).to_have_text("Ada")


def the_drawer_keeps_its_place_and_takes_a_tap_outside(site: Site) -> None:
    page = site.open("".join(random_games(60)))
    page.set_viewport_size({"width": 360, "height": 740})
    page.tap("#browse")
    page.locator("#games").evaluate("(list) => list.scrollTo(0, 2000)")
    below = box(page, "#drawer")["y"] + box(page, "#drawer")["height"]
    page.touchscreen.tap(180, below + 40)
    expect(page.locator("#games")).to_be_hidden()
    assert press(page) == 0
    page.tap("#browse")
    assert page.locator("#games").evaluate("(list) => list.scrollTop") == 2000


def the_card_comes_back_into_sight(site: Site) -> None:
    page = site.open(MARKED)
    page.set_viewport_size({"width": 360, "height": 640})
    page.locator("#moves .result").scroll_into_view_if_needed()
    expect(page.locator("#verdict h2")).not_to_be_in_viewport()
    page.tap("#mistake")
    expect(page.locator("#verdict h2")).to_be_in_viewport(ratio=1)


def a_finger_drags_a_piece_in_practice(site: Site) -> None:
    page = site.analyse(FORK, "--player", "Ada")
    press(page, "t")
    for width, height in [(740, 340), (360, 640)]:
        page.set_viewport_size({"width": width, "height": height})
        for part in [BOARD, "#feedback", "#hint"]:
            expect(page.locator(part)).to_be_in_viewport(ratio=1)
    touch = page.context.new_cdp_session(page)
    for kind, square in [("touchStart", "c4"), ("touchMove", "d5"), ("touchMove", "d6"), ("touchEnd", None)]:
        points = [dict(zip("xy", centre(page, square), strict=True))] if square else []
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(page.locator("#feedback")).to_contain_text("Yes, Nd6+.")


def a_finger_scrolls_over_the_graph_and_hits_its_dots(site: Site) -> None:
    page = site.open(MARKED)
    page.set_viewport_size({"width": 360, "height": 740})
    page.locator("#graph").scroll_into_view_if_needed()
    graph = box(page, "#graph")
    x, y = graph["x"] + graph["width"] / 2, graph["y"] + graph["height"] / 2
    touch = page.context.new_cdp_session(page)
    for kind, rise in [("touchStart", 0), ("touchMove", 20), ("touchMove", 40), ("touchEnd", None)]:
        points = [] if rise is None else [{"x": x, "y": y - rise}]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    assert press(page) == 0

    page = site.open(
        MARKED.replace(
            "1. e4", "1. " + "Nf3 {[%eval 0.15]} Nf6 {[%eval 0.15]} Ng1 {[%eval 0.15]} Ng8 {[%eval 0.15]} " * 8 + "e4"
        )
    )
    page.locator("#graph").scroll_into_view_if_needed()
    dot = box(page, "#dots path")
    # That is two moves away from the dot.
    page.touchscreen.tap(dot["x"] + dot["width"] / 2 - 18, dot["y"] + dot["height"] / 2)
    expect(page.locator("#graph")).to_have_attribute("aria-valuenow", "35")


def all_text_has_contrast_by_day_and_by_night(site: Site) -> None:
    page = site.open(
        MARKED + TIMED.replace("[TimeControl", '[White "Ada"]\n[TimeControl') + season(), "--player", "Ada"
    )
    red = "() => Number(getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0])"
    for is_dark in [False, True]:
        page.emulate_media(color_scheme="dark" if is_dark else "light")
        assert (page.evaluate(red) < 50) == is_dark
        for key in "nnrr":
            press(page, key)
            assert page.evaluate(FAINT_TEXTS) == []


def the_main_button_shows_its_focus(site: Site) -> None:
    page = site.open(MARKED)
    press(page, *["Tab"] * 7)
    expect(page.locator("#mistake")).to_be_focused()
    look = page.locator("#mistake").evaluate("(button) => ({ ...getComputedStyle(button) })")
    assert look["outlineStyle"] == "solid" and look["outlineColor"] != look["backgroundColor"]
