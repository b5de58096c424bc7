"""Typed cards, read by the engine on behalf of the script that draws them."""

from collections.abc import Callable
from typing import Any

from scorekeeper.rules.cards import Cards
from scorekeeper.web.forms.fields import ParsedField
from scorekeeper.wording.verdicts.meld_captions import Caption


def parsed_cards(field: ParsedField, caption: Callable[[Cards], Caption] | None = None) -> dict[str, Any]:
    """A validated field's cards, in rows. With `caption` they are melds, each with its verdict."""
    rows = (field.value or ()) if caption else [field.value or ()]
    return {
        "error": " ".join(field.errors),
        "rows": rows,
        "captions": [caption(cards)._asdict() for cards in rows] if caption else [],
    }
