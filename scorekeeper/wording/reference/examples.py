"""Cards that show a rule at work. The engine gives every verdict, and the caption follows from it."""

from scorekeeper.parsing.phrases import N_
from scorekeeper.rules.cards import BLACK_THREE, NATURALS, TWO, Cards
from scorekeeper.rules.play.melds import BOOK, judge_meld, most_wilds
from scorekeeper.rules.settings.schema import Settings
from scorekeeper.wording.language import _
from scorekeeper.wording.reference.topics import Example
from scorekeeper.wording.verdicts.problems import ProblemContext, sentence


def examples(key: str, rules: Settings) -> tuple[Example, ...]:
    return tuple(_judged(cards, rules) for cards in _cards(key, rules))


def _cards(key: str, rules: Settings) -> list[Cards]:
    match key:
        case "meld":
            return [("K", "K", "K"), ("7", "8", "9")]
        case "wild_limit":
            return [_with_wilds("Q", 3, 1), _with_wilds("Q", 5, most_wilds(5, rules) + 1)]
        case "wild_meld":
            return [(TWO,) * 3]
        case "threes":
            return [(BLACK_THREE,) * 3]
        case "book":
            wilds = most_wilds(BOOK, rules)
            rank = next((rank for rank in NATURALS[1:] if rank not in rules.books.special), "A")
            return [_with_wilds(rank, BOOK, count) for count in sorted({0, wilds})]
    return []


def _with_wilds(rank: str, size: int, wilds: int) -> Cards:
    return (rank,) * (size - wilds) + (TWO,) * wilds


def _judged(cards: Cards, rules: Settings) -> Example:
    verdict = judge_meld(cards, rules)
    if verdict.problems:
        return Example(cards, False, sentence(verdict.problems[0], ProblemContext()))
    if verdict.book:
        caption = N_("A dirty book: {bonus}.") if verdict.kind == "dirty" else N_("A clean book: {bonus}.")
        return Example(cards, True, _(caption, bonus=rules.book_bonuses[verdict.kind]))
    return Example(cards, True, _("A meld worth {points}.", points=verdict.points))
