"""The rule sets that a phone can choose from, and the one that its next game begins with."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from scorekeeper.ledger.game import Game
from scorekeeper.rules.settings.rule_sets import BUILT_IN, RuleSet, built_in
from scorekeeper.web import browser_session
from scorekeeper.web.context import services
from scorekeeper.web.forms.fields import ChoiceField
from scorekeeper.wording.names import rules_name

LAST = "last"
#: The rules of the game that a form has already started, where they are not otherwise on offer.
STARTED = "started"


@dataclass(frozen=True)
class NextRules:
    offered: dict[str, RuleSet]
    #: None where nothing is known of how the table plays.
    chosen: str | None
    #: The table's own number of decks, where it is not the one in the chosen rules.
    decks: int | None = None


def offered_rules(like: Game | None = None, as_played: bool = False) -> dict[str, RuleSet]:
    """Each under the name that a form sends. First come the rules of `like`, or of the group's last game.

    Where that game was played by house rules that have been edited since, the edit wins, unless `as_played`.
    """
    group = browser_session.group()
    like = like or (services().groups.last_game(group.key) if group else None)
    offered = _saved_and_built_in()
    if like is None:
        return offered
    first = (None if as_played else _edited_since(like, offered)) or _choice_of(like.rules, offered) or LAST
    return {first: offered.get(first, like.rules)} | offered


def next_rules(last: Game | None, started: Game | None, as_played: bool = False) -> NextRules:
    """What a new game's form holds at first: the rules of the game that it `started`, or else the last's."""
    offered = _saved_and_built_in()
    found = NextRules(offered, next((name for name in offered if name not in BUILT_IN), None))
    if last:
        edited = None if as_played else _edited_since(last, offered)
        found = _same_as(last.rules, offered, LAST)
        if edited:
            own_decks = last.rules != last.house_rules_at_start
            found = NextRules(found.offered, edited, _decks(last.rules) if own_decks else None)
    return _same_as(started.rules, found.offered, STARTED) if started else found


def with_decks(rules: RuleSet, decks: int) -> RuleSet:
    return rules.changed({"deal.decks_per_player": 0, "deal.extra_decks": decks})


def house_choice(house_id: int) -> str:
    return f"house-{house_id}"


def rules_field(label: str, offered: Mapping[str, RuleSet], **options: Any) -> ChoiceField:
    return ChoiceField(label, {name: rules_name(rules) for name, rules in offered.items()}, **options)


def _saved_and_built_in() -> dict[str, RuleSet]:
    group = browser_session.group()
    houses = services().house_rules.of(group.key) if group else []
    saved = {house_choice(house.id): house.rules for house in houses}
    return saved | {name: built_in(name) for name in BUILT_IN}


def _choice_of(rules: RuleSet, offered: Mapping[str, RuleSet]) -> str | None:
    return next((name for name, other in offered.items() if other == rules), None)


def _same_as(rules: RuleSet, offered: dict[str, RuleSet], otherwise: str) -> NextRules:
    if choice := _choice_of(rules, offered):
        return NextRules(offered, choice)
    for name, other in offered.items():
        if _but_for_decks(rules, other):
            return NextRules(offered, name, _decks(rules))
    return NextRules({otherwise: rules} | offered, otherwise)


def _edited_since(game: Game, offered: Mapping[str, RuleSet]) -> str | None:
    """A rule that the table changed for itself is never given up for an edit to the set."""
    then = game.house_rules_at_start
    if then is None or not (game.rules == then or _but_for_decks(game.rules, then)):
        return None
    return next((name for name, now in offered.items() if now.name == then.name and now != then), None)


def _but_for_decks(played: RuleSet, origin: RuleSet) -> bool:
    """Whether `played` is `origin` with a number of decks given."""
    return played.name == origin.name and _decks(played) > 0 and played == with_decks(origin, _decks(played))


def _decks(rules: RuleSet) -> int:
    return int(rules.base["deal.extra_decks"])
