"""One game's cells, gathered from a spreadsheet's rows."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Self

from scorekeeper.exchange.import_options import ScoreKind
from scorekeeper.exchange.spreadsheet.names import match_key, split_players
from scorekeeper.parsing.phrases import InputError, Phrase, excerpt
from scorekeeper.rules.scoring.entries import SIGNED_POINTS


class Dash(int):
    """Scores nothing, and does not show that its side was at the table."""


DASH = Dash(0)


@dataclass(slots=True)
class PadSide:
    #: How often each spelling of its name, and of its players, was used.
    labels: Counter[str] = field(default_factory=Counter)
    line_ups: Counter[str] = field(default_factory=Counter)
    #: By round. None where the cell was there, and empty.
    cells: dict[int, int | None] = field(default_factory=dict)

    @property
    def label(self) -> str:
        return max(self.labels, key=self.labels.__getitem__)

    @property
    def players(self) -> str:
        return max(self.line_ups, key=self.line_ups.__getitem__, default="")

    @property
    def figures(self) -> dict[int, int]:
        """The cells that hold a number, in the order of their rounds."""
        return {n: cell for n, cell in sorted(self.cells.items()) if cell is not None and cell is not DASH}

    def total(self, kind: ScoreKind) -> int:
        figures = list(self.figures.values())
        return sum(figures[-1:] if kind == ScoreKind.RUNNING else figures)


@dataclass(slots=True)
class ScorePad:
    #: What its `game` columns say.
    labels: tuple[str, ...]
    #: From its `date` column, or else from a caption or the name of its sheet.
    day: date | None
    rules: str
    sides: dict[str, PadSide] = field(default_factory=dict)
    #: For each round, the number of the row where it starts.
    rows: dict[int, int] = field(default_factory=dict)
    #: The readings that a total in the file rules out, each with its row and what is wrong.
    ruled_out: dict[ScoreKind, tuple[int, InputError]] = field(default_factory=dict)
    has_totals: bool = False
    kind: ScoreKind = ScoreKind.ROUNDS
    #: The last row with more than a round can score.
    outsize_row: int | None = None

    @property
    def first_row(self) -> int:
        return min(self.rows.values())

    @property
    def last_round(self) -> int:
        return max((number for side in self.sides.values() for number in side.figures), default=0)

    def has_round(self, number: int, label: str) -> bool:
        side = self.sides.get(match_key(label))
        return side is not None and number in side.cells

    def write(self, row: int, number: int, label: str, players: str, cell: int | None) -> None:
        if self.has_round(number, label):
            reason = Phrase(
                "“{side}” already has a round {round}. Give each game its own number in a “game” column.",
                side=excerpt(label),
                round=number,
            )
            raise InputError(reason)
        side = self.sides.get(match_key(label)) or self.sides.setdefault(match_key(label), PadSide())
        earlier = side.players
        if players and earlier and players != earlier and _player_keys(players) != _player_keys(earlier):
            raise InputError(Phrase("“{side}” had other players earlier in this game.", side=excerpt(label)))
        side.labels[label] += 1
        if players:
            side.line_ups[players] += 1
        side.cells[number] = cell
        self.rows.setdefault(number, row)
        if cell and abs(cell) > SIGNED_POINTS.high:
            self.outsize_row = row

    def total(self, label: str | None, kind: ScoreKind) -> int:
        """A side's, or with None everyone's."""
        sides = self.sides.values() if label is None else [self.sides.get(match_key(label), PadSide())]
        return sum(side.total(kind) for side in sides)

    def with_rounds(self, rounds: Sequence[int]) -> Self:
        """Some of its rounds, as a game of their own."""
        numbers = dict(enumerate(rounds, 1))
        sides = {
            key: replace(side, cells=cells)
            for key, side in self.sides.items()
            if (cells := {new: side.cells[old] for new, old in numbers.items() if old in side.cells})
        }
        return replace(self, sides=sides, rows={new: self.rows[old] for new, old in numbers.items()})

    def rounds(self) -> list[list[int | None]]:
        """Each round's scores, with None for an empty cell."""
        by_side = []
        for side in self.sides.values():
            scores, before = dict(side.cells), 0
            if self.kind == ScoreKind.RUNNING:
                for number, so_far in side.figures.items():
                    scores[number], before = so_far - before, so_far
            by_side.append(scores)
        return [
            [None if (score := scores.get(number)) is None else int(score) for scores in by_side]
            for number in range(1, self.last_round + 1)
        ]

    def require_every_round(self) -> None:
        """A side with no row in a round sat it out, unless it is never seen with the rest: that is a typo."""
        sides = self.sides.values()
        all_met = len(sides) > 2 and any(all(number in side.cells for side in sides) for number in self.rows)
        for number in range(1, self.last_round):
            absent = [side for side in sides if number not in side.cells]
            if absent and not (all_met and len(sides) - len(absent) > 1):
                reason = Phrase(
                    "In the game that starts here, “{side}” has no round {round}.",
                    side=excerpt(absent[0].label),
                    round=number,
                )
                raise InputError(reason)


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
