"""Where a row has each side's name and scores, which follows from the roles alone."""

from collections.abc import Sequence
from dataclasses import dataclass

from scorekeeper.exchange.import_options import AmbiguousFile, ColumnRole
from scorekeeper.exchange.spreadsheet.grid import Row
from scorekeeper.exchange.spreadsheet.layout.headings import is_known_heading, without_round
from scorekeeper.exchange.spreadsheet.layout.sheet_layout import Layout
from scorekeeper.parsing.phrases import Phrase, excerpt

#: Starts the label of a side that has no name. No cell holds one.
UNNAMED = "\0"


@dataclass(frozen=True)
class SideColumns:
    #: For each round that the row holds, the columns that add up to its score.
    rounds: Sequence[Sequence[int]]
    heading: str = ""
    side: int | None = None
    players: Sequence[int] = ()
    total: int | None = None

    def names(self, row: Row) -> tuple[str, str]:
        """The side's label and its players."""
        players = " & ".join(filter(None, map(row.at, self.players)))
        return self.heading or (players if self.side is None else row.at(self.side)), players


def side_columns(layout: Layout, heading: Row) -> list[SideColumns]:
    """`heading` is the one in force, since a sheet may start again further down under other names."""
    if layout.columns(ColumnRole.SIDE, ColumnRole.PLAYERS):
        return _named_in_cells(layout)
    by_side: dict[str, list[list[int]]] = {}
    for place in layout.columns(ColumnRole.ROUND_SCORE):
        by_side.setdefault(without_round(heading.at(place)), []).append([place])
    places = layout.columns(ColumnRole.SCORE)
    if heading is not layout.heading:
        places = [
            place
            for place, name in enumerate(heading.cells)
            if name and not is_known_heading(name) and (place in places or not layout.heading.at(place))
        ]
    found = [SideColumns(rounds, name) for name, rounds in by_side.items() if name] or [
        SideColumns([[place]], heading.at(place) or f"{UNNAMED}{number}")
        for number, place in enumerate(places)
    ]
    if len(found) < 2:
        raise _unclear(
            layout, Phrase("This file needs a “side” column, or a column of scores for each side.")
        )
    return found


def _named_in_cells(layout: Layout) -> list[SideColumns]:
    """Where a row has several sides, each takes its share of every role's columns, from the left."""
    roles = (ColumnRole.SIDE, ColumnRole.PLAYERS, ColumnRole.SCORE, ColumnRole.ROUND_SCORE, ColumnRole.TOTAL)
    sides, players, scores, rounds, totals = map(layout.columns, roles)
    if bool(scores) == bool(rounds):
        others = layout.columns(ColumnRole.IGNORED, ColumnRole.SCORE, ColumnRole.ROUND_SCORE)
        names = ", ".join(excerpt(layout.heading.at(place)) for place in others if layout.heading.at(place))
        reason = Phrase("It is not clear which columns make a round’s total: {columns}", columns=names or "—")
        raise _unclear(layout, reason)
    count = len(sides) or (len(scores) if len(players) > 1 and scores else 1)
    if any(len(columns) % count for columns in (players, scores, rounds)):
        raise _unclear(layout, Phrase("It is not clear which scores go with which side."))

    def share(columns: list[int], number: int) -> list[int]:
        size = len(columns) // count
        return columns[number * size : (number + 1) * size]

    return [
        SideColumns(
            [[place] for place in share(rounds, number)] or [share(scores, number)],
            side=sides[number] if sides else None,
            players=share(players, number),
            total=next(iter(share(totals, number)), None),
        )
        for number in range(count)
    ]


def _unclear(layout: Layout, reason: Phrase) -> AmbiguousFile:
    return AmbiguousFile(layout.sheet.in_sheet(reason), "total")
