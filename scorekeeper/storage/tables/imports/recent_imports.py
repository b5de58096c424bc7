"""A group's latest imports, each with what it did to which games, so that it can be undone."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from enum import StrEnum, auto

from sqlite_utils import Database

from scorekeeper.exchange.undo_report import RecentImport, UndoCounts
from scorekeeper.rules.settings.rule_sets import RuleSet
from scorekeeper.storage.tables import deleted_games, games
from scorekeeper.storage.tables.house_rules import RuleSetRow

IMPORTS_KEPT = 10

_CHANGES = "(SELECT coalesce(max(number), 0) FROM changes WHERE game_id = games.id)"
_EDITS = "json_array_length(detail_edits)"
#: The columns of `games` that a merge writes over. Its changes are only added to, and are counted instead.
_OVERWRITTEN = (
    "played_on",
    "note",
    "rules",
    "detail_edits",
    "side_names",
    "first_dealer",
    "finished",
    "summary",
)
_WITH_GAME = "imported_games AS imported JOIN games USING (group_id, uid)"
_CHOSEN = "SELECT value FROM json_each(:chosen)"


class StateBeforeImport(StrEnum):
    """Where a game was before the import."""

    ABSENT = auto()
    HERE = auto()
    DELETED = auto()
    PURGED = auto()


@dataclass(frozen=True, slots=True)
class TouchedGame:
    id: int
    was: StateBeforeImport
    deleted: bool
    changed_since: bool


@dataclass(frozen=True)
class TouchedRules:
    id: int
    #: None for a set that the import added.
    before: RuleSet | None
    versions_before: tuple[str, ...]
    after: RuleSet


def begin(db: Database, group_id: int, file_name: str, now: datetime) -> int:
    added = db.execute(
        "INSERT INTO imports (group_id, file_name, at) VALUES (?, ?, ?)",
        (group_id, file_name, now.isoformat(timespec="seconds")),
    )
    db.execute(
        """DELETE FROM imports WHERE id IN
           (SELECT id FROM imports WHERE group_id = ? ORDER BY id DESC LIMIT -1 OFFSET ?)""",
        (group_id, IMPORTS_KEPT),
    )
    return added.lastrowid or 0


@contextmanager
def noting_games(db: Database, group_id: int, import_id: int) -> Iterator[None]:
    """Around the write of a `BulkImport`: notes its waiting games as they were, and as it leaves them."""
    ids = {"group": group_id, "import": import_id}
    overwritten = ", ".join(f"'{column}', {column}" for column in _OVERWRITTEN)
    db.execute(
        f"""INSERT INTO imported_games (import_id, group_id, uid, was, before)
            SELECT :import, :group, uid, iif(deleted_at IS NULL, 'here', 'deleted'), json_object(
                {overwritten}, 'changes', {_CHANGES}, 'seats', json(
                (SELECT json_group_array(json_array(seat, side, name)) FROM seats WHERE game_id = games.id))
            ) FROM games WHERE id IN (SELECT id FROM waiting_games)""",
        ids,
    )
    db.execute(
        """INSERT INTO imported_games (import_id, group_id, uid, was)
           SELECT :import, :group, uid, iif(
               uid IN (SELECT uid FROM purged_games WHERE group_id = :group), 'purged', 'absent'
           ) FROM waiting_games WHERE id IS NULL""",
        ids,
    )
    yield
    db.execute(
        f"""UPDATE imported_games SET (changes, edits) = (
                SELECT {_CHANGES}, {_EDITS} FROM games WHERE group_id = :group AND uid = imported_games.uid
            ) WHERE import_id = :import""",
        ids,
    )
    db.execute(
        """UPDATE imports SET (added, updated) = (
               SELECT count(*) FILTER (WHERE was != 'here'), count(*) FILTER (WHERE was = 'here')
               FROM imported_games WHERE import_id = :import
           ) WHERE id = :import""",
        ids,
    )


def note_rules(
    db: Database, import_id: int, before: dict[int, RuleSetRow], after: dict[int, RuleSetRow]
) -> None:
    touched = [
        (
            row.id,
            old and old.rules and old.rules.document(),
            old.versions if old else (),
            row.rules.document(),
        )
        for row in after.values()
        if row.rules and (old := before.get(row.id)) != row
    ]
    db.execute("UPDATE imports SET house_rules = ? WHERE id = ?", (json.dumps(touched), import_id))


@contextmanager
def ignoring_edits(db: Database, group_id: int, game_ids: Sequence[int]) -> Iterator[None]:
    """Edits made inside this do not make a game that an import added count as changed since."""
    shift = f"""UPDATE imported_games SET edits = edits + :sign * (
                    SELECT {_EDITS} FROM games WHERE group_id = :group AND uid = imported_games.uid
                ) WHERE group_id = :group AND before IS NULL
                AND uid IN (SELECT uid FROM games WHERE id IN ({_CHOSEN}))"""
    which = {"group": group_id, "chosen": json.dumps(game_ids)}
    db.execute(shift, which | {"sign": -1})
    yield
    db.execute(shift, which | {"sign": 1})


def of_group(db: Database, group_id: int) -> dict[int, RecentImport]:
    """By id, latest first."""
    rows = db.execute(
        """SELECT id, file_name, at, added, updated, json_array_length(house_rules),
                  (SELECT count(*) FROM imported_nights WHERE import_id = imports.id), undone
           FROM imports WHERE group_id = ? ORDER BY id DESC""",
        (group_id,),
    )
    found = {}
    for import_id, name, at, added, updated, rule_sets, nights, undone in rows:
        recent = RecentImport(import_id, name, datetime.fromisoformat(at), added, updated, rule_sets, nights)
        found[import_id] = replace(recent, undone=UndoCounts(**json.loads(undone))) if undone else recent
    return found


def touched_games(db: Database, import_id: int) -> list[TouchedGame]:
    """Newest first. One that has been deleted for good since is not among them."""
    rows = db.execute(
        f"""SELECT id, was, deleted_at IS NOT NULL, imported.changes != {_CHANGES} OR edits != {_EDITS}
            FROM {_WITH_GAME} WHERE import_id = ? ORDER BY played_on DESC, id DESC""",
        (import_id,),
    )
    return [
        TouchedGame(game_id, StateBeforeImport(was), bool(gone), bool(changed))
        for game_id, was, gone, changed in rows
    ]


def touched_rules(db: Database, import_id: int) -> list[TouchedRules]:
    (stored,) = db.execute("SELECT house_rules FROM imports WHERE id = ?", (import_id,)).fetchone()
    return [
        TouchedRules(
            house_id,
            before and games.read_rules(json.dumps(before)),
            tuple(versions),
            games.read_rules(json.dumps(after)),
        )
        for house_id, before, versions, after in json.loads(stored)
    ]


def revert_merges(db: Database, import_id: int, game_ids: Sequence[int]) -> None:
    """Make these games just what they were before the import merged another copy into them.

    The changes are taken out, not undone by further ones, which would travel to the other copy and undo
    its rounds there, and would keep the file from ever being imported again.
    """
    noted = dict(db.execute(f"SELECT id, before FROM {_WITH_GAME} WHERE import_id = ?", (import_id,)))
    columns = ", ".join(f"{column} = :{column}" for column in (*_OVERWRITTEN, "version"))
    for game_id in game_ids:
        old = json.loads(noted[game_id]) | {"id": game_id, "version": games.new_version()}
        db.conn.execute(f"UPDATE games SET {columns} WHERE id = :id", old)
        db.conn.execute("DELETE FROM changes WHERE game_id = :id AND number > :changes", old)
        db.conn.execute("DELETE FROM seats WHERE game_id = :id", old)
        db.conn.executemany(
            "INSERT INTO seats VALUES (?, ?, ?, ?)", [(game_id, *seat) for seat in old["seats"]]
        )


def remove(db: Database, import_id: int, game_ids: Sequence[int]) -> None:
    """An import will take these as new, unless they had been deleted for good before this one."""
    which = {"import": import_id, "chosen": json.dumps(game_ids)}
    for statement in (
        f"""INSERT OR IGNORE INTO purged_games SELECT group_id, uid FROM imported_games
            WHERE import_id = :import AND was = 'purged'
            AND uid IN (SELECT uid FROM games WHERE id IN ({_CHOSEN}))""",
        """DELETE FROM purged_games WHERE (group_id, uid) IN
           (SELECT group_id, uid FROM imported_games WHERE import_id = :import AND was = 'absent')""",
        f"DELETE FROM games WHERE id IN ({_CHOSEN})",
    ):
        db.execute(statement, which)


def assign_new_uids(db: Database, game_ids: Sequence[int]) -> None:
    """Give these games new ids, so that the file's are free again."""
    db.execute(
        f"UPDATE games SET uid = lower(hex(randomblob(12))) || :mark WHERE id IN ({_CHOSEN})",
        {"chosen": json.dumps(game_ids), "mark": deleted_games.DISOWNED},
    )


def mark_undone(db: Database, import_id: int, counts: UndoCounts, kept: Sequence[int]) -> None:
    """From here on, the import's games are only those that the undo `kept`."""
    db.execute("UPDATE imports SET undone = ? WHERE id = ?", (json.dumps(asdict(counts)), import_id))
    db.execute(
        f"""DELETE FROM imported_games WHERE import_id = :import
            AND uid NOT IN (SELECT uid FROM games WHERE id IN ({_CHOSEN}))""",
        {"import": import_id, "chosen": json.dumps(kept)},
    )
