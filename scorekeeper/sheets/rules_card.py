"""The rules card: the reference on one page, for the newcomer at the table."""

from collections.abc import Sequence
from itertools import chain

from scorekeeper.parsing.constraints import WholeNumber
from scorekeeper.rules.settings.rule_sets import RuleSet
from scorekeeper.rules.settings.schema import MOST_PLAYERS
from scorekeeper.sheets import heights
from scorekeeper.sheets.layout import PrintOptions
from scorekeeper.sheets.pagination import pack
from scorekeeper.sheets.sheet import Sheet, compose
from scorekeeper.wording.language import _, ngettext
from scorekeeper.wording.names import rules_name
from scorekeeper.wording.reference import reference
from scorekeeper.wording.reference.topics import Topic


def rules_card(rules: RuleSet, players: int, solo: bool, layout: PrintOptions) -> Sheet:
    WholeNumber(2, MOST_PLAYERS).read_at("players", players)
    if solo:
        table = ngettext("{n} player, alone", "{n} players, each alone", players)
    else:
        table = ngettext("{n} player in teams", "{n} players in teams", players)
    return compose(
        "rules_card.html",
        _("Rules card: {rules}", rules=rules_name(rules)),
        layout,
        rules=rules_name(rules),
        table=table,
        pages=_pages(
            reference(rules, players, solo), [_("Rules: {rules}", rules=rules_name(rules)), table], layout
        ),
    )


def _pages(topics: Sequence[Topic], about: list[str], layout: PrintOptions) -> list[list[Topic]]:
    """The topics on each page. In ordinary type the card is made to be one page."""
    if not layout.large:
        return [list(topics)]
    first = layout.height - heights.masthead(about, layout)
    rooms = (first, first, layout.height - heights.RUNNING_HEAD - 0.5)
    columns = pack(((topic, heights.topic(topic, layout)) for topic in topics), rooms)
    return [list(chain(*columns[left : left + 2])) for left in range(0, len(columns), 2)]
