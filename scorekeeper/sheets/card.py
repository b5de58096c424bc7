"""The rules card: the reference on one page, for the newcomer at the table."""

from scorekeeper.rules.rule_sets import RuleSet
from scorekeeper.rules.settings import MOST_PLAYERS
from scorekeeper.rules.shapes import Whole
from scorekeeper.sheets.layout import Layout
from scorekeeper.sheets.sheet import Sheet, compose
from scorekeeper.wording.language import _, ngettext
from scorekeeper.wording.names import rules_name
from scorekeeper.wording.reference import reference


def rules_card(rules: RuleSet, players: int, solo: bool, layout: Layout) -> Sheet:
    Whole(2, MOST_PLAYERS).read_at("players", players)
    if solo:
        table = ngettext("{n} player, alone", "{n} players, each alone", players)
    else:
        table = ngettext("{n} player in teams", "{n} players in teams", players)
    return compose(
        "card.html",
        _("Rules card: {rules}", rules=rules_name(rules)),
        layout,
        rules=rules_name(rules),
        table=table,
        topics=reference(rules, players, solo),
    )
