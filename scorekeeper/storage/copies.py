"""Copies of a database that are either whole, checked and on the disk, or not there at all."""

import os
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from scorekeeper.storage.database import connect, examine
from scorekeeper.storage.faults import DAMAGED, StorageFault, explained

_PARTIAL = ".scorekeeper-partial"
_ABANDONED_AFTER_SECONDS = 3600


@contextmanager
def staged(folder: Path) -> Iterator[Path]:
    """An empty file to fill and `publish`. It is removed if that does not happen."""
    with explained():
        for left_by_a_kill in folder.glob(f"*{_PARTIAL}"):
            with suppress(FileNotFoundError):
                if time.time() - left_by_a_kill.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
                    left_by_a_kill.unlink()
        handle, name = tempfile.mkstemp(_PARTIAL, dir=folder)
        os.close(handle)
        try:
            yield Path(name)
        finally:
            Path(name).unlink(missing_ok=True)


def copy_database(source: Path, target: Path, mode: str = "rw") -> None:
    """Copy one moment of `source`, even while others are saving to it, and check the copy."""
    with closing(connect(source, mode)) as original, closing(connect(target)) as copy:
        # Writers wait while the pages are copied, so the slow parts, checking and syncing, come after.
        copy.execute("PRAGMA journal_mode = OFF")
        copy.execute("PRAGMA synchronous = OFF")
        _hold_still(original)
        original.backup(copy)
    if not examine(target):
        raise StorageFault(DAMAGED)


def publish(partial: Path, target: Path) -> None:
    with partial.open("r+b") as file:
        os.fsync(file.fileno())
    partial.replace(target)
    # The new name must reach the disk too. Windows and some USB sticks cannot sync a folder.
    with suppress(OSError):
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _hold_still(connection: sqlite3.Connection) -> None:
    """Take the read lock here, where waiting has a limit: `backup` would wait for it for ever."""
    connection.execute("BEGIN")
    connection.execute("SELECT count(*) FROM sqlite_master").fetchall()
