"""Telling whether the group has a file's game, where no id says so."""

from collections.abc import Iterator, Sequence
from datetime import date
from functools import cached_property

from scorekeeper.exchange.game_record import GameRecord
from scorekeeper.exchange.spreadsheet.fingerprints import Fingerprints
from scorekeeper.storage.store import Store
from scorekeeper.storage.tables import deleted_games, game_outlines
from scorekeeper.storage.tables.game_outlines import GameOutline
from scorekeeper.storage.tables.imports import bulk_import
from scorekeeper.wording.names import side_names

_READ_AT_ONCE = 500


class KnownGames:
    def __init__(self, store: Store, group_id: int) -> None:
        self._store, self._group_id = store, group_id
        with store.reading() as db:
            self.ids = bulk_import.ids_by_uid(db, group_id)
            self.deleted = deleted_games.uids(db, group_id)

    def uid_of(self, fingerprint: str) -> str:
        """A spreadsheet's game may be one that was scored or renamed here, and then exported."""
        return self._uids.get(fingerprint, fingerprint)

    def look_alike(self, record: GameRecord) -> str | None:
        """The sides of a game here that has this one's date and totals."""
        found = self._sides.get((record.played_on, *sorted(record.scores.totals)))
        if found is None and record.played_on == date.today():
            # A game with no date is filed under the day of each import, so only its rounds can tell.
            rounds = [
                [score.total if score else None for score in played.sides] for played in record.scores.rounds
            ]
            found = self._sides.get(_round_scores(rounds))
        return found

    @cached_property
    def _uids(self) -> dict[str, str]:
        fingerprints, uids = Fingerprints(), {}
        for game in self._games():
            fingerprint = fingerprints.next_id(game.played_on, game.table, game.rounds)
            # Of two games alike in everything, the one that is left does not stand for the deleted one.
            if not (fingerprint in self.deleted and _are_twins(fingerprint, game.uid)):
                uids[fingerprint] = game.uid
        for game in self._games(deleted=True):
            fingerprint = fingerprints.next_id(game.played_on, game.table, game.rounds)
            # One that an undone import left has an id of its own, and stands for no file's game.
            if fingerprint not in self.ids and not game.uid.endswith(deleted_games.DISOWNED):
                uids[fingerprint] = game.uid
        return uids

    @cached_property
    def _sides(self) -> dict[tuple[object, ...], str]:
        sides: dict[tuple[object, ...], str] = {}
        for game in self._games():
            if any(totals := game.totals):
                sides[game.played_on, *sorted(totals)] = names = " · ".join(side_names(game.table))
                if len(game.rounds) > 1:
                    sides[_round_scores(game.rounds)] = names
        return sides

    def _games(self, deleted: bool = False) -> Iterator[GameOutline]:
        """A few at a time, so that no save waits long."""
        after = None
        while True:
            with self._store.reading() as db:
                found = game_outlines.page(db, self._group_id, after, _READ_AT_ONCE, deleted)
            if not found:
                return
            yield from found
            after = found[-1].position


def _round_scores(rounds: Sequence[Sequence[int | None]]) -> tuple[object, ...]:
    """The same in whatever order the sides are listed."""
    return tuple(sorted(tuple(total or 0 for total in side) for side in zip(*rounds, strict=True)))


def _are_twins(fingerprint: str, other: str) -> bool:
    return fingerprint.partition("-")[0] == other.partition("-")[0]
