"""What a game's rules are called once they have been changed in mid-game."""

from collections.abc import Iterable
from dataclasses import replace

from scorekeeper.rules.settings.rule_sets import NAME, RuleSet
from scorekeeper.wording.language import LANGUAGES, _, using_language


def with_accurate_name(rules: RuleSet, known: Iterable[RuleSet]) -> RuleSet:
    """The rules under the name of the first `known` set that they equal, or else marked as changed."""
    for candidate in known:
        if replace(rules, name=candidate.name) == candidate:
            return candidate
    # Rules with no name of their own are already shown as "Classic, with house rules".
    if rules.name in ("", rules.extends) or any(rules.name.endswith(_mark(code)) for code in LANGUAGES):
        return rules
    mark = _("(changed)")
    return replace(rules, name=f"{rules.name[: NAME.longest - len(mark) - 1].rstrip()} {mark}")


def original_name(name: str) -> str:
    """The name of the house rules that a game's changed rules came from."""
    for code in LANGUAGES:
        name = name.removesuffix(f" {_mark(code)}")
    return name


def _mark(code: str) -> str:
    with using_language(code):
        return _("(changed)")
