"""Rows of plain cells, which is what every kind of file is read into."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from string import ascii_uppercase
from typing import NamedTuple, Self

from scorekeeper.parsing.phrases import InputError, Phrase, excerpt

MOST_ROWS = 500_000
MOST_CELLS = 10_000_000
TOO_MANY_CELLS = Phrase(
    "This file spreads over too many rows and columns. Copy the scores to a new sheet, or split the file."
)


class Row(NamedTuple):
    #: As a spreadsheet numbers it.
    number: int
    cells: list[str]

    def at(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


class RowError(InputError):
    """A fault, with where it is, so that the preview can show that row."""

    sheet = ""
    row = 0


@dataclass(frozen=True)
class Worksheet:
    #: Only those that hold anything.
    rows: list[Row]
    #: Empty for a file that has just the one.
    name: str = ""
    #: Whether it is read only when it is asked for.
    hidden: bool = False
    #: Whether commas part its cells, so that an unquoted 1,250 is two of them.
    commas: bool = False
    #: Whether a program wrote it, and so only "&" joins partners.
    exact_names: bool = False
    is_transposed: bool = False

    def transposed(self) -> Self:
        height, width = self.rows[-1].number, max(len(row.cells) for row in self.rows)
        if height * width > MOST_CELLS:
            raise InputError(TOO_MANY_CELLS)
        columns = [[""] * height for _ in range(width)]
        for row in self.rows:
            for place, cell in enumerate(row.cells):
                columns[place][row.number - 1] = cell
        return replace(self, rows=filled_rows(columns), commas=False, is_transposed=True)

    def row_name(self, number: int) -> str:
        """As the person's own file has it. It is a name, so it takes no thousands separator."""
        return _letters(number - 1) if self.is_transposed else str(number)

    def column_name(self, place: int) -> str:
        return str(place + 1) if self.is_transposed else _letters(place)

    def row_error(self, number: int, error: InputError) -> InputError:
        name = self.row_name(number)
        if self.is_transposed:
            reason = Phrase("Column {column}: {reason}", column=name, reason=error.reason)
        else:
            reason = Phrase("Row {row}: {reason}", row=name, reason=error.reason)
        if type(error) is not InputError:
            return type(error)(self.in_sheet(reason), error.field)
        located = RowError(self.in_sheet(reason), error.field)
        located.sheet, located.row = self.name, number
        return located

    def in_sheet(self, reason: Phrase) -> Phrase:
        if not self.name:
            return reason
        return Phrase("Sheet “{sheet}”. {reason}", sheet=excerpt(self.name), reason=reason)


def filled_rows(lines: Iterable[Iterable[str]]) -> list[Row]:
    rows: list[Row] = []
    # Names, dates and scores repeat, and one copy of each is enough.
    seen: dict[str, str] = {}
    width = 0
    for number, line in enumerate(lines, 1):
        cells = [seen.get(cell) or seen.setdefault(cell, cell.replace("\0", "").strip()) for cell in line]
        if any(cells):
            rows.append(Row(number, cells))
            width = max(width, len(cells))
            if len(rows) > MOST_ROWS or len(rows) * width > MOST_CELLS:
                raise InputError(TOO_MANY_CELLS)
    return rows


def _letters(place: int) -> str:
    before, last = divmod(place, len(ascii_uppercase))
    return (_letters(before - 1) if before else "") + ascii_uppercase[last]
