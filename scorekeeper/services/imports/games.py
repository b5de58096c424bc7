"""What becomes of each game in a file: it is added, merged with the group's copy, or left out."""

from dataclasses import replace

from scorekeeper.exchange.game_record import GameRecord
from scorekeeper.exchange.import_options import ImportOptions
from scorekeeper.exchange.import_report import GameStatus, ImportedGame
from scorekeeper.ledger.game import MOST_CHANGES, TOO_MANY_CHANGES
from scorekeeper.ledger.merging.clashes import clashes
from scorekeeper.ledger.merging.merge import merge
from scorekeeper.ledger.refusals import LimitReached
from scorekeeper.parsing.phrases import InputError, Phrase
from scorekeeper.services.imports.known_games import KnownGames
from scorekeeper.storage.store import Store
from scorekeeper.storage.tables import games
from scorekeeper.storage.tables.imports import bulk_import
from scorekeeper.storage.tables.imports.bulk_import import BulkImport, ChangedMeanwhile
from scorekeeper.storage.tables.keys import Role
from scorekeeper.wording.games.merges import details_not_taken, merge_effects
from scorekeeper.wording.language import _
from scorekeeper.wording.names import side_names


class GameImporter:
    def __init__(self, store: Store, group_id: int, is_spreadsheet: bool, choices: ImportOptions) -> None:
        self._store, self._known = store, KnownGames(store, group_id)
        self._is_spreadsheet, self._choices = is_spreadsheet, choices

    def import_game(self, record: GameRecord, staged: BulkImport | None) -> ImportedGame:
        """With nowhere to stage it, this only says what would be done."""
        uid = self._known.uid_of(record.uid) if self._is_spreadsheet else record.uid
        deleted = uid in self._known.deleted
        if deleted and not self._choices.bring_back:
            return _described(record, GameStatus.DELETED)
        if uid not in self._known.ids:
            return self._add(record, deleted, staged)
        if self._is_spreadsheet and not deleted:
            return _described(record, GameStatus.ALREADY_HERE)
        return self._merge(record, self._known.ids[uid], deleted, staged)

    def _add(self, record: GameRecord, deleted: bool, staged: BulkImport | None) -> ImportedGame:
        status, remarks = GameStatus.BROUGHT_BACK if deleted else GameStatus.NEW, []
        if not deleted and (sides := self._known.look_alike(record)):
            status = GameStatus.LEFT_OUT if self._choices.skip_look_alikes else GameStatus.LOOK_ALIKE
            remarks.append(_("Looks like a game that is already here: {sides}", sides=sides))
        if staged and status != GameStatus.LEFT_OUT:
            staged.add(record)
        return replace(_described(record, status), remarks=tuple(remarks))

    def _merge(
        self, record: GameRecord, game_id: int, deleted: bool, staged: BulkImport | None
    ) -> ImportedGame:
        with self._store.reading() as db:
            if bulk_import.is_deleted(db, game_id) != deleted:
                raise ChangedMeanwhile
            stored = games.load(db, game_id)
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
