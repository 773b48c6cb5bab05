#!/usr/bin/env python3
"""Tests the pages of `--html` in Chromium, and their main uses in Firefox.

    page_test.py TABIYA [SCREENSHOT.png]

Needs `pip install chess marionette-driver playwright`, and `chromium` and `firefox-esr` or `firefox` on PATH.
"""

import argparse
import inspect
import re
import shutil
import sys
import tempfile
import traceback
from collections.abc import Callable
from pathlib import Path

from page_tests import board, firefox, library, practice, report, screens, tree
from page_tests.games import IMMORTAL
from page_tests.site import Site, press
from playwright.sync_api import Error, Page, sync_playwright

Test = Callable[[Site], None]

TESTS: list[Test] = [
    test
    for module in [board, library, practice, report, screens, tree]
    for name, test in inspect.getmembers(module, inspect.isfunction)
    if test.__module__ == module.__name__ and not name.startswith("_")
]
TIMEOUT_MS = 15_000
# The browser can look up no host for its own background services.
CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND",
]


def screenshot(site: Site, path: Path) -> None:
    site.page.goto(site.write(IMMORTAL))
    press(site.page, "End", "p", "ArrowLeft", "ArrowRight")
    site.page.screenshot(path=path)


def watch(page: Page) -> list[str]:
    """Collects what no page may cause: errors, log messages, and requests for anything but itself."""
    faults: list[str] = []
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda r: None if "/page.html" in r.url or r.url == "data:," else faults.append(r.url))
    return faults


def main() -> None:
    parser = argparse.ArgumentParser(description="Tests the pages of `--html`.")
    parser.add_argument("tabiya", help="the program to test")
    parser.add_argument("screenshot", nargs="?", type=Path, help="where to save a picture of a reviewed game")
    parser.add_argument("--only", default="", metavar="REGEX", help="run the tests whose module or name matches")
    args = parser.parse_args()
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    firefox_path = shutil.which("firefox-esr") or shutil.which("firefox")
    if not chromium or (re.search(args.only, "firefox") and not firefox_path):
        parser.error("chromium and firefox must be on PATH")

    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)

        def run(test: Test) -> None:
            has_touch = test.__module__ == screens.__name__
            with browser.new_context(
                viewport={"width": 1280, "height": 800}, reduced_motion="reduce", has_touch=has_touch
            ) as context:
                page = context.new_page()
                page.set_default_timeout(TIMEOUT_MS)
                faults = watch(page)
                try:
                    test(Site(args.tabiya, Path(folder), page))
                finally:
                    assert not faults, faults

        failed = []
        for test in TESTS:
            if re.search(args.only, f"{test.__module__}.{test.__name__}"):
                try:
                    run(test)
                    print(f"ok: {test.__name__}", flush=True)
                except (AssertionError, Error):
                    failed.append(test.__name__)
                    traceback.print_exc()
        if args.screenshot:
            run(lambda site: screenshot(site, args.screenshot))
        if firefox_path and re.search(args.only, "firefox"):
            firefox.smoke_test(firefox_path, args.tabiya, Path(folder))
            print("ok: firefox")
    if failed:
        sys.exit(f"failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
