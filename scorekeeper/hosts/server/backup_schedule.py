"""Backups that nobody has to remember: on each day of use, as play goes on, and at the end."""

import logging
import threading
from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from scorekeeper.storage.backup import backups
from scorekeeper.storage.backup.backups import BackupKind
from scorekeeper.storage.errors import StorageError

INTERVAL_SECONDS = 15 * 60


class BackupSchedule:
    """They are made on a thread of their own, so that no save waits for one or fails with one."""

    def __init__(self, folder: Path, clock: Callable[[], datetime] = datetime.now) -> None:
        self._folder = folder
        self._clock = clock
        self._days = {old.made.date() for old in backups.listed(folder) if old.occasion == BackupKind.DAILY}
        self._lock = threading.Lock()
        self._copying = threading.Lock()
        self._timer: threading.Timer | None = None
        self._behind = False

    def note_use(self, changed: bool) -> None:
        today = self._clock().date()
        with self._lock:
            if today not in self._days:
                self._days.add(today)
                self._plan(0)
            elif changed and not self._behind:
                self._plan(INTERVAL_SECONDS)

    def finish(self) -> None:
        """Back up now whatever is still waiting for its backup."""
        self._catch_up()
        with self._lock:
            if self._timer:
                self._timer.cancel()
            self._behind = False

    def _plan(self, delay: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._behind = True
        self._timer = threading.Timer(delay, self._catch_up)
        self._timer.daemon = True
        self._timer.start()

    def _catch_up(self) -> None:
        with self._copying:
            with self._lock:
                behind, self._behind = self._behind, False
            if not behind:
                return
            try:
                backups.make(self._folder, BackupKind.DAILY, self._clock())
            except StorageError as error:
                logging.getLogger("scorekeeper").warning(
                    "No backup could be made in %s: %s",
                    self._folder / backups.BACKUPS,
                    error.__cause__ or error.reason.template,
                )
                with self._lock:
                    self._plan(INTERVAL_SECONDS)
