"""A web site on the loopback address. Each has a port of its own, so two are two origins."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, Optional


class Site:
    """Serves the texts that it is given, and otherwise the files of a folder."""

    def __init__(self, folder: Path) -> None:
        self.texts: dict[str, tuple[bytes, dict[str, str]]] = {}
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, self, folder))
        threading.Thread(target=self.server.serve_forever, args=[0.01], daemon=True).start()

    def close(self) -> None:
        self.server.shutdown()
        self.server.server_close()

    def url(self, name: str = "broadphase.html") -> str:
        return f"http://127.0.0.1:{self.server.server_port}/{name}"

    def add(self, name: str, text: str, headers: Optional[dict[str, str]] = None) -> str:
        """Returns its address. It is HTML unless the headers have another Content-Type."""
        self.texts[f"/{name}"] = text.encode(), {"Content-Type": "text/html; charset=utf-8", **(headers or {})}
        return self.url(name)


class Handler(SimpleHTTPRequestHandler):
    def __init__(self, site: Site, folder: Path, *request: Any) -> None:
        self.site = site
        super().__init__(*request, directory=str(folder))

    def do_GET(self) -> None:
        path = self.path.split("?")[0]
        if path in self.site.texts:
            self.send_text(*self.site.texts[path])
        elif path == "/favicon.ico":
            self.send_text(b"", {})  # a 404 would be an error on the console
        else:
            super().do_GET()

    def send_text(self, body: bytes, headers: dict[str, str]) -> None:
        self.send_response(200)
        for name, value in headers.items():
            self.send_header(name, value)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        pass
