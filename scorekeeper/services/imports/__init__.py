"""Bringing a file into a group: all of it or none, and none of it twice."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from scorekeeper.exchange.game_record import GameRecord, ParsedImport, check_size
from scorekeeper.exchange.import_options import ImportOptions
from scorekeeper.exchange.import_report import GameStatus, ImportReport
from scorekeeper.exchange.importer import read_games
from scorekeeper.parsing.phrases import InputError, Phrase
from scorekeeper.services import access
from scorekeeper.services.imports.games import GameImporter
from scorekeeper.services.imports.house_rules import import_house_rules
from scorekeeper.services.imports.nights import import_nights
from scorekeeper.services.quotas import Quotas
from scorekeeper.storage.database import temporary_bytes
from scorekeeper.storage.errors import StorageError
from scorekeeper.storage.store import Store
from scorekeeper.storage.tables import house_rules
from scorekeeper.storage.tables.imports import bulk_import, recent_imports

_GAMES_BETWEEN_CHECKS = 100
_ATTEMPTS = 3
_LONGEST_NAME = 100

Progress = Callable[[float], None]


class Imports:
    def __init__(self, store: Store, quotas: Quotas) -> None:
        self._store = store
        self._quotas = quotas

    def run(
        self,
        key: str,
        content: bytes,
        choices: ImportOptions | None = None,
        dry_run: bool = False,
        progress: Progress = lambda share: None,
        file_name: str = "",
    ) -> ImportReport:
        """Everything is read, merged and scored before the write begins, which keeps the write short.

        If one of the file's games is changed here meanwhile, all that is done again.
        """
        for report_to in (progress, *[lambda share: None] * (_ATTEMPTS - 1)):
            with suppress(bulk_import.ChangedMeanwhile):
                return self._attempt(key, content, choices or ImportOptions(), dry_run, report_to, file_name)
        raise StorageError(
            Phrase("This file’s games kept changing here, so nothing was added. Try again between rounds.")
        )

    def _attempt(
        self,
        key: str,
        content: bytes,
        choices: ImportOptions,
        dry_run: bool,
        progress: Progress,
        file_name: str,
    ) -> ImportReport:
        with self._store.reading() as db:
            group_id = access.to_group(db, key)
            saved_rules = [row.rules for row in house_rules.of_group(db, group_id).values() if row.rules]
        self._quotas.check_import(0)
        contents = read_games(content, choices, saved_rules, datetime.now().astimezone())
        with self._store.reading() as db:
            rules = import_house_rules(db, group_id, contents, choices.bring_back, dry_run=True)
        importer = GameImporter(self._store, group_id, contents.is_spreadsheet, choices)
        found = []
        with self._store.without_transaction() as own, bulk_import.staging_tables(own) as staged:
            for record in _within_limits(contents, progress):
                try:
                    found.append(importer.import_game(record, None if dry_run else staged))
                except InputError as error:
                    raise error.within(f"games.{len(found)}") from None
                # Each game gets its own copy of the rules, so a small file can take a great deal of room.
                if len(found) % _GAMES_BETWEEN_CHECKS == 0:
                    self._quotas.check_import(temporary_bytes(own))
            taken = {
                game.uid for game in found if game.status not in (GameStatus.DELETED, GameStatus.LEFT_OUT)
            }
            with self._store.reading() as db:
                nights = import_nights(db, group_id, contents.nights, taken, None)
            report = ImportReport(found, rules, contents.remarks, nights=nights)
            if dry_run or not report.changes_anything:
                return report
            self._quotas.check_import(temporary_bytes(own))
            with self._store.writing() as db:
                access.to_group(db, key)
                import_id = recent_imports.begin(
                    db, group_id, _printable(file_name), datetime.now().astimezone()
                )
                with recent_imports.noting_games(db, group_id, import_id):
                    staged.write(group_id)
                before = house_rules.of_group(db, group_id)
                rules = import_house_rules(db, group_id, contents, choices.bring_back, dry_run=False)
                recent_imports.note_rules(db, import_id, before, house_rules.of_group(db, group_id))
                nights = import_nights(db, group_id, contents.nights, taken, import_id)
        return replace(report, rules=rules, nights=nights, id=import_id)


def _printable(file_name: str) -> str:
    return "".join(filter(str.isprintable, file_name[:_LONGEST_NAME]))


def _within_limits(contents: ParsedImport, progress: Progress) -> Iterator[GameRecord]:
    changes = 0
    for number, (record, share) in enumerate(contents.games, 1):
        changes += len(record.game.changes)
        check_size(number, changes)
        progress(share)
        yield record
