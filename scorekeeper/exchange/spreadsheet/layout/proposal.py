"""A role for each column: by its heading where that is known, and otherwise by what it holds."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from statistics import median

from scorekeeper.exchange.import_options import ColumnRole
from scorekeeper.exchange.spreadsheet.figures import USUAL_GAME, whole_number
from scorekeeper.exchange.spreadsheet.grid import Row
from scorekeeper.exchange.spreadsheet.layout.columns import Column, columns_of, rows_of_scores
from scorekeeper.exchange.spreadsheet.layout.headings import (
    are_rounds,
    columns_for,
    has_known_word,
    is_heading_for,
    is_known_heading,
    names_a_game,
    round_number,
    without_round,
)

_MOST_USUAL_ROUNDS = 8


def propose_roles(body: Sequence[Row], heading: Row) -> list[ColumnRole]:
    return _Proposal(body, heading).roles()


class _Proposal:
    """Each step takes the columns that it recognises from those still free."""

    def __init__(self, body: Sequence[Row], heading: Row) -> None:
        self._heading = heading
        self._rows = rows_of_scores(body, heading)
        self._columns = columns_of(self._rows, heading)
        self._roles: dict[int, ColumnRole] = {}
        figures = [abs(n) for column in self._columns if not column.counts for n in column.numbers[:200]]
        self._typical = median([figure for figure in figures if figure > 200] or figures or [0])

    def roles(self) -> list[ColumnRole]:
        self._take_by_heading()
        self._take_dates()
        counters = self._take_counters()
        self._take_names()
        if self._has(ColumnRole.SIDE, ColumnRole.PLAYERS):
            self._take_scores_beside_names()
        else:
            self._take_a_column_for_each_side()
        self._tell_rounds_from_games(counters)
        return [self._roles.get(column.place, ColumnRole.IGNORED) for column in self._columns]

    def _take_by_heading(self) -> None:
        rounds = self._headed("round")
        # In the corner of a table whose rounds run across the top, it heads the names.
        if not (
            rounds and rounds[0].is_words and not rounds[0].as_counting_numbers and self._round_columns()
        ):
            self._give(ColumnRole.ROUND, [column for column in rounds if column.cells][:1])
        self._give(ColumnRole.RULES, self._headed("rules")[:1])
        # A "Day" may be a Tuesday, or the third of a holiday.
        dates = [
            column
            for column in self._headed("date")
            if not (column.counts and column.as_counting_numbers[0] < 1000)
            and any(letter.isdigit() for cell in column.cells for letter in cell)
        ]
        self._give(ColumnRole.DATE, dates[:1])
        games = [c for c in self._headed("game") if self._has(ColumnRole.ROUND) or not c.is_dates]
        if self._has(ColumnRole.ROUND) or not (
            games and games[0].is_words and not games[0].as_counting_numbers
        ):
            self._give(ColumnRole.GAME, games[:1])

    def _take_dates(self) -> None:
        if not self._has(ColumnRole.DATE):
            self._give(ColumnRole.DATE, [column for column in self._free() if column.is_dates][:1])

    def _take_counters(self) -> list[Column]:
        """Columns of numbers that are not scores. Those that may number rounds or games are returned."""
        free = [
            column
            for column in self._free()
            if not has_known_word(column.heading, "side", "player", "total")
            or any(map(names_a_game, column.cells[:1]))
        ]
        across = {column.place for column in self._round_columns()}
        scores = [c for c in self._free() if c.is_numeric and not c.counts and not c.is_minimums]
        has_names = any(column.is_words and not column.as_counting_numbers for column in self._free())
        enough = (len(scores) > 1 or (scores and has_names)) and self._typical >= 100
        counters = []
        for column in free:
            small = column.is_numeric and 20 * max(map(abs, column.numbers)) < self._typical
            if column.place in across or is_heading_for(column.heading, "aside", "winner", "players"):
                continue
            may_be_a_side = column.is_numeric and column.heading and not enough
            if is_heading_for(column.heading, "counter", "minimum", "date") or (
                (column.counts or column.is_minimums) and not may_be_a_side
            ):
                counters.append(column)
            elif enough and small and any(number % 5 for number in column.numbers):
                self._give(ColumnRole.IGNORED, [column])
        self._give(ColumnRole.IGNORED, counters)
        return counters

    def _take_names(self) -> None:
        has_total = bool(self._headed("total"))
        sides, player, players = (
            [column for column in self._headed(meaning) if has_total or not column.is_numeric]
            for meaning in ("side", "player", "players")
        )
        words = [column for column in self._free() if column.is_words]
        if not any(len(found) == 1 for found in (sides, player, players)) and self._take_several_sides(words):
            return
        if named := [*sides, *player, *players]:
            self._give(ColumnRole.SIDE, named[:1])
            self._give(ColumnRole.PLAYERS, [*players, *player][:1])
            return
        # Words name the sides only where the headings of the scores do not.
        numeric = [column for column in self._free() if column.is_numeric]
        if numeric and (self._round_columns() or len(self._headed_by_names()) < 2):
            words = [c for c in words if not is_heading_for(c.heading, "aside", "winner")]
            before_a_score = [c for c in words if any(n.place == c.place + 1 for n in numeric)]
            if len(before_a_score) == len(numeric) > 1:
                self._give(ColumnRole.PLAYERS, before_a_score)
            else:
                full = [c for c in words if 2 * len(c.cells) > len(self._rows) and len(set(c.cells)) > 1]
                self._give(ColumnRole.PLAYERS, [c for c in full if c.place < numeric[0].place][-1:])

    def _take_several_sides(self, words: Sequence[Column]) -> bool:
        """As in "Team 1, Score, Team 2, Score", or "Winner" and "Loser"."""
        sides = [
            c for c in words if has_known_word(c.heading, "side") and not has_known_word(c.heading, "winner")
        ]
        players = [c for c in words if has_known_word(c.heading, "player", "players")]
        if len(sides) < 2 and len(players) < 2 and self._headed("loser"):
            players = [c for c in words if is_heading_for(c.heading, "winner", "loser")]
        elif self._has(ColumnRole.ROUND) and len(self._headed_by_names()) > 1:
            return False
        self._give(ColumnRole.SIDE, sides if len(sides) > 1 else [])
        self._give(ColumnRole.PLAYERS, players if len(players) > 1 else [])
        return len(sides) > 1 or len(players) > 1

    def _take_scores_beside_names(self) -> None:
        numeric = [column for column in self._free() if column.is_numeric]
        totals = self._headed("total")
        sides = len(self._with(ColumnRole.SIDE)) or len(self._with(ColumnRole.PLAYERS))
        scores = [column for column in numeric if not is_heading_for(column.heading, "aside")]
        rounds = self._round_columns() or ([] if self._heading.cells or sides > 1 else numeric)
        if len(rounds) > 1 and not self._has(ColumnRole.ROUND):
            if not self._heading.cells and self._is_worked_out(rounds[-1], rounds[:-1]):
                self._give(ColumnRole.TOTAL, [rounds.pop()])
            self._give(ColumnRole.ROUND_SCORE, rounds)
            sums = [column for column in self._free() if has_known_word(column.heading, "total", "sum")]
            self._give(ColumnRole.TOTAL, sums[:1])
        elif sides > 1 and len(scores) > 1:
            self._give(ColumnRole.SCORE, [c for c in scores if has_known_word(c.heading, "total")] or scores)
        elif len(totals) == 1 or (len(totals) == 2 and self._is_running_total_of(*totals)):
            self._give(ColumnRole.SCORE, totals[-1:])
        elif not totals and len(scores) == 1:
            self._give(ColumnRole.SCORE, scores)

    def _take_a_column_for_each_side(self) -> None:
        sides = self._headed_by_names()
        if not self._heading.cells:
            sides = [column for column in self._free() if column.is_numeric]
        by_round = [column for column in sides if without_round(column.heading)]
        if len(by_round) > 3 and not self._has(ColumnRole.ROUND):
            self._give(ColumnRole.ROUND_SCORE, by_round)
            return
        plain = [column for column in sides if not has_known_word(column.heading, "sum")]
        sides = plain if len(plain) > 1 else sides
        if len(sides) > 2 and self._is_worked_out(sides[-1], sides[:-1]):
            sides.pop()
        self._give(ColumnRole.SCORE, sides)
        # Someone may play for the first time below the rows that were looked at.
        late = [c for c in self._free() if c.heading and not c.cells and not is_known_heading(c.heading)]
        self._give(ColumnRole.SCORE, late)

    def _tell_rounds_from_games(self, counters: Sequence[Column]) -> None:
        if not self._has(ColumnRole.ROUND, ColumnRole.ROUND_SCORE):
            rounds = [column for column in counters if self._numbers_rounds(column)]
            self._give(ColumnRole.ROUND, sorted(rounds, key=lambda column: column.longest_repeat)[:1])
        for column in counters:
            if self._roles[column.place] == ColumnRole.IGNORED and self._numbers_games(column):
                self._give(ColumnRole.GAME, [column])

    def _numbers_rounds(self, column: Column) -> bool:
        if not column.as_counting_numbers or is_heading_for(column.heading, "counter", "date"):
            return False
        if column.is_minimums or not (column.is_numeric or names_a_game(column.cells[0])):
            return True
        if not (lengths := self._game_lengths(column)):
            return False
        alike = len(lengths) > 1 and len(set(lengths)) == 1 and lengths[0] > 3
        return alike or self._typical < USUAL_GAME or column.heading.upper() in ("R", "H")

    def _game_lengths(self, column: Column) -> list[int]:
        """How many rounds each game has, if these are rounds. Empty where they cannot be."""
        values, names = (
            column.as_counting_numbers,
            self._with(ColumnRole.SIDE) or self._with(ColumnRole.PLAYERS),
        )
        rows_in_a_round = len(set(names[0].cells)) if len(names) == 1 else 1
        if not names and len(column.cells) < 0.7 * len(self._rows):
            return []
        if round_number(column.cells[0]) != 1 or column.longest_repeat > rows_in_a_round:
            return []
        ends = [before for before, after in pairwise([*values, 0]) if after < before]
        if len(ends) == 1 and any(len(set(dates.cells)) > 1 for dates in self._with(ColumnRole.DATE)):
            return []
        return ends if ends and 1 < max(ends) <= _MOST_USUAL_ROUNDS else []

    def _numbers_games(self, column: Column) -> bool:
        if not column.as_counting_numbers or column.is_minimums or is_heading_for(column.heading, "minimum"):
            return False
        named = is_heading_for(column.heading, "counter") or not column.is_numeric
        sparse = len(column.cells) < len(self._rows)
        if named or self._has(ColumnRole.ROUND, ColumnRole.ROUND_SCORE):
            # Beside the rounds, one that changes with every row only numbers the rows.
            return column.longest_repeat > 1 or sparse or not self._has(ColumnRole.ROUND)
        return sparse or (column.longest_repeat > 1 and not self._game_lengths(column))

    def _round_columns(self) -> list[Column]:
        found = [column for column in self._free() if round_number(column.heading) and not column.is_words]
        scored = not any(is_heading_for(column.heading.split()[0], "total") for column in found)
        return found if scored and are_rounds([column.heading for column in found]) else []

    def _headed_by_names(self) -> list[Column]:
        numeric = [column for column in self._free() if column.is_numeric]
        return [column for column in numeric if column.heading and not is_known_heading(column.heading)]

    def _is_worked_out(self, column: Column, others: Sequence[Column]) -> bool:
        """Whether it is the sum of the others in every row, or the gap between two."""
        sums, gaps = set(), set()
        for row in self._rows[:200]:
            if (stated := whole_number(row.at(column.place))) is not None:
                parts = [whole_number(row.at(other.place)) or 0 for other in others]
                sums.add(stated == sum(parts))
                gaps.add(abs(stated) == max(parts) - min(parts))
        return {True} in (sums, gaps) and len(set(column.numbers)) > 1

    def _is_running_total_of(self, total: Column, score: Column) -> bool:
        names = (self._with(ColumnRole.SIDE) or self._with(ColumnRole.PLAYERS))[0]
        so_far: dict[str, int] = {}
        for row in self._rows[:200]:
            side = row.at(names.place)
            made, stated = (whole_number(row.at(column.place)) or 0 for column in (score, total))
            if stated not in (made, made + so_far.get(side, 0)):
                return False
            so_far[side] = stated
        return total.numbers != score.numbers

    def _headed(self, meaning: str) -> list[Column]:
        places = columns_for(self._heading.cells, meaning)
        return [self._columns[place] for place in places if place not in self._roles]

    def _free(self) -> list[Column]:
        return [column for column in self._columns if column.place not in self._roles]

    def _with(self, role: ColumnRole) -> list[Column]:
        return [column for column in self._columns if self._roles.get(column.place) == role]

    def _has(self, *roles: ColumnRole) -> bool:
        return any(role in self._roles.values() for role in roles)

    def _give(self, role: ColumnRole, columns: Iterable[Column]) -> None:
        self._roles.update((column.place, role) for column in columns)
