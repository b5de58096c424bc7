"""Which round a row is, and whether its round shows that another game has begun."""

from collections.abc import Sequence
from itertools import pairwise

from scorekeeper.exchange.import_options import ColumnRole
from scorekeeper.exchange.spreadsheet.games.score_pad import ScorePad
from scorekeeper.exchange.spreadsheet.games.seating import partners
from scorekeeper.exchange.spreadsheet.grid import Row
from scorekeeper.exchange.spreadsheet.layout.headings import are_minimums, round_number
from scorekeeper.exchange.spreadsheet.layout.sheet_layout import Layout
from scorekeeper.exchange.spreadsheet.names import match_key
from scorekeeper.parsing.phrases import InputError, Phrase, excerpt
from scorekeeper.rules.settings.schema import MOST_ROUNDS

_LONGER_THAN_A_GAME = 8


class RoundNumbers:
    def __init__(self, layout: Layout, rows: Sequence[Row]) -> None:
        self._across = bool(layout.columns(ColumnRole.ROUND_SCORE))
        self._column = None if self._across else layout.column(ColumnRole.ROUND)
        self._has_games = bool(layout.columns(ColumnRole.GAME))
        stated = [number for row in rows if (number := round_number(row.at(self._column))) is not None]
        self._minimums = are_minimums(stated)
        never_back = all(before <= after for before, after in pairwise(stated))
        #: Whether the numbers run on from one game into the next.
        self._run_on = never_back and not self._minimums and max(stated, default=0) >= _LONGER_THAN_A_GAME
        self._last_stated = stated[0] - 1 if self._run_on else 0
        self.start_game()

    @property
    def are_stated(self) -> bool:
        return self._column is not None

    def start_game(self) -> None:
        self._number = 0
        self._offset = self._last_stated if self._run_on else 0
        self._by_minimum: dict[int, int] = {}
        #: The people in the current round, and how many rows it has had.
        self._seated: set[str] = set()
        self._rows_in_round = 0

    def continues_earlier_game(self, row: Row) -> bool:
        """Whether this is the next round of a game that was left for another day."""
        stated = round_number(row.at(self._column)) or 0
        return bool(self._number) and stated > self._last_stated and not self._run_on

    def starts_again(self, row: Row, pad: ScorePad, sides: Sequence[str]) -> bool:
        if self._across:
            return len(sides) > 1 or self._has_played(sides)
        stated = round_number(row.at(self._column))
        if stated is None or not (stated == 1 or self._minimums):
            return False
        number = self._by_minimum.get(stated, 0) if self._minimums else 1
        taken = any(pad.has_round(number, side) for side in sides)
        if stated >= self._last_stated:
            return taken and not self._has_games and not self._minimums
        # One side's rounds may all be listed before the next side's. Otherwise these are other people.
        return taken or len(sides) > 1 or (self._rows_in_round > 1 and not self._has_games)

    def number_for(self, row: Row, pad: ScorePad, sides: Sequence[str]) -> int:
        if self._column is not None:
            number = self._stated(row.at(self._column), pad, sides)
        elif self._across:
            number = 1
        else:
            number = self._number + (not self._number or len(sides) > 1 or self._has_played(sides))
        if number != self._number:
            self._number, self._seated, self._rows_in_round = number, set(), 0
        if self._column is None and len(sides) == 1:
            self._seated |= _people(sides)
        self._rows_in_round += 1
        return number

    def _stated(self, typed: str, pad: ScorePad, sides: Sequence[str]) -> int:
        if not typed and self._number:
            return self._number
        if not typed:
            raise InputError(Phrase("This row does not say which round it is."))
        stated = round_number(typed) or 0
        number = stated if stated <= self._offset else stated - self._offset
        if self._minimums and stated:
            number = self._by_minimum.get(stated, 0)
            if not number or any(pad.has_round(number, side) for side in sides):
                number = self._by_minimum[stated] = len(pad.rows) + 1
        if not 1 <= number <= MOST_ROUNDS:
            reason = Phrase(
                "“{typed}” is not a round from 1 to {most}.", typed=excerpt(typed), most=MOST_ROUNDS
            )
            raise InputError(reason)
        self._last_stated = stated
        return number

    def _has_played(self, sides: Sequence[str]) -> bool:
        return bool(self._seated & _people(sides))


def _people(sides: Sequence[str]) -> set[str]:
    return {match_key(name) for side in sides for name in partners(side)}
