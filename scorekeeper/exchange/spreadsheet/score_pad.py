"""One game's totals, gathered from a spreadsheet's rows."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date

from scorekeeper.exchange.spreadsheet.grid import Row
from scorekeeper.exchange.spreadsheet.names import match_key, read_name, split_players
from scorekeeper.ledger.changes import Change, ChangeKind, SavedEntry, Slot
from scorekeeper.ledger.table import Table
from scorekeeper.parsing.phrases import InputError, Phrase, excerpt
from scorekeeper.rules.scoring.entries import SIGNED_POINTS, Entry


@dataclass
class PadSide:
    #: How often each spelling of its name, and of its players, was used.
    labels: Counter[str] = field(default_factory=Counter)
    line_ups: Counter[str] = field(default_factory=Counter)
    #: By round. None where the cell was there, and empty.
    totals: dict[int, int | None] = field(default_factory=dict)

    @property
    def label(self) -> str:
        return max(self.labels, key=self.labels.__getitem__)

    @property
    def players(self) -> str:
        return max(self.line_ups, key=self.line_ups.__getitem__, default="")

    @property
    def total(self) -> int:
        return sum(filter(None, self.totals.values()))

    def seated(self) -> tuple[str, list[str]]:
        """A side that is called "Ana & Bo" goes by its players' names."""
        if self.players:
            name = "" if self.label == self.players else read_name(self.label)
            return name, split_players(self.players)
        players = split_players(self.label)
        return ("", players) if " & " in self.label and all(players) else (read_name(self.label), [""])


@dataclass
class ScorePad:
    first_row: Row
    label: str
    day: date | None
    rules: str
    sides: dict[str, PadSide] = field(default_factory=dict)

    def write(self, number: int, label: str, players: str, total: int | None) -> None:
        side = self.sides.setdefault(match_key(label), PadSide())
        if number in side.totals:
            reason = Phrase(
                "“{side}” already has a round {round}. Give each game its own number in a “game” column.",
                side=excerpt(label),
                round=number,
            )
            raise InputError(reason)
        if (
            players
            and side.players
            and players != side.players
            and _player_keys(players) != _player_keys(side.players)
        ):
            raise InputError(Phrase("“{side}” had other players earlier in this game.", side=excerpt(label)))
        side.labels[label] += 1
        if players:
            side.line_ups[players] += 1
        side.totals[number] = None if total is None else SIGNED_POINTS.read(total)

    def check(self, label: str, stated: int) -> None:
        side = self.sides.get(match_key(label))
        if stated != (found := side.total if side else 0):
            raise wrong_total(label, stated, found)

    def table(self) -> Table:
        if len(self.sides) < 2:
            raise InputError(Phrase("The game that starts here has only one side. Check its game and date."))
        try:
            return Table.seated([side.seated() for side in self.sides.values()])
        except InputError as error:
            raise InputError(error.reason) from None

    def rounds(self) -> list[list[int | None]]:
        """Only the last round may lack a side's row: elsewhere, that is a mistyped name or number."""
        sides = self.sides.values()
        last = max((n for side in sides for n, total in side.totals.items() if total is not None), default=0)
        for side in sides:
            if missing := [number for number in range(1, last) if number not in side.totals]:
                reason = Phrase(
                    "In the game that starts here, “{side}” has no round {round}.",
                    side=excerpt(side.label),
                    round=missing[0],
                )
                raise InputError(reason)
        return [[side.totals.get(number) for side in sides] for number in range(1, last + 1)]


def save_changes(rounds: list[list[int | None]], at: str) -> tuple[Change, ...]:
    return tuple(
        Change(ChangeKind.SAVE, {Slot(number, side): SavedEntry(Entry(adjustment=total))}, at=at)
        for number, totals in enumerate(rounds, 1)
        for side, total in enumerate(totals)
        if total is not None
    )


def wrong_total(label: str, stated: int, found: int) -> InputError:
    return InputError(
        Phrase(
            "The total for “{side}” says {stated}, but the rounds add up to {found}.",
            side=excerpt(label),
            stated=stated,
            found=found,
        )
    )


def _player_keys(players: str) -> list[str]:
    return sorted(map(match_key, split_players(players)))
