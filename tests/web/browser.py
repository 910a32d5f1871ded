"""A browser that is driven with real input, through Selenium. browsers.py starts each kind."""

import io
import shutil
import tempfile
import time
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any, Callable, Union

from PIL import Image
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.remote.remote_connection import RemoteConnection

WAIT_SECONDS = 30
NAMED_KEYS = {"Enter": Keys.RETURN, "Escape": Keys.ESCAPE, "Tab": Keys.TAB, "Backspace": Keys.BACKSPACE,
              "Delete": Keys.DELETE, "F5": Keys.F5, "F11": Keys.F11, "F12": Keys.F12, "ArrowLeft": Keys.LEFT,
              "ArrowRight": Keys.RIGHT, "ArrowUp": Keys.UP, "ArrowDown": Keys.DOWN, "Home": Keys.HOME,
              "End": Keys.END, "Shift": Keys.SHIFT}


class Browser(ABC):
    """Places are in CSS pixels of the current tab or frame. `driver` is Selenium's, for whatever is not here."""

    driver: Any

    def __init__(self) -> None:
        # A browser that hangs fails its test.
        RemoteConnection.set_timeout(2 * WAIT_SECONDS)  # type: ignore[no-untyped-call]
        self.folder = Path(tempfile.mkdtemp())
        self.downloads = self.folder / "downloads"
        self.downloads.mkdir()

    def close(self) -> None:
        self.driver.quit()
        shutil.rmtree(self.folder, ignore_errors=True)

    @abstractmethod
    def set_up_tab(self, width: int, height: int, ratio: float, touch: bool, theme: str) -> None:
        """Only Chromium has another ratio than 1, touch, or a light theme."""

    @abstractmethod
    def take_complaints(self) -> list[str]:
        """The errors on the console since the last call. The page's policy makes any request one."""

    def leave_page(self) -> None:
        """Is called before a page is closed or replaced."""

    # ---- Scripts ----

    def evaluate(self, expression: str, *arguments: Any) -> Any:
        """A promise is awaited. To set a global, name it as `window.name`."""
        return self.driver.execute_script(f"return ({expression})", *arguments)

    def wait_for(self, condition: Callable[[], Any]) -> Any:
        deadline = time.time() + WAIT_SECONDS
        while not (found := condition()):
            if time.time() > deadline:
                raise TimeoutError("it did not happen")
            time.sleep(0.01)
        return found

    def settle(self) -> None:
        self.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(() => done())))")

    def wait_for_start(self) -> None:
        self.wait_for(lambda: self.evaluate("typeof page === 'object' && page.hasStarted === true"))
        self.settle()

    # ---- Tabs, frames and history ----

    def open(self, url: str, width: int = 1280, height: int = 720, ratio: float = 1, touch: bool = False,
             theme: str = "dark", waits: bool = True, keeps_tabs: bool = False) -> str:
        """In a new tab, whose handle it returns. `waits` is for the demo to start, so a host page needs False."""
        self.driver.switch_to.default_content()
        self.leave_page()
        old_tabs = self.driver.window_handles
        self.driver.switch_to.new_window("tab")
        tab = str(self.driver.current_window_handle)
        if not keeps_tabs:
            for old_tab in old_tabs:
                self.driver.switch_to.window(old_tab)
                self.driver.close()
            self.driver.switch_to.window(tab)
        self.set_up_tab(width, height, ratio, touch, theme)
        self.go(url, waits)
        return tab

    def switch_to_tab(self, tab: str) -> None:
        self.driver.switch_to.window(tab)

    def enter_frame(self, number: int = 0) -> None:
        """Counts the iframes of the tab's top page."""
        self.leave_frame()
        self.driver.switch_to.frame(self.driver.find_elements("tag name", "iframe")[number])

    def leave_frame(self) -> None:
        self.driver.switch_to.default_content()

    def go(self, url: str, waits: bool = True) -> None:
        """In the same tab."""
        self.leave_page()
        self.driver.get(url)
        if waits:
            self.wait_for_start()

    def reload(self, waits: bool = True) -> None:
        self.leave_page()
        self.driver.refresh()
        if waits:
            self.wait_for_start()

    def back(self, waits: bool = True) -> None:
        self.driver.back()
        if waits:
            self.wait_for_start()

    def forward(self, waits: bool = True) -> None:
        self.driver.forward()
        if waits:
            self.wait_for_start()

    def address(self) -> str:
        return str(self.evaluate("location.href"))

    # ---- Input ----

    def actions(self) -> Any:
        return ActionChains(self.driver, duration=0)  # type: ignore[no-untyped-call]

    def key(self, key: str, ctrl: bool = False, shift: bool = False) -> None:
        """A character, or one of NAMED_KEYS."""
        held = [modifier for modifier, is_held in ((Keys.CONTROL, ctrl), (Keys.SHIFT, shift)) if is_held]
        held.append(key if len(key) == 1 else NAMED_KEYS[key])
        actions = self.actions()
        for each in held:
            actions.key_down(each)
        for each in reversed(held):
            actions.key_up(each)
        actions.perform()
        self.settle()

    def keys(self, keys: list[str]) -> None:
        """Presses them one after another, without waiting for a frame between them."""
        self.actions().send_keys(*(NAMED_KEYS.get(each, each) for each in keys)).perform()
        self.settle()

    def move(self, x: float, y: float) -> None:
        actions = self.actions()
        actions.w3c_actions.pointer_action.move_to_location(round(x), round(y))
        actions.perform()
        self.settle()

    def click(self, x: float, y: float) -> None:
        self.drag(x, y, x, y)

    def drag(self, x: float, y: float, to_x: float, to_y: float) -> None:
        actions = self.actions()
        mouse = actions.w3c_actions.pointer_action
        mouse.move_to_location(round(x), round(y))
        mouse.pointer_down()
        mouse.move_to_location(round(to_x), round(to_y))
        mouse.pointer_up()
        actions.perform()
        self.settle()

    def wheel(self, x: float, y: float, down: int) -> None:
        actions = self.actions()
        actions.w3c_actions.wheel_action.scroll(x=round(x), y=round(y), delta_y=down)
        actions.perform()
        self.settle()

    def choose_file(self, path: Union[Path, str]) -> None:
        self.driver.find_element("css selector", "input[type=file]").send_keys(str(path))

    # ---- Output ----

    def screenshot(self) -> Any:
        self.settle()
        return Image.open(io.BytesIO(self.driver.get_screenshot_as_png())).convert("RGB")

    def take_download(self, name: str) -> bytes:
        path = self.downloads / name
        self.wait_for(lambda: path.exists() and path.stat().st_size > 0)
        data = path.read_bytes()
        path.unlink()
        return data

    def clipboard(self) -> str:
        return str(self.evaluate("navigator.clipboard.readText()"))
