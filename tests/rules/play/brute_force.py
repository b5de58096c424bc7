"""A slow, plain reading of the rules that tries everything. It shares no logic with the engine."""

from collections import Counter
from itertools import product

WILD_CARDS = ("2", "JK")


def naturals_of(meld):
    return [card for card in meld if card not in WILD_CARDS]


def wilds_of(meld):
    return len(meld) - len(naturals_of(meld))


def rank(meld):
    return next(iter(naturals_of(meld)), "wild")


def is_meld(meld, rules):
    naturals, wilds, past_seven = len(naturals_of(meld)), wilds_of(meld), rules.melds.past_seven
    if len(meld) < 3 or len(set(naturals_of(meld))) > 1 or rank(meld) in ("3R", "3B"):
        return False
    if not naturals:
        return rules.books.wild > 0 and (len(meld) <= 7 or past_seven == "any")
    if len(meld) > 7 and past_seven == "closed":
        return False
    if len(meld) > 7 and past_seven == "naturals":
        naturals = 7 - wilds
    enough = {"double": 2 * wilds, "more": wilds + 1, "equal": wilds, "none": 2}[rules.melds.ratio]
    return wilds <= rules.melds.max_wilds and naturals >= enough


def may_share_table(melds, rules):
    rivals = [rank(meld) for meld in melds if len(meld) < 7 or rules.melds.same_rank == "never"]
    return len(rivals) == len(set(rivals))


def may_add(meld, cards, rules):
    late_wild = rules.melds.past_seven == "naturals" and wilds_of(cards) and len(meld) + wilds_of(cards) > 7
    return is_meld(meld + cards, rules) and rank(meld + cards) == rank(meld) and not late_wild


def points(melds, rules):
    return sum(rules.values[card] for meld in melds for card in meld)


def handfuls(hand):
    """Every choice of cards from a hand that has at most one natural rank."""
    for card in [None, *(card for card in hand if card not in WILD_CARDS)]:
        counts = range(1, hand[card] + 1) if card else [0]
        for count, twos, jokers in product(counts, range(hand["2"] + 1), range(hand["JK"] + 1)):
            yield (card,) * count + ("2",) * twos + ("JK",) * jokers


def new_melds(hand, rules, after=()):
    """Every collection of melds that a hand can make, each once."""
    yield ()
    for meld in handfuls(hand):
        if meld >= after and is_meld(meld, rules):
            yield from ((meld, *rest) for rest in new_melds(hand - Counter(meld), rules, meld))


def plays(hand, table, rules):
    """Every way to lay cards: for each meld touched or not, the meld as it ends up and the cards it took."""
    if not table:
        yield from ([(meld, meld) for meld in melds] for melds in new_melds(hand, rules))
        return
    for cards in handfuls(hand):
        if may_add(table[0], cards, rules):
            for rest in plays(hand - Counter(cards), table[1:], rules):
                yield [(table[0] + cards, cards), *rest]


def is_opening(melds, rules):
    wild_allowed = rules.opening.wild_melds or "wild" not in map(rank, melds)
    return all(is_meld(meld, rules) for meld in melds) and may_share_table(melds, rules) and wild_allowed


def openings(hand, rules):
    return [melds for melds in new_melds(Counter(hand), rules) if is_opening(melds, rules)]


def melds_the_top(top, laid, table, frozen, rules):
    """Whether `laid`, the cards that went to melds of the top card's rank, hold it in an allowed way."""
    wild, ways = top in WILD_CARDS, set(rules.pickup.ways)
    if rules.pickup.freezes and (frozen or wild or not table):
        ways &= {"pair"}
    return (
        ("pair" in ways and laid.count(top) >= 3)
        or ("natural_and_wild" in ways and not wild and laid.count(top) >= 2 and wilds_of(laid) >= 1)
        or ("onto_meld" in ways and laid == [top])
    )


def may_pick_up(top, hand, table, frozen, minimum, rules, pile=None):
    if pile is not None and pile < max(1, rules.pickup.min_pile):
        return False
    if (pile, len(hand), len(rules.deal.piles)) == (1, 1, 1):
        return False
    if top in ("3R", "3B") or (top in WILD_CARDS and not (rules.pickup.wild_top and rules.books.wild)):
        return False
    if rules.pickup.new_rank_only and rank([top]) in map(rank, table):
        return False
    for play in plays(Counter([top, *hand]), table, rules):
        melds = [meld for meld, _ in play]
        laid = [card for meld, cards in play if rank(meld) == rank([top]) for card in cards]
        opened = table or (is_opening(melds, rules) and points(melds, rules) >= minimum)
        if opened and may_share_table(melds, rules) and melds_the_top(top, laid, table, frozen, rules):
            return True
    return False
