"""The rules, by key, that each of the referee's problems rests on."""

from scorekeeper.rules.problems import Code

GROUNDS: dict[Code, tuple[str, ...]] = {
    Code.TOO_FEW_CARDS: ("meld",),
    Code.TOO_MANY_CARDS: ("book", "past_seven"),
    Code.MIXED_RANKS: ("meld",),
    Code.THREES_NOT_MELDABLE: ("meld", "threes"),
    Code.TOO_MANY_WILDS: ("wild_limit",),
    Code.WILD_MELD_NOT_ALLOWED: ("wild_meld",),
    Code.BOOK_CLOSED: ("book", "past_seven"),
    Code.WILD_ON_BOOK: ("book", "past_seven"),
    Code.BELOW_MINIMUM: ("opening", "minimum"),
    Code.RANK_ALREADY_OPEN: ("same_rank",),
    Code.WILD_MELD_IN_OPENING: ("opening", "wild_opening"),
    Code.TOP_CARD_BLOCKED: ("blocked",),
    Code.NO_PAIR: ("top_card", "frozen"),
    Code.NO_ROOM: ("top_card", "past_seven", "same_rank"),
    Code.RANK_ALREADY_MELDED: ("top_card", "new_rank"),
    Code.PILE_TOO_SMALL: ("take", "min_pile"),
    Code.LAST_CARD_PILE: ("last_card_pile",),
    Code.BOOKS_MISSING: ("books_needed",),
    Code.NOT_IN_FOOT: ("all_cards",),
    Code.PARTNER_NOT_IN_FOOT: ("partner_foot",),
    Code.NO_PERMISSION: ("permission",),
    Code.MUST_DISCARD: ("last_card",),
    Code.MUST_NOT_DISCARD: ("last_card",),
    Code.TWO_WENT_OUT: ("stock",),
    Code.CARDS_LEFT_AFTER_OUT: ("all_cards",),
    Code.IMPOSSIBLE_COUNT: ("book", "values"),
    Code.MORE_THAN_IN_DECKS: ("deck",),
    Code.NOT_IN_THESE_RULES: ("book_bonuses", "red_laid", "out_bonus"),
}
