"""Is this a meld, and may these cards be added to it?"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from scorekeeper.rules.cards import BLACK_THREE, NATURALS, THREES, WILDS, Cards
from scorekeeper.rules.problems import Problem, ProblemCode, problem
from scorekeeper.rules.settings.schema import Settings

SMALLEST_MELD = 3
BOOK = 7
#: The rank of a meld of wilds alone.
WILD = "wild"

_MOST_BLACK_THREES = 4


@dataclass(frozen=True)
class MeldVerdict:
    cards: Cards
    kind: str
    points: int
    problems: tuple[Problem, ...]

    @property
    def book(self) -> bool:
        return not self.problems and len(self.cards) >= BOOK


def count_wilds(cards: Cards) -> int:
    return sum(card in WILDS for card in cards)


def rank_of(cards: Cards) -> str | None:
    """The rank of a meld, or None where its cards have none in common."""
    ranks = set(cards).difference(WILDS)
    if len(ranks) == 1:
        return ranks.pop()
    return WILD if cards and not ranks else None


def most_wilds(size: int, rules: Settings) -> int:
    """The most wilds that a meld of `size` cards with naturals may hold."""
    if rules.melds.past_seven != "any":
        size = min(size, BOOK)
    by_ratio = {"double": size // 3, "more": (size - 1) // 2, "equal": size // 2, "none": size - 2}
    return min(rules.melds.max_wilds, by_ratio[rules.melds.ratio])


def grows_past_seven(all_wild: bool, rules: Settings) -> bool:
    return rules.melds.past_seven == "any" or (rules.melds.past_seven == "naturals" and not all_wild)


def fits(naturals: int, wilds: int, rules: Settings) -> bool:
    """Whether so many naturals of one rank and so many wilds make a legal meld."""
    size = naturals + wilds
    if size < SMALLEST_MELD or (size > BOOK and not grows_past_seven(not naturals, rules)):
        return False
    return wilds <= most_wilds(size, rules) if naturals else rules.books.wild > 0


def room_for_wilds(size: int, added: int, rules: Settings) -> bool:
    """Whether `added` wilds would go down before the meld, now of `size` cards, stops taking them."""
    return rules.melds.past_seven != "naturals" or added <= max(0, BOOK - size)


def judge_meld(cards: Cards, rules: Settings, going_out: bool = False) -> MeldVerdict:
    rank, wilds = rank_of(cards), count_wilds(cards)
    if rank == WILD:
        kind = "wild"
    elif wilds:
        kind = "dirty"
    else:
        kind = rank if rank in rules.books.special and len(cards) >= BOOK else "clean"
    problems = (
        *_size_problems(cards, rules),
        *_rank_problems(cards, rules, going_out),
        *_wild_problems(cards, rules),
    )
    return MeldVerdict(cards, kind, rules.face_value(cards), problems)


def judge_addition(meld: Cards, added: Cards, rules: Settings) -> MeldVerdict:
    verdict = judge_meld(meld + added, rules)
    problems = list(verdict.problems)
    if added and len(meld) >= BOOK and rules.melds.past_seven == "closed":
        problems = [
            problem(ProblemCode.BOOK_CLOSED),
            *(p for p in problems if p.code != ProblemCode.TOO_MANY_CARDS),
        ]
    elif not room_for_wilds(len(meld), count_wilds(added), rules):
        problems.insert(
            0, problem(ProblemCode.WILD_ON_BOOK, wilds=count_wilds(added), room=max(0, BOOK - len(meld)))
        )
    naturals = [rank for rank in NATURALS if rank in added]
    if len(meld) >= SMALLEST_MELD and rank_of(meld) == WILD and len(naturals) == 1:
        # Wild melds are a rank of their own: naturals never turn one into a dirty meld.
        mixed = problem(ProblemCode.MIXED_RANKS, ranks=[WILD, *naturals])
        problems = [mixed, *(p for p in problems if p.code != ProblemCode.TOO_MANY_WILDS)]
    return replace(verdict, problems=tuple(problems))


def table_problems(melds: Sequence[MeldVerdict], rules: Settings) -> Iterator[Problem]:
    """What is wrong with one side's melds, each alone and all together."""
    rivals: dict[str | None, list[int]] = defaultdict(list)
    for index, meld in enumerate(melds):
        yield from (replace(found, meld=index) for found in meld.problems)
        if rules.melds.same_rank == "never" or len(meld.cards) < BOOK:
            rivals[rank_of(meld.cards)].append(index)
    for rank, indexes in rivals.items():
        if rank and len(indexes) > 1:
            facts = {"rank": rank, "melds": len(indexes), "same_rank": rules.melds.same_rank}
            yield Problem(ProblemCode.RANK_ALREADY_OPEN, facts, meld=indexes[-1])


def _size_problems(cards: Cards, rules: Settings) -> Iterator[Problem]:
    if len(cards) < SMALLEST_MELD:
        yield problem(ProblemCode.TOO_FEW_CARDS, cards=len(cards), least=SMALLEST_MELD)
    if len(cards) > BOOK and not grows_past_seven(rank_of(cards) == WILD, rules):
        yield problem(ProblemCode.TOO_MANY_CARDS, cards=len(cards), most=BOOK)


def _rank_problems(cards: Cards, rules: Settings, going_out: bool) -> Iterator[Problem]:
    ranks = [rank for rank in NATURALS if rank in cards]
    if len(ranks) > 1:
        yield problem(ProblemCode.MIXED_RANKS, ranks=ranks)
    if threes := sum(card in THREES for card in cards):
        black_meld = rules.threes.black_meld == "going_out"
        if not (black_meld and going_out and cards.count(BLACK_THREE) == len(cards) <= _MOST_BLACK_THREES):
            yield problem(ProblemCode.THREES_NOT_MELDABLE, threes=threes, black_meld=black_meld)


def _wild_problems(cards: Cards, rules: Settings) -> Iterator[Problem]:
    wilds = count_wilds(cards)
    naturals = len(cards) - wilds
    if rank_of(cards) == WILD:
        if not rules.books.wild:
            yield problem(ProblemCode.WILD_MELD_NOT_ALLOWED)
    elif wilds > (most := most_wilds(max(len(cards), SMALLEST_MELD), rules)):
        yield problem(
            ProblemCode.TOO_MANY_WILDS,
            cards=len(cards),
            wilds=wilds,
            most=most,
            more_naturals=next(
                (n for n in range(1, 2 * wilds + 1) if fits(naturals + n, wilds, rules)), None
            ),
            fewer_wilds=next((n for n in range(1, wilds + 1) if fits(naturals, wilds - n, rules)), None),
        )
