"""What a night's own keys open: the room, to watch, and one table's current game."""

from scorekeeper.club.night import Night
from scorekeeper.ledger.refusals import NotFound
from scorekeeper.parsing.phrases import Phrase
from scorekeeper.services.access import unknown_link
from scorekeeper.storage.store import Database, Store
from scorekeeper.storage.tables import keys
from scorekeeper.storage.tables.club import night_keys, nights
from scorekeeper.storage.tables.club.nights import NightRow


class Rooms:
    def __init__(self, store: Store) -> None:
        self._store = store

    def version(self, room_key: str) -> str:
        with self._store.without_transaction() as db:
            return nights.version(db, _room(db, room_key))

    def watch(self, room_key: str) -> Night:
        """A `Night` holds no key."""
        with self._store.reading() as db:
            return nights.load(db, _room(db, room_key))

    def score_key(self, table_code: str) -> str:
        with self._store.reading() as db:
            row, number = _grant(db, table_code)
            if number == night_keys.ROOM:
                raise unknown_link()
            sitting = nights.load(db, row).current
            for table in sitting.tables if sitting else ():
                if table.number == number:
                    return keys.owned_by(db, row.group_id, table.game_id)[keys.Role.SCORE]
        raise NotFound(
            Phrase("Table {number} has no game in this sitting. Ask the organiser.", number=number)
        )


def _room(db: Database, key: str) -> NightRow:
    row, number = _grant(db, key)
    if number != night_keys.ROOM:
        raise unknown_link()
    return row


def _grant(db: Database, key: str) -> tuple[NightRow, int]:
    grant = night_keys.look_up(db, key) if key.isascii() else None
    if grant is None:
        raise unknown_link()
    return NightRow(grant.night_id, grant.group_id), grant.number
