"""A spreadsheet's rows, gathered into games."""

import re
from collections.abc import Iterator

from scorekeeper.exchange.game_record import check_size
from scorekeeper.exchange.import_options import ImportOptions
from scorekeeper.exchange.spreadsheet.columns import ColumnRoles
from scorekeeper.exchange.spreadsheet.dates import DateColumn
from scorekeeper.exchange.spreadsheet.figures import ScoreCells, whole_number
from scorekeeper.exchange.spreadsheet.grid import Grid, Row, in_row
from scorekeeper.exchange.spreadsheet.headings import is_heading_for
from scorekeeper.exchange.spreadsheet.score_pad import ScorePad, wrong_total
from scorekeeper.parsing.phrases import InputError, Phrase, excerpt
from scorekeeper.rules.settings.schema import MOST_ROUNDS

_ROUND = re.compile(r"([^\W\d]*)[\s.#]*(\d{1,3})(?:st|nd|rd|th|\.?[ºª°]|[.:)])?\s*([^\W\d]*)")


class RowReader:
    def __init__(self, grid: Grid, layout: ColumnRoles, options: ImportOptions) -> None:
        self._grid, self._layout = grid, layout
        days: set[str] = set()
        figures: set[str] = set()
        games: set[tuple[str, str]] = set()
        self.last = grid.header.number
        for row in grid.rows():
            self.last = row.number
            days.add(row.at(layout.date))
            figures.update(map(row.at, layout.scores))
            if all(row.at(place) for place in (layout.game, layout.date) if place is not None):
                games.add((row.at(layout.game), row.at(layout.date)))
                check_size(len(games))
        self._dates = DateColumn(days, options.dates)
        self._figures = ScoreCells(figures, options.decimal)
        #: The numbers of the rows that were only words.
        self.skipped: list[int] = []
        self._pad: ScorePad | None = None
        self._round: int | None = None
        self._sum_of_earlier_games = 0

    def games(self) -> Iterator[ScorePad]:
        for row in self._grid.rows():
            before = self._pad
            try:
                self._read(row)
            except InputError as error:
                raise in_row(row, error) from None
            if before and before is not self._pad:
                self._sum_of_earlier_games += sum(side.total for side in before.sides.values())
                yield before
        if self._pad:
            yield self._pad

    def _read(self, row: Row) -> None:
        layout, typed = self._layout, row.at(self._layout.round)
        number = _round_number(typed)
        if number is None and not any(re.search(r"\d", row.at(place)) for place in layout.scores):
            if row.cells != self._grid.header.cells and re.search(r"\w", "".join(row.cells)):
                self._skip_caption(row)
            return
        self._require_cells_in_place(row)
        labels = [typed] if typed else [cell for at, cell in enumerate(row.cells) if at != layout.players]
        unlabelled = not typed and not row.at(layout.side)
        if (
            number is None
            and self._pad
            and (unlabelled or any(is_heading_for(cell, "sum") for cell in labels))
        ):
            self._check_totals_row(row, self._pad)
            return
        pad = self._pad_for(row)
        self._round = number if typed else self._round
        if self._round is None or not 1 <= self._round <= MOST_ROUNDS:
            raise _not_a_round(typed)
        for side, total in self._totals(row):
            if not side:
                raise InputError(Phrase("This row does not say which side scored."))
            pad.write(self._round, side, row.at(layout.players), total)

    def _skip_caption(self, row: Row) -> None:
        """Words alone are a caption. Under new headings, though, the scores would go to the wrong sides."""
        typed = row.at(self._layout.round)
        if is_heading_for(typed, "round"):
            raise InputError(
                Phrase("These headings differ from the first ones. Put this table in its own file.")
            )
        self.skipped.append(row.number)

    def _require_cells_in_place(self, row: Row) -> None:
        if self._grid.separator == "," and len(row.cells) > len(self._grid.header.cells):
            overflows = any(re.search(r"\d", cell) for cell in row.cells[len(self._grid.header.cells) :])
            if overflows or any(
                re.fullmatch(r"\d{3}", row.at(place + 1)) for place in self._layout.scores[-1:]
            ):
                reason = Phrase(
                    "There are more cells than headings. Put a number like 1,250 in quotation marks."
                )
                raise InputError(reason)

    def _pad_for(self, row: Row) -> ScorePad:
        """An empty `game` or `date` is the same as the one above it, as in merged cells."""
        layout, pad = self._layout, self._pad
        label, typed_day = row.at(layout.game), row.at(layout.date)
        label = str(whole_number(label) or label.casefold()) or (pad.label if pad else "")
        day = self._dates.read(typed_day) if typed_day else pad.day if pad else None
        if pad is None or (label, day) != (pad.label, pad.day):
            self._round = None
            pad = self._pad = ScorePad(row, label, day, row.at(layout.rules))
        return pad

    def _totals(self, row: Row) -> list[tuple[str, int | None]]:
        cells = {place: row.at(place) for place in self._layout.scores}
        figures = {place: self._figures.read(cell) for place, cell in cells.items() if cell}
        if self._layout.side is None:
            return [(self._grid.header.cells[place], figures.get(place)) for place in cells]
        return [(row.at(self._layout.side), sum(figures.values()) if figures else None)]

    def _check_totals_row(self, row: Row, pad: ScorePad) -> None:
        for side, stated in self._totals(row):
            if stated is None:
                continue
            if side and not is_heading_for(side, "sum"):
                pad.check(side, stated)
                continue
            in_game = sum(each.total for each in pad.sides.values())
            if stated not in (in_game, in_all := in_game + self._sum_of_earlier_games):
                raise wrong_total(self._grid.header.cells[self._layout.scores[0]], stated, in_all)


def _round_number(cell: str) -> int | None:
    """From `2`, `2.0`, `2nd`, `R2` or `Round 2`."""
    found = _ROUND.fullmatch(cell[:40])
    if found and all(
        word.lower() in ("", "r") or is_heading_for(word, "round") for word in (found[1], found[3])
    ):
        return int(found[2])
    return whole_number(cell)


def _not_a_round(typed: str) -> InputError:
    if not typed:
        return InputError(Phrase("This row does not say which round it is."))
    return InputError(
        Phrase("“{typed}” is not a round from 1 to {most}.", typed=excerpt(typed), most=MOST_ROUNDS)
    )
