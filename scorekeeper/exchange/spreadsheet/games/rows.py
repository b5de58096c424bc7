"""A sheet's rows, gathered into games."""

import re
from collections.abc import Sequence
from datetime import date

from scorekeeper.exchange.game_record import check_size
from scorekeeper.exchange.import_options import ColumnRole, ImportOptions, RowRole, ScoreKind
from scorekeeper.exchange.spreadsheet.dates import DateColumn, is_date
from scorekeeper.exchange.spreadsheet.figures import ScoreCells, is_dash, whole_number
from scorekeeper.exchange.spreadsheet.games.round_numbers import RoundNumbers
from scorekeeper.exchange.spreadsheet.games.row_roles import RowRoles
from scorekeeper.exchange.spreadsheet.games.score_pad import DASH, ScorePad
from scorekeeper.exchange.spreadsheet.games.side_columns import SideColumns, side_columns
from scorekeeper.exchange.spreadsheet.games.totals import StatedTotals
from scorekeeper.exchange.spreadsheet.grid import Row
from scorekeeper.exchange.spreadsheet.layout.headings import (
    columns_for,
    has_known_word,
    is_known_heading,
    names_a_game,
)
from scorekeeper.exchange.spreadsheet.layout.sheet_layout import Layout
from scorekeeper.exchange.spreadsheet.names import match_key
from scorekeeper.parsing.phrases import InputError, Phrase

_BEFORE_A_DATE = re.compile(r"([^\W\d]+\s*#?\d*)\s*[-–—:,]\s*(.+)")


