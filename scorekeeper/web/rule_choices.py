"""The rule sets that a phone can choose from."""

from scorekeeper.rules.rule_sets import BUILT_IN, RuleSet, built_in
from scorekeeper.web import phone
from scorekeeper.web.context import services

LAST = "last"


def offered_rules(last: RuleSet | None = None) -> dict[str, RuleSet]:
    """Each under the name that a form sends. First comes `last`, or else the group's latest rules."""
    group = phone.group()
    if last is None and group:
        last = next((opened.game.rules for opened in services().groups.games(group.key, 1)), None)
    offered = {name: built_in(name) for name in BUILT_IN}
    if last is None:
        return offered
    name = next((name for name, rules in offered.items() if rules == last), LAST)
    return {name: last} | offered
