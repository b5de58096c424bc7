"""Games and their changes."""

import json
import secrets
from dataclasses import dataclass
from datetime import date
from functools import lru_cache

from sqlite_utils import Database

from scorekeeper.ledger.changes import Change
from scorekeeper.ledger.game import Game
from scorekeeper.ledger.table import Seat, Table
from scorekeeper.rules.rule_sets import RuleSet, restore
from scorekeeper.storage import keys


@dataclass(frozen=True)
class StoredGame:
    id: int
    group_id: int
    played_on: date
    #: Changes whenever anything about the game does. It is random, not a count, so that a restored
    #: backup can never reach a version that a phone has already seen with other scores.
    version: str
    keys: dict[keys.Role, str]
    game: Game


def add(db: Database, group_id: int, played_on: date, rules: RuleSet, table: Table) -> int:
    game_id: int = (
        db.execute(
            """INSERT INTO games (group_id, played_on, rules, side_names, first_dealer, version)
               VALUES (?, ?, ?, '[]', 0, '')""",
            (group_id, played_on.isoformat(), json.dumps(rules.document())),
        ).lastrowid
        or 0
    )
    reseat(db, game_id, table)
    for role in (keys.Role.WATCH, keys.Role.SCORE):
        keys.issue(db, role, group_id, game_id)
    return game_id


def reseat(db: Database, game_id: int, table: Table) -> None:
    db.execute("DELETE FROM seats WHERE game_id = ?", (game_id,))
    for number, seat in enumerate(table.seats):
        db.execute("INSERT INTO seats VALUES (?, ?, ?, ?)", (game_id, number, seat.side, seat.name))
    db.execute(
        "UPDATE games SET side_names = ?, first_dealer = ?, version = ? WHERE id = ?",
        (json.dumps(table.side_names), table.first_dealer, new_version(), game_id),
    )


def append(db: Database, game_id: int, game: Game, finished: bool) -> str:
    """Store the last change of `game`, and return the game's new version."""
    change, version = json.dumps(game.changes[-1].document()), new_version()
    db.execute("INSERT INTO changes VALUES (?, ?, ?)", (game_id, len(game.changes), change))
    db.execute("UPDATE games SET version = ?, finished = ? WHERE id = ?", (version, finished, game_id))
    return version


def load(db: Database, game_id: int) -> StoredGame:
    group_id, played_on, rules, side_names, first_dealer, version = db.execute(
        "SELECT group_id, played_on, rules, side_names, first_dealer, version FROM games WHERE id = ?",
        (game_id,),
    ).fetchone()
    seats = db.execute("SELECT side, name FROM seats WHERE game_id = ? ORDER BY seat", (game_id,))
    table = Table(tuple(json.loads(side_names)), tuple(Seat(*seat) for seat in seats), first_dealer)
    changes = db.execute("SELECT change FROM changes WHERE game_id = ? ORDER BY number", (game_id,))
    game = Game(read_rules(rules), table, tuple(Change.restore(json.loads(change)) for (change,) in changes))
    return StoredGame(
        game_id, group_id, date.fromisoformat(played_on), version, keys.owned_by(db, group_id, game_id), game
    )


def newest(
    db: Database, group_id: int, limit: int, offset: int = 0, finished: bool | None = None
) -> list[tuple[int, str]]:
    """The id and version of a group's games, newest first."""
    state = "" if finished is None else f"AND finished = {int(finished)}"
    return db.execute(
        f"""SELECT id, version FROM games WHERE group_id = ? {state}
            ORDER BY played_on DESC, id DESC LIMIT ? OFFSET ?""",
        (group_id, limit, offset),
    ).fetchall()


@lru_cache(maxsize=128)
def read_rules(document: str) -> RuleSet:
    """Most of a group's games hold the same rules, and can share one reading of them."""
    return restore(json.loads(document))


def new_version() -> str:
    return secrets.token_hex(8)
