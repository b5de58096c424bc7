"""A body too large to take in is still refused by the app, in the reader's language, and at once.

Left to itself, Waitress answers with a bare 413 and hangs up on a sender that is still sending, so a
browser shows a broken connection.
"""

import socket
from contextlib import suppress

from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.utilities import RequestEntityTooLarge

_DRAIN_BYTES = 2**18


class _Parser(HTTPRequestParser):
    oversized = False

    def received(self, data: bytes) -> int:
        consumed = super().received(data)
        if not isinstance(self.error, RequestEntityTooLarge):
            return consumed
        # The app sees the length, and refuses the request without reading its body.
        self.error, self.oversized, self.expect_continue = None, True, False
        length = max(self.content_length, self.body_bytes_received)
        self.headers = {**self.headers, "CONTENT_LENGTH": str(length), "CONNECTION": "close"}
        # The rest is body, and must not be taken for another request.
        return len(data)


class BodyLimitChannel(HTTPChannel):
    """After such a refusal it throws away what still arrives, until the sender stops or times out."""

    parser_class = _Parser
    _still_sending = False
    _draining = False

    def service(self) -> None:
        self._still_sending = getattr(self.requests[0], "oversized", False)
        super().service()

    def handle_close(self) -> None:
        if self._still_sending and not self.total_outbufs_len and self.socket:
            self._still_sending = False
            with suppress(OSError):
                self.socket.shutdown(socket.SHUT_WR)
                self._draining, self.will_close = True, False
                return
        super().handle_close()

    def handle_read(self) -> None:
        if self._draining:
            # This does not count as activity, so Waitress's time-out ends a sender that never stops.
            self.recv(_DRAIN_BYTES)
        else:
            super().handle_read()
