"""One side's round: the fields that its rules call for, and the entry that they make."""

import re
from collections.abc import Iterable
from typing import Any, Self

from werkzeug.datastructures import MultiDict
from wtforms import BooleanField

from scorekeeper.ledger.scores import lines_of
from scorekeeper.parsing.constraints import TextLine, WholeNumber
from scorekeeper.rules.cards import RED_THREE, Cards, read_cards, write_cards
from scorekeeper.rules.scoring.entries import COUNT, GAME_POINTS, MELDS, NOTE, SIGNED_POINTS, Entry
from scorekeeper.rules.scoring.lines import ROUND_SCORE, book_line, is_round_score, line_values
from scorekeeper.rules.settings.schema import POINTS_BY_LABEL, Settings
from scorekeeper.rules.settings.table_keys import SPECIAL_RANKS
from scorekeeper.web.forms.fields import ChoiceField, Form, ParsedField, number
from scorekeeper.web.games.entry.extra_fields import EXTRA_FIELD, extra_field, label_in, with_extras_respelt
from scorekeeper.web.games.entry.form_values import WAYS, typed_values
from scorekeeper.wording.language import _
from scorekeeper.wording.score_lines import line_name

_COUNTED = ("red_threes", "red_threes_held", "perfect_deals", "wrong_openings")
#: The fields that one set of rules has and another may not.
_MAY_LAPSE = re.compile(
    "|".join(
        [
            *_COUNTED,
            "concealed",
            "black_threes_held",
            "final_score",
            "(table|left)_(0|1000|[1-9][0-9]{0,2})",
            *map(book_line, ("dirty", "wild", *SPECIAL_RANKS)),
        ]
    )
)
_MOST_FIELDS = 60
#: Fields that count the same cards, by the start of their names. At most one of each set may be filled in.
_SAME_CARDS = (
    ("total_table", "table_", "melds", "net"),
    ("books_", "melds"),
    ("total_left", "left_", "cards_left", "net"),
    ("black_threes_held", "net"),
)


def read_melds(text: str) -> tuple[Cards, ...]:
    """One meld a line. A slash or a bar starts a new one too."""
    return MELDS.read([line for line in re.split("[\n/|]", text) if line.strip()])


def _may_lapse(name: str) -> bool:
    return bool(_MAY_LAPSE.fullmatch(name) or label_in(name))


class EntryForm(Form):
    """Whatever is sent is counted. The script sends only the ways on the screen; with none, all are there."""

    rules: Settings

    @classmethod
    def build(
        cls, rules: Settings, saved: Entry | None, posted: MultiDict[str, str] | None, **start: Any
    ) -> Self:
        """A saved entry brings its own fields along, so that correcting it never drops a line unseen."""
        start |= typed_values(saved, rules) if saved else {}
        # So does a form that was drawn before the rules changed. The engine then says what no longer fits.
        if posted is not None:
            posted = with_extras_respelt(posted, rules)
            sent = [name for name, text in posted.items() if text and _may_lapse(name)]
            start |= dict.fromkeys(sent[:_MOST_FIELDS])
        # What was posted stands alone: the saved entry may be someone else's, which its sender never saw.
        form = cls.with_fields(_fields(rules, start))(posted, data=start if posted is None else None)
        if saved and is_round_score(lines_of(saved, rules)):
            form.adjustment.label.text = line_name(ROUND_SCORE)
        return form

    def fields_with_prefix(self, prefix: str) -> list[Any]:
        return [field for field in self if field.name.startswith(prefix)]

    def ways_used(self) -> dict[str, str]:
        """The ways to show: for each heap the one that holds something, or else the one chosen."""
        return {
            name: next((way for way, prefix in ways.items() if self._filled(prefix)), self[name].meaning)
            for name, ways in WAYS.items()
        }

    def validate(self, extra_validators: object = None) -> bool:
        super().validate()
        for prefixes in _SAME_CARDS:
            filled = [field for prefix in prefixes if (field := self._filled(prefix))]
            for field in filled[1:]:
                first = filled[0].label.text
                self.refuse(field.name, _("These cards are already in “{field}”. Clear one.", field=first))
                field.value = None
        if RED_THREE in (self.cards_left.value or ()) and self._value("red_threes_held"):
            self.refuse(
                "cards_left",
                _("Red threes are counted above. Take 3R out here, so that they cost only once."),
            )
        for field in [field for field in self.fields_with_prefix(EXTRA_FIELD) if field.value][
            POINTS_BY_LABEL.most :
        ]:
            most = POINTS_BY_LABEL.most
            self.refuse(field.name, _("A round can count at most {most} extras. Clear one.", most=most))
            field.value = None
        if not self.errors and not self._given():
            self.form_errors.append(
                _("Nothing is entered yet. If the score really is 0, type 0 for the cards.")
            )
        if not self.errors:
            self._check_total_shown()
        return not self.errors

    def entry(self) -> Entry:
        return Entry.read(self._given())

    def _check_total_shown(self) -> None:
        shown = self.total_shown.value
        if shown not in (None, total := sum(line.points for line in lines_of(self.entry(), self.rules))):
            self.form_errors.append(
                _(
                    "Under the rules as they now are this makes {total}, not {shown}. Check it, then save.",
                    total=total,
                    shown=shown,
                )
            )

    def _filled(self, prefix: str) -> Any:
        return next((field for field in self.fields_with_prefix(prefix) if field.text.strip()), None)

    def _given(self) -> dict[str, Any]:
        concealed = "concealed" in self and self.concealed.data
        said = {name: self._value(name) for name in (*_COUNTED, "black_threes_held", "adjustment", "note")}
        said |= {
            "went_out": self.went_out.data or concealed,
            "concealed": concealed,
            "books": self._counts("books_"),
            "extras": {
                field.label.text: field.value for field in self.fields_with_prefix(EXTRA_FIELD) if field.value
            },
            "table": self._counts("table_"),
            "melds": [write_cards(meld) for meld in self.melds.value or ()],
            "left": self._counts("left_") or write_cards(self.cards_left.value or ()),
        }
        totals = {"table": self.total_table.value, "left": self.total_left.value, "net": self.net.value}
        totals["final_score"] = self._value("final_score")
        return {name: value for name, value in said.items() if value} | {
            name: value for name, value in totals.items() if value is not None
        }

    def _value(self, name: str) -> Any:
        return self[name].value if name in self else None

    def _counts(self, prefix: str) -> dict[str, int]:
        counts = {field.name.removeprefix(prefix): field.value for field in self.fields_with_prefix(prefix)}
        return {key: count for key, count in counts.items() if count is not None}


