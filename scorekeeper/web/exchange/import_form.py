"""The choices in a spreadsheet's preview."""

from collections.abc import Mapping
from typing import Self

from wtforms import BooleanField

from scorekeeper.exchange.import_options import DAY_FIRST, MONTH_FIRST, ImportOptions
from scorekeeper.rules.settings.rule_sets import RuleSet
from scorekeeper.web.forms.fields import ChoiceField, Form
from scorekeeper.wording.language import _
from scorekeeper.wording.names import rules_name

_UNSAID = "file"


class ImportOptionsForm(Form):
    columns: dict[str, str]
    offered: Mapping[str, RuleSet]

    @classmethod
    def build(cls, columns: list[str], offered: Mapping[str, RuleSet], now: ImportOptions) -> Self:
        ticks = {f"total{place}": name for place, name in enumerate(columns)}
        unsaid = {_UNSAID: _("As the file shows")}
        orders = {DAY_FIRST: _("03/04 is 3 April"), MONTH_FIRST: _("03/04 is March 4")}
        marks = {"point": _("2.000 is two"), "comma": _("2,000 is two")}
        rule_sets = {name: rules_name(rules) for name, rules in offered.items()}
        chosen = next((name for name, rules in offered.items() if rules == now.rules), _UNSAID)
        form = cls.with_fields(
            {tick: BooleanField(name, default=name in now.total) for tick, name in ticks.items()}
            | {
                "dates": ChoiceField(_("Dates"), unsaid | orders, default=now.dates or _UNSAID),
                "decimal": ChoiceField(_("Decimals"), unsaid | marks, default=now.decimal or _UNSAID),
                "rules": ChoiceField(_("Rules"), unsaid | rule_sets, default=chosen),
            }
        )()
        form.columns, form.offered = ticks, offered
        return form

    def choices(self) -> ImportOptions:
        total = tuple(name for tick, name in self.columns.items() if self[tick].data)
        dates, decimal = (
            None if field.value == _UNSAID else field.value for field in (self.dates, self.decimal)
        )
        return ImportOptions(total, dates, decimal, self.offered.get(self.rules.value))
