"""Settings that are each fine alone, but cannot hold together."""

from collections.abc import Iterator

from scorekeeper.parsing.phrases import InputError, Phrase
from scorekeeper.rules.settings.layers import Layer
from scorekeeper.rules.settings.schema import Settings

#: By the setting that a contradiction names, the others that it could be mended in.
ALSO_AT_FAULT = {
    "game.rounds": ("game.target",),
    "deal.extra_decks": ("deal.decks_per_player",),
    "opening.by_round": ("opening.by_score",),
    "pickup.with": ("pickup.take",),
    "going_out.wild": ("books.wild",),
    "going_out.dirty": ("melds.max_wilds",),
    "going_out.special": ("books.special",),
}


def zero_pattern(layer: Layer) -> tuple[object, ...]:
    """All that `contradictions` can see of a layer: which of its settings are zero or empty."""
    return tuple(
        (path, tuple((key, bool(n)) for key, n in value.items()) if isinstance(value, dict) else bool(value))
        for path, value in layer.items()
    )


def contradictions(rules: Settings) -> Iterator[InputError]:
    if not rules.game.rounds and not rules.game.target:
        yield InputError(
            Phrase("The game would never end. Give it a number of rounds or a target score."), "game.rounds"
        )
    if not rules.decks(players=2):
        yield InputError(Phrase("There would be no cards. Give it at least one deck."), "deal.extra_decks")
    if not rules.opening.by_round and not rules.opening.by_score:
        yield InputError(
            Phrase("Give the opening minimum by round or by score. For no minimum, use 0."),
            "opening.by_round",
        )
    if rules.pickup.take and not rules.pickup.ways:
        yield InputError(
            Phrase("The pile can be taken, so there must be a way to meld its top card."), "pickup.with"
        )
    if rules.going_out.wild and not rules.books.wild:
        yield InputError(
            Phrase("A wild book is needed to go out, but its bonus (books.wild) is 0, so there are none."),
            "going_out.wild",
        )
    if rules.going_out.dirty and not rules.melds.max_wilds:
        yield InputError(
            Phrase("A dirty book is needed to go out, but no meld may hold a wild (melds.max_wilds)."),
            "going_out.dirty",
        )
    for rank in rules.going_out.special:
        if rank not in rules.books.special:
            yield InputError(
                Phrase(
                    "A special book of rank {rank} is needed to go out, but it has no bonus (books.special).",
                    rank=rank,
                ),
                "going_out.special",
            )
