"""The least that must serve the site: Python's `http.server`, which compresses nothing."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

PREFIX = "/hand-and-foot/"


class StaticHost:
    """Serves `site` under `prefix`. It can be stopped, and started again on the same port."""

    def __init__(self, site, prefix=PREFIX):
        self.site, self.prefix, self.port = site, prefix, 0
        #: The path and size of each file sent.
        self.sent = []
        #: Given a path, says whether the signal is lost before it.
        self.cuts_off = lambda path: False
        #: As GitHub Pages does, where `http.server` has a page of its own.
        self.uses_404_page = False
        self._server = None

    @property
    def root(self):
        return f"http://localhost:{self.port}{self.prefix}"

    def start(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", self.port), partial(_Handler, self))
        self.port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def stop(self):
        if self._server:
            self._server.shutdown()
            self._server.server_close()
            self._server = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, host, *connection):
        self.host = host
        super().__init__(*connection, directory=host.site)

    def do_GET(self):
        # Firefox and WebKit have this host as their proxy, so that they can reach nothing else.
        self.path = self.path.removeprefix(f"http://localhost:{self.host.port}")
        if not self.path.startswith(self.host.prefix):
            self.send_error(404)
        elif not self.host.cuts_off(self.path):
            self.path = self.path.removeprefix(self.host.prefix[:-1])
            super().do_GET()

    def copyfile(self, source, output):
        content = source.read()
        self.host.sent.append((self.path, len(content)))
        output.write(content)

    def send_error(self, code, *details):
        if self.host.uses_404_page:
            self.error_message_format = (self.host.site / "404.html").read_text("utf-8").replace("%", "%%")
        super().send_error(code, *details)

    def log_message(self, *_):
        pass
