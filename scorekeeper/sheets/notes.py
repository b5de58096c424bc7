"""The notes under a filled sheet: kept problems, adjustments and missing entries."""

from collections.abc import Iterator
from dataclasses import dataclass

from scorekeeper.ledger.changes import Slot
from scorekeeper.ledger.scores import Scores, SideScore
from scorekeeper.wording.language import _
from scorekeeper.wording.verdicts.json_answers import problem_context
from scorekeeper.wording.verdicts.problems import ProblemContext, sentence

_QUESTIONED, _NOTED, _MISSING = "!", "*", "?"


@dataclass(frozen=True)
class Note:
    #: What stands over the side's column too. It tells the kind of note without colour.
    mark: str
    where: str
    text: str


def notes_on(scores: Scores, names: list[str]) -> dict[Slot, Note]:
    """The note for each entry that has one. The sides missing from a round share theirs."""
    notes = {}
    for played in scores.rounds:
        for side, score in enumerate(played.sides):
            slot = Slot(played.number, side)
            if score is None:
                absent = _(
                    "Not entered yet: {sides}.", sides="; ".join(names[n] for n in played.missing_sides)
                )
                notes[slot] = Note(_MISSING, _("Round {round}.", round=played.number), absent)
            elif text := " ".join(_remarks(score, problem_context(played.rules, played.number, names))):
                where = _("Round {round}, {side}.", round=played.number, side=names[side])
                notes[slot] = Note(_QUESTIONED if score.problems else _NOTED, where, text)
    return notes


def _remarks(score: SideScore, context: ProblemContext) -> Iterator[str]:
    yield from (sentence(problem, context) for problem in score.problems)
    if score.problems and score.kept:
        yield _("Kept anyway: “{note}”", note=score.kept)
    entry = score.entry
    if entry.note and any(line.line == "adjustment" for line in score.lines):
        yield _("Adjustment of {points}: “{note}”", points=entry.adjustment, note=entry.note)
    elif entry.note:
        yield _("Note: “{note}”", note=entry.note)