def as_typed(saved: Entry, rules: Settings) -> Entry:
    """What the form for a saved entry makes when nobody touches it."""
    form = EntryForm.build(rules, saved, None)
    form.validate()
    return form.entry()


def _fields(rules: Settings, start: dict[str, Any]) -> dict[str, object]:
    lines = [*line_values(rules), *start]
    books = dict.fromkeys(
        [*map(book_line, rules.book_bonuses), *(line for line in start if line.startswith("books_"))]
    )
    fields: dict[str, object] = {
        line: number(line_name(line), COUNT)
        for line in (*books, *(line for line in _COUNTED if line in lines))
    }
    for label in (*rules.extras, *filter(None, map(label_in, start))):
        fields.setdefault(extra_field(label), number(label, COUNT))
    fields["went_out"] = BooleanField(_("Went out"))
    if "concealed" in lines:
        fields["concealed"] = BooleanField(_("Went out concealed"))
    held = [*rules.values.values()]
    fields |= _tally("table", rules.melded_values.values(), start) | _tally("left", held, start)
    # Where a black three costs what the lowest cards do, people count it among them.
    if rules.threes.black_held not in (0, min(held)) or "black_threes_held" in start:
        fields["black_threes_held"] = number(_("Black threes left"), COUNT)
    if "final_score" in start:
        fields["final_score"] = number(line_name("final_score"), GAME_POINTS)
    fields |= {name: ChoiceField("", dict.fromkeys(ways, "")) for name, ways in WAYS.items()}
    return fields | {
        "rules": rules,
        "total_shown": number("", WholeNumber(-999_999_999, 999_999_999)),
        "total_table": number(line_name("table"), SIGNED_POINTS),
        "total_left": number(line_name("left"), SIGNED_POINTS),
        "net": number(line_name("net"), SIGNED_POINTS),
        "melds": ParsedField(_("Melds on the table"), read_melds),
        "cards_left": ParsedField(line_name("left"), read_cards),
        "adjustment": number(line_name("adjustment"), SIGNED_POINTS),
        "note": ParsedField(_("Note"), NOTE.read),
        "replaces": number("", WholeNumber(1, 999_999_999)),
        "only_one_out": BooleanField(),
        "token": ParsedField("", TextLine(64).read),
    }


def _tally(area: str, values: Iterable[int], start: dict[str, Any]) -> dict[str, object]:
    saved = (name.removeprefix(f"{area}_") for name in start if name.startswith(f"{area}_"))
    return {
        f"{area}_{value}": number(_("{cards}, worth {value}", cards=line_name(area), value=value), COUNT)
        for value in sorted({*values, *map(int, filter(str.isdecimal, saved))}, reverse=True)
    }
