"""Numbers as people type them: `1,250`, `1.250`, `1 250`, or a sum of piles such as `100+100+85`."""

import re
import unicodedata

from scorekeeper.parsing.phrases import InputError, Phrase, excerpt

_LONGEST_TEXT = 200
_SIGNS = str.maketrans("−–—‐’", "----'", "\ufeff\u200b")
_TERM = r"(?:[0-9]{1,3}(?:[,.' ][0-9]{3})+|[0-9]+)"
_SUM = re.compile(rf"[+-]?{_TERM}(?:[+-]{_TERM})*")


def read_number(typed: str) -> int:
    text = " ".join(unicodedata.normalize("NFKC", typed[: _LONGEST_TEXT + 1]).translate(_SIGNS).split())
    # A sum that ends in "+" is one whose last pile turned out to be empty.
    text = re.sub(" ?([+-]) ?", r"\1", text).removesuffix("+")
    if len(typed) > _LONGEST_TEXT or not _SUM.fullmatch(text):
        raise InputError(
            Phrase("“{typed}” is not a whole number. Use digits, or a sum like 100+85.", typed=excerpt(typed))
        )
    return sum(int(term) for term in re.findall("[+-]?[0-9]+", re.sub("[,.' ]", "", text)))
