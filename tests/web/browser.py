"""Drives Chromium with real input, through its DevTools pipe."""

import base64
import io
import json
import os
import select
import shutil
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any, Callable

from PIL import Image  # type: ignore[import]

CTRL = 2
KEY_CODES = {"Enter": 13, "Escape": 27, "Tab": 9, "F5": 116, "ArrowRight": 39, "ArrowUp": 38}


class Browser:
    def __init__(self) -> None:
        self.folder = Path(tempfile.mkdtemp())
        self.downloads = self.folder / "downloads"
        self.events: list[dict[str, Any]] = []
        self.unread = b""
        self.last_id = 0
        self.session = ""
        its_input, self.input = os.pipe()
        self.output, its_output = os.pipe()
        flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
                 "--disable-background-networking", "--disable-component-update",
                 "--remote-debugging-pipe", f"--user-data-dir={self.folder / 'profile'}"]
        if os.geteuid() == 0:
            flags.append("--no-sandbox")  # it does not start as root without this
        # Chromium reads descriptor 3, and writes 4.
        self.process = subprocess.Popen(["sh", "-c", 'exec chromium "$@" 3<&0 4>&1 >/dev/null', "sh", *flags],
                                        stdin=its_input, stdout=its_output, stderr=subprocess.DEVNULL)
        os.close(its_input)
        os.close(its_output)
        self.send("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(self.downloads))
        self.send("Browser.grantPermissions", permissions=["clipboardReadWrite", "clipboardSanitizedWrite"])

    def close(self) -> None:
        self.session = ""
        self.send("Browser.close")
        self.process.wait(30)
        shutil.rmtree(self.folder, ignore_errors=True)

    def receive(self) -> dict[str, Any]:
        while b"\0" not in self.unread:
            chunk = os.read(self.output, 1 << 20) if select.select([self.output], [], [], 120)[0] else b""
            if not chunk:
                raise TimeoutError("Chromium does not answer")
            self.unread += chunk
        text, self.unread = self.unread.split(b"\0", 1)
        return dict(json.loads(text))

    def post(self, method: str, **params: Any) -> None:
        self.last_id += 1
        request = {"id": self.last_id, "method": method, "params": params}
        if self.session:
            request["sessionId"] = self.session
        os.write(self.input, json.dumps(request).encode() + b"\0")

    def send(self, method: str, **params: Any) -> Any:
        self.post(method, **params)
        while (answer := self.receive()).get("id") != self.last_id:
            self.events.append(answer)
        if "error" in answer:
            raise RuntimeError(f"{method}: {answer['error']}")
        return answer["result"]

    def seen(self, method: str) -> list[Any]:
        return [event["params"] for event in self.events if event.get("method") == method]

    def evaluate(self, expression: str) -> Any:
        answer = self.send("Runtime.evaluate", expression=expression, awaitPromise=True, returnByValue=True)
        if "exceptionDetails" in answer:
            raise RuntimeError(answer["exceptionDetails"])
        return answer["result"].get("value")

    def wait_for(self, condition: Callable[[], Any]) -> Any:
        deadline = time.time() + 60
        while not (found := condition()):
            if time.time() > deadline:
                raise TimeoutError("it did not happen")
            time.sleep(0.01)
            self.evaluate("0")
        return found

    def open(self, url: str, width: int = 1280, height: int = 720, ratio: float = 1,
             touch: bool = False, theme: str = "dark") -> None:
        """In a new tab, which takes the place of the last."""
        if self.session:
            self.session = ""
            self.send("Target.closeTarget", targetId=self.target)
        self.target: str = self.send("Target.createTarget", url="about:blank")["targetId"]
        self.session = self.send("Target.attachToTarget", targetId=self.target, flatten=True)["sessionId"]
        for domain in "Page", "Runtime", "Log", "Network":
            self.send(f"{domain}.enable")
        self.resize(width, height, ratio, touch)
        self.send("Emulation.setTouchEmulationEnabled", enabled=touch, maxTouchPoints=5)
        self.send("Emulation.setFocusEmulationEnabled", enabled=True)
        self.set_theme(theme)
        self.send("Page.navigate", url=url)
        self.wait_for(lambda: self.evaluate("typeof page === 'object' && page.hasStarted"))
        self.settle()

    def resize(self, width: int, height: int, ratio: float = 1, mobile: bool = False) -> None:
        self.send("Emulation.setDeviceMetricsOverride", width=width, height=height,
                  deviceScaleFactor=ratio, mobile=mobile)

    def set_theme(self, theme: str) -> None:
        self.send("Emulation.setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": theme}])

    def settle(self) -> None:
        self.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")

    def screenshot(self) -> Any:
        self.settle()
        return Image.open(io.BytesIO(base64.b64decode(self.send("Page.captureScreenshot")["data"]))).convert("RGB")

    def key(self, key: str, ctrl: bool = False) -> None:
        if key.isdigit():
            code = f"Digit{key}"
        elif key.isalpha() and len(key) == 1:
            code = f"Key{key.upper()}"
        else:
            code = key
        modifiers = CTRL if ctrl else 0
        for kind in "rawKeyDown", "keyUp":
            self.send("Input.dispatchKeyEvent", type=kind, key=key, code=code, modifiers=modifiers,
                      windowsVirtualKeyCode=KEY_CODES.get(key, ord(key[0].upper())))
        self.settle()

    def mouse(self, kind: str, x: float, y: float, is_down: bool = False) -> None:
        button = "left" if is_down or kind != "mouseMoved" else "none"
        self.send("Input.dispatchMouseEvent", type=kind, x=x, y=y, button=button, buttons=int(is_down), clickCount=1)

    def drag(self, x: float, y: float, to_x: float, to_y: float) -> None:
        self.mouse("mouseMoved", x, y)
        self.mouse("mousePressed", x, y, True)
        self.mouse("mouseMoved", to_x, to_y, True)
        self.mouse("mouseReleased", to_x, to_y)
        self.settle()

    def touch(self, *moments: list[tuple[float, float]]) -> None:
        """Each moment is where the fingers are. They lift after the last."""
        for number, fingers in enumerate(moments):
            points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(fingers)]
            self.send("Input.dispatchTouchEvent", type="touchMove" if number else "touchStart", touchPoints=points)
            self.settle()
        self.send("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
        self.settle()

    def drop(self, path: Path) -> None:
        data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
        for kind in "dragEnter", "dragOver", "drop":
            self.send("Input.dispatchDragEvent", type=kind, x=600, y=300, data=data)

    def take_download(self, name: str) -> bytes:
        path = self.downloads / name
        self.wait_for(lambda: path.exists() and path.stat().st_size > 0)
        data = path.read_bytes()
        path.unlink()
        return data

    def complaints(self) -> list[Any]:
        """Errors on the console, and requests for anything but the page."""
        return (self.seen("Runtime.exceptionThrown")
                + [call for call in self.seen("Runtime.consoleAPICalled") if call["type"] in ("error", "warning")]
                + [log for log in self.seen("Log.entryAdded") if log["entry"]["level"] == "error"]
                + [sent["request"]["url"][:80] for sent in self.seen("Network.requestWillBeSent")
                   if sent["type"] != "Document" and not sent["request"]["url"].startswith(("data:", "blob:"))])
