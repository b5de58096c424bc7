"""What can go wrong with the data folder, in words that say what to do about it."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from scorekeeper.rules.phrases import Phrase

_FULL = Phrase("The disk is full, so nothing was changed. Free some space on the computer and try again.")
_LOCKED = Phrase("Another program has the scores locked, so nothing was changed. Close it and try again.")
_DAMAGED = Phrase(
    "The scores file is damaged, and was left as it is. “scorekeeper restore” goes back to a backup."
)
_UNWRITABLE = Phrase(
    "The data folder cannot be written, so nothing was changed. Check its permissions and its disk."
)

_BY_SQLITE_CODE = {
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_BUSY: _LOCKED,
    sqlite3.SQLITE_LOCKED: _LOCKED,
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
    sqlite3.SQLITE_READONLY: _UNWRITABLE,
    sqlite3.SQLITE_CANTOPEN: _UNWRITABLE,
    sqlite3.SQLITE_PERM: _UNWRITABLE,
    sqlite3.SQLITE_IOERR: _UNWRITABLE,
}


class StorageFault(Exception):
    def __init__(self, reason: Phrase) -> None:
        super().__init__(reason)
        self.reason = reason


@contextmanager
def explained() -> Iterator[None]:
    """Turn trouble with the disk or the file into a `StorageFault`. A bug in our SQL stays what it is."""
    try:
        yield
    except sqlite3.Error as fault:
        reason = _BY_SQLITE_CODE.get(getattr(fault, "sqlite_errorcode", 0) & 0xFF)
        if reason is None:
            raise
        raise StorageFault(reason) from fault
    except OSError as fault:
        raise StorageFault(_FULL if fault.errno == errno.ENOSPC else _UNWRITABLE) from fault
