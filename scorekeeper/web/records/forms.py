"""The record book's forms: narrowing it, dating a game, and renaming a player."""

from collections.abc import Sequence
from datetime import date
from typing import Self

from flask import request

from scorekeeper.ledger.table import NAME
from scorekeeper.parsing.constraints import TextLine
from scorekeeper.parsing.phrases import InputError, Phrase
from scorekeeper.services.game_cache import OpenGame
from scorekeeper.storage.tables.game_search import DateRange
from scorekeeper.web.forms.fields import ChoiceField, Form, ParsedField, posted
from scorekeeper.web.rules.query_form import QueryForm
from scorekeeper.wording.language import _

NOTE = TextLine(200)
_YEARS = range(1900, 2200)


def read_day(text: str) -> date:
    """A browser's date picker sends year, month and day, whatever order it shows them in."""
    try:
        day = date(*map(int, text.strip().replace("/", "-").split("-")))
    except (ValueError, TypeError, OverflowError):
        day = date.min
    if day.year not in _YEARS:
        raise InputError(Phrase("Give a date with its whole year, like 2026-03-14."))
    return day


class DateRangeForm(QueryForm):
    """It is sent with GET, so that every view has an address."""

    @classmethod
    def build(cls, **more: ParsedField) -> Self:
        days = {"first": ParsedField(_("From"), read_day), "last": ParsedField(_("Until"), read_day)}
        form = cls.with_fields(days | more)(request.args)
        form.validate()
        return form

    def span(self) -> DateRange:
        """Days given the wrong way round mean the same span."""
        days = self.first.value, self.last.value
        return DateRange(*(sorted(days) if all(days) else days))

    def asked(self) -> dict[str, str]:
        """What a link has to carry to keep this view."""
        return {field.name: field.text for field in self if field.value}


class DetailsForm(Form):
    @classmethod
    def build(cls, opened: OpenGame) -> Self:
        fields = {
            "day": ParsedField(_("Date"), read_day, default=opened.played_on.isoformat()),
            "note": ParsedField(_("Note"), NOTE.read, default=opened.note),
        }
        return cls.with_fields(fields)(posted())

    def validate(self, extra_validators: object = None) -> bool:
        return super().validate() and (bool(self.day.value) or self.refuse("day", _("Give the game a date.")))


class RenameForm(Form):
    @classmethod
    def build(cls, players: Sequence[str]) -> Self:
        fields = {
            "old": ChoiceField(_("Player"), {"": _("Choose a player")} | {name: name for name in players}),
            "new": ParsedField(_("New name"), NAME.read),
        }
        return cls.with_fields(fields)(posted())

    def validate(self, extra_validators: object = None) -> bool:
        if not super().validate():
            return False
        if not self.old.value:
            return self.refuse("old", _("Choose one of the options."))
        return bool(self.new.value) or self.refuse("new", _("Give the new name."))
