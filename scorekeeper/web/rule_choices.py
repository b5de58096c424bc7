"""The rule sets that a phone can choose from."""

from collections.abc import Mapping
from typing import Any

from scorekeeper.rules.rule_sets import BUILT_IN, RuleSet, built_in
from scorekeeper.web import phone
from scorekeeper.web.context import services
from scorekeeper.web.forms.fields import Choice
from scorekeeper.wording.names import rules_name

LAST = "last"


def offered_rules(last: RuleSet | None = None) -> dict[str, RuleSet]:
    """Each under the name that a form sends. First comes `last`, or else the group's latest rules."""
    group = phone.group()
    if last is None and group:
        last = next((opened.game.rules for opened in services().groups.games(group.key, 1)), None)
    saved = services().house_rules.of(group.key) if group else []
    offered = {house_choice(house.id): house.rules for house in saved} | {
        name: built_in(name) for name in BUILT_IN
    }
    if last is None:
        return offered
    name = next((name for name, rules in offered.items() if rules == last), LAST)
    return {name: last} | offered


def house_choice(house_id: int) -> str:
    return f"house-{house_id}"


def rules_field(label: str, offered: Mapping[str, RuleSet], **options: Any) -> Choice:
    return Choice(label, {name: rules_name(rules) for name, rules in offered.items()}, **options)
