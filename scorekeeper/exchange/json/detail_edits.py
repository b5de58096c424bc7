"""The edits of a game's date, note, names and seats, as a JSON export has them."""

from contextlib import suppress
from datetime import date
from typing import Annotated, Any

from scorekeeper.exchange.game_record import YEARS
from scorekeeper.ledger.merging import details
from scorekeeper.ledger.merging.details import DetailEdit
from scorekeeper.ledger.table import NAME
from scorekeeper.parsing.constraints import Constraint, ListOf, OneOf, ParsedBy, TextLine, WholeNumber
from scorekeeper.parsing.json_documents import JsonDocument
from scorekeeper.parsing.phrases import InputError, Phrase
from scorekeeper.rules.scoring.entries import NOTE
from scorekeeper.rules.settings.rule_sets import read_rule_set
from scorekeeper.rules.settings.schema import MOST_PLAYERS

ID = TextLine(64)
_PLACE = WholeNumber(0, MOST_PLAYERS - 1)


class _Seating(JsonDocument):
    sides: Annotated[tuple[int, ...], ListOf(_PLACE, 2, MOST_PLAYERS)]
    first_dealer: Annotated[int, _PLACE]


def _read_day(raw: object) -> str:
    with suppress(ValueError, TypeError):
        if (day := date.fromisoformat(str(raw))).year in YEARS:
            return day.isoformat()
    raise InputError(Phrase("Give a date such as {example}.", example="2026-03-14"))


_VALUES: dict[str, Constraint] = {
    details.DATE: ParsedBy(_read_day),
    details.NOTE: NOTE,
    details.FIRST_RULES: ParsedBy(lambda raw: read_rule_set(raw).document()),
    details.SEATING: ParsedBy(lambda raw: _Seating.read(raw).model_dump(mode="json")),
    **dict.fromkeys(details.SIDE_NAMES, NAME),
    **dict.fromkeys(details.PLAYERS, ParsedBy(lambda raw: list(ListOf(NAME, 0, MOST_PLAYERS).read(raw)))),
}


class ExportedDetailEdit(JsonDocument):
    id: Annotated[str, ID]
    detail: Annotated[str, OneOf(list(_VALUES))]
    value: Any
    replaces: Annotated[tuple[str, ...], ListOf(ID, 0, details.MOST_DETAIL_EDITS)] = ()

    def edit(self) -> DetailEdit:
        return DetailEdit(
            self.id, self.detail, _VALUES[self.detail].read_at("value", self.value), self.replaces
        )
