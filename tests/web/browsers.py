"""How each browser is started, and what only it can do."""

import os
import re
import warnings
from pathlib import Path
from typing import Any
from urllib.request import urlopen

from browser import Browser
from PIL import Image
from selenium import webdriver
from selenium.webdriver.chrome.service import Service as ChromiumService
from selenium.webdriver.firefox.service import Service as FirefoxService
from selenium.webdriver.webkitgtk.options import Options as WebKitOptions


class Chromium(Browser):
    def __init__(self) -> None:
        super().__init__()
        options: Any = webdriver.ChromeOptions()
        for flag in "--headless", "--disable-gpu", "--disable-quic", "--disable-component-update":
            options.add_argument(flag)
        if os.geteuid() == 0:
            options.add_argument("--no-sandbox")  # it does not start as root without this
        options.set_capability("goog:loggingPrefs", {"browser": "WARNING"})
        self.driver = webdriver.Chrome(service=ChromiumService("/usr/bin/chromedriver"), options=options)

    def send(self, method: str, **params: Any) -> Any:
        """A command of the DevTools protocol, for the current tab."""
        return self.driver.execute_cdp_cmd(method, params)

    def set_up_tab(self, width: int, height: int, ratio: float, touch: bool, theme: str) -> None:
        self.resize(width, height, ratio, touch)
        self.send("Emulation.setTouchEmulationEnabled", enabled=touch, maxTouchPoints=5)
        self.send("Emulation.setFocusEmulationEnabled", enabled=True)
        self.set_theme(theme)
        # These two end when the tab closes.
        self.send("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(self.downloads))
        self.send("Browser.grantPermissions", permissions=["clipboardReadWrite", "clipboardSanitizedWrite"])

    def take_complaints(self) -> list[str]:
        return [entry["message"][:500] for entry in self.driver.get_log("browser")]

    def resize(self, width: int, height: int, ratio: float = 1, mobile: bool = False) -> None:
        self.send("Emulation.setDeviceMetricsOverride", width=width, height=height,
                  deviceScaleFactor=ratio, mobile=mobile)

    def set_theme(self, theme: str) -> None:
        self.send("Emulation.setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": theme}])

    def touch(self, *moments: list[tuple[float, float]]) -> None:
        """Each moment is where the fingers are, in the top page. They lift after the last."""
        for number, fingers in enumerate(moments):
            points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(fingers)]
            self.send("Input.dispatchTouchEvent", type="touchMove" if number else "touchStart", touchPoints=points)
            self.settle()
        self.send("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
        self.settle()

    def drop(self, *paths: Path) -> None:
        data = {"items": [], "files": [str(path) for path in paths], "dragOperationsMask": 1}
        for kind in "dragEnter", "dragOver", "drop":
            self.send("Input.dispatchDragEvent", type=kind, x=600, y=300, data=data)


class WindowedBrowser(Browser):
    """It runs in a window of Xvfb, and emulates nothing."""

    def set_up_tab(self, width: int, height: int, ratio: float, touch: bool, theme: str) -> None:
        assert (ratio, touch, theme) == (1, False, "dark"), "only Chromium emulates"
        self.wait_for(lambda: self.fit_window(width, height))

    def fit_window(self, width: int, height: int) -> bool:
        """Returns whether the page had that size already."""
        inner_width, inner_height = self.evaluate("[innerWidth, innerHeight]")
        if (inner_width, inner_height) == (width, height):
            return True
        outer = self.driver.get_window_rect()
        self.driver.set_window_rect(width=outer["width"] + width - inner_width,
                                    height=outer["height"] + height - inner_height)
        self.settle()
        return False


class Firefox(WindowedBrowser):
    COMPLAINT = r"^JavaScript error: (http|file)|^console\.(error|warn): \""

    def __init__(self, resists_fingerprinting: bool = False) -> None:
        super().__init__()
        self.log = self.folder / "log"
        self.lines_read = 0
        options: Any = webdriver.FirefoxOptions()
        options.binary_location = "/usr/bin/firefox-esr"
        for name, value in {"browser.download.folderList": 2,  # the next preference names the folder
                            "browser.download.dir": str(self.downloads),
                            "browser.download.alwaysOpenPanel": False,
                            "devtools.console.stdout.content": True,
                            "dom.events.testing.asyncClipboard": True,
                            "ui.systemUsesDarkTheme": 1,
                            "privacy.resistFingerprinting": resists_fingerprinting}.items():
            options.set_preference(name, value)
        self.driver = webdriver.Firefox(service=FirefoxService(log_path=str(self.log)), options=options)

    def take_complaints(self) -> list[str]:
        lines = self.log.read_text(errors="replace").splitlines()[self.lines_read:]
        self.lines_read += len(lines)
        return [line[:500] for line in lines if re.search(self.COMPLAINT, line)]


class WebKit(WindowedBrowser):
    # Under automation it keeps its console to itself, so a script listens, from when the demo has started.
    LISTEN = """window.complaints ??= (() => {
        const note = what => window.complaints.push(String(what));
        addEventListener('error', event => note(event.message));
        addEventListener('unhandledrejection', event => note(event.reason));
        addEventListener('securitypolicyviolation', event => note(event.violatedDirective));
        console.error = console.warn = note;
        return [];
    })()"""

    def __init__(self) -> None:
        super().__init__()
        # MiniBrowser takes its theme and its folder for downloads from the desktop's settings.
        (self.folder / "user-dirs.dirs").write_text(f'XDG_DOWNLOAD_DIR="{self.downloads}"\n')
        os.environ.update(XDG_CONFIG_HOME=str(self.folder), GTK_THEME="Adwaita:dark")
        options: Any = WebKitOptions()
        options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
        for flag in "--automation", "--javascript-can-access-clipboard=true":
            options.add_argument(flag)
        start: Any = webdriver.WebKitGTK
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", DeprecationWarning)  # about Selenium's calls of itself
            self.driver = start(options=options)
        self.earlier_complaints: list[str] = []

    def wait_for_start(self) -> None:
        super().wait_for_start()
        self.evaluate(self.LISTEN)

    def screenshot(self) -> Any:
        """Of the canvas alone. The driver's own screenshot of a page at rest may never return."""
        self.settle()
        with urlopen(self.evaluate("document.querySelector('canvas').toDataURL()")) as picture:
            return Image.open(picture).convert("RGB")

    def leave_page(self) -> None:
        self.earlier_complaints = self.take_complaints()

    def take_complaints(self) -> list[str]:
        complaints = self.earlier_complaints + list(self.evaluate("window.complaints?.splice(0) ?? []"))
        self.earlier_complaints = []
        return complaints


BROWSERS: dict[str, type[Browser]] = {"chromium": Chromium, "firefox": Firefox, "webkit": WebKit}
