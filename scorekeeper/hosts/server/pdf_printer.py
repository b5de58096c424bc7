"""PDFs, made in a worker process: a crash in Pango must not end the server."""

import logging
import os
import re
import subprocess
import sys
import threading
from contextlib import suppress

from scorekeeper.parsing.phrases import Phrase
from scorekeeper.sheets import pdf_worker
from scorekeeper.sheets.pdf_worker import Message
from scorekeeper.sheets.sheet import Sheet
from scorekeeper.wording.language import say

#: Each is about fifty pages. Time and memory grow with both.
MOST_BOXES = 8_000
MOST_WORDS = 30_000

_TAG = re.compile("<[^>]*>")
_log = logging.getLogger(__name__)


class _NotPrinted(Exception):
    def __init__(self, reason: Phrase) -> None:
        super().__init__(reason)
        self.reason = reason


class NoPango(_NotPrinted):
    """This machine lacks the library that WeasyPrint sets text with."""


class PrintFailed(_NotPrinted):
    """This sheet was not printed. The next one may be."""


def pango_advice() -> str:
    return say(_advice())


class PdfPrinter:
    """Prints one sheet at a time, in a worker that starts on first use and is then kept warm."""

    def __init__(self, timeout: float = 60) -> None:
        self._timeout = timeout
        self._turn = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None
        self._has_pango: bool | None = None

    def pdf(self, sheet: Sheet) -> bytes:
        if sheet.body.count("<td") > MOST_BOXES or len(_TAG.sub(" ", sheet.body).split()) > MOST_WORDS:
            raise PrintFailed(
                Phrase("That is too many pages for one PDF. Ask for fewer copies, or print from the browser.")
            )
        html = sheet.html().encode()
        if not self._turn.acquire(timeout=self._timeout):
            raise PrintFailed(Phrase("Other sheets are being printed. Try again in a minute."))
        try:
            kind, content = self._exchange(self._warm_worker(), html)
        finally:
            self._turn.release()
        if kind != Message.PDF:
            _log.error("WeasyPrint failed: %s", content.decode())
            raise _failure()
        return content

    def available(self) -> bool:
        """The first call tries a worker to find out. It is not kept: it outweighs the server itself."""
        if self._has_pango is None:
            with self._turn, suppress(_NotPrinted):
                if self._has_pango is None:
                    self._warm_worker()
                    self._retire()
        return bool(self._has_pango)

    def close(self) -> None:
        """End the worker, without waiting for a sheet in progress."""
        if process := self._process:
            process.kill()
        with self._turn:
            self._retire()

    def _warm_worker(self) -> subprocess.Popen[bytes]:
        if self._has_pango is False:
            raise NoPango(_advice())
        if self._process and self._process.poll() is None:
            return self._process
        self._retire()
        self._process = process = _start_worker()
        kind, content = self._exchange(process, None)
        self._has_pango = kind == Message.READY
        if not self._has_pango:
            _log.debug("WeasyPrint did not load: %s", content.decode())
            self._retire()
            raise NoPango(_advice())
        return process

    def _exchange(self, process: subprocess.Popen[bytes], html: bytes | None) -> tuple[Message, bytes]:
        assert process.stdin
        assert process.stdout
        # Pipes have no time-out on Windows. Killing the worker ends the wait on every system.
        alarm = threading.Timer(self._timeout, process.kill)
        alarm.daemon = True
        alarm.start()
        try:
            if html is not None:
                pdf_worker.send(process.stdin, Message.HTML, html)
            return pdf_worker.receive(process.stdout)
        except BaseException as fault:
            # Whatever cut the exchange short, a reply left in the pipe must not go to the next caller.
            self._retire()
            if not isinstance(fault, OSError | EOFError | ValueError):
                raise
            if alarm.finished.is_set():
                raise PrintFailed(
                    Phrase("The PDF took too long to make. Ask for fewer copies, or print from the browser.")
                ) from None
            _log.error("The PDF worker ended with status %s", process.returncode)
            raise _failure() from None
        finally:
            alarm.cancel()

    def _retire(self) -> None:
        if process := self._process:
            self._process = None
            # Leaving the block closes the pipes and waits.
            with suppress(OSError), process:
                process.kill()


def _start_worker() -> subprocess.Popen[bytes]:
    environment, flags = dict(os.environ), 0
    if sys.platform == "win32":
        flags = subprocess.BELOW_NORMAL_PRIORITY_CLASS | subprocess.CREATE_NO_WINDOW
    elif sys.platform == "darwin":
        # Only Homebrew's own Python looks in Homebrew's folders unasked.
        environment.setdefault("DYLD_FALLBACK_LIBRARY_PATH", "/opt/homebrew/lib:/usr/local/lib:/usr/lib")
    try:
        # -P keeps the script's folder off the path, where its modules could hide a library's.
        return subprocess.Popen(
            [sys.executable, "-P", pdf_worker.__file__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=environment,
            creationflags=flags,
        )
    except OSError as fault:
        _log.error("The PDF worker did not start: %s", fault)
        raise _failure() from None


def _failure() -> PrintFailed:
    return PrintFailed(Phrase("The PDF could not be made. Try again, or print from the browser."))


def _advice() -> Phrase:
    commands = {"darwin": "brew install pango", "win32": "pacman -S mingw-w64-ucrt-x86_64-pango"}
    systems = {"darwin": "Homebrew", "win32": "MSYS2"}
    if sys.platform in commands:
        return Phrase(
            "PDFs need Pango. Install {tool}, run “{command}” there, and start Scorekeeper again.",
            tool=systems[sys.platform],
            command=commands[sys.platform],
        )
    return Phrase(
        "PDFs need Pango. Install it (on Debian or Ubuntu, “{command}”) and start Scorekeeper again.",
        command="sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0 fonts-liberation",
    )
