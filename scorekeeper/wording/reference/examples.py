"""Cards that show a rule at work. The engine gives every verdict, and the caption follows from it."""

from scorekeeper.parsing.phrases import N_
from scorekeeper.rules.cards import BLACK_THREE, NATURALS, TWO, Cards
from scorekeeper.rules.play.meld_limits import most_wilds
from scorekeeper.rules.play.melds import judge_meld
from scorekeeper.rules.settings.schema import Settings
from scorekeeper.wording.language import _
from scorekeeper.wording.reference.topics import Example
from scorekeeper.wording.verdicts.problems import ProblemContext, sentence

_BOOKS = {
    "clean": N_("A clean book: {bonus}."),
    "dirty": N_("A dirty book: {bonus}."),
    "wild": N_("A wild book: {bonus}."),
}


def examples(key: str, rules: Settings) -> tuple[Example, ...]:
    return tuple(_judged(cards, rules) for cards in _cards(key, rules))


def _cards(key: str, rules: Settings) -> list[Cards]:
    size = rules.books.size
    plain = [rank for rank in (*NATURALS[1:], "A") if rank not in rules.books.special] or ["A"]
    match key:
        case "meld":
            return [("K", "K", "K"), ("7", "8", "9")]
        case "wild_limit":
            rank, cards = plain[:2][-1], min(5, size)
            return [_with_wilds(rank, 3, 1), _with_wilds(rank, cards, most_wilds(cards, rules) + 1)]
        case "wild_meld":
            return [(TWO,) * 3]
        case "threes":
            return [(BLACK_THREE,) * 3]
        case "book":
            return [_with_wilds(plain[0], size, wilds) for wilds in sorted({0, most_wilds(size, rules)})]
    return []


def _with_wilds(rank: str, size: int, wilds: int) -> Cards:
    return (rank,) * (size - wilds) + (TWO,) * wilds


def _judged(cards: Cards, rules: Settings) -> Example:
    verdict = judge_meld(cards, rules)
    if verdict.problems:
        return Example(cards, False, sentence(verdict.problems[0], ProblemContext()))
    if verdict.book:
        caption = _BOOKS.get(verdict.kind, N_("A special book: {bonus}."))
        return Example(cards, True, _(caption, bonus=rules.book_bonuses[verdict.kind]))
    return Example(cards, True, _("A meld worth {points}.", points=verdict.points))
