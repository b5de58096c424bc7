"""A club night as it is imported or exported, and how another copy of it is taken in."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, replace
from typing import Self

from scorekeeper.club.night import NightPlan
from scorekeeper.wording.language import _, long_date


@dataclass(frozen=True)
class NightRecord:
    uid: str
    plan: NightPlan
    closed: bool
    #: For each sitting, the id of each table's game, by the table's number.
    sittings: tuple[Mapping[int, str], ...]

    @property
    def games(self) -> list[str]:
        return [game for sitting in self.sittings for game in sitting.values()]

    def with_games(self, games: Container[str]) -> Self:
        """Without the tables of any others."""
        kept = ({n: game for n, game in tables.items() if game in games} for tables in self.sittings)
        return replace(self, sittings=tuple(kept))

    def merged(self, other: Self) -> Self:
        """This copy, with the other's later sittings. The copy that went further has the later plan too."""
        sittings = list(self.sittings)
        for mine, theirs in zip(sittings, other.sittings, strict=False):
            if mine and theirs and mine.items().isdisjoint(theirs.items()):
                # Each copy made its own draw, so whatever follows belongs to another evening.
                return self
        had = len(sittings)
        theirs_alone = other.with_games(set(other.games) - set(self.games)).sittings
        if 0 < had <= len(theirs_alone):
            sittings[-1] = {**theirs_alone[had - 1], **sittings[-1]}
        if not any(later := theirs_alone[had:]):
            return replace(self, sittings=tuple(sittings))
        there = other.plan.attendance
        attendance = replace(there, byes=self.plan.attendance.byes + there.byes[had:])
        return replace(other, plan=replace(other.plan, attendance=attendance), sittings=(*sittings, *later))

    def differences(self, other: Self) -> list[str]:
        """In the reader's language, and apart from the sittings."""
        mine, theirs = self._details(), other._details()
        return [name for name in mine if mine[name] != theirs[name]]

    def _details(self) -> dict[str, object]:
        plan = self.plan
        return {
            _("its name"): plan.name,
            _("its date"): plan.played_on,
            _("its rules"): plan.rules,
            _("how players move"): plan.movement,
            _("who is there"): set(plan.attendance.players),
            _("who plays together or apart"): plan.attendance.wishes,
            _("whether it is closed"): self.closed,
        }

    @property
    def title(self) -> str:
        return ", ".join(filter(None, [self.plan.name, long_date(self.plan.played_on)]))
