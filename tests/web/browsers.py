"""How each browser is started, and what only it can do."""

import os
from pathlib import Path
from typing import Any

from browser import Browser
from selenium import webdriver
from selenium.webdriver.chrome.service import Service as ChromiumService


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


BROWSERS: dict[str, type[Browser]] = {"chromium": Chromium}
