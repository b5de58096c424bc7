"""What a game has besides its changes: its date, note, names, seats and first rules.

Each edit of one names the edits that it replaced. That, and no clock, tells a later value from an older one
and from one that was written on another copy meanwhile.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from typing import Any, NamedTuple, Self

from scorekeeper.ledger.merging.derived_ids import derived_id
from scorekeeper.ledger.refusals import LimitReached
from scorekeeper.ledger.table import Seat, Table
from scorekeeper.parsing.phrases import Phrase
from scorekeeper.rules.settings.rule_sets import RuleSet, restore
from scorekeeper.rules.settings.schema import MOST_PLAYERS

MOST_DETAIL_EDITS = 1000

DATE, NOTE, FIRST_RULES, SEATING = "date", "note", "first_rules", "seating"
#: One of each for every side that a game can have, so that two copies can each rename another.
SIDE_NAMES = tuple(f"side_name.{side}" for side in range(MOST_PLAYERS))
PLAYERS = tuple(f"players.{side}" for side in range(MOST_PLAYERS))

_BLANK: dict[str, Any] = {NOTE: ""} | dict.fromkeys(SIDE_NAMES, "") | {detail: [] for detail in PLAYERS}


class DetailEdit(NamedTuple):
    id: str
    detail: str
    #: As JSON.
    value: Any
    replaces: tuple[str, ...]


@dataclass(frozen=True)
class Details:
    played_on: date
    note: str
    table: Table
    first_rules: RuleSet
    #: Oldest first. A detail that was never edited has none.
    edits: tuple[DetailEdit, ...] = field(default=(), compare=False)

    @cached_property
    def values(self) -> dict[str, Any]:
        table = self.table
        return {
            DATE: self.played_on.isoformat(),
            FIRST_RULES: self.first_rules.document(),
            **_BLANK,
            NOTE: self.note,
            **{SIDE_NAMES[side]: name for side, name in enumerate(table.side_names)},
            **{PLAYERS[side]: table.players(side) for side in table.sides},
            SEATING: dict(zip(("sides", "first_dealer"), table.seating, strict=True)),
        }

    @cached_property
    def current(self) -> dict[str, list[DetailEdit]]:
        """For each edited detail, the edits not yet replaced. The one that stands is first."""
        found: dict[str, list[DetailEdit]] = defaultdict(list)
        replaced: set[tuple[str, str]] = set()
        for edit in self.edits:
            if (edit.detail, edit.id) not in replaced:
                before = found[edit.detail]
                others = [other for other in before if other.id not in edit.replaces]
                stands = before and before[0].id in edit.replaces
                found[edit.detail] = [edit, *others] if stands else [*others, edit]
                replaced.update((edit.detail, earlier) for earlier in edit.replaces)
        return dict(found)

    def edited(self, wanted: Self, new_id: Callable[[], str] | None = None) -> Self:
        """`wanted`, with the edits that lead to it. With no `new_id`, their ids are derived."""
        edits = list(self.edits)
        for detail, value in wanted.values.items():
            if value != self._standing[detail]:
                if not (seen := self.current.get(detail)):
                    seen = [self._first_edit(detail)]
                    edits += seen
                replaces = tuple(edit.id for edit in seen if edit.value == seen[0].value)
                edit_id = new_id() if new_id else derived_id(detail, value, replaces)
                edits.append(DetailEdit(edit_id, detail, value, replaces))
        return replace(wanted, edits=tuple(edits))

    def missing_from(self, other: Self) -> list[DetailEdit]:
        """The edits to append here, for this copy to know all that the other does."""
        known, found = {(edit.detail, edit.id) for edit in self.edits}, []
        for detail, value in other.values.items():
            if detail in self.current or detail in other.current or value != self.values[detail]:
                # A first value is written down only now that something may take its place.
                found += [copy._first_edit(detail) for copy in (self, other) if detail not in copy.current]
        unique = {(edit.detail, edit.id): edit for edit in (*found, *other.edits)}
        return [edit for key, edit in unique.items() if key not in known]

    def after(self, edits: Iterable[DetailEdit], sides_needed: int) -> Self:
        return replace(self, edits=(*self.edits, *edits)).with_choices({}, sides_needed)

    def with_choices(self, chosen: Mapping[str, Any], sides_needed: int) -> Self:
        """As the edits that stand, or these values in their place, leave the details.

        The first `sides_needed` sides have entries, so they stay though another copy took them out.
        """
        values = self._standing | dict(chosen)
        sides = max(2, sides_needed, *(side + 1 for side, detail in enumerate(PLAYERS) if values[detail]))
        players = [values[detail] or self._last_players(detail) for detail in PLAYERS[:sides]]
        table = _table([values[detail] for detail in SIDE_NAMES[:sides]], players, values[SEATING])
        same_rules = values[FIRST_RULES] == self.first_rules.document()
        rules = self.first_rules if same_rules else restore(values[FIRST_RULES])
        return type(self)(date.fromisoformat(values[DATE]), values[NOTE], table, rules, self.edits)

    def within_limits(self) -> Self:
        if len(self.edits) > MOST_DETAIL_EDITS:
            raise LimitReached(
                Phrase("A game takes at most {most} edits of names, date and note.", most=MOST_DETAIL_EDITS)
            )
        if len(self.table.seats) > MOST_PLAYERS:
            raise LimitReached(Phrase("A game takes at most {most} players in all.", most=MOST_PLAYERS))
        return self

    @cached_property
    def _standing(self) -> dict[str, Any]:
        return self.values | {detail: edits[0].value for detail, edits in self.current.items()}

    def _first_edit(self, detail: str) -> DetailEdit:
        """The value that a game began with, or had in version 0.1.0. It outranks only a blank one."""
        value = self.values[detail]
        blank = (derived_id(detail, _BLANK[detail]),) if value and detail in _BLANK else ()
        return DetailEdit(derived_id(detail, value), detail, value, blank)

    def _last_players(self, detail: str) -> list[str]:
        seated = [edit for edit in self.edits if edit.detail == detail and edit.value]
        replaced = {earlier for edit in seated for earlier in edit.replaces}
        return min((edit.value for edit in seated if edit.id not in replaced), default=[""])


def _table(names: list[str], players: list[list[str]], seating: Mapping[str, Any]) -> Table:
    """The seating may be from a copy with other players. Spare seats go, and spare players sit last."""
    waiting = {side: list(named) for side, named in enumerate(players)}
    seats, dealer = list[Seat](), 0
    for place, side in enumerate(seating["sides"]):
        if place == seating["first_dealer"]:
            dealer = len(seats)
        if waiting.get(side):
            seats.append(Seat(side, waiting[side].pop(0)))
    seats += [Seat(side, name) for side, named in waiting.items() for name in named]
    return Table(tuple(names), tuple(seats), dealer % len(seats))
