"""The JSON export: everything about some games but their keys."""

import json
from collections.abc import Iterable
from typing import Any

from scorekeeper.exchange.game_record import GameRecord
from scorekeeper.ledger.changes import Change
from scorekeeper.rules.settings.rule_sets import RuleSet

FORMAT = "scorekeeper"
VERSION = 1


class _RuleSetIndex:
    """Rules are longer than a game, so each set is written once and games give its index in the list."""

    def __init__(self) -> None:
        self.indexes: dict[str, int] = {}
        self._last: tuple[RuleSet | None, int] = None, 0

    def index(self, rules: RuleSet) -> int:
        if rules is not self._last[0]:
            self._last = rules, self.indexes.setdefault(_rules(rules), len(self.indexes))
        return self._last[1]


def write_json(records: Iterable[GameRecord], house_rules: Iterable[RuleSet] = ()) -> bytes:
    """One game to a line, so that the file can be searched and compared."""
    rule_sets = _RuleSetIndex()
    games = [_compact(_game(record, rule_sets)) for record in records]
    lists = {"house_rules": map(_rules, house_rules), "rule_sets": rule_sets.indexes, "games": games}
    parts = [f'"{name}": [\n' + ",\n".join(lines) + "\n]" for name, lines in lists.items()]
    return (f'{{"format": "{FORMAT}", "version": {VERSION},\n' + ",\n".join(parts) + "}\n").encode()


def _game(record: GameRecord, rule_sets: _RuleSetIndex) -> dict[str, Any]:
    game, table = record.game, record.game.table
    return {
        "id": record.uid,
        "date": record.played_on.isoformat(),
        "note": record.note,
        "rules": rule_sets.index(game.first_rules),
        "sides": table.side_names,
        "seats": [{"side": seat.side, "name": seat.name} for seat in table.seats],
        "first_dealer": table.first_dealer,
        "changes": [_change(change, rule_sets) for change in game.changes],
    }


def _change(change: Change, rule_sets: _RuleSetIndex) -> dict[str, Any]:
    slots = [
        _without_none(**slot._asdict(), entry=saved and saved.entry.document(), kept=saved and saved.kept)
        for slot, saved in change.slots.items()
    ]
    return _without_none(
        kind=change.kind.value,
        at=change.at,
        slots=slots or None,
        rules=change.rules and rule_sets.index(change.rules),
        undoes=change.undoes,
        ended=change.ended,
    )


def _without_none(**fields: object) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}


def _rules(rules: RuleSet) -> str:
    return _compact(rules.document())


def _compact(document: object) -> str:
    return json.dumps(document, ensure_ascii=False, separators=(",", ":"))
