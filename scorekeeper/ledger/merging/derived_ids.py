"""Ids worked out from what a thing is, so that every copy gives it the same one without being told.

They are stored and exported, so a change here would make old files merge as if they were new.
"""

import hashlib
import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from scorekeeper.ledger.changes import Change
from scorekeeper.rules.settings.rule_sets import RuleSet
from scorekeeper.rules.settings.schema import DEFAULTS

MOST_RULE_VERSIONS = 100

_as_text = json.JSONEncoder(sort_keys=True).encode


def derived_id(*facts: object) -> str:
    return hashlib.sha256(_as_text(facts).encode()).hexdigest()[:16]


def rules_id(rules: RuleSet) -> str:
    """Settings at their defaults are left out, so that adding a setting changes no id."""
    base = {path: value for path, value in rules.base.items() if value != DEFAULTS[path]}
    return derived_id(rules.name, rules.extends, base, rules.overrides)


def with_ids(changes: Iterable[Change]) -> tuple[Change, ...]:
    """Changes from version 0.1.0 or from a spreadsheet have none.

    Each id takes in the one before it, so two copies agree for just as long as their histories do.
    """
    found: list[Change] = []
    for change in changes:
        found.append(change if change.id else replace(change, id=change_id(change, found)))
    return tuple(found)


def change_id(change: Change, earlier: Sequence[Change]) -> str:
    after = earlier[-1].id if earlier else ""
    slots = [(slot, saved and (saved.entry.document(), saved.kept)) for slot, saved in change.slots.items()]
    rules = change.rules and rules_id(change.rules)
    return derived_id(after, change.kind, change.at, slots, rules, change.undoes, change.ended)


def with_version(versions: Sequence[str], rules: RuleSet | None) -> tuple[str, ...]:
    """The ids of a house rule set's versions, oldest first, once it has become `rules`.

    The number that an import puts after a name makes no new version, or it would travel back as one.
    """
    if rules:
        latest = rules_id(replace(rules, name=re.sub(r"( \(\d+\))+$", "", rules.name)[:90].strip()))
        versions = versions if latest in versions[-1:] else (*versions, latest)
    return tuple(versions[-MOST_RULE_VERSIONS:])
