#!/usr/bin/env python3
"""Tests the page of `tabiya review --html` in Chromium, and its main uses in Firefox.

    page_test.py TABIYA [SCREENSHOT.png]

Needs `pip install chess marionette-driver playwright`, and `chromium` and `firefox-esr` or `firefox` on PATH.
"""

import argparse
import inspect
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from page_tests import board, firefox, learning, library, screens
from page_tests.games import IMMORTAL
from page_tests.site import Site, press
from playwright.sync_api import Page, sync_playwright

Test = Callable[[Site], None]

TESTS: list[Test] = [
    test
    for module in [board, library, learning, screens]
    for name, test in inspect.getmembers(module, inspect.isfunction)
    if test.__module__ == module.__name__ and not name.startswith("_")
]
# The browser can look up no host for its own background services.
CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND",
]


def screenshot(site: Site, path: Path) -> None:
    site.page.goto(site.write(IMMORTAL))
    press(site.page, "End", "p", "p")
    site.page.screenshot(path=path)


def watch(page: Page) -> list[str]:
    """Collects what no page may cause: errors, log messages, and requests for anything but itself."""
    faults: list[str] = []
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda r: None if "/page.html" in r.url or r.url == "data:," else faults.append(r.url))
    return faults


def main() -> None:
    parser = argparse.ArgumentParser(description="Tests the page of `tabiya review --html`.")
    parser.add_argument("tabiya", help="the program to test")
    parser.add_argument("screenshot", nargs="?", type=Path, help="where to save a picture of a reviewed game")
    parser.add_argument("--only", default="", metavar="TEXT", help="run the tests whose name has this text")
    args = parser.parse_args()
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    firefox_path = shutil.which("firefox-esr") or shutil.which("firefox")
    if not chromium or not firefox_path:
        parser.error("chromium and firefox must be on PATH")

    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)

        def run(test: Test) -> None:
            has_touch = test.__module__ == screens.__name__
            with browser.new_context(
                viewport={"width": 1280, "height": 800}, reduced_motion="reduce", has_touch=has_touch
            ) as context:
                page = context.new_page()
                faults = watch(page)
                test(Site(args.tabiya, Path(folder), page))
                assert not faults, faults

        for test in TESTS:
            if args.only in test.__name__:
                run(test)
                print(f"ok: {test.__name__}", flush=True)
        if args.screenshot:
            run(lambda site: screenshot(site, args.screenshot))
        if args.only in "firefox":
            firefox.smoke_test(firefox_path, args.tabiya, Path(folder))
            print("ok: firefox")


if __name__ == "__main__":
    main()