class RowReader:
    def __init__(self, layout: Layout, options: ImportOptions) -> None:
        self._layout, self._heading = layout, layout.heading
        self._sides = side_columns(layout, layout.heading)
        self._date, self._rules = layout.column(ColumnRole.DATE), layout.column(ColumnRole.RULES)
        self._games = layout.columns(ColumnRole.GAME)
        self._scores = layout.columns(ColumnRole.SCORE, ColumnRole.ROUND_SCORE, ColumnRole.TOTAL)
        # An export has this among its score lines, for a game whose rounds were not kept.
        final_scores = columns_for(layout.heading.cells, "whole_game") if layout.is_export else []
        self._final_score = next(iter(final_scores), None)
        self.roles = RowRoles(layout, options).roles
        self._numbers = RoundNumbers(
            layout, [r for r in layout.body if self.roles[r.number] != RowRole.IGNORED]
        )
        self._figures = ScoreCells(
            {row.at(at) for row in layout.body for at in self._scores}, options.decimal
        )
        self._totals = StatedTotals()
        self._pads: list[ScorePad] = []
        #: The game and the date that an empty cell repeats.
        self._labels: tuple[str, ...] = ("",) * len(self._games)
        self._day: date | None = None
        self._title = self._title_date()
        self._ended = False
        dated = sum(bool(row.at(self._date)) for row in layout.body)
        #: Where only a game's first row has the date, the same date again is another game.
        self._dated_once = not self._numbers.are_stated and 2 * dated <= len(layout.body)

    def typed_dates(self) -> set[str]:
        captions = (
            row for row in self._layout.body if self.roles[row.number] in (RowRole.IGNORED, RowRole.HEADINGS)
        )
        return {self._title, *map(_date_in, captions), *(row.at(self._date) for row in self._layout.body)}

    def pads(self, dates: DateColumn) -> list[ScorePad]:
        self._dates = dates
        body = self._layout.body
        for place, row in enumerate(body):
            try:
                if self._title and not place:
                    self._day = dates.read(self._title)
                self._read(row, body[place + 1 : place + 3])
            except InputError as error:
                raise self._layout.sheet.row_error(row.number, error) from None
        if self._numbers.are_stated:
            for pad in self._pads:
                try:
                    pad.require_every_round()
                except InputError as error:
                    raise self._layout.sheet.row_error(pad.first_row, error) from None
        return self._pads

    def _title_date(self) -> str:
        """Where no column has the date: from the headings, a line above them, or the sheet's name."""
        if self._date is not None:
            return ""
        above = [row for row in self._layout.sheet.rows[:50] if row.number <= self._heading.number]
        return next(filter(None, map(_date_in, [*above[::-1], Row(0, [self._layout.sheet.name])])), "")

    def _read(self, row: Row, following: Sequence[Row]) -> None:
        role = self.roles[row.number]
        if role == RowRole.HEADINGS:
            self._read_headings(row)
        if role in (RowRole.HEADINGS, RowRole.IGNORED):
            self._read_caption(row)
            return
        self._require_cells_in_place(row)
        if role != RowRole.TOTALS:
            self._ended |= role == RowRole.NEW_GAME
            self._read_scores(row)
        elif self._is_only_a_total(row):
            self._read_final_scores(row)
        else:
            self._check_totals(row)
            self._ended |= not self._numbers.are_stated and not self._goes_on(row, following)

    def _read_headings(self, row: Row) -> None:
        # Other names may head the scores, but nothing else may move.
        fixed = (
            self._layout.columns(ColumnRole.DATE, ColumnRole.ROUND)
            if self._sides[0].heading
            else self._scores
        )
        if any(_differ(self._layout.heading.at(place), row.at(place)) for place in fixed):
            raise InputError(
                Phrase("These headings differ from the first ones. Put this table in its own file.")
            )
        sides = side_columns(self._layout, row)
        renamed = [match_key(side.heading) for side in sides] != [match_key(s.heading) for s in self._sides]
        self._ended |= renamed or not self._numbers.are_stated
        self._heading, self._sides = row, sides

    def _read_caption(self, row: Row) -> None:
        """A line such as "Game 2", or a date by itself, starts a game."""
        if (typed := _date_in(row)) and (self._date is None or row.at(self._date)):
            day = self._dates.read(typed)
            self._ended |= not self._numbers.are_stated and (self._date is None or day != self._day)
            self._day = day
        elif not self._numbers.are_stated:
            self._ended |= any(map(names_a_game, row.cells))

    def _read_scores(self, row: Row) -> None:
        names = [side.names(row) for side in self._sides]
        played = [
            (side, named)
            for side, named in zip(self._sides, names, strict=True)
            if len(names) == 1 or named[0] or any(row.at(at) for places in side.rounds for at in places)
        ]
        if not all(label for _, (label, _) in played):
            raise InputError(Phrase("This row does not say which side scored."))
        pad = self._pad_for(row, [label for _, (label, _) in played])
        first = self._numbers.number_for(row, pad, [label for _, (label, _) in played])
        for side, (label, players) in played:
            cells = [self._figure(row, places) for places in side.rounds]
            stated = self._figure(row, [] if side.total is None else [side.total])
            if stated and all(cell is None for cell in cells):
                cells[0], pad.kind = stated, ScoreKind.FINAL
            if whole_number(row.at(self._final_score)):
                pad.kind = ScoreKind.FINAL
            for number, cell in enumerate(cells, first):
                pad.write(row.number, number, label, players, cell)
            if stated is not None and stated is not DASH:
                self._totals.check(pad, row.number, label, stated, label)

    def _pad_for(self, row: Row, sides: Sequence[str]) -> ScorePad:
        pad = self._pads[-1] if self._pads else None
        self._labels, self._day = self._key(row)
        dated_again = self._dated_once and row.at(self._date)
        if pad is None or self._ended or dated_again or self._labels != pad.labels:
            return self._start(row)
        if self._day != pad.day and not self._numbers.continues_earlier_game(row):
            return self._start(row)
        return self._start(row) if self._numbers.starts_again(row, pad, sides) else pad

    def _key(self, row: Row) -> tuple[tuple[str, ...], date | None]:
        """An empty `game` or `date` is the same as the one above it, as in merged cells."""
        labels = tuple(
            str(whole_number(cell) or cell.casefold()) or above
            for cell, above in zip(map(row.at, self._games), self._labels, strict=True)
        )
        return labels, self._dates.read(typed) if (typed := row.at(self._date)) else self._day

    def _start(self, row: Row) -> ScorePad:
        if self._pads:
            self._totals.game_over(self._pads[-1])
        self._pads.append(ScorePad(self._labels, self._day, row.at(self._rules)))
        check_size(len(self._pads))
        self._ended = False
        self._numbers.start_game()
        return self._pads[-1]

    def _is_only_a_total(self, row: Row) -> bool:
        """Whether it is all that was kept of its game."""
        if not self._pads:
            return True
        if self._pads[-1].kind == ScoreKind.FINAL and not self._sides[0].heading:
            label = self._sides[0].names(row)[0]
            if label and not has_known_word(label, "sum") and not self._pads[-1].has_round(1, label):
                return True
        typed = [row.at(place) for place in (self._date, *self._games)]
        if not any(typed) or any(has_known_word(cell, "sum") for cell in typed):
            return False
        return self._key(row) != (self._labels, self._day)

    def _read_final_scores(self, row: Row) -> None:
        key = self._key(row)
        if not self._pads or key != (self._labels, self._day):
            self._labels, self._day = key
            self._start(row).kind = ScoreKind.FINAL
        for side in self._sides:
            self._pads[-1].write(row.number, 1, *side.names(row), self._stated(row, side))

    def _check_totals(self, row: Row) -> None:
        for side in self._sides:
            stated, (label, _) = self._stated(row, side), side.names(row)
            if stated is None or stated is DASH:
                continue
            if side.heading or (label and not has_known_word(label, "sum")):
                self._totals.check(self._pads[-1], row.number, label, stated, label)
            elif len(self._sides) == len(side.rounds) == 1:
                self._totals.check(
                    self._pads[-1], row.number, None, stated, self._heading.at(self._scores[0])
                )

    def _goes_on(self, totals: Row, following: Sequence[Row]) -> bool:
        """Whether a row of totals is a subtotal, as on a pad that is added up after every round."""
        if [self.roles[row.number] for row in following] != [RowRole.SCORES, RowRole.TOTALS]:
            return False
        before, made, after = (
            [whole_number(row.at(at)) or 0 for at in self._scores] for row in (totals, *following)
        )
        return after == [one + other for one, other in zip(before, made, strict=True)]

    def _stated(self, row: Row, side: SideColumns) -> int | None:
        return self._figure(row, [place for places in side.rounds for place in places])

    def _figure(self, row: Row, places: Sequence[int]) -> int | None:
        cells = [cell for place in places if (cell := row.at(place))]
        figures = [self._figures.read(cell) for cell in cells if not is_dash(cell)]
        return sum(figures) if figures else DASH if cells else None

    def _require_cells_in_place(self, row: Row) -> None:
        width = len(self._heading.cells)
        if self._layout.sheet.commas and 0 < width < len(row.cells):
            overflows = any(re.search(r"\d", cell) for cell in row.cells[width:])
            if overflows or re.fullmatch(r"\d{3}", row.at(self._scores[-1] + 1)):
                reason = Phrase(
                    "There are more cells than headings. Put a number like 1,250 in quotation marks."
                )
                raise InputError(reason)


def _differ(first: str, again: str) -> bool:
    return is_known_heading(first) and match_key(first) != match_key(again)


def _date_in(caption: Row) -> str:
    """From a line that is a date, alone or after a label such as "Date:" or "Game 2 –"."""
    cells = list(filter(None, caption.cells))
    for cell in (*cells[:2], ", ".join(cells[:3])):
        if is_date(cell):
            return cell
        found = _BEFORE_A_DATE.fullmatch(cell[:100])
        if found and has_known_word(found[1], "date", "game", "counter") and is_date(found[2]):
            return found[2]
    return ""
