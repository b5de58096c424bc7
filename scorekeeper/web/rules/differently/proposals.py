"""A change of rule as it would fall on a game and on its group's house rules, and the saving of it."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count

from scorekeeper.ledger.changes import Change, ChangeKind
from scorekeeper.ledger.scores import Scores, score_game
from scorekeeper.parsing.phrases import InputError
from scorekeeper.rules.settings.layers import Layer
from scorekeeper.rules.settings.rule_sets import NAME, RuleSet
from scorekeeper.services.game_cache import OpenGame
from scorekeeper.services.house_rules import SaveOutcome
from scorekeeper.storage.tables.house_rules import RuleSetRow
from scorekeeper.web import browser_session
from scorekeeper.web.context import services
from scorekeeper.web.rules.differently.disputes import Dispute
from scorekeeper.web.rules.rule_choices import offered_rules
from scorekeeper.wording.language import _
from scorekeeper.wording.settings.rule_names import original_name, with_accurate_name


@dataclass(frozen=True)
class Proposal:
    opened: OpenGame | None
    dispute: Dispute
    change: Layer

    @cached_property
    def amended(self) -> Dispute:
        return self.dispute.amended(self.change)

    @cached_property
    def group(self) -> browser_session.SessionGroup | None:
        """The group whose house rules this phone may change."""
        if self.opened is None:
            return browser_session.group()
        return browser_session.group(self.opened.group_id) if self.opened.may_score else None

    @cached_property
    def house_rules(self) -> RuleSetRow | None:
        """The group's set that these rules go by, if there is one."""
        name, houses = self.dispute.rules.name, services().house_rules
        if self.group is None or name == self.dispute.rules.extends:
            return None
        ids = {house.rules.name: house.id for house in houses.of(self.group.key)}
        found = ids.get(name) or ids.get(original_name(name))
        return houses.record(self.group.key, found) if found else None

    @cached_property
    def amended_house_rules(self) -> RuleSet | None:
        """The set as it now stands, with only this change. None too where it cannot take the change."""
        with suppress(InputError):
            if self.house_rules and self.house_rules.rules:
                return replace(self.dispute, rules=self.house_rules.rules).amended(self.change).rules
        return None

    @property
    def rules_fingerprint(self) -> str:
        """Changes when anyone changes the game's rules or the house rules."""
        revision = self.opened.game.rules_revision if self.opened else 0
        return (
            f"{revision}/{self.house_rules.id}/{self.house_rules.revision}"
            if self.house_rules
            else str(revision)
        )

    def scores_after(self) -> Scores | None:
        change = Change(ChangeKind.RULES, rules=self.amended.rules)
        return score_game(self.opened.game.after(change)) if self.opened else None

    def free_name(self) -> str:
        houses = services().house_rules.of(self.group.key) if self.group else []
        taken, name = {house.rules.name.casefold() for house in houses}, _("Our rules")
        names = (f"{name} {n}" if n > 1 else name for n in count(1))
        return next(free for free in names if free.casefold() not in taken)

    def save_house_rules(self, group_key: str, typed_name: str) -> tuple[SaveOutcome, str]:
        """Also returns what the set is called."""
        houses = services().house_rules
        if self.house_rules and self.amended_house_rules:
            saved = houses.put(
                group_key, self.house_rules.id, self.amended_house_rules, self.house_rules.revision
            )
            return saved, self.amended_house_rules.name
        rules = replace(self.amended.rules, name=NAME.read(typed_name))
        return houses.add(group_key, rules), rules.name

    def save_to_game(self, opened: OpenGame, house_name: str | None) -> int | None:
        """The game goes by the name of the house rules that changed with it, unless it had left them."""
        game, rules = opened.game, self.amended.rules
        if house_name and (self.house_rules is None or rules.name == house_name):
            rules = replace(rules, name=house_name)
        else:
            rules = with_accurate_name(
                rules, [game.first_rules, *offered_rules(game, as_played=True).values()]
            )
        return services().games.change_rules(opened.key, rules, seen=game.rules_revision).number
