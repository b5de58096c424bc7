"""One side's round: the fields that its rules call for, and the entry that they make."""

import re
from collections.abc import Iterable
from typing import Any, Self

from werkzeug.datastructures import MultiDict
from wtforms import BooleanField

from scorekeeper.rules.cards import BLACK_THREE, NATURALS, RED_THREE, Cards, read_cards, write_cards
from scorekeeper.rules.entries import COUNT, MELDS, NOTE, SIGNED_POINTS, Entry
from scorekeeper.rules.scoring import book_line, line_values
from scorekeeper.rules.settings import Settings
from scorekeeper.rules.shapes import Line, Whole
from scorekeeper.web.forms.entry_values import WAYS, typed_values
from scorekeeper.web.forms.fields import Choice, Form, Typed, number
from scorekeeper.wording.language import _
from scorekeeper.wording.lines import line_name

_COUNTED = ("red_threes", "red_threes_held", "perfect_deals", "wrong_openings")
#: The fields that one set of rules has and another may not.
_MAY_LAPSE = re.compile(
    "|".join(
        [
            *_COUNTED,
            "concealed",
            "left_3B",
            "(table|left)_(0|1000|[1-9][0-9]{0,2})",
            *map(book_line, ("dirty", "wild", *NATURALS)),
        ]
    )
)
_MOST_FIELDS = 60
#: The fields that belong to one way of giving the cards, by the start of their names. Others belong to all.
_WAYS_OF = {
    "books_": ("totals", "net", "tally"),
    "total_": ("totals",),
    "net": ("net",),
    "table_": ("tally",),
    "left_": ("tally",),
    "melds": ("melds",),
    "cards_left": ("melds",),
}


def read_melds(text: str) -> tuple[Cards, ...]:
    """One meld a line. A slash or a bar starts a new one too."""
    return MELDS.read([line for line in re.split("[\n/|]", text) if line.strip()])


class EntryForm(Form):
    @classmethod
    def build(
        cls, rules: Settings, saved: Entry | None, posted: MultiDict[str, str] | None, **start: Any
    ) -> Self:
        """A saved entry brings its own fields along, so that correcting it never drops a line unseen."""
        start |= typed_values(saved, rules) if saved else {}
        # So does a form that was drawn before the rules changed. The engine then says what no longer fits.
        start |= dict.fromkeys(
            [name for name, text in (posted or {}).items() if text and _MAY_LAPSE.fullmatch(name)][
                :_MOST_FIELDS
            ]
        )
        # What was posted stands alone: the saved entry may be someone else's, which its sender never saw.
        return cls.having(_fields(rules, start))(posted, data=start if posted is None else None)

    def named(self, prefix: str) -> list[Any]:
        return [field for field in self if field.name.startswith(prefix)]

    def validate(self, extra_validators: object = None) -> bool:
        super().validate()
        for prefix, ways in _WAYS_OF.items():
            for field in self.named(prefix) if self.way.value not in ways else ():
                field.errors, field.value = [], None
        if RED_THREE in (self.cards_left.value or ()) and self._value("red_threes_held"):
            self.refuse(
                "cards_left",
                _("Red threes are counted above. Take 3R out here, so that they cost only once."),
            )
        if not self.errors and not self._given():
            self.form_errors.append(
                _("Nothing is entered yet. If the score really is 0, type 0 for the cards.")
            )
        return not self.errors

    def entry(self) -> Entry:
        return Entry.read(self._given())

    def _given(self) -> dict[str, Any]:
        concealed = "concealed" in self and self.concealed.data
        said = {name: self._value(name) for name in (*_COUNTED, "adjustment", "note")}
        said |= {
            "went_out": self.went_out.data or concealed,
            "concealed": concealed,
            "books": self._counts("books_"),
        }
        said |= {
            "table": self._counts("table_"),
            "melds": [write_cards(meld) for meld in self.melds.value or ()],
        }
        said["left"] = self._counts("left_") or write_cards(self.cards_left.value or ())
        totals = {"table": self.total_table.value, "left": self.total_left.value, "net": self.net.value}
        return {name: value for name, value in said.items() if value} | {
            name: value for name, value in totals.items() if value is not None
        }

    def _value(self, name: str) -> Any:
        return self[name].value if name in self else None

    def _counts(self, prefix: str) -> dict[str, int]:
        counts = {field.name.removeprefix(prefix): field.value for field in self.named(prefix)}
        return {key: count for key, count in counts.items() if count is not None}


def _fields(rules: Settings, start: dict[str, Any]) -> dict[str, object]:
    lines = [*line_values(rules), *start]
    books = dict.fromkeys(
        [*map(book_line, rules.book_bonuses), *(line for line in start if line.startswith("books_"))]
    )
    fields: dict[str, object] = {
        line: number(line_name(line), COUNT)
        for line in (*books, *(line for line in _COUNTED if line in lines))
    }
    fields["went_out"] = BooleanField(_("Went out"))
    if "concealed" in lines:
        fields["concealed"] = BooleanField(_("Went out concealed"))
    held = [*rules.values.values()]
    fields |= _tally("table", rules.melded_values.values(), start) | _tally("left", held, start)
    if rules.threes.black_held not in held or f"left_{BLACK_THREE}" in start:
        fields[f"left_{BLACK_THREE}"] = number(_("Black threes left"), COUNT)
    return fields | {
        "way": Choice("", dict.fromkeys(WAYS, "")),
        "total_table": number(line_name("table"), SIGNED_POINTS),
        "total_left": number(line_name("left"), SIGNED_POINTS),
        "net": number(line_name("net"), SIGNED_POINTS),
        "melds": Typed(_("Melds on the table"), read_melds),
        "cards_left": Typed(line_name("left"), read_cards),
        "adjustment": number(line_name("adjustment"), SIGNED_POINTS),
        "note": Typed(_("Note"), NOTE.read),
        "replaces": number("", Whole(1, 999_999_999)),
        "only_one_out": BooleanField(),
        "token": Typed("", Line(64).read),
    }


def _tally(heap: str, values: Iterable[int], start: dict[str, Any]) -> dict[str, object]:
    saved = (name.removeprefix(f"{heap}_") for name in start if name.startswith(f"{heap}_"))
    return {
        f"{heap}_{value}": number(_("{cards}, worth {value}", cards=line_name(heap), value=value), COUNT)
        for value in sorted({*values, *map(int, filter(str.isdecimal, saved))}, reverse=True)
    }
