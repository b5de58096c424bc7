"""A group's games, or one of them, to take away."""

from collections.abc import Iterator

from scorekeeper.exchange.game_record import GameRecord
from scorekeeper.exchange.json.writer import write_json
from scorekeeper.exchange.night_record import NightRecord
from scorekeeper.exchange.spreadsheet.writer import write_csv
from scorekeeper.services import access
from scorekeeper.services.house_rules import HouseRules
from scorekeeper.storage.store import Store
from scorekeeper.storage.tables import games
from scorekeeper.storage.tables.club import night_records, nights
from scorekeeper.storage.tables.imports import bulk_import


class Exports:
    def __init__(self, store: Store, house_rules: HouseRules) -> None:
        self._store = store
        self._house_rules = house_rules

    def json(self, key: str, game_key: str | None = None) -> bytes:
        houses = [] if game_key else self._house_rules.of(key)
        # Before the games, so that a sitting drawn meanwhile is never in the file without them.
        club_nights = [] if game_key else self._nights(key)
        rules = [(house.rules, house.versions) for house in houses]
        return write_json(self._records(key, game_key), rules, club_nights)

    def csv(self, key: str, game_key: str | None = None) -> bytes:
        return write_csv(self._records(key, game_key))

    def _nights(self, key: str) -> list[NightRecord]:
        with self._store.reading() as db:
            rows = reversed(nights.of_group(db, access.to_group(db, key)))
            return [night_records.load(db, row, with_deleted=False) for row in rows]

    def _records(self, key: str, game_key: str | None) -> Iterator[GameRecord]:
        """Oldest first. Each game is read by itself, so that no save waits for a long export."""
        with self._store.reading() as db:
            if game_key:
                ids = [access.to_game_of_group(db, key, game_key).game_id]
            else:
                ids = [game_id for game_id, _ in reversed(games.newest(db, access.to_group(db, key), -1))]
        for game_id in ids:
            with self._store.reading() as db:
                stored = games.load(db, game_id) if bulk_import.is_deleted(db, game_id) is False else None
            if stored:
                yield stored.record
