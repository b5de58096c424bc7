"""What is certainly wrong with one side's round, looked at alone."""

from collections import Counter
from collections.abc import Iterator
from math import gcd

from scorekeeper.rules.cards import NATURALS, WILDS
from scorekeeper.rules.play.going_out import book_problems
from scorekeeper.rules.play.melds import BOOK, most_wilds, table_problems
from scorekeeper.rules.play.opening import shortfall
from scorekeeper.rules.problems import Problem, ProblemCode, problem
from scorekeeper.rules.scoring.counts import EntryCount
from scorekeeper.rules.settings.schema import Settings


def side_problems(count: EntryCount, players: int, minimum: int, rules: Settings) -> Iterator[Problem]:
    entry = count.entry
    yield from table_problems(count.melds, rules)
    if not count.table.empty and count.table.points >= 0 and not entry.concealed:
        yield from shortfall("table", count.table.points, minimum)
    if entry.out:
        yield from book_problems(count.books, rules)
        if players == 1 and (not count.left.empty or count.red_threes_held):
            yield problem(ProblemCode.CARDS_LEFT_AFTER_OUT)
    yield from _impossible_totals(count, rules)
    if entry.net is None and not count.melds:
        yield from _too_little_for_books(count, rules)
    if entry.perfect_deals > players:
        yield problem(
            ProblemCode.IMPOSSIBLE_COUNT, what="perfect_deals", given=entry.perfect_deals, most=players
        )
    yield from _not_in_these_rules(count, rules)


def wilds_in_books(books: Counter[str]) -> int:
    """The fewest wilds that these books can hold."""
    return books["dirty"] + BOOK * books["wild"]


def naturals_in_books(books: Counter[str], rules: Settings) -> int:
    """The fewest naturals that these books can hold."""
    return BOOK * _count_books_without_wilds(books) + books["dirty"] * (BOOK - most_wilds(BOOK, rules))


def _count_books_without_wilds(books: Counter[str]) -> int:
    return books.total() - books["dirty"] - books["wild"]


def _impossible_totals(count: EntryCount, rules: Settings) -> Iterator[Problem]:
    entry = count.entry
    melded, held = gcd(*rules.melded_values.values()), gcd(*rules.held_costs.values())
    for line, figure, step in (
        ("table", entry.table, melded),
        ("left", entry.left, held),
        ("net", entry.net, gcd(melded, held)),
    ):
        if isinstance(figure, int) and step and figure % step:
            yield problem(ProblemCode.IMPOSSIBLE_COUNT, what="multiple", line=line, given=figure, step=step)
    for line, value in entry.unknown_values(rules):
        yield problem(ProblemCode.IMPOSSIBLE_COUNT, what="value", line=line, given=value)
    if count.table.points < 0:
        yield problem(ProblemCode.IMPOSSIBLE_COUNT, what="negative", given=count.table.points)


def _too_little_for_books(count: EntryCount, rules: Settings) -> Iterator[Problem]:
    """The first count that falls short: too few cards are too few points as well, and once is enough."""
    books, tally = count.books, count.table.by_value
    checks = [
        ("points", count.table.points, sum(n * _cheapest_book(kind, rules) for kind, n in books.items()))
    ]
    if tally:
        natural_values = {rules.values[card] for card in NATURALS}
        checks = [
            ("cards", tally.total(), BOOK * books.total()),
            (
                "wilds",
                sum(tally[value] for value in {rules.values[card] for card in WILDS}),
                wilds_in_books(books),
            ),
            ("naturals", sum(tally[value] for value in natural_values), naturals_in_books(books, rules)),
            (
                "sevens",
                sum(tally[value] // BOOK for value in natural_values),
                _count_books_without_wilds(books),
            ),
            *checks,
        ]
    for what, given, least in checks:
        if books and given < least:
            yield problem(
                ProblemCode.IMPOSSIBLE_COUNT, what=what, given=given, least=least, books=dict(books)
            )
            return


def _cheapest_book(kind: str, rules: Settings) -> int:
    natural, wild = (min(rules.values[card] for card in cards) for cards in (NATURALS, WILDS))
    if kind == "dirty":
        return min((BOOK - wilds) * natural + wilds * wild for wilds in (1, max(1, most_wilds(BOOK, rules))))
    return BOOK * {"clean": natural, "wild": wild, **rules.values}[kind]


def _not_in_these_rules(count: EntryCount, rules: Settings) -> Iterator[Problem]:
    entry = count.entry
    for kind in count.books:
        if kind not in rules.book_bonuses:
            yield problem(ProblemCode.NOT_IN_THESE_RULES, what="book", kind=kind)
    for what, exists in (
        ("red_threes", rules.red_threes_are_laid),
        ("perfect_deals", rules.deal.perfect_bonus),
        ("concealed", rules.going_out.concealed_bonus),
        ("wrong_openings", rules.opening.wrong_penalty),
    ):
        if getattr(entry, what) and not exists:
            yield problem(ProblemCode.NOT_IN_THESE_RULES, what=what)
