"""What the tests of the web page share. test.sh sets PAGE to the built file, and BROWSER to a key of BROWSERS."""

import atexit
import functools
import os
import unittest
from pathlib import Path
from typing import Any, Callable, TypeVar

from browser import Browser
from browsers import BROWSERS, Chromium
from PIL import Image, ImageChops
from site_server import Site

PAGE = Path(os.environ["PAGE"])
BROWSER = os.environ.get("BROWSER", "chromium")
GOLDEN = Path(__file__).parent.parent / "golden"
STILL = "paused&no-timings"
TEXT_TOLERANCE = 6
CANVAS = "document.querySelector('canvas')"

Test = TypeVar("Test", bound=Callable[..., None])


def in_every_browser(test: Test) -> Test:
    """Marks a test of a main path. The others run only in Chromium."""
    setattr(test, "is_for_every_browser", True)
    return test


@functools.cache
def shared_browser() -> Browser:
    browser = BROWSERS[BROWSER]()
    atexit.register(browser.close)
    return browser


class PageCase(unittest.TestCase):
    """Any error on the console fails a test, unless the test takes it with `tab.take_complaints`."""

    def setUp(self) -> None:
        test = getattr(self, self._testMethodName)
        if BROWSER != "chromium" and not hasattr(test, "is_for_every_browser"):
            self.skipTest("only in Chromium")
        self.tab = shared_browser()
        self.site = self.new_site()

    def tearDown(self) -> None:
        self.assertEqual(self.tab.take_complaints(), [])

    @property
    def chromium(self) -> Chromium:
        assert isinstance(self.tab, Chromium)
        return self.tab

    def new_site(self) -> Site:
        """It serves the page's folder. Being a new origin, it has nothing in storage."""
        site = Site(PAGE.parent)
        self.addCleanup(site.close)
        return site

    def open(self, link: str = "", **options: Any) -> str:
        """From this test's own site. The options and the result are those of Browser.open."""
        return self.tab.open(f"{self.site.url()}#{link}", **options)

    def text(self) -> str:
        return str(self.tab.evaluate("Module.ccall('web_screen_text', 'string')"))

    def has_unsaved_work(self) -> bool:
        return bool(self.tab.evaluate("Module.ccall('web_has_unsaved', 'number')"))

    def wait_for_text(self, words: str) -> None:
        self.tab.wait_for(lambda: words in self.text().replace("\n", " "))

    def place_of(self, name: str) -> tuple[float, float]:
        x, y = self.tab.evaluate("[false, true].map(inY => Module.ccall("
                                 "'web_control_at', 'number', ['string', 'boolean'], [arguments[0], inY]))", name)
        self.assertGreaterEqual(x, 0, f"no control {name}")
        return x, y

    def click(self, *names: str) -> None:
        for name in names:
            self.tab.click(*self.place_of(name))

    def tap(self, *names: str) -> None:
        for name in names:
            self.chromium.touch([self.place_of(name)])

    def saved_boxes(self) -> list[str]:
        self.tab.key("s", ctrl=True)
        return [line for line in self.tab.take_download("boxes.csv").decode().splitlines() if line[0] != "#"][1:]

    def assert_same(self, picture: Any, wanted: Any, name: str, tolerance: int = 0) -> None:
        worst = max(high for _, high in ImageChops.difference(picture, wanted).getextrema())
        if picture.size != wanted.size or worst > tolerance:
            failures = Path(os.environ["FAILURES"])
            failures.mkdir(exist_ok=True)
            picture.save(failures / f"{name}-{BROWSER}.png")
            self.fail(f"{name} differs by {worst}; see {failures}")

    def assert_golden(self, name: str, tolerance: int, top: int = 0) -> None:
        picture, wanted = self.tab.screenshot(), Image.open(GOLDEN / f"{name}.png").convert("RGB")
        self.assert_same(picture.crop((0, top, *picture.size)), wanted.crop((0, top, *wanted.size)), name, tolerance)

    def copied_link(self) -> str:
        self.tab.key("k")
        self.wait_for_text("The link is copied")
        return self.tab.clipboard().split("#")[1]
