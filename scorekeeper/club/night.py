"""A club night as it stands. Who sat where and who won are read from its games, and kept nowhere else."""

from dataclasses import dataclass
from datetime import date

from scorekeeper.club.attendance import Attendance
from scorekeeper.club.seating import Movement, PlayedSitting, Seating, Wishes
from scorekeeper.rules.settings.rule_sets import RuleSet
from scorekeeper.stats.results import GameResult
from scorekeeper.stats.standings import Standings


@dataclass(frozen=True)
class NightPlan:
    """What the organiser chooses."""

    name: str
    played_on: date
    rules: RuleSet
    movement: Movement
    attendance: Attendance


@dataclass(frozen=True)
class NightTable:
    """One table's game in one sitting."""

    number: int
    #: The game's seats and summary, whether or not it is finished.
    result: GameResult
    version: str
    finished: bool
    deleted: bool

    @property
    def game_id(self) -> int:
        return self.result.game_id

    @property
    def sides(self) -> tuple[tuple[str, ...], ...]:
        return tuple(tuple(self.result.table.players(side)) for side in self.result.table.sides)

    @property
    def totals(self) -> list[int]:
        return self.totals_after(self.rounds_begun)

    def totals_after(self, rounds: int) -> list[int]:
        return [sum(scores[:rounds]) for scores in self.result.by_side()]

    @property
    def winners(self) -> list[int]:
        return self.result.summary["winners"]

    @property
    def rounds_begun(self) -> int:
        return len(self.result.summary["rounds"])

    @property
    def whole_rounds(self) -> int:
        """How many rounds come before the first that lacks a side's score."""
        rounds = self.result.summary["rounds"]
        return next((number for number, scores in enumerate(rounds) if None in scores), len(rounds))

    @property
    def can_end(self) -> bool:
        """Whether it has a whole round to end at, with no more than part of a round after it."""
        return 0 < self.whole_rounds >= self.rounds_begun - 1


@dataclass(frozen=True)
class Sitting:
    number: int
    #: As drawn: those whose games have been deleted are among them.
    all_tables: tuple[NightTable, ...]
    byes: tuple[str, ...]

    @property
    def tables(self) -> list[NightTable]:
        return [table for table in self.all_tables if not table.deleted]

    @property
    def unfinished(self) -> list[NightTable]:
        return [table for table in self.tables if not table.finished]

    @property
    def begun(self) -> bool:
        return any(table.rounds_begun for table in self.all_tables)

    @property
    def seating(self) -> Seating:
        return Seating(tuple(table.sides for table in self.tables), self.byes)


@dataclass(frozen=True)
class Night:
    #: Names the night in addresses and exports. It opens nothing.
    id: str
    plan: NightPlan
    closed: bool
    sittings: tuple[Sitting, ...]

    @property
    def current(self) -> Sitting | None:
        return self.sittings[-1] if self.sittings else None

    @property
    def not_seated(self) -> list[str]:
        """Those who have arrived since the last draw."""
        drawn = set(map(self.plan.attendance.spelling, self._drawn))
        return [name for name in self.plan.attendance.players if name not in drawn]

    @property
    def players_leaving(self) -> list[str]:
        """Those in the last draw who will not be in the next."""
        here = self.plan.attendance
        return [name for name in self._drawn if name and here.spelling(name) not in here.players]

    @property
    def _drawn(self) -> list[str]:
        if self.current is None:
            return []
        seated = (name for table in self.current.all_tables for side in table.sides for name in side)
        return [*seated, *self.current.byes]

    def standings(self) -> Standings:
        return Standings(
            table.result for sitting in reversed(self.sittings) for table in sitting.tables if table.finished
        )

    def unmet_wishes(self, sitting: Sitting) -> Wishes:
        return self.plan.attendance.wishes.unmet(sitting.seating)

    def played_sittings(self) -> list[PlayedSitting]:
        """For the next draw. Where a table has no one winner, the first of its leaders moves up."""
        spelling = self.plan.attendance.spelling
        return [
            PlayedSitting(
                Seating(
                    tuple(
                        tuple(tuple(map(spelling, side)) for side in table.sides)
                        for table in sitting.all_tables
                    ),
                    sitting.byes,
                ),
                tuple(table.totals.index(max(table.totals)) for table in sitting.all_tables),
            )
            for sitting in self.sittings
        ]
