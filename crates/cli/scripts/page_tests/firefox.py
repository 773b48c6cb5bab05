"""The page's main uses in a stock Firefox, which Playwright cannot drive."""

import socket
from pathlib import Path

from marionette_driver import Wait, keys, marionette  # type: ignore[import-untyped]

from .games import HANGING
from .site import BOARD, write_page


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as server:
        return int(server.getsockname()[1])


def smoke_test(firefox: str, program: str, folder: Path) -> None:
    flags = ["--engine", "builtin", "--nodes", "5000", "--player", "Ada"]
    address = write_page(program, folder, HANGING * 12, "review", *flags)
    browser = marionette.Marionette(
        bin=firefox,
        port=_free_port(),
        headless=True,
        gecko_log=str(folder / "firefox.log"),
        # It can then look up no host for its own background services.
        prefs={"network.dns.disabled": True, "network.proxy.type": 0},
    )

    def text(selector: str) -> str:
        return str(browser.find_element("css selector", selector).text)

    def click(selector: str) -> None:
        browser.find_element("css selector", selector).click()

    def touch(square: str) -> None:
        piece = browser.find_element("css selector", f'{BOARD} [data-square="{square}"]')
        browser.actions.sequence("pointer", "mouse", {"pointerType": "mouse"}).click(piece).perform()

    def press(*names: str) -> None:
        browser.find_element("css selector", "body").send_keys(*names)

    def squares() -> set[str]:
        return {piece.get_attribute("data-square") for piece in browser.find_elements("css selector", "#board use")}

    try:
        browser.start_session()
        browser.set_window_rect(width=1280, height=800)
        # The last game is packed.
        browser.navigate(f"{address}#12")
        Wait(browser).until(lambda _: "Game 12" in text("#details"))
        board = browser.find_element("id", "board").rect
        assert board["width"] > 400 and abs(board["width"] - board["height"]) < 1, board
        assert squares() == {"e1", "h2", "c3", "d5", "e8"}
        click("#mistake")
        assert "Nxd5 was best" in text("#verdict")
        press("b")
        assert squares() == {"e1", "h2", "d5", "e8"}
        press(keys.Keys.ESCAPE)
        assert squares() == {"e1", "h2", "b1", "d5", "e8"}

        click("#open-report")
        assert "12" in text(".tiles b")
        click("#report header button")
        touch("c3")
        touch("d5")
        assert text("#feedback").startswith("Yes"), text("#feedback")
        browser.go_back()
        assert browser.find_element("id", "report").is_displayed()
    finally:
        browser.cleanup()
