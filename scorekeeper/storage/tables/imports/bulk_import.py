"""Many games at once. They wait in temporary tables, which lock nobody out, and go in by a few statements."""

import json
from collections.abc import Iterator
from contextlib import contextmanager

from sqlite_utils import Database

from scorekeeper.exchange.game_record import GameRecord
from scorekeeper.ledger.summary import summarise
from scorekeeper.storage.tables import games, keys
from scorekeeper.storage.tables.games import StoredGame

_GAME = "uid, played_on, note, rules, detail_edits, side_names, first_dealer, version, finished, summary"
_WAITING_GAME = ", ".join(f"waiting.{column}" for column in _GAME.split(", "))
_WAITING = {
    # `id` and `old_version` are those of the group's copy, which a new game does not have.
    "waiting_games": f"place INTEGER PRIMARY KEY, id, old_version, {_GAME}",
    "waiting_seats": "place, seat, side, name",
    "waiting_changes": "place, number, change",
    "waiting_keys": "place, key, role",
}


class ChangedMeanwhile(Exception):
    """One of the games is no longer as the import found it."""


class BulkImport:
    def __init__(self, db: Database) -> None:
        self._connection = db.conn
        self._count = 0

    def add(self, record: GameRecord, stored: StoredGame | None = None) -> None:
        """A new game, or one that carries on from the `stored` one."""
        self._count += 1
        game, table, scores = record.game, record.game.table, record.scores
        about = (
            *((stored.id, stored.version) if stored else (None, None)),
            record.uid,
            record.played_on.isoformat(),
            record.note,
            json.dumps(game.first_rules.document()),
            json.dumps(record.detail_edits or ()),
        )
        state = (games.new_version(), scores.finished, json.dumps(summarise(game, scores)))
        self._stage_rows("games", [(*about, json.dumps(table.side_names), table.first_dealer, *state)])
        self._stage_rows("seats", [(number, seat.side, seat.name) for number, seat in enumerate(table.seats)])
        had = len(stored.game.changes) if stored else 0
        added = enumerate(game.changes[had:], had + 1)
        self._stage_rows("changes", [(number, json.dumps(change.document())) for number, change in added])
        if not stored:
            roles = keys.Role.WATCH, keys.Role.SCORE
            self._stage_rows("keys", [(keys.new_key(), role.name.lower()) for role in roles])
        self._connection.commit()

    def write(self, group_id: int) -> None:
        """Inside a write."""
        run = self._connection.execute
        if run(
            """SELECT 1 FROM waiting_games AS waiting WHERE old_version IS NOT
               (SELECT version FROM games WHERE group_id = ? AND uid = waiting.uid)""",
            (group_id,),
        ).fetchone():
            raise ChangedMeanwhile
        (last,) = run("SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'games'").fetchone()
        game_id, with_game = "coalesce(id, :last + place)", "JOIN waiting_games USING (place)"
        for statement in (
            f"""UPDATE games SET deleted_at = NULL, ({_GAME}) = ({_WAITING_GAME})
                FROM waiting_games AS waiting WHERE games.id = waiting.id""",
            "DELETE FROM seats WHERE game_id IN (SELECT id FROM waiting_games)",
            "DELETE FROM purged_games WHERE group_id = :group AND uid IN (SELECT uid FROM waiting_games)",
            f"""INSERT INTO games (id, group_id, {_GAME})
                SELECT {game_id}, :group, {_GAME} FROM waiting_games WHERE id IS NULL""",
            f"INSERT INTO seats SELECT {game_id}, seat, side, name FROM waiting_seats {with_game}",
            f"INSERT INTO changes SELECT {game_id}, number, change FROM waiting_changes {with_game}",
            "INSERT INTO keys SELECT key, role, :group, :last + place FROM waiting_keys ORDER BY key",
        ):
            run(statement, {"last": last, "group": group_id})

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


def ids_by_uid(db: Database, group_id: int) -> dict[str, int]:
    """Deleted games count, for as long as they are kept."""
    (found,) = db.execute(
        "SELECT json_group_object(uid, id) FROM games WHERE group_id = ?", (group_id,)
    ).fetchone()
    return dict(json.loads(found))


def is_deleted(db: Database, game_id: int) -> bool | None:
    """None once it is gone for good."""
    row = db.execute("SELECT deleted_at IS NOT NULL FROM games WHERE id = ?", (game_id,)).fetchone()
    return bool(row[0]) if row else None
