"""What tables do by habit. No verdict depends on these."""

from collections.abc import Iterator

from scorekeeper.rules.settings.rule_sets import RuleSet, preset
from scorekeeper.rules.settings.schema import Settings
from scorekeeper.wording.language import _
from scorekeeper.wording.reference.topics import TableContext


def common_customs(rules: Settings, at: TableContext) -> Iterator[tuple[str, str]]:
    """The customs of every rule set that apply at this table, each after its topic's key."""
    if not at.alone:
        yield "setup", _("Partners sit apart, evenly spaced.")
    if len(rules.deal.piles) > 1:
        yield "setup", _("No peeking at your foot.")
        yield "turn", _("Meld your last card and you play the foot at once; discard it and you wait a turn.")
    if rules.red_threes_are_laid:
        yield "turn", _("On your turn, lay down any red three and draw again.")
    if rules.books.wild:
        yield "melds", _("Top a book with a red card if clean, black if dirty, a joker if wild.")
    elif rules.melds.max_wilds:
        yield "melds", _("Top a book with a red card if clean, black if dirty.")


def own_customs(rules: RuleSet, at: TableContext) -> Iterator[str]:
    """The customs of the built-in set behind these rules, as far as they still make sense."""
    changed = rules.changes
    for custom in preset(rules.extends)["about"]["customs"]:
        if not (at.alone and custom.get("partners")) and custom.get("rests_on") not in changed:
            yield _(custom["text"])
