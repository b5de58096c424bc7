"""A file's bytes as text, whichever of the usual encodings it was saved in."""

import math
import re
from itertools import islice
from typing import NamedTuple

from scorekeeper.parsing.phrases import InputError, Phrase, excerpt

# Mac Roman is left out: a few accents cannot tell it from Windows-1252, so the person is asked to look.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_UNMARKED_UTF_16 = ["utf_16_le", "utf_16_be"]
_ACCENTED_WORD = re.compile(r"[A-Za-z]{0,20}+[^\0-\x7f\s](?:[A-Za-z]|[^\0-\x7f\s]){0,20}")


class DecodedText(NamedTuple):
    text: str
    encoding: str

    def warning(self) -> Phrase | None:
        """What to tell the person. Mac Roman, and UTF-8 with one damaged byte, also pass for Windows-1252."""
        if self.encoding != "cp1252":
            return None
        words = dict.fromkeys(excerpt(found[0]) for found in islice(_ACCENTED_WORD.finditer(self.text), 200))
        if not words:
            return None
        return Phrase(
            "This file was read as Windows-1252. If these look wrong, save it as UTF-8 first: {words}",
            words=", ".join(islice(words, 5)),
        )


def decode(content: bytes) -> DecodedText:
    # Imported here, so that a command that reads no file does not wait for it.
    from charset_normalizer import from_bytes

    # Left to weigh a short file's letters, the library takes “A♠, K♠” in UTF-8 for Windows-1252, and some
    # ASCII for UTF-16. With a sample of one byte it goes by the byte-order mark, then by what is valid.
    encodings, sample = (_UNMARKED_UTF_16, 512) if b"\0" in content[:2] else (_ENCODINGS, 1)
    match = from_bytes(
        content,
        steps=1,
        chunk_size=sample,
        threshold=math.inf,
        cp_isolation=encodings,
        preemptive_behaviour=False,
    ).best()
    if match is None:
        raise InputError(Phrase("The letters in this file cannot be read. Save it as UTF-8 and try again."))
    return DecodedText(str(match), match.encoding)
