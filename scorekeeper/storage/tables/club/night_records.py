"""Club nights as they are exported and imported, and what each recent import did to them."""

import json
from dataclasses import dataclass
from datetime import date

from sqlite_utils import Database

from scorekeeper.club.attendance import Attendance
from scorekeeper.club.night import NightPlan
from scorekeeper.club.seating import Movement
from scorekeeper.exchange.night_record import NightRecord
from scorekeeper.storage.tables import game_origins, games
from scorekeeper.storage.tables.club import nights
from scorekeeper.storage.tables.club.nights import NightRow


@dataclass(frozen=True)
class TouchedNight:
    row: NightRow
    #: None for a night that the import added.
    before: NightRecord | None
    after: NightRecord


def load(db: Database, night: NightRow, with_deleted: bool = True) -> NightRecord:
    uid, closed = db.execute("SELECT uid, closed FROM nights WHERE id = ?", (night.id,)).fetchone()
    plan = nights.load_plan(db, night)
    sittings = tuple(dict[int, str]() for _ in plan.attendance.byes)
    for sitting, number, game in db.execute(
        """SELECT sitting, number, uid FROM night_tables JOIN games ON games.id = game_id
           WHERE night_id = ? AND (? OR deleted_at IS NULL) ORDER BY number""",
        (night.id, with_deleted),
    ):
        sittings[sitting - 1][number] = game
    return NightRecord(uid, plan, bool(closed), sittings)


def games_at_tables(db: Database, group_id: int) -> set[str]:
    rows = db.execute(
        "SELECT uid FROM night_tables JOIN games ON games.id = game_id WHERE group_id = ?", (group_id,)
    )
    return {uid for (uid,) in rows}


def detach(db: Database, night: NightRow, game_id: int) -> None:
    """Make a table's game an ordinary one."""
    db.execute("DELETE FROM night_tables WHERE game_id = ?", (game_id,))
    db.execute("DELETE FROM keys WHERE game_id = ? AND role = 'organiser'", (game_id,))
    game_origins.unlink(db, game_id)
    games.touch(db, night.group_id, game_id)


def note_imported(db: Database, import_id: int, night: TouchedNight) -> None:
    db.execute(
        "INSERT INTO imported_nights VALUES (?, ?, ?, ?)",
        (import_id, night.row.id, night.before and _written(night.before), _written(night.after)),
    )


def imported(db: Database, group_id: int, import_id: int) -> list[TouchedNight]:
    rows = db.execute("SELECT night_id, before, after FROM imported_nights WHERE import_id = ?", (import_id,))
    return [
        TouchedNight(NightRow(night_id, group_id), _read(before) if before else None, _read(after))
        for night_id, before, after in rows
    ]


def _written(night: NightRecord) -> str:
    plan = night.plan
    return json.dumps(
        {
            "uid": night.uid,
            "name": plan.name,
            "played_on": plan.played_on.isoformat(),
            "rules": plan.rules.document(),
            "movement": plan.movement,
            "attendance": plan.attendance.document(),
            "closed": night.closed,
            "sittings": [list(tables.items()) for tables in night.sittings],
        }
    )


def _read(text: str) -> NightRecord:
    stored = json.loads(text)
    plan = NightPlan(
        stored["name"],
        date.fromisoformat(stored["played_on"]),
        games.read_rules(json.dumps(stored["rules"])),
        Movement(stored["movement"]),
        Attendance.restore(stored["attendance"]),
    )
    return NightRecord(stored["uid"], plan, stored["closed"], tuple(map(dict, stored["sittings"])))
