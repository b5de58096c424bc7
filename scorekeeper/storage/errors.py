"""What can go wrong with the data folder, in words that say what to do about it."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from scorekeeper.parsing.phrases import Phrase

FULL = Phrase("The disk is full, so nothing was changed. Free some space on the computer and try again.")
LOCKED = Phrase("Another program has the scores locked, so nothing was changed. Close it and try again.")
DAMAGED = Phrase(
    "The scores file is damaged, and was left as it is. “scorekeeper restore” goes back to a backup."
)
_UNWRITABLE = Phrase(
    "The data folder cannot be written, so nothing was changed. Check its permissions and its disk."
)
NEWER = Phrase(
    "The scores file is from a newer Scorekeeper, and was left as it is. Update Scorekeeper to open it."
)
FOREIGN = Phrase("That database is not Scorekeeper’s, and was left as it is.")
MISSING = Phrase("There are no scores in this folder. Check --data.")
IN_USE = Phrase("Scorekeeper is running on this folder, so nothing was changed. Stop it and try again.")
RESTORING = Phrase("A backup is being restored into this folder. Try again in a moment.")

_BY_SQLITE_CODE = {
    sqlite3.SQLITE_FULL: FULL,
    sqlite3.SQLITE_BUSY: LOCKED,
    sqlite3.SQLITE_LOCKED: LOCKED,
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: DAMAGED,
    sqlite3.SQLITE_READONLY: _UNWRITABLE,
    sqlite3.SQLITE_CANTOPEN: _UNWRITABLE,
    sqlite3.SQLITE_PERM: _UNWRITABLE,
    sqlite3.SQLITE_IOERR: _UNWRITABLE,
}
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT)


class StorageError(Exception):
    def __init__(self, reason: Phrase) -> None:
        super().__init__(reason)
        self.reason = reason


@contextmanager
def storage_errors() -> Iterator[None]:
    """Turn trouble with the disk or the file into a `StorageError`. A bug in our SQL stays what it is."""
    try:
        yield
    except sqlite3.Error as error:
        reason = _BY_SQLITE_CODE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
        if reason is None:
            raise
        raise StorageError(reason) from error
    except OSError as error:
        raise StorageError(FULL if error.errno in _NO_ROOM else _UNWRITABLE) from error
