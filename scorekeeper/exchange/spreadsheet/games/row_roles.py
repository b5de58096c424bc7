"""What each row below the headings is for."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import add

from scorekeeper.exchange.import_options import ColumnRole, ImportOptions, RowRole
from scorekeeper.exchange.spreadsheet.dates import is_date
from scorekeeper.exchange.spreadsheet.figures import is_dash, whole_number
from scorekeeper.exchange.spreadsheet.grid import Row
from scorekeeper.exchange.spreadsheet.layout.headings import (
    game_number,
    has_known_word,
    is_heading_for,
    is_known_heading,
    round_number,
)
from scorekeeper.exchange.spreadsheet.layout.sheet_layout import Layout
from scorekeeper.exchange.spreadsheet.names import match_key

_DIGIT = re.compile(r"\d")
_FEWEST_ROUNDS = 3
_ENOUGH_ROWS = 40
_PLAYED = (RowRole.SCORES, RowRole.NEW_GAME)


class RowRoles:
    def __init__(self, layout: Layout, options: ImportOptions) -> None:
        self._layout = layout
        self._round, self._date = layout.column(ColumnRole.ROUND), layout.column(ColumnRole.DATE)
        self._scores = layout.columns(ColumnRole.SCORE, ColumnRole.ROUND_SCORE, ColumnRole.TOTAL)
        self._names = layout.columns(ColumnRole.SIDE) or layout.columns(ColumnRole.PLAYERS)
        self._keys = layout.columns(ColumnRole.DATE, ColumnRole.GAME)
        self._players = layout.columns(ColumnRole.PLAYERS)
        self._across = bool(layout.columns(ColumnRole.ROUND_SCORE))
        self._chosen = {
            number: role
            for (sheet, number), role in options.rows.items()
            if sheet in (None, layout.sheet.name)
        }
        self._side_names = Counter(row.at(place) for place in self._names for row in layout.body)
        #: By the row's number.
        self.roles = {row.number: self._chosen.get(row.number) or self._alone(row) for row in layout.body}
        if self._round is None:
            if not (self._names or self._across):
                self._find_unlabelled_totals()
            self._find_games_between_empty_rows()

    def _alone(self, row: Row) -> RowRole:
        """As far as the row itself shows."""
        typed = row.at(self._round)
        if round_number(typed) is not None:
            return RowRole.SCORES
        if self._is_heading(row):
            return RowRole.HEADINGS
        cells = [row.at(place) for place in self._scores]
        if not any(_DIGIT.search(cell) and not is_date(cell) for cell in cells):
            return RowRole.SCORES if self._is_slip(row, cells) else RowRole.IGNORED
        first, *others = filter(None, row.cells)
        if not others and has_known_word(first, "game", "counter", "date"):
            return RowRole.IGNORED
        labels = [typed] if typed else self._labels(row)
        if any(has_known_word(label, "sum") and not is_heading_for(label, "round") for label in labels):
            return RowRole.TOTALS
        if any(is_heading_for(label, "aside", "winner", "tally") for label in labels[:1]):
            return RowRole.IGNORED
        unlabelled = self._round is not None and not typed and not any(map(row.at, self._names))
        return RowRole.TOTALS if unlabelled else RowRole.SCORES

    def _labels(self, row: Row) -> list[str]:
        if self._round is None:
            places = sorted({0, *self._keys, *self._names})
            return [row.at(place) for place in places if row.at(place)]
        others = [cell for place, cell in enumerate(row.cells) if cell and place not in self._players]
        return [cell for cell in others if is_heading_for(cell, "sum")] + list(filter(None, row.cells[:1]))

    def _is_slip(self, row: Row, cells: Sequence[str]) -> bool:
        """A row with no number may still be a side's, or a round of dashes."""
        if self._round is not None:
            return False
        if self._names:
            name = row.at(self._names[0])
            plays = self._side_names[name] > 1 and not (any(cells) or is_known_heading(name))
            return bool(name) and (plays or any(map(is_dash, cells)))
        return all(map(is_dash, cells)) and not self._labels(row)[1:]

    def _is_heading(self, row: Row) -> bool:
        first = self._layout.heading
        if not first.cells:
            return False
        cells = [row.at(place) for place in self._scores]
        if cells and all(match_key(row.at(place)) == match_key(first.at(place)) for place in self._scores):
            return True
        names = [cell for cell in cells if cell and not is_dash(cell)]
        if any(whole_number(name) is not None for name in names):
            return False
        if names and is_heading_for(row.at(self._round), "round"):
            return True
        if len(names) < 2:
            return False
        corners = [
            (row.at(place), first.at(place)) for place in range(len(first.cells)) if place not in self._scores
        ]
        return len(set(names)) == len(names) and all(
            match_key(now) == match_key(was)
            or (is_date(now) and is_date(was))
            or (game_number(now) and game_number(was))
            for now, was in corners
        )

    def _find_unlabelled_totals(self) -> None:
        """A row that is the sum of those above it, or that repeats their last running total, is no round."""
        for run in list(self._runs()):
            # The sums since the last row of totals, and with that row, in case it was a subtotal.
            since = carried = last = nothing = [0] * len(self._scores)
            count = 0
            for row in run:
                figures = [whole_number(row.at(place)) or 0 for place in self._scores]
                is_sum = (count > 1 and figures == since) or (count and figures == carried != since)
                repeats = count > 2 and figures == last != [total / count for total in since]
                if (is_sum or repeats) and any(figures) and row.number not in self._chosen:
                    self.roles[row.number] = RowRole.TOTALS
                    since, carried, count = nothing, figures, 0
                else:
                    since, carried = list(map(add, since, figures)), list(map(add, carried, figures))
                    last, count = figures, count + 1

    def _find_games_between_empty_rows(self) -> None:
        """An empty row ends a game only where it leaves a whole one on either side of it."""
        for run in list(self._runs()):
            gaps = [at for at in range(1, len(run)) if run[at].number - run[at - 1].number > 1]
            start = 0
            for gap, end in pairwise([*gaps, len(run)]):
                above, below = run[max(start, gap - _ENOUGH_ROWS) : gap], run[gap : gap + _ENOUGH_ROWS]
                if end - gap > 1 and self._are_two_games(above, below, end - gap):
                    start = gap
                    self.roles[run[gap].number] = self._chosen.get(run[gap].number, RowRole.NEW_GAME)

    def _are_two_games(self, above: Sequence[Row], below: Sequence[Row], together: int) -> bool:
        if len(self._names) != 1:
            return min(len(above), len(below)) >= _FEWEST_ROUNDS
        before, after = (Counter(row.at(self._names[0]) for row in rows) for rows in (above, below))
        others = len(before) > 1 and not any(row.at(self._names[0]) in before for row in below[:together])
        return others or min(max(before.values()), max(after.values())) >= _FEWEST_ROUNDS

    def _runs(self) -> Iterator[list[Row]]:
        """Rows of scores that have the same game and date, with no totals or headings between them."""
        run: list[Row] = []
        key = [""] * len(self._keys)
        for row in self._layout.body:
            role = self.roles[row.number]
            if role == RowRole.IGNORED:
                continue
            now = [row.at(place) or before for place, before in zip(self._keys, key, strict=True)]
            if role not in _PLAYED or now != key:
                yield run
                run = []
            if role in _PLAYED:
                key = now
                run.append(row)
        yield run
