"""Which rules, at what table: for the pages that can be used with no game."""

from collections.abc import Mapping

from scorekeeper.questions.base import usually_alone
from scorekeeper.rules.settings.rule_sets import RuleSet
from scorekeeper.rules.settings.schema import MOST_PLAYERS
from scorekeeper.web.forms.fields import ChoiceField, Form
from scorekeeper.web.rules.rule_choices import rules_field
from scorekeeper.wording.language import _


class QueryForm(Form):
    """A form that only asks. It changes nothing, so there is nothing for another site to forge."""

    offered: Mapping[str, RuleSet]

    class Meta:
        csrf = False

    def table(self) -> tuple[RuleSet, int, bool]:
        """The rules, the number of players, and whether each plays alone."""
        players, alone = self.players.meaning, self.alone.meaning
        solo = usually_alone(players) if alone == "usual" else alone == "alone"
        return self.offered[self.rules.meaning], players, solo


def table_choices(offered: Mapping[str, RuleSet]) -> dict[str, object]:
    return {
        "offered": offered,
        "rules": rules_field(_("Rules"), offered),
        "players": ChoiceField(_("Players"), {n: str(n) for n in range(2, MOST_PLAYERS + 1)}, default=4),
        "alone": ChoiceField(
            _("Playing as"), {"usual": _("As usual"), "teams": _("Teams"), "alone": _("Each alone")}
        ),
    }
