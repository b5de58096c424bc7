"""Who is using a data folder: any number of servers and commands together, or one restore alone.

The lock is SQLite's own, on an empty file. That works on every system, and ends with its process
however the process ends. Closing the connection releases it.
"""

import sqlite3
from pathlib import Path

from scorekeeper.parsing.phrases import Phrase
from scorekeeper.storage.database import connect, create_private
from scorekeeper.storage.errors import IN_USE, LOCKED, RESTORING, StorageError, storage_errors


def shared_lock(folder: Path) -> sqlite3.Connection:
    return _acquire(folder, "BEGIN", RESTORING)


def exclusive(folder: Path) -> sqlite3.Connection:
    return _acquire(folder, "BEGIN EXCLUSIVE", IN_USE)


def _acquire(folder: Path, begin: str, refusal: Phrase) -> sqlite3.Connection:
    with storage_errors():
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        create_private(folder / "lock")
        lock = connect(folder / "lock")
    try:
        with storage_errors():
            for statement in ("PRAGMA busy_timeout = 500", "PRAGMA journal_mode = MEMORY", begin):
                lock.execute(statement)
            lock.execute("SELECT count(*) FROM sqlite_master").fetchall()
    except StorageError as error:
        lock.close()
        raise StorageError(refusal if error.reason is LOCKED else error.reason) from error
    return lock
