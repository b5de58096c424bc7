"""Where copies of a game differ, and the table's answer as to which is right."""

from dataclasses import dataclass, replace

from scorekeeper.ledger.changes import ENDED, RULES, Change, ChangeKind, Part, SavedEntry, Slot, Value
from scorekeeper.ledger.game import Game
from scorekeeper.ledger.merging.details import DetailEdit, Details
from scorekeeper.ledger.merging.merge import GameCopy
from scorekeeper.ledger.refusals import WrongGameState
from scorekeeper.ledger.versions import same
from scorekeeper.parsing.phrases import Phrase
from scorekeeper.rules.settings.rule_sets import RuleSet

_MOVED_ON = Phrase("That has been answered or changed since this page was opened. Nothing was saved.")


@dataclass(frozen=True)
class Clash:
    part: Part
    #: By the number of the change that wrote each. This copy's is first.
    options: dict[int, Value]


@dataclass(frozen=True)
class DetailClash:
    detail: str
    #: The details as each edit would leave them, by its place among the edits. This copy's is first.
    options: dict[int, Details]


@dataclass(frozen=True)
class ClashAnswer:
    #: An entry's place, the rules, the ending, or a detail.
    about: Part
    #: The options that the table was shown, and the one of them that it chose.
    shown: tuple[int, ...]
    chosen: int


def clashes(copy: GameCopy) -> list[Clash | DetailClash]:
    """Who played, and under which rules, come before the entries that depend on them."""
    return [*_detail_clashes(copy), *_change_clashes(copy.game)]


def settle(game: Game, answer: ClashAnswer) -> Change | None:
    """The change that puts the chosen version in the place of them all. None for a second tap."""
    part, versions = answer.about, game.versions
    clash = next((clash for clash in _change_clashes(game) if clash.part == part), None)
    if clash and tuple(clash.options) == answer.shown and answer.chosen in clash.options:
        change = change_for_part(game, part, clash.options[answer.chosen])
        return replace(change, replaces=(tuple(versions.current[part]),), settles=True)
    answered = not clash and answer.chosen <= len(game.changes)
    if answered and same(versions.value(part, answer.chosen), versions.current_value(part)):
        return None
    raise WrongGameState(_MOVED_ON)


def settle_detail(copy: GameCopy, answer: ClashAnswer, edit_id: str) -> GameCopy:
    details = copy.details
    clash = next((clash for clash in _detail_clashes(copy) if clash.detail == answer.about), None)
    if clash and tuple(clash.options) == answer.shown and answer.chosen in clash.options:
        replaces = tuple(edit.id for edit in details.current[clash.detail])
        edit = DetailEdit(edit_id, clash.detail, details.edits[answer.chosen].value, replaces)
        return copy.with_details(details.after([edit], copy.game.sides_entered).within_limits())
    for chosen in details.edits[answer.chosen : answer.chosen + 1]:
        if not clash and chosen.detail == answer.about and chosen.value == details.values[chosen.detail]:
            return copy
    raise WrongGameState(_MOVED_ON)


def change_for_part(game: Game, part: Part, value: Value) -> Change:
    """The ordinary change that gives one part this value."""
    if isinstance(part, Slot):
        saved = value if isinstance(value, SavedEntry) else None
        return Change(ChangeKind.CORRECT if saved else ChangeKind.WITHDRAW, {part: saved})
    if isinstance(value, RuleSet):
        return Change(ChangeKind.RULES, rules=value)
    if value:
        return Change(ChangeKind.END, ended=True)
    return Change(ChangeKind.UNDO, undoes=max(game.versions.last_round), ended=False)


def _change_clashes(game: Game) -> list[Clash]:
    versions, found = game.versions, []
    parts: list[Part] = [RULES, *sorted(part for part in versions.current if isinstance(part, Slot)), ENDED]
    for part in parts:
        options: dict[int, Value] = {}
        for number in versions.current.get(part, ()):
            value = versions.value(part, number)
            if not any(same(value, other) for other in options.values()):
                options[number] = value
        if len(options) > 1:
            found.append(Clash(part, options))
    return found


def _detail_clashes(copy: GameCopy) -> list[DetailClash]:
    details, found = copy.details, []
    for detail, edits in details.current.items():
        options: dict[int, Details] = {}
        for edit in edits if len(edits) > 1 else ():
            outcome = details.with_choices({detail: edit.value}, copy.game.sides_entered)
            if outcome not in options.values():
                options[details.edits.index(edit)] = outcome
        if len(options) > 1:
            found.append(DetailClash(detail, options))
    return found
