"""Rate limits on new games and PDFs, by IP address. A whole club may share one address.

Of the libraries for this, `limits` starts a thread, which only a host may do. `throttled-py` estimates its
window, so "wait a minute" would not be true, and `pyrate-limiter` would still need a bucket for each address.
"""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from cachetools import TTLCache
from flask import abort, request

from scorekeeper.wording.language import _

NEW_GAMES_A_MINUTE = 300
PDFS_A_MINUTE = 60
#: Each holds a server thread while it waits, and the rest are kept free for saves and polls.
PDFS_AT_ONCE = 8

_MINUTE = 60
_ADDRESSES_KEPT = 10_000


class RateLimiter:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._recent: TTLCache[tuple[str, str | None], deque[float]] = TTLCache(
            _ADDRESSES_KEPT, _MINUTE, clock
        )
        self._lock = threading.Lock()
        self._pdf_slots = threading.Semaphore(PDFS_AT_ONCE)

    def new_game(self) -> None:
        if not self._allow("game", NEW_GAMES_A_MINUTE):
            abort(
                429,
                _(
                    "The limit is {most} new games a minute. Wait a minute, then try again.",
                    most=NEW_GAMES_A_MINUTE,
                ),
            )

    @contextmanager
    def pdf(self) -> Iterator[None]:
        if not self._allow("pdf", PDFS_A_MINUTE):
            abort(
                429,
                _("The limit is {most} PDFs a minute. Wait a minute, then try again.", most=PDFS_A_MINUTE),
            )
        if not self._pdf_slots.acquire(blocking=False):
            abort(429, _("Several PDFs are being made just now. Try again in a few seconds."))
        try:
            yield
        finally:
            self._pdf_slots.release()

    def _allow(self, what: str, most: int) -> bool:
        now, bucket = self._clock(), (what, request.remote_addr)
        with self._lock:
            times = self._recent.get(bucket, deque(maxlen=most))
            if len(times) == most and now - times[0] < _MINUTE:
                return False
            times.append(now)
            self._recent[bucket] = times
            return True


class NoRateLimits(RateLimiter):
    """For a phone alone, which can keep nobody else waiting."""

    def _allow(self, what: str, most: int) -> bool:
        return True
