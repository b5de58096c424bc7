"""Every setting of a rule set, and its exceptions for some rounds or some tables."""

from dataclasses import dataclass
from typing import Any, Self

from werkzeug.datastructures import MultiDict
from wtforms import BooleanField

from scorekeeper.rules.layers import difference, without_removed
from scorekeeper.rules.phrases import Unreadable
from scorekeeper.rules.rule_sets import NAME, RuleSet, built_in
from scorekeeper.rules.settings import MOST_PLAYERS, MOST_ROUNDS, SETTINGS
from scorekeeper.web.forms.fields import Choice, Form, Typed
from scorekeeper.web.forms.setting_editors import Editor, editor_for
from scorekeeper.wording.language import _, ngettext, one_of, say
from scorekeeper.wording.names import about
from scorekeeper.wording.table_questions import OFTEN_ARGUED, disputed_readings
from scorekeeper.wording.values import in_force, scoped, show_value

_ROUNDS_OFFERED = 15
_MOST_EXCEPTIONS = 150
_SCOPES = [
    *(f"round.{n}" for n in range(1, MOST_ROUNDS + 1)),
    "solo",
    *(f"players.{n}" for n in range(2, MOST_PLAYERS + 1)),
]


@dataclass(frozen=True)
class Row:
    """One setting on the form: for all rounds and tables, or as an exception under a scope."""

    scope: str
    editor: Editor
    label: str
    #: What the row starts as, by part.
    start: dict[str, Any]

    @property
    def path(self) -> str:
        return self.editor.setting.path

    def name(self, part: str = "") -> str:
        return "-".join(filter(None, (self.scope, self.path, part)))


class RulesForm(Form):
    start: RuleSet
    rows: list[Row]
    #: Once it is valid.
    rule_set: RuleSet

    @classmethod
    def build(cls, start: RuleSet, posted: MultiDict[str, str] | None) -> Self:
        rows = [_row(start, "", path) for path in SETTINGS] + [
            _row(start, *place) for place in _exceptions(start, posted)
        ]
        fields: dict[str, object] = {"start": start, "rows": rows, "title": Typed(_("Name"), NAME.read)}
        values = {row.name(part): value for row in rows for part, value in row.start.items()}
        for row in rows:
            fields |= {row.name(part): row.editor.field(part, row.label) for part in row.start}
            if row.scope:
                fields[row.name("drop")] = BooleanField(_("Remove this exception"))
        fields["when"] = Choice(_("When"), _scopes_offered())
        fields["which"] = Choice(_("Which setting"), _settings_offered())
        if posted is not None:
            posted = _with_new_rows_filled(posted, rows)
        return cls.having(fields)(posted, data=values | {"title": start.name})

    def fields_of(self, row: Row) -> list[Any]:
        return [self[row.name(part)] for part in row.start]

    def asked_first(self) -> list[Row]:
        by_path = {row.path: row for row in self.rows if not row.scope}
        return [
            by_path[path] for path in dict.fromkeys([*OFTEN_ARGUED, *disputed_readings(self.start.extends)])
        ]

    def rest_of(self, section: str) -> list[Row]:
        first = [row.path for row in self.asked_first()]
        return [
            row
            for row in self.rows
            if not row.scope and row.path.split(".")[0] == section and row.path not in first
        ]

    def worth_showing(self, rows: list[Row]) -> bool:
        """Whether a fold holds an error or a change, and so should start open."""
        return any(self.differs(row) or any(field.errors for field in self.fields_of(row)) for row in rows)

    def usual(self, row: Row) -> dict[str, str]:
        """What the row's fields hold in the built-in set, as a browser would send them."""
        parts = row.editor.parts(built_in(self.start.extends).base[row.path])
        return {row.name(part): _sent(row, parts.get(part)) for part in row.start}

    def differs(self, row: Row) -> bool:
        sent = {
            field.name: field.text if isinstance(field, Typed) else "y" * field.data
            for field in self.fields_of(row)
        }
        return sent != self.usual(row)

    def was(self, row: Row) -> str:
        origin = self.start.extends
        value = show_value(row.path, built_in(origin).base[row.path])
        return _("Changed. {rules} has: {value}", rules=about(origin, "title"), value=value)

    def dispute(self, row: Row) -> str:
        readings = disputed_readings(self.start.extends).get(row.path)
        if not readings or row.editor.layout != "box":
            return _("Published versions disagree on this.") if readings else ""
        return _(
            "Published versions say {values}.",
            values=one_of(show_value(row.path, value) for value in readings),
        )

    def validate(self, extra_validators: object = None) -> bool:
        if not super().validate():
            return False
        layers: dict[str, dict[str, Any]] = {}
        for row in self.rows:
            parts = {
                part: getattr(field, "value", field.data)
                for part, field in zip(row.start, self.fields_of(row), strict=True)
            }
            try:
                if not (row.scope and self[row.name("drop")].data):
                    layers.setdefault(row.scope, {})[row.path] = row.editor.value(parts)
            except Unreadable as fault:
                self.refuse(self.fields_of(row)[0].name, say(fault.reason))
        return not self.errors and self._put_together(without_removed(layers.pop("")), layers)

    def _put_together(self, base: dict[str, Any], exceptions: dict[str, dict[str, Any]]) -> bool:
        inherited = built_in(self.start.extends).overrides
        overrides = {}
        for scope, layer in exceptions.items():
            # As in a file, changing a setting for everyone also ends the built-in set's own exception to it.
            kept = {
                path: difference({path: value}, base).get(path) if isinstance(value, dict) else value
                for path, value in without_removed(layer).items()
                if base[path] == self.start.base[path] or value != inherited.get(scope, {}).get(path)
            }
            overrides[scope] = {path: value for path, value in kept.items() if value is not None}
        try:
            in_use = {scope: layer for scope, layer in overrides.items() if layer}
            self.rule_set = RuleSet(self.title.value or "", self.start.extends, base, in_use).checked()
        except Unreadable as fault:
            row = next(row for row in self.rows if row.path == fault.field)
            return self.refuse(self.fields_of(row)[0].name, say(fault.reason))
        return True


