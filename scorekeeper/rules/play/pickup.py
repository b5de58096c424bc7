"""May this player take the discard pile?"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from scorekeeper.rules.cards import THREES, WILDS, Card, Cards
from scorekeeper.rules.play.meld_search import CardCounts, LaidMeld, Layout, layouts
from scorekeeper.rules.play.melds import (
    BOOK,
    WILD,
    count_wilds,
    judge_addition,
    judge_meld,
    rank_of,
    table_problems,
)
from scorekeeper.rules.play.opening import best_opening, cards_of, ordered_wilds, shortfall
from scorekeeper.rules.problems import Problem, ProblemCode, problem
from scorekeeper.rules.settings.schema import Settings


@dataclass(frozen=True)
class Pickup:
    top: Card
    hand: Cards
    #: The side's melds. Only those of the top card's rank matter.
    table: Sequence[Cards]
    #: None means "enough".
    pile_size: int | None
    frozen: bool
    opened: bool

    @property
    def rank(self) -> str:
        return WILD if self.top in WILDS else self.top

    @property
    def melds_of_rank(self) -> list[Cards]:
        return [meld for meld in self.table if rank_of(meld) == self.rank]


@dataclass(frozen=True)
class PickupVerdict:
    problems: tuple[Problem, ...]
    take: int | Literal["all"] = 0
    #: One way to lay the top card: the melds as they would then be, or the whole opening.
    melds: tuple[Cards, ...] = ()


def judge_pickup(pickup: Pickup, minimum: int, rules: Settings) -> PickupVerdict:
    if not rules.pickup.take:
        return PickupVerdict((problem(ProblemCode.NOT_IN_THESE_RULES, what="pickup"),))
    problems = list(_pile_problems(pickup, rules))
    if _blocks_pile(pickup.top, rules):
        return PickupVerdict((problem(ProblemCode.TOP_CARD_BLOCKED, top=pickup.top), *problems))
    if errors := list(table_problems([judge_meld(meld, rules) for meld in pickup.table], rules)):
        return PickupVerdict((*problems, *errors))
    if rules.pickup.new_rank_only and pickup.melds_of_rank:
        problems.append(problem(ProblemCode.RANK_ALREADY_MELDED, rank=pickup.rank))
    options = _legal_layouts(pickup, rules)
    if not options:
        problems += _why_not(pickup, rules)
    melds: tuple[Cards, ...] = ()
    if not pickup.opened:
        cards = (pickup.top, *pickup.hand)
        opening = best_opening(
            cards, minimum, rules, {pickup.rank: options}, _first_wilds(pickup) if options else ()
        )
        problems += shortfall("pickup", opening.most, minimum)
        melds = opening.melds or ()
    elif options:
        melds = _melds_with_fewest_cards(pickup, options, rules)
    return PickupVerdict(tuple(problems), _cards_taken(pickup, rules), melds)


def is_last_card(hand: Cards, rules: Settings) -> bool:
    """One card in hand, in a game with no foot to follow it."""
    return len(hand) == 1 and len(rules.deal.piles) == 1


def _cards_taken(pickup: Pickup, rules: Settings) -> int | Literal["all"]:
    if pickup.pile_size is None:
        return rules.pickup.take
    return pickup.pile_size if rules.pickup.take == "all" else min(rules.pickup.take, pickup.pile_size)


def _pile_problems(pickup: Pickup, rules: Settings) -> Iterator[Problem]:
    least = max(1, rules.pickup.min_pile)
    if pickup.pile_size is not None and pickup.pile_size < least:
        yield problem(ProblemCode.PILE_TOO_SMALL, cards=pickup.pile_size, least=least)
    if pickup.pile_size == 1 and is_last_card(pickup.hand, rules):
        yield problem(ProblemCode.LAST_CARD_PILE)


def _blocks_pile(top: Card, rules: Settings) -> bool:
    return top in THREES or (top in WILDS and not (rules.pickup.wild_top and rules.books.wild))


def _pair_only(pickup: Pickup, rules: Settings) -> bool:
    return rules.pickup.freezes and (pickup.frozen or pickup.top in WILDS or not pickup.opened)


def _ways_allowed(pickup: Pickup, rules: Settings) -> list[str]:
    if _pair_only(pickup, rules):
        return [way for way in rules.pickup.ways if way == "pair"]
    return [way for way in rules.pickup.ways if way != "natural_and_wild" or pickup.rank != WILD]


def _ways_held(pickup: Pickup, rules: Settings) -> list[str]:
    """The allowed ways for which the player has the cards, whether or not there is room for them."""
    matching = pickup.hand.count(pickup.top)
    held = {
        "pair": matching >= 2,
        "natural_and_wild": matching >= 1 and count_wilds(pickup.hand) >= 1,
        "onto_meld": bool(pickup.melds_of_rank),
    }
    return [way for way in _ways_allowed(pickup, rules) if held[way]]


def _legal_layouts(pickup: Pickup, rules: Settings) -> dict[CardCounts, Layout]:
    """Every legal layout of the top card's rank that melds the top card in a way that these rules allow."""
    ways, all_wild = _ways_held(pickup, rules), pickup.rank == WILD
    if not ways or (all_wild and not pickup.opened and not rules.opening.wild_melds):
        return {}
    if "onto_meld" in ways:
        for index, meld in enumerate(pickup.melds_of_rank):
            if not judge_addition(meld, (pickup.top,), rules).problems:
                alone = CardCounts(int(not all_wild), int(all_wild))
                return {alone: (LaidMeld(*alone, index),)}
    cards = (pickup.top, *pickup.hand)
    have = CardCounts(cards.count(pickup.rank), count_wilds(cards))
    if pickup.opened:
        # Finishing one meld and starting another never takes more than seven cards.
        have = CardCounts(min(have.naturals, BOOK), min(have.wilds, BOOK))
    table = [CardCounts(len(meld) - count_wilds(meld), count_wilds(meld)) for meld in pickup.melds_of_rank]
    least = {"pair": CardCounts(0, 3) if all_wild else CardCounts(3, 0), "natural_and_wild": CardCounts(2, 1)}
    needs = [least[way] for way in ways if way in least]
    return {
        spend: layout
        for spend, layout in layouts(have, table, all_wild, rules).items()
        if any(spend.naturals >= need.naturals and spend.wilds >= need.wilds for need in needs)
    }


