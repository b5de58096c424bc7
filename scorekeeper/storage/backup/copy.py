"""Checked copies of a database that may be in use."""

import sqlite3
from contextlib import closing
from pathlib import Path

from scorekeeper.storage.database import check_integrity, connect
from scorekeeper.storage.errors import DAMAGED, StorageError


def copy_database(source: Path, target: Path, mode: str = "rw") -> None:
    """Copy one moment of `source`, even while others are saving to it, and check the copy."""
    with closing(connect(source, mode)) as original, closing(connect(target)) as copy:
        # Writers wait while the pages are copied, so the slow parts, checking and syncing, come after.
        copy.execute("PRAGMA journal_mode = OFF")
        copy.execute("PRAGMA synchronous = OFF")
        _take_read_lock(original)
        original.backup(copy)
    if not check_integrity(target):
        raise StorageError(DAMAGED)


def _take_read_lock(connection: sqlite3.Connection) -> None:
    """Take the read lock here, where waiting has a limit: `backup` would wait for it for ever."""
    connection.execute("BEGIN")
    connection.execute("SELECT count(*) FROM sqlite_master").fetchall()
