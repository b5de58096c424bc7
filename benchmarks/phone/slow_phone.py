"""A cheap phone, made by letting the browser run for only a part of every few milliseconds.

Chromium's own CPU throttling slows a page's thread, and not the workers where the engine runs.
Stopping its whole process group slows them all. The clock, the disk and timers go on as they were.
"""

import os
import signal
import time
from multiprocessing import get_context

from tests.browser.phone_edition.lone_phone import LonePhone

_PERIOD = 0.008


def _throttle(group, times, done):
    while not done.is_set():
        os.killpg(group, signal.SIGSTOP)
        time.sleep(_PERIOD * (1 - 1 / times))
        os.killpg(group, signal.SIGCONT)
        time.sleep(_PERIOD / times)


class SlowPhone(LonePhone):
    def __init__(self, *given, times):
        self.times, self._throttle = times, None
        super().__init__(*given)

    def open(self):
        super().open()
        self.context.set_default_timeout(600_000)
        if self.times > 1:
            browser, processes = self.processes()[0].pid, get_context("forkserver")
            assert os.getpgid(browser) == browser, "The browser must lead a process group of its own"
            self._done, started = processes.Event(), time.monotonic()
            self._throttle = processes.Process(target=_throttle, args=(browser, self.times, self._done))
            self._throttle.start()
            while self.processes()[0].status() != "stopped":
                assert time.monotonic() < started + 30, "The browser was never slowed"

    def close(self):
        if self._throttle:
            self._done.set()
            self._throttle.join()
        super().close()
