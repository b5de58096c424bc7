"""The process that turns HTML into PDFs, and the messages that it exchanges with its parent.

It is run as a plain script and imports nothing of the package, so it starts the same way however the
parent was started.
"""

import os
import signal
import struct
import sys
import threading
from enum import IntEnum, auto
from queue import SimpleQueue
from typing import IO

_HEADER = struct.Struct("!BI")
_NICENESS = 10


class Message(IntEnum):
    READY = auto()
    NO_PANGO = auto()
    HTML = auto()
    PDF = auto()
    FAILED = auto()


def send(pipe: IO[bytes], kind: Message, content: bytes = b"") -> None:
    pipe.write(_HEADER.pack(kind, len(content)) + content)
    pipe.flush()


def receive(pipe: IO[bytes]) -> tuple[Message, bytes]:
    header = pipe.read(_HEADER.size)
    if len(header) < _HEADER.size:
        raise EOFError
    kind, size = _HEADER.unpack(header)
    content = pipe.read(size)
    if len(content) < size:
        raise EOFError
    return Message(kind), content


def _listen(jobs: SimpleQueue[bytes]) -> None:
    """The system closes the pipe however the parent ends, and this thread sees that even in mid-render."""
    try:
        while True:
            jobs.put(receive(sys.stdin.buffer)[1])
    finally:
        os._exit(0)


def _serve() -> None:
    # Ctrl-C reaches every process in the terminal, and is the parent's to answer.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(_NICENESS)
    # WeasyPrint prints its advice to standard output, where it would garble the replies.
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    try:
        from weasyprint import HTML
        from weasyprint.urls import URLFetcher
    except OSError as error:
        send(replies, Message.NO_PANGO, repr(error).encode())
        return
    jobs: SimpleQueue[bytes] = SimpleQueue()
    # Only after the import: on Windows, loading a library can hang while a thread waits on standard input.
    threading.Thread(target=_listen, args=(jobs,), daemon=True).start()
    send(replies, Message.READY)
    while True:
        html = jobs.get().decode()
        try:
            document = HTML(string=html, url_fetcher=URLFetcher(allowed_protocols=()))
            reply = Message.PDF, document.write_pdf(pdf_tags=True)
        except Exception as error:
            reply = Message.FAILED, repr(error).encode()
        send(replies, *reply)


if __name__ == "__main__":
    _serve()
