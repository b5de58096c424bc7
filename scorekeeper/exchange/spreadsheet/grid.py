"""A spreadsheet's header and rows, whatever separates its cells and whatever stands above them."""

import csv
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from io import StringIO
from itertools import islice
from typing import NamedTuple, Self

from scorekeeper.exchange.spreadsheet.headings import is_heading_for
from scorekeeper.parsing.phrases import InputError, Phrase

_SEPARATORS = ",;\t|"
_ROWS_ABOVE = 50
_MOST_COLUMNS = 200


class Row(NamedTuple):
    #: As a spreadsheet numbers it.
    number: int
    cells: list[str]

    def at(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass(frozen=True)
class Grid:
    text: str
    separator: str
    header: Row

    @classmethod
    def find(cls, text: str) -> Self:
        for separator in _SEPARATORS:
            with suppress(InputError):
                for row in islice(_rows(text[:100_000], separator), _ROWS_ABOVE):
                    named = list(filter(None, row.cells))
                    if 3 <= len(named) <= _MOST_COLUMNS and any(
                        is_heading_for(cell, "round") for cell in named
                    ):
                        return cls(text, separator, row)
        raise InputError(
            Phrase(
                "No row of headings was found. It needs “round”, then either “side” and “total”, "
                "or a column for each side."
            )
        )

    def rows(self) -> Iterator[Row]:
        """The rows below the header that hold anything."""
        return (row for row in _rows(self.text, self.separator) if row.number > self.header.number)


def in_row(row: Row, error: InputError) -> InputError:
    # A row's number is a name, not a quantity, so it takes no thousands separator.
    return type(error)(Phrase("Row {row}: {reason}", row=str(row.number), reason=error.reason), error.field)


def _rows(text: str, separator: str) -> Iterator[Row]:
    reader = csv.reader(StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if any(tidied := [cell.replace("\0", "").strip() for cell in cells]):
                yield Row(number, tidied)
    except csv.Error:
        error = InputError(Phrase("A cell is too long. Look for a quotation mark that is never closed."))
        raise in_row(Row(number + 1, []), error) from None
