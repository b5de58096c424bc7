"""What becomes of each game in a file: it is added, merged with the group's copy, or left out."""

from collections.abc import Iterator
from dataclasses import replace

from scorekeeper.exchange.game_record import GameRecord
from scorekeeper.exchange.import_report import GameStatus, ImportedGame
from scorekeeper.exchange.spreadsheet.fingerprints import Fingerprints
from scorekeeper.ledger.game import MOST_CHANGES, TOO_MANY_CHANGES
from scorekeeper.ledger.merging.clashes import clashes
from scorekeeper.ledger.merging.merge import merge
from scorekeeper.ledger.refusals import LimitReached
from scorekeeper.parsing.phrases import InputError, Phrase
from scorekeeper.storage.store import Store
from scorekeeper.storage.tables import bulk_import, deleted_games, games
from scorekeeper.storage.tables.bulk_import import BulkImport, ChangedMeanwhile
from scorekeeper.storage.tables.keys import Role
from scorekeeper.wording.games.merges import details_not_taken, merge_effects
from scorekeeper.wording.names import side_names


class GameImporter:
    def __init__(self, store: Store, group_id: int, is_spreadsheet: bool, bring_back: bool) -> None:
        self._store, self._group_id = store, group_id
        self._is_spreadsheet, self._bring_back = is_spreadsheet, bring_back
        with store.reading() as db:
            self._ids = bulk_import.ids_by_uid(db, group_id)
            self._deleted = deleted_games.uids(db, group_id)
        self._alike = set(self._fingerprints()) if is_spreadsheet else set()

    def take(self, record: GameRecord, staged: BulkImport | None) -> ImportedGame:
        """With nowhere to stage it, this only says what would be done."""
        if record.uid in self._alike:
            return _described(record, GameStatus.ALREADY_HERE)
        deleted = record.uid in self._deleted
        if deleted and not self._bring_back:
            return _described(record, GameStatus.DELETED)
        if record.uid not in self._ids:
            if staged:
                staged.add(record)
            return _described(record, GameStatus.BROUGHT_BACK if deleted else GameStatus.NEW)
        if self._is_spreadsheet and not deleted:
            return _described(record, GameStatus.ALREADY_HERE)
        return self._merge(record, deleted, staged)

    def _merge(self, record: GameRecord, deleted: bool, staged: BulkImport | None) -> ImportedGame:
        with self._store.reading() as db:
            if bulk_import.is_deleted(db, self._ids[record.uid]) != deleted:
                raise ChangedMeanwhile
            stored = games.load(db, self._ids[record.uid])
        here = stored.record
        # A spreadsheet's game has no history to merge.
        merged = here if self._is_spreadsheet else _merged_within_limits(here, record)
        if merged is not here:
            status, remarks = GameStatus.MERGED, merge_effects(here, here.scores, merged, merged.scores)
        else:
            status, remarks = GameStatus.ALREADY_HERE, details_not_taken(here, record)
        if staged and (deleted or merged is not here):
            staged.add(merged, stored)
        edited = {edit.detail for edit in merged.details.edits[len(here.details.edits) :]}
        return replace(
            _described(merged, GameStatus.BROUGHT_BACK if deleted else status),
            changes_added=len(merged.game.changes) - len(here.game.changes) + len(edited),
            remarks=tuple(remarks),
            key=stored.keys[Role.SCORE],
        )

    def _fingerprints(self) -> Iterator[str]:
        """Of the games as they stand, so that the group's own CSV export adds nothing either."""
        fingerprints = Fingerprints()
        with self._store.reading() as db:
            listed = games.newest(db, self._group_id, -1)
        for game_id, _ in listed:
            with self._store.reading() as db:
                outline = bulk_import.outline(db, game_id)
            if outline:
                yield fingerprints.take(*outline)


def _merged_within_limits(here: GameRecord, there: GameRecord) -> GameRecord:
    try:
        merged = merge(here, there)
        if len(merged.game.changes) > MOST_CHANGES:
            raise LimitReached(TOO_MANY_CHANGES)
    except LimitReached as limit:
        reason = Phrase(
            "The two copies of “{sides}” cannot be put together. {reason}",
            sides=" · ".join(side_names(here.game.table)),
            reason=limit.reason,
        )
        raise InputError(reason) from None
    return merged


def _described(record: GameRecord, status: GameStatus) -> ImportedGame:
    totals = tuple(zip(side_names(record.game.table), record.scores.totals, strict=True))
    in_doubt = 0 if status == GameStatus.DELETED else len(clashes(record))
    return ImportedGame(record.uid, record.played_on, totals, record.scores.finished, status, in_doubt)
