"""Many games at once. They wait in temporary tables, which lock nobody out, and go in by four statements."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date

from sqlite_utils import Database

from scorekeeper.exchange.game_record import GameRecord
from scorekeeper.ledger.summary import summarise
from scorekeeper.ledger.table import Table
from scorekeeper.storage.tables import games, keys

_GAME = "uid, played_on, note, rules, side_names, first_dealer, version, finished, summary"
_WAITING = {
    "waiting_games": f"place INTEGER PRIMARY KEY, {_GAME}",
    "waiting_seats": "place, seat, side, name",
    "waiting_changes": "place, number, change",
    "waiting_keys": "place, key, role",
}


class BulkImport:
    def __init__(self, db: Database) -> None:
        self._connection = db.conn
        self._count = 0

    def add(self, record: GameRecord) -> None:
        self._count += 1
        game, table, scores = record.game, record.game.table, record.scores
        about = (
            record.uid,
            record.played_on.isoformat(),
            record.note,
            json.dumps(game.first_rules.document()),
        )
        state = (games.new_version(), scores.finished, json.dumps(summarise(game, scores)))
        self._stage_rows("games", [(*about, json.dumps(table.side_names), table.first_dealer, *state)])
        self._stage_rows("seats", [(number, seat.side, seat.name) for number, seat in enumerate(table.seats)])
        self._stage_rows(
            "changes", [(n, json.dumps(change.document())) for n, change in enumerate(game.changes, 1)]
        )
        self._stage_rows(
            "keys",
            [(keys.new_key(), role.name.lower()) for role in (keys.Role.WATCH, keys.Role.SCORE)],
        )
        self._connection.commit()

    def insert_staged(self, group_id: int) -> set[str]:
        """Inside a write. Returns the ids that were left out because another import got there first."""
        run = self._connection.execute
        taken = "FROM waiting_games WHERE uid IN (SELECT uid FROM games WHERE group_id = ?)"
        late = {uid for (uid,) in run(f"SELECT uid {taken}", (group_id,))}
        run(f"DELETE {taken}", (group_id,))
        (last,) = run("SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'games'").fetchone()
        still = "WHERE place IN (SELECT place FROM waiting_games)"
        for statement in (
            f"INTO games (id, group_id, {_GAME}) SELECT :last + place, :group, {_GAME} FROM waiting_games",
            f"INTO seats SELECT :last + place, seat, side, name FROM waiting_seats {still}",
            f"INTO changes SELECT :last + place, number, change FROM waiting_changes {still}",
            f"INTO keys SELECT key, role, :group, :last + place FROM waiting_keys {still} ORDER BY key",
        ):
            run(f"INSERT {statement}", {"last": last, "group": group_id})
        return late

    def _stage_rows(self, what: str, rows: list[tuple[object, ...]]) -> None:
        if rows:
            placeholders = ", ?" * len(rows[0])
            placed = [(self._count, *row) for row in rows]
            self._connection.executemany(f"INSERT INTO waiting_{what} VALUES (?{placeholders})", placed)


@contextmanager
def staging_tables(db: Database) -> Iterator[BulkImport]:
    try:
        for name, columns in _WAITING.items():
            db.conn.execute(f"CREATE TEMP TABLE {name} ({columns})")
        yield BulkImport(db)
    finally:
        db.conn.rollback()
        for name in _WAITING:
            db.conn.execute(f"DROP TABLE IF EXISTS temp.{name}")


def uids(db: Database, group_id: int) -> set[str]:
    """Deleted games count, for as long as they can be brought back."""
    (found,) = db.execute(
        "SELECT json_group_array(uid) FROM games WHERE group_id = ?", (group_id,)
    ).fetchone()
    return set(json.loads(found))


def outline(db: Database, game_id: int) -> tuple[date, Table, list[list[int | None]]] | None:
    """A game's date, table and round totals, without reading its history. None once it is deleted."""
    row = db.execute(
        f"SELECT played_on, summary, {games.TABLE} FROM games WHERE id = ? AND deleted_at IS NULL", (game_id,)
    ).fetchone()
    if row is None:
        return None
    played_on, summary, *table = row
    return date.fromisoformat(played_on), games.read_table(*table), json.loads(summary)["rounds"]
