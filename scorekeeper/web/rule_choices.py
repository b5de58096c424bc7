"""The rule sets that a phone can choose from."""

from collections.abc import Mapping
from typing import Any

from scorekeeper.ledger.game import Game
from scorekeeper.rules.rule_sets import BUILT_IN, RuleSet, built_in
from scorekeeper.web import phone
from scorekeeper.web.context import services
from scorekeeper.web.forms.fields import Choice
from scorekeeper.wording.names import rules_name

LAST = "last"


def offered_rules(like: Game | None = None, as_played: bool = False) -> dict[str, RuleSet]:
    """Each under the name that a form sends. First come the rules of `like`, or of the group's last game.

    Where that game began from house rules that have been edited since, the edit wins, unless `as_played`.
    """
    group = phone.group()
    like = like or (services().groups.last_game(group.key) if group else None)
    houses = {
        house_choice(house.id): house.rules
        for house in (services().house_rules.of(group.key) if group else [])
    }
    offered = houses | {name: built_in(name) for name in BUILT_IN}
    if like is None:
        return offered
    edited = (
        [] if as_played else [rules for rules in houses.values() if _edited_since(like.first_rules, rules)]
    )
    first = edited[0] if edited else like.rules
    return {next((name for name, rules in offered.items() if rules == first), LAST): first} | offered


def _edited_since(played: RuleSet, house: RuleSet) -> bool:
    return house.name == played.name and house != played


def house_choice(house_id: int) -> str:
    return f"house-{house_id}"


def rules_field(label: str, offered: Mapping[str, RuleSet], **options: Any) -> Choice:
    return Choice(label, {name: rules_name(rules) for name, rules in offered.items()}, **options)
