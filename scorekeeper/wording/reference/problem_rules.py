"""The rules, by key, that each of the referee's problems rests on."""

from scorekeeper.rules.problems import ProblemCode

RULES_BY_PROBLEM: dict[ProblemCode, tuple[str, ...]] = {
    ProblemCode.TOO_FEW_CARDS: ("meld",),
    ProblemCode.TOO_MANY_CARDS: ("book", "past_seven"),
    ProblemCode.MIXED_RANKS: ("meld",),
    ProblemCode.THREES_NOT_MELDABLE: ("meld", "threes"),
    ProblemCode.TOO_MANY_WILDS: ("wild_limit",),
    ProblemCode.WILD_MELD_NOT_ALLOWED: ("wild_meld",),
    ProblemCode.BOOK_CLOSED: ("book", "past_seven"),
    ProblemCode.WILD_ON_BOOK: ("book", "past_seven"),
    ProblemCode.BELOW_MINIMUM: ("opening", "minimum"),
    ProblemCode.RANK_ALREADY_OPEN: ("same_rank",),
    ProblemCode.WILD_MELD_IN_OPENING: ("opening", "wild_opening"),
    ProblemCode.TOP_CARD_BLOCKED: ("blocked",),
    ProblemCode.NO_PAIR: ("top_card", "frozen"),
    ProblemCode.NO_ROOM: ("top_card", "past_seven", "same_rank"),
    ProblemCode.RANK_ALREADY_MELDED: ("top_card", "new_rank"),
    ProblemCode.PILE_TOO_SMALL: ("take", "min_pile"),
    ProblemCode.LAST_CARD_PILE: ("last_card_pile",),
    ProblemCode.BOOKS_MISSING: ("books_needed",),
    ProblemCode.NOT_IN_FOOT: ("all_cards",),
    ProblemCode.PARTNER_NOT_IN_FOOT: ("partner_foot",),
    ProblemCode.NO_PERMISSION: ("permission",),
    ProblemCode.MUST_DISCARD: ("last_card",),
    ProblemCode.MUST_NOT_DISCARD: ("last_card",),
    ProblemCode.TWO_WENT_OUT: ("stock",),
    ProblemCode.CARDS_LEFT_AFTER_OUT: ("all_cards",),
    ProblemCode.IMPOSSIBLE_COUNT: ("book", "values"),
    ProblemCode.MORE_THAN_IN_DECKS: ("deck",),
    ProblemCode.NOT_IN_THESE_RULES: ("book_bonuses", "red_laid", "out_bonus"),
}
