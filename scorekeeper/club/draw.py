"""The draw: a seeded search that swaps players, and whole sides, while that lowers the penalties."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice
from random import Random

from scorekeeper.club.penalties import REPEATED_OPPONENT, REPEATED_PARTNER, Penalties
from scorekeeper.club.seating import (
    FEWEST_IN_A_SITTING,
    MOST_IN_A_SITTING,
    Movement,
    PlayedSitting,
    Seating,
    Wishes,
    side_sizes,
)
from scorekeeper.parsing.phrases import InputError, Phrase

_Tables = list[list[list[str]]]

# A small room has more dead ends, and each attempt is cheap, so it gets more of them.
_ATTEMPTS_TIMES_PLAYERS = 80
# The search gives up after this many tries in a row, for each player, that gain nothing.
_PATIENCE = 12
# A swap may cost this much and still be made. So partners are settled first, with opponents free to change.
_TOLERANCES = (REPEATED_PARTNER // 2, REPEATED_OPPONENT // 2, 0)


def draw(
    players: Sequence[str], wishes: Wishes, movement: Movement, past: Sequence[PlayedSitting], seed: str
) -> Seating:
    """The same arguments give the same seating. `Wishes.unmet` names the wishes that it could not keep."""
    if not FEWEST_IN_A_SITTING <= len(players) <= MOST_IN_A_SITTING:
        limits = {"fewest": FEWEST_IN_A_SITTING, "most": MOST_IN_A_SITTING}
        raise InputError(Phrase("A sitting takes from {fewest} to {most} players.", **limits), "players")
    chance, sizes = Random(seed), side_sizes(len(players))
    waiting = _next_for_a_bye(chance.sample(players, len(players)), wishes, past)
    left_over = len(players) - sum(map(sum, sizes))
    byes, seated = waiting[:left_over], waiting[left_over:]
    penalties = Penalties(seated, wishes, movement, past)
    searches = []
    for _ in range(max(1, _ATTEMPTS_TIMES_PLAYERS // len(seated))):
        searches.append(search := _Search(_deal(seated, sizes, penalties, chance), penalties, chance))
        for tolerance in _TOLERANCES:
            search.improve(tolerance, _PATIENCE * len(seated))
        if not any(search.costs):
            break
    best = min(searches, key=lambda search: sum(search.costs))
    return Seating(tuple(tuple(map(tuple, table)) for table in best.tables), tuple(byes))


def _next_for_a_bye(players: list[str], wishes: Wishes, past: Sequence[PlayedSitting]) -> list[str]:
    byes = Counter(name for sitting in past for name in sitting.seating.byes)
    coupled = {name for pair in wishes.together if set(pair) <= set(players) for name in pair}
    return sorted(players, key=lambda name: (byes[name], name in coupled))


def _deal(players: list[str], sizes: list[tuple[int, ...]], penalties: Penalties, chance: Random) -> _Tables:
    """A first seating: in the order that the movement sends people, with newcomers last."""

    def place(name: str) -> tuple[int, int]:
        table, side = penalties.bound_for.get(name, (len(players), None))
        return table, side or 0

    queue = iter(sorted(chance.sample(players, len(players)), key=place))
    return [[list(islice(queue, size)) for size in table] for table in sizes]


class _Search:
    def __init__(self, tables: _Tables, penalties: Penalties, chance: Random) -> None:
        self.tables, self._penalties, self._chance = tables, penalties, chance
        self.costs = [penalties.of_table(number, table) for number, table in enumerate(tables)]

    def improve(self, tolerance: int, patience: int) -> None:
        lowest, tries = sum(self.costs), 0
        while (tries := tries + 1) <= patience:
            costly = [number for number, cost in enumerate(self.costs) if cost > tolerance]
            if not costly:
                return
            here = self._chance.choice(costly)
            one = self._chance.choice(self.tables[here])
            there, other, seats = self._proposal(here, one)
            _exchange(one, other, seats)
            after = {
                number: self._penalties.of_table(number, self.tables[number]) for number in {here, there}
            }
            if sum(cost - self.costs[number] for number, cost in after.items()) > tolerance:
                _exchange(one, other, seats)
                continue
            for number, cost in after.items():
                self.costs[number] = cost
            if sum(self.costs) < lowest - tolerance:
                lowest, tries = sum(self.costs), 0

    def _proposal(self, here: int, one: list[str]) -> tuple[int, list[str], list[tuple[int, int]]]:
        """Another side, with its table, and the seats to exchange with it."""
        chance, seat = self._chance, self._chance.randrange(len(one))
        missed = [name for name in self._penalties.parted[one[seat - 1]] if name not in one]
        if missed and chance.random() < 0.5:
            wanted = chance.choice(missed)
            sides = ((number, side) for number, table in enumerate(self.tables) for side in table)
            there, other = next((number, side) for number, side in sides if wanted in side)
            return there, other, [(seat, other.index(wanted))]
        nearby = chance.random() < 0.5
        there = (here + chance.randint(-1, 1) if nearby else chance.randrange(len(self.tables))) % len(
            self.tables
        )
        other = chance.choice(self.tables[there])
        if chance.random() < 0.3:
            return there, other, [(seat, 0), (seat - 1, 1)]
        return there, other, [(seat, chance.randrange(len(other)))]


def _exchange(one: list[str], other: list[str], seats: list[tuple[int, int]]) -> None:
    """Done twice, it changes nothing."""
    if one is not other:
        for mine, theirs in seats:
            one[mine], other[theirs] = other[theirs], one[mine]
