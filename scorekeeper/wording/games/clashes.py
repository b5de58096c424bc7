"""A clash between copies of a game, as a question for the table."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import cast

from scorekeeper.ledger.changes import RULES, Part, SavedEntry, Slot, Value
from scorekeeper.ledger.game import Game
from scorekeeper.ledger.merging import details
from scorekeeper.ledger.merging.clashes import Clash, DetailClash
from scorekeeper.ledger.scores import lines_of
from scorekeeper.rules.scoring.lines import ScoreLine
from scorekeeper.rules.settings.rule_sets import RuleSet
from scorekeeper.wording.games.merges import (
    entry_name,
    entry_total,
    quoted_note,
    seating_in_full,
    side_in_full,
)
from scorekeeper.wording.language import _, long_date
from scorekeeper.wording.names import rules_name
from scorekeeper.wording.settings.values import differences


@dataclass(frozen=True)
class ClashOption:
    #: A total, a name, a date: what the option comes to.
    text: str
    #: An entry's score, line by line.
    lines: tuple[ScoreLine, ...] = ()
    #: Its notes, or the settings in which it differs, each with a label.
    facts: tuple[tuple[str, str], ...] = ()
    saved_at: datetime | None = None


@dataclass(frozen=True)
class ClashQuestion:
    about: Part
    subject: str
    #: By the number that an answer names. This copy's is first.
    options: dict[int, ClashOption]


def clash_question(game: Game, clash: Clash | DetailClash) -> ClashQuestion:
    if isinstance(clash, DetailClash):
        return ClashQuestion(clash.detail, *_about_detail(clash))
    subject, options = _about_change(game, clash)
    for number in filter(None, options):
        options[number] = replace(
            options[number], saved_at=datetime.fromisoformat(game.changes[number - 1].at)
        )
    return ClashQuestion(clash.part, subject, options)


def _about_change(game: Game, clash: Clash) -> tuple[str, dict[int, ClashOption]]:
    part, options = clash.part, clash.options
    if isinstance(part, Slot):
        return entry_name(game.table, part), {n: _entry(game, part, value) for n, value in options.items()}
    if part == RULES:
        return _("This game’s rules"), _rules(cast(dict[int, RuleSet], options))
    return _("The end of the game"), {
        n: ClashOption(_("Ended early") if ended else _("Not ended early")) for n, ended in options.items()
    }


def _about_detail(clash: DetailClash) -> tuple[str, dict[int, ClashOption]]:
    options = clash.options.items()
    match clash.detail:
        case details.FIRST_RULES:
            return _("The rules at the start"), _rules({n: option.first_rules for n, option in options})
        case details.DATE:
            return _("Date"), {n: ClashOption(long_date(option.played_on)) for n, option in options}
        case details.NOTE:
            return _("Note"), {n: ClashOption(quoted_note(option.note)) for n, option in options}
        case details.SEATING:
            return _("Seats"), {n: ClashOption(seating_in_full(option.table)) for n, option in options}
    side = int(clash.detail.partition(".")[2])
    subject = _("Players") if clash.detail in details.PLAYERS else _("Name of team {number}", number=side + 1)
    return subject, {n: ClashOption(side_in_full(option.table, side)) for n, option in options}


def _entry(game: Game, slot: Slot, saved: Value) -> ClashOption:
    if not isinstance(saved, SavedEntry):
        return ClashOption(_("No score"))
    notes = tuple((_("Note"), note) for note in (saved.entry.note, saved.kept) if note)
    return ClashOption(
        entry_total(game, slot, saved), lines_of(saved.entry, game.settings(slot.round)), notes
    )


def _rules(options: dict[int, RuleSet]) -> dict[int, ClashOption]:
    found = {}
    for number, rules in options.items():
        settings = {
            difference.label: difference.one
            for other in options.values()
            for difference in differences(rules, other)
        }
        found[number] = ClashOption(rules_name(rules), facts=tuple(settings.items()))
    return found
