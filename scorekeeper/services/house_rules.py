"""A group's own rule sets. Games keep their own copies, so nothing here ever rescores one."""

from dataclasses import dataclass

from scorekeeper.ledger.refusals import NotFound, OutOfTurn
from scorekeeper.rules.phrases import Phrase, Unreadable
from scorekeeper.rules.rule_sets import RuleSet
from scorekeeper.services import access
from scorekeeper.storage import house_rules
from scorekeeper.storage.house_rules import HouseRecord
from scorekeeper.storage.store import Store

MOST_RULE_SETS = 100


@dataclass(frozen=True)
class House:
    id: int
    rules: RuleSet


class HouseRules:
    def __init__(self, store: Store) -> None:
        self._store = store

    def of(self, key: str) -> list[House]:
        with self._store.reading() as db:
            return _in_use(house_rules.of_group(db, access.to_group(db, key)))

    def record(self, key: str, house_id: int) -> HouseRecord:
        with self._store.reading() as db:
            return _find(house_rules.of_group(db, access.to_group(db, key)), house_id)

    def add(self, key: str, rules: RuleSet) -> int:
        with self._store.writing() as db:
            group_id = access.to_group(db, key)
            saved = _in_use(house_rules.of_group(db, group_id))
            if same := [house for house in saved if house.rules == rules]:
                return same[0].id
            if len(saved) >= MOST_RULE_SETS:
                raise OutOfTurn(
                    Phrase("A group keeps at most {most} rule sets. Delete one first.", most=MOST_RULE_SETS)
                )
            _require_own_name(rules, saved)
            return house_rules.add(db, group_id, rules)

    def put(self, key: str, house_id: int, rules: RuleSet | None) -> None:
        """Replace a rule set, or with None delete it."""
        with self._store.writing() as db:
            records = house_rules.of_group(db, access.to_group(db, key))
            if rules != _find(records, house_id).rules:
                if rules:
                    _require_own_name(rules, [house for house in _in_use(records) if house.id != house_id])
                house_rules.put(db, house_id, rules)

    def undo(self, key: str, house_id: int, revision: int | None) -> None:
        """Take back the change that made `revision`. A second tap finds a later one, and does nothing."""
        with self._store.writing() as db:
            record = _find(house_rules.of_group(db, access.to_group(db, key)), house_id)
            if record.revision == revision:
                house_rules.put(db, house_id, record.previous)


def _in_use(records: dict[int, HouseRecord]) -> list[House]:
    houses = [House(record.id, record.rules) for record in records.values() if record.rules]
    return sorted(houses, key=lambda house: house.rules.name.casefold())


def _find(records: dict[int, HouseRecord], house_id: int) -> HouseRecord:
    if house_id not in records:
        raise NotFound(Phrase("This group has no such rule set."))
    return records[house_id]


def _require_own_name(rules: RuleSet, others: list[House]) -> None:
    if not rules.name:
        raise Unreadable(Phrase("Give these rules a name, so that you can find them again."), "name")
    if any(house.rules.name.casefold() == rules.name.casefold() for house in others):
        raise Unreadable(
            Phrase("This group already has rules called “{name}”. Choose another name.", name=rules.name),
            "name",
        )
