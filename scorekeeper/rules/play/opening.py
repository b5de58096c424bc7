"""Does this opening reach the minimum, and what is the best that a hand can do?"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, islice

from scorekeeper.rules.cards import NATURALS, WILDS, Card, Cards
from scorekeeper.rules.play.meld_search import CardCounts, LaidMeld, Layout, layouts
from scorekeeper.rules.play.melds import WILD, judge_meld, rank_of, table_problems
from scorekeeper.rules.problems import Problem, ProblemCode, problem
from scorekeeper.rules.settings.schema import Settings


@dataclass(frozen=True)
class OpeningVerdict:
    points: int
    problems: tuple[Problem, ...]


@dataclass(frozen=True)
class BestOpening:
    #: The most points that can be laid at once.
    most: int
    #: The melds that reach the minimum with the fewest wilds; None where nothing reaches it.
    melds: tuple[Cards, ...] | None


def judge_opening(melds: Sequence[Cards], minimum: int, rules: Settings) -> OpeningVerdict:
    verdicts = [judge_meld(cards, rules) for cards in melds]
    problems = list(table_problems(verdicts, rules))
    if not rules.opening.wild_melds:
        problems += [
            Problem(ProblemCode.WILD_MELD_IN_OPENING, meld=index)
            for index, cards in enumerate(melds)
            if rank_of(cards) == WILD and rules.books.wild
        ]
    points = sum(verdict.points for verdict in verdicts)
    return OpeningVerdict(points, (*problems, *shortfall("melds", points, minimum)))


def shortfall(what: str, points: int, minimum: int) -> Iterator[Problem]:
    if points < minimum:
        yield problem(
            ProblemCode.BELOW_MINIMUM, what=what, points=points, minimum=minimum, short=minimum - points
        )


def best_opening(
    hand: Cards,
    minimum: int,
    rules: Settings,
    limited: Mapping[str, Mapping[CardCounts, Layout]] | None = None,
    first_wilds: Cards = (),
) -> BestOpening:
    """A knapsack over the ranks, in which the thing to be shared out is the wilds.

    For a pickup, `limited` gives the only layouts allowed for the top card's rank, and `first_wilds`
    the wilds of `hand` that have to go into wild melds whatever they are worth.
    """
    wilds = ordered_wilds(hand, first_wilds, rules)
    # For each number of wilds spent: the most that the naturals can make, and how.
    best: dict[int, tuple[int, tuple[tuple[str, LaidMeld], ...]]] = {0: (0, ())}
    for rank in (WILD, *NATURALS):
        options = (limited or {}).get(rank) or _options(rank, hand, len(wilds), rules)
        fullest = {spend.wilds: spend for spend in sorted(options)}
        before, best = best, {}
        for spent, (points, plan) in before.items():
            for spend in fullest.values():
                now, made = spent + spend.wilds, points + spend.naturals * rules.values.get(rank, 0)
                if now <= len(wilds) and (now not in best or made > best[now][0]):
                    best[now] = (made, (*plan, *((rank, laid) for laid in options[spend])))
    wild_points = [0, *accumulate(rules.values[card] for card in wilds)]
    totals = {spent: points + wild_points[spent] for spent, (points, _) in best.items()}
    fewest = min((spent for spent, total in totals.items() if total >= minimum), default=None)
    if fewest is None:
        return BestOpening(max(totals.values()), None)
    unspent = iter(wilds)
    return BestOpening(max(totals.values()), tuple(cards_of(*meld, unspent) for meld in best[fewest][1]))


def ordered_wilds(hand: Cards, first: Cards, rules: Settings) -> Cards:
    """The wilds of a hand in the order to spend them: `first`, then the most valuable."""
    rest = (card for wild in WILDS for card in [wild] * (hand.count(wild) - first.count(wild)))
    return (*first, *sorted(rest, key=lambda card: -rules.values[card]))


def cards_of(rank: str, laid: LaidMeld, wilds: Iterator[Card]) -> Cards:
    return (rank,) * laid.naturals + tuple(islice(wilds, laid.wilds))


def _options(rank: str, hand: Cards, wilds: int, rules: Settings) -> Mapping[CardCounts, Layout]:
    if rank == WILD and not rules.opening.wild_melds:
        return {CardCounts(0, 0): ()}
    return layouts(CardCounts(hand.count(rank), wilds), (), rank == WILD, rules)
