"""Knowing a spreadsheet's game again, by what it says."""

import hashlib
import json
from collections import Counter
from collections.abc import Sequence
from datetime import date

from scorekeeper.exchange.spreadsheet.names import plain, side_labels
from scorekeeper.ledger.table import Table


class Fingerprints:
    """Two games that are alike in everything are told apart by which came first."""

    def __init__(self) -> None:
        self._seen: Counter[str] = Counter()

    def take(self, day: date | None, table: Table, rounds: Sequence[Sequence[int | None]]) -> str:
        """A game keeps this as its id, so a change here would make old files import a second time."""
        sides = sorted(
            json.dumps([plain(label), sorted(map(plain, filter(None, table.players(side)))), totals])
            for side, label in enumerate(side_labels(table))
            for totals in [[played[side] for played in rounds]]
        )
        digest = hashlib.sha256(f"{day}{''.join(sides)}".encode()).hexdigest()[:24]
        self._seen[digest] += 1
        return f"{digest}-{self._seen[digest]}"
