"""Rounds dealt from the real decks: never questioned, and one score however they are entered."""

from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper import judge
from scorekeeper.rules.cards import NATURALS
from scorekeeper.rules.settings.rule_sets import read_rule_set
from tests.rules.play import brute_force as plain
from tests.rules.strategies import any_rules, dice

TABLES = st.sampled_from([(2, 2), (3, 3), (4, 2), (4, 4), (6, 2), (6, 3), (12, 4)])


def take(stock, dice, cards, count):
    there = [card for card in cards for _ in range(stock[card])]
    taken = tuple(dice.sample(there, min(count, len(there))))
    stock.subtract(taken)
    return taken


def lay_melds(stock, dice, minimum, rules):
    melds = []
    for _ in range(dice.choice([0, 3, 15, 90])):
        naturals = dice.choice([0, 2, 3, 4, 5, 6, 7, 7, 9])
        wilds = dice.choice([0, 0, 1, 2, 3, 5] if naturals else [3, 7, 8])
        meld = take(stock, dice, [dice.choice(NATURALS)], naturals) + take(stock, dice, ["2", "JK"], wilds)
        if plain.is_meld(meld, rules) and plain.may_share_table([*melds, meld], rules):
            melds.append(meld)
        else:
            stock.update(meld)
    return melds if plain.points(melds, rules) >= minimum else []


def books_among(melds, rules):
    def kind(meld):
        if plain.wilds_of(meld):
            return "dirty" if plain.naturals_of(meld) else "wild"
        return meld[0] if meld[0] in rules.books.special else "clean"

    return Counter(kind(meld) for meld in melds if len(meld) >= 7)


def deal_side(stock, dice, players, minimum, may_go_out, rules):
    """One side's round in its three ways of entry, and its score added up card by card."""
    melds = lay_melds(stock, dice, minimum, rules)
    books, need, threes = books_among(melds, rules), rules.going_out, rules.threes
    needed = Counter(clean=need.clean, dirty=need.dirty, wild=need.wild)
    out = bool(may_go_out and melds and books >= needed and books.total() >= need.any)
    if out and threes.black_meld == "going_out" and stock["3B"] >= 3:
        melds.append(take(stock, dice, ["3B"], dice.choice([3, 4])))
    red = len(take(stock, dice, ["3R"], dice.randint(0, 9))) if threes.red_laid or threes.red_sets else 0
    left = () if out and players == 1 else take(stock, dice, list(stock), dice.choice([0, 4, 25, 150]))
    table = [rules.values.get(card, 5) for meld in melds for card in meld]
    costs = [{"3R": threes.red_held, "3B": threes.black_held, **rules.values}[card] for card in left]
    common = {
        "went_out": out,
        "concealed": out and bool(need.concealed_bonus) and dice.random() < 0.3,
        "red_threes": red,
        "perfect_deals": dice.randint(0, players) if rules.deal.perfect_bonus else 0,
        "wrong_openings": dice.randint(0, 2) if rules.opening.wrong_penalty else 0,
    }
    tally = Counter(str(rules.values.get(card, card)) for card in left)
    ways = [
        {"melds": [" ".join(meld) for meld in melds], "left": " ".join(left)},
        {"books": books, "table": Counter(map(str, table)), "left": tally},
        {"books": books, "table": sum(table), "left": sum(costs)},
    ]
    score = bonuses(common, books, bool(melds), rules) + sum(table) - sum(costs)
    return [common | way for way in ways], score


def bonuses(side, books, melded, rules):
    each_book = {"clean": rules.books.clean, "dirty": rules.books.dirty, "wild": rules.books.wild}
    prices = {1: rules.threes.red_laid} | {int(size): bonus for size, bonus in rules.threes.red_sets.items()}
    red, unpriced = 0, side["red_threes"]
    while unpriced:
        size = max(size for size in prices if size <= unpriced)
        red, unpriced = red + prices[size], unpriced - size
    return (
        sum((each_book | rules.books.special)[kind] for kind in books.elements())
        + (-red if rules.threes.red_needs_meld and not melded else red)
        + side["went_out"] * (rules.going_out.concealed_bonus if side["concealed"] else rules.going_out.bonus)
        + side["perfect_deals"] * rules.deal.perfect_bonus
        - side["wrong_openings"] * rules.opening.wrong_penalty
    )


@settings(max_examples=120)
@given(any_rules, TABLES, st.integers(1, 5), dice)
def test_a_real_round_is_never_questioned_and_scores_the_same_in_every_way_of_entry(
    rules, table, number, dice
):
    players, sides = table
    house = read_rule_set(rules).at(players, players == sides, number)
    deck = dict.fromkeys([*NATURALS, "2"], 4) | {"3R": 2, "3B": 2, "JK": house.deal.jokers_per_deck}
    stock = Counter({card: count * house.decks(players) for card, count in deck.items()})
    finisher, score = dice.randint(0, sides), dice.choice([-50, 0, 3000])
    dealt = [
        deal_side(stock, dice, players // sides, house.minimum(number, score), side == finisher, house)
        for side in range(sides)
    ]
    question = {"ask": "round", "rules": rules, "players": players, "round": number, "score": score}
    mixed = [dice.choice(ways) for ways, _ in dealt]
    for entries in [*zip(*(ways for ways, _ in dealt), strict=True), mixed]:
        answer = judge(question | {"sides": list(entries)})
        assert answer.get("problems") == [], answer
        assert answer["totals"] == [total for _, total in dealt]
