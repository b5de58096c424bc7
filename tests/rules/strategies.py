"""Randomly drawn house rules, as documents that do not contradict themselves."""

from hypothesis import strategies as st

from scorekeeper.rules.cards import NATURALS, WILDS
from scorekeeper.rules.settings.rule_sets import BUILT_IN


@st.composite
def house_rules(draw):
    # One seed, and not one draw for each setting: it is quicker, and spreads evenly over the combinations.
    dice = draw(st.randoms(use_true_random=True))

    def pick(*choices):
        return dice.choice(choices)

    max_wilds, wild_book = pick(0, 1, 2, 3, 4, 20), pick(0, 1500, 1500)
    special = pick({}, {"7": 1500}, {"K": 900, "5": 3000})
    return {
        "extends": pick(*BUILT_IN),
        "deal": {"extra_decks": pick(1, 2, 5), "jokers_per_deck": pick(0, 2, 4)},
        "values": {card: pick(1, 5, 10, 25, 50) for card in dice.sample(NATURALS + WILDS, pick(0, 3, 13))},
        "threes": {
            "red_laid": pick(0, 100),
            "red_sets": pick({}, {"4": 0}, {"2": 300, "3": 700}),
            "red_needs_meld": pick(True, False),
            "red_held": pick(0, 100, 503),
            "black_held": pick(0, 5, 7, 100),
            "black_meld": pick("never", "going_out"),
        },
        "melds": {
            "ratio": pick("double", "more", "equal", "none"),
            "max_wilds": max_wilds,
            "past_seven": pick("closed", "naturals", "any"),
            "same_rank": pick("after_book", "after_book", "never"),
        },
        "books": {"wild": wild_book, "special": special},
        "opening": {"by_round": [pick(15, 50, 90, 150)], "wild_melds": pick(True, False)},
        "pickup": {
            "take": pick(1, 7, "all"),
            "with": dice.sample(["pair", "natural_and_wild", "onto_meld"], pick(1, 2, 3)),
            "wild_top": pick(True, True, False),
            "new_rank_only": pick(True, False, False, False),
            "freezes": pick(True, False),
        },
        "going_out": {
            "clean": pick(0, 1),
            "dirty": pick(0, 1) if max_wilds else 0,
            "wild": pick(0, 0, 1) if wild_book else 0,
            "any": pick(0, 2),
            "concealed_bonus": pick(0, 200),
        },
        "round": {"2": {"books": {"clean": pick(400, 800), "special": dict.fromkeys(special, pick(0, 50))}}},
    }


any_rules = st.sampled_from(BUILT_IN) | house_rules() | house_rules()
dice = st.randoms(use_true_random=True)
