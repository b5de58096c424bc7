"""Bringing a file's games into a group: all of them or none, and none of them twice."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import count

from scorekeeper.exchange.game_record import FileContents, GameRecord, check_size
from scorekeeper.exchange.import_options import ImportOptions
from scorekeeper.exchange.import_report import ImportedGame, ImportReport
from scorekeeper.exchange.importer import read_games
from scorekeeper.exchange.spreadsheet.fingerprints import Fingerprints
from scorekeeper.parsing.phrases import InputError, Phrase
from scorekeeper.rules.settings.rule_sets import RuleSet
from scorekeeper.services import access
from scorekeeper.services.games import MOST_CHANGES
from scorekeeper.services.house_rules import MOST_RULE_SETS
from scorekeeper.services.quotas import Quotas
from scorekeeper.storage.database import temporary_bytes
from scorekeeper.storage.store import Database, Store
from scorekeeper.storage.tables import bulk_import, games, house_rules
from scorekeeper.wording.names import side_names

_GAMES_BETWEEN_CHECKS = 100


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
        progress: Callable[[float], None] = lambda share: None,
    ) -> ImportReport:
        """Everything is read and scored before the write begins, which keeps the write short."""
        with self._store.reading() as db:
            group_id = access.to_group(db, key)
            known, saved_rules = bulk_import.uids(db, group_id), _saved_house_rules(db, group_id)
        self._quotas.check_import(0)
        contents = read_games(content, choices or ImportOptions(), saved_rules, datetime.now().astimezone())
        new_rules = _new_house_rules(contents.house_rules, saved_rules)
        if contents.is_spreadsheet:
            known.update(self._fingerprints(group_id))
        found = []
        with self._store.without_transaction() as own, bulk_import.staging_tables(own) as staged:
            for record in _within_limits(contents, progress):
                scores = record.scores
                totals = tuple(zip(side_names(record.game.table), scores.totals, strict=True))
                found.append(
                    ImportedGame(
                        record.uid, record.played_on, totals, scores.finished, record.uid not in known
                    )
                )
                if found[-1].is_new and not dry_run:
                    staged.add(record)
                # Each game gets its own copy of the rules, so a small file can take a great deal of room.
                if len(found) % _GAMES_BETWEEN_CHECKS == 0:
                    self._quotas.check_import(temporary_bytes(own))
            if not dry_run:
                self._quotas.check_import(temporary_bytes(own))
                with self._store.writing() as db:
                    late = staged.insert_staged(access.to_group(db, key))
                    new_rules = _new_house_rules(contents.house_rules, _saved_house_rules(db, group_id))
                    for rules in new_rules:
                        house_rules.add(db, group_id, rules)
                found = [replace(game, is_new=False) if game.uid in late else game for game in found]
        return ImportReport(found, [rules.name for rules in new_rules], contents.remarks)

    def _fingerprints(self, group_id: int) -> Iterator[str]:
        """Of the games as they stand, so that the group's own CSV export adds nothing either."""
        fingerprints = Fingerprints()
        with self._store.reading() as db:
            listed = games.newest(db, group_id, -1)
        for game_id, _ in listed:
            with self._store.reading() as db:
                outline = bulk_import.outline(db, game_id)
            if outline:
                yield fingerprints.take(*outline)


def _within_limits(contents: FileContents, progress: Callable[[float], None]) -> Iterator[GameRecord]:
    changes = 0
    for number, (record, share) in enumerate(contents.games, 1):
        if len(record.game.changes) > MOST_CHANGES:
            raise InputError(Phrase("A game takes at most {most} changes.", most=MOST_CHANGES))
        changes += len(record.game.changes)
        check_size(number, changes)
        progress(share)
        yield record


def _saved_house_rules(db: Database, group_id: int) -> list[RuleSet]:
    return [record.rules for record in house_rules.of_group(db, group_id).values() if record.rules]


def _new_house_rules(offered: Sequence[RuleSet], saved: Sequence[RuleSet]) -> list[RuleSet]:
    """Rules whose name is taken by different ones get a number after it."""
    by_name, new = {rules.name.casefold(): rules for rules in saved}, []
    for rules in offered:
        for number in count(1):
            named = rules if number == 1 else replace(rules, name=f"{rules.name[:90].strip()} ({number})")
            holder = by_name.setdefault(named.name.casefold(), named)
            if holder is named:
                new.append(named)
            if replace(holder, name=rules.name) == rules:
                break
        if len(by_name) > MOST_RULE_SETS:
            raise InputError(
                Phrase("A group keeps at most {most} rule sets. Delete one first.", most=MOST_RULE_SETS)
            )
    return new
