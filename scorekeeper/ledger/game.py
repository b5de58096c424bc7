"""A game, and what its history leaves standing."""

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from scorekeeper.ledger.changes import Change, SavedEntry, Slot
from scorekeeper.ledger.table import Table
from scorekeeper.rules.settings.rule_sets import RuleSet
from scorekeeper.rules.settings.schema import Settings


@dataclass(frozen=True)
class Game:
    first_rules: RuleSet
    table: Table
    changes: tuple[Change, ...] = ()
    #: The group's rule set of the same name as it stood then, which shows whether it has been edited since.
    house_rules_at_start: RuleSet | None = field(default=None, compare=False)

    @cached_property
    def rules(self) -> RuleSet:
        return next((change.rules for change in reversed(self.changes) if change.rules), self.first_rules)

    @property
    def rules_revision(self) -> int:
        return sum(change.rules is not None for change in self.changes)

    @cached_property
    def ended_after(self) -> int:
        """The round after which the table ended the game early; 0 if it has not."""
        ends = [number for number, change in enumerate(self.changes, 1) if change.ended]
        return max((slot.round for slot in self.before(ends[-1]).saved), default=0) if self.ended else 0

    @cached_property
    def ended(self) -> bool:
        """Whether the table has ended the game early."""
        return next((change.ended for change in reversed(self.changes) if change.ended is not None), False)

    @cached_property
    def saved(self) -> dict[Slot, SavedEntry]:
        latest = {slot: saved for change in self.changes for slot, saved in change.slots.items()}
        return {slot: saved for slot, saved in latest.items() if saved}

    @cached_property
    def _writes(self) -> Counter[Slot]:
        return Counter(slot for change in self.changes for slot in change.slots)

    def revision(self, slot: Slot) -> int | None:
        """Counts every write to the slot, withdrawals too, so that no number ever means two entries."""
        return self._writes[slot] if slot in self.saved else None

    def settings(self, round_number: int) -> Settings:
        return self.rules.at(len(self.table.seats), self.table.solo, round_number)

    def may_leave(self) -> list[int]:
        """The seats that can be given up with every entry, past or present, staying with its side."""
        table, last = self.table, self.table.sides[-1]
        last_may_go = len(table.sides) > 2 and all(slot.side != last for slot in self._writes)
        return [
            number
            for number, seat in enumerate(table.seats)
            if len(table.players(seat.side)) > 1 or (seat.side == last and last_may_go)
        ]

    def after(self, change: Change) -> Self:
        return replace(self, changes=(*self.changes, change))

    def before(self, number: int) -> Self:
        """The game as it stood before the change with this number."""
        return replace(self, changes=self.changes[: number - 1])
