"""Questions for the referee, as JSON in and JSON out. The command, the API and the pages all ask here."""

from collections.abc import Mapping
from typing import Any

from scorekeeper.parsing.constraints import OneOf, items_of, normalize_key
from scorekeeper.parsing.phrases import InputError
from scorekeeper.questions.kinds import ASKS
from scorekeeper.wording.language import LANGUAGES, using_language
from scorekeeper.wording.verdicts.json_answers import error_document

_ASK = OneOf(list(ASKS))


def judge(question: dict[str, Any]) -> dict[str, Any]:
    with using_language(_language_of(question)):
        try:
            ask = _ASK.read_at("ask", dict(items_of(question)).get("ask"))
            return ASKS[ask].read(question).answer()
        except InputError as error:
            return error_document(error, "question")


def _language_of(question: object) -> str:
    """The language asked for, even if the rest of the question turns out to be unreadable."""
    asked = question.get("lang") if isinstance(question, Mapping) else None
    return normalize_key(asked) if isinstance(asked, str) and normalize_key(asked) in LANGUAGES else "en"
