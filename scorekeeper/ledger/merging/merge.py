"""Adding to one copy of a game all that another knows. Nothing here is ever moved or taken away."""

from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from typing import Self, TypeVar

from scorekeeper.ledger.changes import Change
from scorekeeper.ledger.game import Game
from scorekeeper.ledger.merging.derived_ids import with_ids
from scorekeeper.ledger.merging.details import DetailEdit, Details
from scorekeeper.ledger.versions import START, same
from scorekeeper.parsing.phrases import InputError, Phrase


@dataclass(frozen=True)
class GameCopy:
    """All of a game that travels."""

    #: The same in every copy. It opens nothing.
    uid: str
    played_on: date
    note: str
    game: Game
    #: None where it is not known which details were edited, as in a file from version 0.1.0.
    detail_edits: tuple[DetailEdit, ...] | None = ()

    @cached_property
    def details(self) -> Details:
        game = self.game
        return Details(self.played_on, self.note, game.table, game.first_rules, self.detail_edits or ())

    def with_details(self, details: Details) -> Self:
        game = replace(self.game, table=details.table, first_rules=details.first_rules)
        return replace(
            self, played_on=details.played_on, note=details.note, game=game, detail_edits=details.edits
        )


_Copy = TypeVar("_Copy", bound=GameCopy)


def merge(here: _Copy, there: GameCopy) -> _Copy:
    """`here` itself, where the other copy has nothing to add."""
    changes = _missing_changes(here.game, there.game)
    # Such a file may be years old, and would bring up again every name that has been put right since.
    edits = [] if there.detail_edits is None and not changes else here.details.missing_from(there.details)
    if not changes and not edits:
        return here
    game = replace(here.game, changes=(*here.game.changes, *changes))
    return replace(here, game=game).with_details(
        here.details.after(edits, game.sides_entered).within_limits()
    )


def _missing_changes(here: Game, there: Game) -> list[Change]:
    """In the other copy's order, numbered to follow this copy's, whose own numbers open pages still use."""
    known = {change.id: number for number, change in enumerate(with_ids(here.changes), 1)}
    numbers, missing = {START: START}, list[Change]()
    for number, change in enumerate(with_ids(there.changes), 1):
        if change.id in known:
            numbers[number] = known[change.id]
            if not _same_writes(change, here.changes[numbers[number] - 1]):
                reason = Phrase("This change was edited in the file. Correct the game itself instead.")
                raise InputError(reason, f"changes.{number - 1}")
            continue
        numbers[number] = len(here.changes) + len(missing) + 1
        replaced = there.versions.replaced[number].values()
        missing.append(
            replace(
                change,
                undoes=change.undoes and numbers[change.undoes],
                replaces=tuple(tuple(numbers[version] for version in versions) for versions in replaced),
                last_round=there.versions.last_round.get(number) or None,
            )
        )
    return missing


def _same_writes(one: Change, other: Change) -> bool:
    ours, theirs = one.writes, other.writes
    return ours == theirs or (list(ours) == list(theirs) and all(map(same, ours.values(), theirs.values())))