def _why_not(pickup: Pickup, rules: Settings) -> Iterator[Problem]:
    held, allowed = _ways_held(pickup, rules), _ways_allowed(pickup, rules)
    if not held or (held == ["onto_meld"] and allowed != held):
        yield problem(
            ProblemCode.NO_PAIR,
            top=pickup.top,
            held=pickup.hand.count(pickup.top),
            ways=[way for way in allowed if way not in held],
            frozen=_pair_only(pickup, rules) and list(rules.pickup.ways) != allowed,
        )
    if held:
        yield problem(ProblemCode.NO_ROOM, rank=pickup.rank, opened=pickup.opened)


def _first_wilds(pickup: Pickup) -> Cards:
    """A wild on top goes down with its own pair, before any other wild."""
    return (pickup.top,) * min(3, 1 + pickup.hand.count(pickup.top)) if pickup.rank == WILD else ()


def _melds_with_fewest_cards(
    pickup: Pickup, options: dict[CardCounts, Layout], rules: Settings
) -> tuple[Cards, ...]:
    layout = options[min(options, key=lambda spend: (spend.wilds, spend.naturals))]
    wilds = iter(ordered_wilds((pickup.top, *pickup.hand), _first_wilds(pickup), rules))
    return tuple(
        (() if laid.onto is None else pickup.melds_of_rank[laid.onto]) + cards_of(pickup.rank, laid, wilds)
        for laid in layout
    )
