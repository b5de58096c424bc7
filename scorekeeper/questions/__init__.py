"""Questions for the referee, as JSON in and JSON out. The command, the API and the pages all ask here."""

from collections.abc import Mapping
from typing import Any

from scorekeeper.parsing.constraints import OneOf, fold, items_of
from scorekeeper.parsing.phrases import Unreadable
from scorekeeper.questions.kinds import ASKS
from scorekeeper.wording.language import LANGUAGES, speaking
from scorekeeper.wording.verdicts.json_answers import error_document


def judge(question: dict[str, Any]) -> dict[str, Any]:
    """Answer one question. One that cannot be read is answered `{"error": {"field", "message"}}`."""
    with speaking(_language_of(question)):
        try:
            ask = OneOf(list(ASKS)).read_at("ask", dict(items_of(question)).get("ask"))
            return ASKS[ask].read(question).answer()
        except Unreadable as fault:
            return error_document(fault, "question")


def _language_of(question: object) -> str:
    """The language asked for, even if the rest of the question turns out to be unreadable."""
    asked = question.get("lang") if isinstance(question, Mapping) else None
    return fold(asked) if isinstance(asked, str) and fold(asked) in LANGUAGES else "en"