def _row(start: RuleSet, scope: str, path: str) -> Row:
    setting, editor = SETTINGS[path], editor_for(SETTINGS[path])
    label = scoped(_(setting.label), scope) if scope else _(OFTEN_ARGUED.get(path, setting.label))
    return Row(scope, editor, label, editor.parts(in_force(start, scope)[path]))


def _exceptions(start: RuleSet, posted: MultiDict[str, str] | None) -> list[tuple[str, str]]:
    if posted is None:
        return [(scope, path) for scope, layer in start.overrides.items() for path in layer]
    places = [place.partition(" ")[::2] for place in _sent_exceptions(posted)]
    if "add" in posted:
        places += [(posted.get("when", ""), path) for path in posted.get("which", "").split()]
    return [
        (scope, path)
        for scope, path in list(dict.fromkeys(places))[:_MOST_EXCEPTIONS]
        if scope in _SCOPES
        and path in SETTINGS
        and (SETTINGS[path].changes_by_round or not scope.startswith("round"))
    ]


def _sent_exceptions(posted: MultiDict[str, str]) -> list[str]:
    return posted.get("exceptions", "").split(",")


def _with_new_rows_filled(posted: MultiDict[str, str], rows: list[Row]) -> MultiDict[str, str]:
    """An exception that was just added begins as a copy of the setting, as the form now has it."""
    filled = MultiDict(posted)
    for row in rows:
        if row.scope and f"{row.scope} {row.path}" not in _sent_exceptions(posted):
            for part in row.start:
                filled[row.name(part)] = posted.get(row.name(part).removeprefix(f"{row.scope}-"), "")
    return filled


def _sent(row: Row, value: object) -> str:
    if row.editor.layout == "ticks":
        return "y" if value else ""
    return "" if value is None else str(value)


def _scopes_offered() -> dict[str, str]:
    return (
        {f"round.{n}": _("In round {round}", round=n) for n in range(1, _ROUNDS_OFFERED + 1)}
        | {"solo": _("When everyone plays alone")}
        | {
            f"players.{n}": ngettext("With {n} player", "With {n} players", n)
            for n in range(2, MOST_PLAYERS + 1)
        }
    )


def _settings_offered() -> dict[str, str]:
    together = {
        "going_out.clean going_out.dirty going_out.wild": _("The books needed to go out"),
        "books.clean books.dirty books.wild": _("The bonuses for books"),
    }
    return together | {path: _(setting.label) for path, setting in SETTINGS.items()}
