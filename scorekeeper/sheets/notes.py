"""The notes under a filled sheet: kept problems, adjustments and missing entries."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from scorekeeper.ledger.changes import Slot
from scorekeeper.ledger.scores import Round, Scores
from scorekeeper.wording.answers import scene_for
from scorekeeper.wording.language import _
from scorekeeper.wording.problems import sentence

_QUESTIONED, _NOTED, _MISSING = "!", "*", "?"


@dataclass(frozen=True)
class Note:
    #: What stands over the side's column too. It tells the kind of note without colour.
    mark: str
    where: str
    text: str


def notes_on(scores: Scores, names: list[str]) -> dict[Slot, Note]:
    notes = {}
    for played in scores.rounds:
        for side, score in enumerate(played.sides):
            if text := " ".join(_remarks(played, side, names)):
                mark = _MISSING if score is None else _QUESTIONED if score.problems else _NOTED
                where = _("Round {round}, {side}:", round=played.number, side=names[side])
                notes[Slot(played.number, side)] = Note(mark, where, text)
    return notes


def _remarks(played: Round, side: int, names: Sequence[str]) -> Iterator[str]:
    score = played.sides[side]
    if score is None:
        yield _("Not entered yet.")
        return
    scene = scene_for(played.rules, played.number, list(names))
    yield from (sentence(problem, scene) for problem in score.problems)
    if score.problems and score.kept:
        yield _("Kept anyway: “{note}”", note=score.kept)
    entry = score.entry
    if entry.note and entry.adjustment:
        yield _("Adjustment of {points}: “{note}”", points=entry.adjustment, note=entry.note)
    elif entry.note:
        yield _("Note: “{note}”", note=entry.note)
