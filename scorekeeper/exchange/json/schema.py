"""One game of a JSON export. Whatever passes here is a game that every page can show."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from typing import Annotated, TypeVar

from scorekeeper.exchange.game_record import YEARS, GameRecord
from scorekeeper.ledger.changes import Change, ChangeKind, SavedEntry, Slot
from scorekeeper.ledger.game import Game
from scorekeeper.ledger.table import NAME, Seat, Table
from scorekeeper.parsing.constraints import Boolean, ListOf, OneOf, ParsedBy, TextLine, WholeNumber
from scorekeeper.parsing.json_documents import JsonDocument
from scorekeeper.parsing.phrases import InputError, Phrase
from scorekeeper.rules.scoring.entries import NOTE, Entry
from scorekeeper.rules.settings.rule_sets import RuleSet
from scorekeeper.rules.settings.schema import MOST_PLAYERS, MOST_ROUNDS

_Item = TypeVar("_Item")
_INDEX = WholeNumber(0, 999_999)
_SHORT_TEXT = TextLine(64)


def _read_timestamp(raw: object) -> str:
    text: str = _SHORT_TEXT.read(raw)
    with suppress(ValueError):
        if datetime.fromisoformat(text).year in YEARS:
            return text
    raise InputError(Phrase("Give a date such as {example}.", example="2026-03-14"))


class _ExportedSlot(JsonDocument):
    round: Annotated[int, WholeNumber(1, MOST_ROUNDS)]
    side: Annotated[int, _INDEX]
    entry: Entry | None = None
    kept: Annotated[str | None, NOTE] = None


class _ExportedChange(JsonDocument):
    kind: Annotated[str, OneOf([kind.value for kind in ChangeKind])]
    at: Annotated[str, ParsedBy(_read_timestamp)]
    slots: tuple[_ExportedSlot, ...] = ()
    rules: Annotated[int | None, _INDEX] = None
    undoes: Annotated[int | None, _INDEX] = None
    ended: Annotated[bool | None, Boolean()] = None

    def change(self, table: Table, earlier: Sequence[Change], rule_sets: Sequence[RuleSet]) -> Change:
        slots = {
            Slot(slot.round, _item_at(table.sides, slot.side, "slots.side")): (
                None if slot.entry is None else SavedEntry(slot.entry, slot.kept)
            )
            for slot in self.slots
        }
        rules = None if self.rules is None else _item_at(rule_sets, self.rules, "rules")
        change = Change(ChangeKind(self.kind), slots, rules, self.undoes, self.at, ended=self.ended)
        if len(slots) != len(self.slots) or not _is_possible(change, earlier):
            raise InputError(Phrase("This change does not hold what a “{kind}” holds.", kind=self.kind))
        return change


class _ExportedSeat(JsonDocument):
    side: Annotated[int, _INDEX]
    name: Annotated[str, NAME] = ""


class ExportedGame(JsonDocument):
    id: Annotated[str, _SHORT_TEXT]
    date: Annotated[str, ParsedBy(_read_timestamp)]
    note: Annotated[str, NOTE] = ""
    rules: Annotated[int, _INDEX]
    sides: Annotated[tuple[str, ...], ListOf(NAME, 2, MOST_PLAYERS)]
    seats: list[_ExportedSeat]
    first_dealer: Annotated[int, _INDEX] = 0
    changes: list[_ExportedChange]

    def record(self, rule_sets: Sequence[RuleSet]) -> GameRecord:
        if not self.id:
            raise InputError(Phrase("This is needed."), "id")
        table = self._table()
        changes: list[Change] = []
        for index, given in enumerate(self.changes):
            try:
                changes.append(given.change(table, changes, rule_sets))
            except InputError as error:
                raise error.within(f"changes.{index}") from None
        game = Game(_item_at(rule_sets, self.rules, "rules"), table, tuple(changes))
        return GameRecord(self.id, datetime.fromisoformat(self.date).date(), self.note, game)

    def _table(self) -> Table:
        sides = range(len(self.sides))
        seats = tuple(Seat(_item_at(sides, seat.side, "seats.side"), seat.name) for seat in self.seats)
        table = Table(self.sides, seats, self.first_dealer)
        # Seating the same players afresh refuses an empty side and a table that is too large.
        Table.seated([("", table.players(side)) for side in sides])
        _item_at(seats, self.first_dealer, "first_dealer")
        return table


def _item_at(items: Sequence[_Item], index: int, field: str) -> _Item:
    if index >= len(items):
        raise InputError(Phrase("This file has nothing with the number {number}.", number=index), field)
    return items[index]


def _is_possible(change: Change, earlier: Sequence[Change]) -> bool:
    if change.kind == ChangeKind.UNDO:
        number = change.undoes or 0
        return 1 <= number <= len(earlier) and _affected_parts(change) == _affected_parts(earlier[number - 1])
    held = list(change.slots.values())
    in_one_round = len({slot.round for slot in change.slots}) == 1
    if change.undoes is not None or bool(change.rules) != (change.kind == ChangeKind.RULES):
        return False
    if change.ended != (True if change.kind == ChangeKind.END else None):
        return False
    match change.kind:
        case ChangeKind.SAVE | ChangeKind.CORRECT:
            return in_one_round and all(held)
        case ChangeKind.WITHDRAW:
            return held == [None]
        case ChangeKind.SWAP:
            return in_one_round and len(held) == 2
    return not held


def _affected_parts(change: Change) -> tuple[set[Slot], bool, bool]:
    return set(change.slots), change.rules is None, change.ended is None
