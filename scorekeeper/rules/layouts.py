"""The ways that cards of one rank, with wilds, can be laid.

Which natural and which wild never matters to legality, only how many, so this works on counts.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scorekeeper.rules.melds import BOOK, fits, room_for_wilds
from scorekeeper.rules.settings import Settings


class Spend(NamedTuple):
    naturals: int
    wilds: int


class Laid(NamedTuple):
    naturals: int
    wilds: int
    #: Which of the side's melds these cards join; None for a new meld.
    onto: int | None = None


Layout = tuple[Laid, ...]
#: Naturals spent, wilds spent, and whether an unfinished meld of the rank now lies on the table.
_State = tuple[int, int, bool]
_Step = tuple[Laid, bool]


def layouts(have: Spend, table: Sequence[Spend], all_wild: bool, rules: Settings) -> dict[Spend, Layout]:
    """One legal layout for every number of naturals and wilds that can be laid at once.

    `table` holds the side's melds of this rank. With `all_wild` the rank is that of wild melds.
    """
    found: dict[_State, Layout] = {(0, 0, False): ()}
    for index, meld in enumerate(table):
        # Two books of one shape take nothing that one of them would not.
        if meld not in table[:index]:
            found = _after(found, list(_additions(index, meld, have, rules)), have)
    if not table or rules.melds.same_rank == "after_book":
        _start_melds(found, have, all_wild, rules)
    return {Spend(naturals, wilds): layout for (naturals, wilds, _), layout in reversed(found.items())}


def _start_melds(found: dict[_State, Layout], have: Spend, all_wild: bool, rules: Settings) -> None:
    most = have.wilds if all_wild else min(have.wilds, rules.melds.max_wilds)
    melds = [
        (Laid(naturals, wilds), naturals + wilds < BOOK)
        for wilds in range(most + 1)
        for naturals in ([0] if all_wild else range(1, have.naturals + 1))
        if fits(naturals, wilds, rules)
    ]
    # Spare naturals can all go on the first book, so later books need only come in their smallest sizes.
    smallest = {step[0].wilds: step for step in reversed(melds) if not step[1]}
    later = [*smallest.values(), *(step for step in melds if step[1])]
    fresh = _after(found, melds, have)
    while fresh := {state: layout for state, layout in fresh.items() if state not in found}:
        found.update(fresh)
        fresh = _after(fresh, later, have) if rules.melds.same_rank == "after_book" else {}


def _additions(index: int, meld: Spend, have: Spend, rules: Settings) -> Iterator[_Step]:
    size = sum(meld)
    for wilds in range(have.wilds + 1):
        for naturals in range(have.naturals + 1):
            if fits(meld.naturals + naturals, meld.wilds + wilds, rules) and room_for_wilds(
                size, wilds, rules
            ):
                yield Laid(naturals, wilds, index), size + naturals + wilds < BOOK


def _after(found: dict[_State, Layout], steps: Sequence[_Step], have: Spend) -> dict[_State, Layout]:
    reached: dict[_State, Layout] = {}
    for (naturals, wilds, unfinished), layout in found.items():
        for laid, leaves_open in steps:
            state = (naturals + laid.naturals, wilds + laid.wilds, unfinished or leaves_open)
            affordable = state[0] <= have.naturals and state[1] <= have.wilds
            if affordable and state not in reached and not (unfinished and leaves_open):
                reached[state] = (*layout, laid) if laid.naturals or laid.wilds else layout
    return reached
