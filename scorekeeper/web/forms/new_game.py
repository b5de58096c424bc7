"""A new game: its table, its rules and its decks."""

from collections.abc import Mapping
from typing import Self

from werkzeug.datastructures import MultiDict

from scorekeeper.ledger.table import Table
from scorekeeper.rules.decks import fewest_decks
from scorekeeper.rules.rule_sets import BUILT_IN, RuleSet, built_in
from scorekeeper.rules.settings import MOST_PLAYERS, SETTINGS, Settings
from scorekeeper.web.forms.fields import Choice, number
from scorekeeper.web.forms.table import TableForm, table_fields, unnamed_table
from scorekeeper.wording.language import _, ngettext, say
from scorekeeper.wording.names import rules_name
from scorekeeper.wording.table_questions import (
    DISPUTES,
    FIRST_GAME,
    Answer,
    TableQuestion,
    answered,
    nearest_rules,
)

#: The choice of rules that asks how the table plays.
ASK = "ask"
_ALONE = 0
_QUESTIONS = {ASK: FIRST_GAME, **DISPUTES}


class NewGameForm(TableForm):
    offered: Mapping[str, RuleSet]

    @classmethod
    def build(
        cls, start: Table, offered: Mapping[str, RuleSet], chosen: str, posted: MultiDict[str, str] | None
    ) -> Self:
        if posted is not None:
            start, posted = _resized(posted)
        players, sides = len(start.seats), len(start.sides)
        teams = {n: ngettext("{n} team", "{n} teams", n) for n in range(2, MOST_PLAYERS)}
        choices = {ASK: _("Ask how we play")} | {name: rules_name(rules) for name, rules in offered.items()}
        fields = table_fields(start, teams_may_change=True) | {
            "offered": offered,
            "shape": f"{players}/{sides}",
            "players": Choice(_("Players"), {n: str(n) for n in range(2, MOST_PLAYERS + 1)}, default=players),
            "teams": Choice(
                _("Playing as"), {_ALONE: _("Each alone")} | teams, default=_ALONE if start.solo else sides
            ),
            "rules": Choice(_("Rules"), {chosen: choices[chosen]} | choices),
            "decks": number(_("We have a different number of decks"), SETTINGS["deal.extra_decks"].shape),
        }
        for choice, questions in _QUESTIONS.items():
            usual = built_in(BUILT_IN[0] if choice == ASK else choice)
            for name, question in questions.items():
                labels = {key: say(answer.label) for key, answer in question.answers.items()}
                fields[f"{choice}_{name}"] = Choice(_(question.prompt), labels, default=question.usual(usual))
        return cls.having(fields)(posted)

    def questions(self, choice: str) -> list[tuple[Choice, TableQuestion]]:
        return [(self[f"{choice}_{name}"], question) for name, question in _QUESTIONS.get(choice, {}).items()]

    def validate(self, extra_validators: object = None) -> bool:
        if not super().validate():
            return False
        if self.decks.value == 0 or self.decks_in_play() < self.decks_needed():
            return self.refuse("decks", self.too_few_decks())
        return True

    def rule_set(self) -> RuleSet:
        """The rules as the form stands. It need not be valid, so that the page can advise on the deal."""
        choice = self.rules.text if self.rules.text in self.offered else ASK
        answers: list[Answer] = [
            question.answers[field.text]
            for field, question in self.questions(choice)
            if field.text in question.answers
        ]
        rules = nearest_rules(answers) if choice == ASK else answered(self.offered[choice], answers)
        if self.decks.value and self.decks.value != self._first_round(rules).decks(len(self.people)):
            return rules.changed({"deal.decks_per_player": 0, "deal.extra_decks": self.decks.value})
        return rules

    def first_round(self) -> Settings:
        return self._first_round(self.rule_set())

    def decks_in_play(self) -> int:
        return self.first_round().decks(len(self.people))

    def decks_needed(self) -> int:
        return fewest_decks(len(self.people), self.first_round())

    def too_few_decks(self) -> str:
        return ngettext(
            "That is too few cards for this table. Fetch at least {n} deck, and give the number here.",
            "That is too few cards for this table. Fetch at least {n} decks, and give the number here.",
            self.decks_needed(),
        )

    def dealing(self) -> str:
        hand, *feet = self.first_round().deal.piles
        if not feet:
            return ngettext("Deal each player {n} card.", "Deal each player {n} cards.", hand)
        return _(
            "Deal each player {hand} for the hand and {foot} for the foot.",
            hand=hand,
            foot=" + ".join(map(str, feet)),
        )

    def _first_round(self, rules: RuleSet) -> Settings:
        return rules.at(len(self.people), self.start.solo, 1)


def _resized(posted: MultiDict[str, str]) -> tuple[Table, MultiDict[str, str]]:
    """The table that the two counts ask for. Seats chosen for a table of another size are forgotten."""
    players = min(max(posted.get("players", 4, type=int), 2), MOST_PLAYERS)
    teams = posted.get("teams", 2, type=int)
    sides = teams if 2 <= teams < players else players
    kept = MultiDict(posted)
    if posted.get("shape") != f"{players}/{sides}":
        for name in posted:
            if name.startswith(("seat_", "team_", "dealer")):
                del kept[name]
    if sides == players:
        kept["teams"] = str(_ALONE)
    return unnamed_table(players, sides), kept
