"""The defaults for paper that a reader did not choose."""

import re
from collections.abc import Iterable

from scorekeeper.rules.settings.schema import MOST_PLAYERS

#: The countries whose custom is Letter, as the Unicode CLDR lists them. All others use A4.
_LETTER = {"BZ", "CA", "CL", "CO", "CR", "GT", "MX", "NI", "PA", "PH", "PR", "SV", "US", "VE"}


def paper_for_locales(locales: Iterable[str]) -> str:
    """The paper of the first locale that names a country, such as `en-GB` or `pt_BR.UTF-8`."""
    tags = list(locales)
    for tag in tags:
        if country := re.match("[a-zA-Z]{2,3}[-_]([a-zA-Z]{2}|419)\\b", tag):
            return "letter" if country[1].upper() in _LETTER | {"419"} else "a4"
    spoken = next((tag.lower() for tag in tags if len(tag) == 2), "en")
    return "letter" if spoken == "en" else "a4"


def usual_players(sides: int) -> int:
    """Pairs, as far as a table has room for them."""
    return 2 * sides if 2 * sides <= MOST_PLAYERS else sides
