"""A group's own rule sets. Each keeps what it was before its last change, for undoing it."""

import json
from dataclasses import dataclass

from sqlite_utils import Database

from scorekeeper.rules.settings.rule_sets import RuleSet
from scorekeeper.storage.tables.games import read_rules


@dataclass(frozen=True)
class RuleSetRow:
    id: int
    #: None once deleted.
    rules: RuleSet | None
    #: None for one that is new.
    previous: RuleSet | None
    revision: int


def of_group(db: Database, group_id: int) -> dict[int, RuleSetRow]:
    rows = db.execute("SELECT id, rules, previous, revision FROM house_rules WHERE group_id = ?", (group_id,))
    return {
        house_id: RuleSetRow(
            house_id, rules and read_rules(rules), previous and read_rules(previous), revision
        )
        for house_id, rules, previous, revision in rows
    }


def add(db: Database, group_id: int, rules: RuleSet) -> int:
    house_id = db.execute("INSERT INTO house_rules (group_id) VALUES (?)", (group_id,)).lastrowid or 0
    put(db, house_id, rules)
    return house_id


def put(db: Database, house_id: int, rules: RuleSet | None) -> None:
    db.execute(
        "UPDATE house_rules SET previous = rules, rules = ?, revision = revision + 1 WHERE id = ?",
        (rules and json.dumps(rules.document()), house_id),
    )
