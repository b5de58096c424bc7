"""What a column's cells look like, whatever its heading says."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby, islice, pairwise

from scorekeeper.exchange.spreadsheet.dates import is_date
from scorekeeper.exchange.spreadsheet.figures import is_dash, whole_number
from scorekeeper.exchange.spreadsheet.grid import Row
from scorekeeper.exchange.spreadsheet.layout.headings import (
    are_minimums,
    game_number,
    has_known_word,
    is_heading_for,
    round_number,
)

_ROWS_TO_LOOK_AT = 20_000
_YEARS = range(2001, 2100)


@dataclass
class Column:
    place: int
    heading: str
    #: From the top, without the empty ones and the dashes.
    cells: list[str] = field(default_factory=list)

    @cached_property
    def numbers(self) -> list[int]:
        return [number for number in map(whole_number, self.cells) if number is not None]

    @property
    def is_numeric(self) -> bool:
        """A quarter is enough, so that a few slips are reported and do not hide a side."""
        return bool(self.numbers) and 4 * len(self.numbers) >= len(self.cells)

    @cached_property
    def is_dates(self) -> bool:
        first = list(islice(dict.fromkeys(self.cells), 20))
        return 2 * sum(map(is_date, first)) > len(first)

    @property
    def is_words(self) -> bool:
        return not (self.is_numeric or self.is_dates) and any(re.search(r"[^\W\d]", c) for c in self.cells)

    @cached_property
    def as_counting_numbers(self) -> list[int]:
        """Its cells as the numbers of rounds or games. Empty unless nearly all of them are."""
        found = [number for cell in self.cells if (number := round_number(cell) or game_number(cell))]
        return found if len(found) >= 0.8 * len(self.cells) else []

    @property
    def counts(self) -> bool:
        """Whether it goes by ones, as no one's scores do."""
        values = self.as_counting_numbers
        steps = [abs(after - before) <= 1 or after == 1 for before, after in pairwise(values)]
        if not values or min(values) < 1 or sum(steps) < 0.75 * len(steps):
            return False
        if any(value % 5 for value in values):
            return len(set(values)) > 1 or len(values) > 2 or values[0] < 100
        return len(values) > 2 and (max(values) < 50 or values[0] in _YEARS)

    @property
    def is_minimums(self) -> bool:
        """Whether it climbs through the same few opening minimums in each game."""
        climb = [value for value, _ in groupby(self.as_counting_numbers)]
        rising = all(before < after or after == climb[0] for before, after in pairwise(climb))
        return are_minimums(climb) and climb[0] <= 60 and 3 <= len(set(climb)) <= 6 and rising

    @property
    def longest_repeat(self) -> int:
        return max((len(list(same)) for _, same in groupby(self.cells)), default=0)


def rows_of_scores(body: Sequence[Row], heading: Row) -> list[Row]:
    """Enough rows to judge by, without captions, totals and repeated headings."""

    def holds_scores(row: Row) -> bool:
        label = next(filter(None, row.cells))
        if (
            row.cells == heading.cells
            or has_known_word(label, "sum")
            or is_heading_for(label, "aside", "winner")
        ):
            return False
        scored = any(whole_number(cell) is not None or is_dash(cell) for cell in row.cells)
        return scored and not is_heading_for(label, "round")

    return list(filter(holds_scores, body[:_ROWS_TO_LOOK_AT])) or list(body[:_ROWS_TO_LOOK_AT])


def columns_of(rows: Sequence[Row], heading: Row) -> list[Column]:
    width = max(len(row.cells) for row in (heading, *rows))
    columns = [Column(place, heading.at(place)) for place in range(width)]
    for row in rows:
        for column, cell in zip(columns, row.cells, strict=False):
            if cell and not is_dash(cell):
                column.cells.append(cell)
    return columns
