"""The data folder and its database: a connection for each thread, and one way to read and to write."""

import os
import secrets
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlite_utils import Database as Database

from scorekeeper.storage.faults import explained
from scorekeeper.storage.migrations import migrations

DATABASE = "scorekeeper.db"
_LOCK_WAIT_SECONDS = 5


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._local = threading.local()
        self._connections: list[sqlite3.Connection] = []
        with explained():
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with self.writing() as db:
            migrations.apply(db)

    @contextmanager
    def reading(self) -> Iterator[Database]:
        """Several queries that all see the same moment."""
        with self._transaction("BEGIN") as db:
            yield db

    @contextmanager
    def writing(self) -> Iterator[Database]:
        # A deferred transaction that reads and then writes fails at once when another writer got in
        # between. Taking the write lock first makes it wait its turn instead.
        with self._transaction("BEGIN IMMEDIATE") as db:
            yield db

    def secret(self) -> str:
        """What signs the cookies. It is made once, so that forms and remembered games outlive a restart."""
        path = self.folder / "secret"
        with explained():
            if not path.exists() or not path.stat().st_size:
                with open(path, "w", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                    file.write(secrets.token_hex(32))
            return path.read_bytes().hex()

    def close(self) -> None:
        while self._connections:
            self._connections.pop().close()
        self._local = threading.local()

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Database]:
        with explained():
            db = self._database()
            db.conn.execute(begin)
            try:
                yield db
                db.conn.commit()
            finally:
                db.conn.rollback()

    def _database(self) -> Database:
        db: Database | None = getattr(self._local, "db", None)
        if db is None:
            connection = sqlite3.connect(self.folder / DATABASE, _LOCK_WAIT_SECONDS, check_same_thread=False)
            self._connections.append(connection)
            connection.execute("PRAGMA foreign_keys = ON")
            # With the rollback journal, only EXTRA makes the commit itself survive a power cut.
            connection.execute("PRAGMA synchronous = EXTRA")
            connection.execute("PRAGMA fullfsync = ON")
            db = self._local.db = Database(connection, execute_plugins=False)
        return db
