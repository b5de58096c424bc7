"""What a legal meld is, in a few words."""

from typing import NamedTuple

from scorekeeper.parsing.phrases import N_
from scorekeeper.rules.play.melds import MeldVerdict
from scorekeeper.wording.language import _
from scorekeeper.wording.names import rank_name
from scorekeeper.wording.verdicts.problems import ProblemContext, sentence

_MELDS = {
    ("clean", False): N_("A clean meld: {points} in cards."),
    ("dirty", False): N_("A dirty meld: {points} in cards."),
    ("wild", False): N_("A meld of wilds: {points} in cards."),
    ("clean", True): N_("A clean book: {points} in cards."),
    ("dirty", True): N_("A dirty book: {points} in cards."),
    ("wild", True): N_("A wild book: {points} in cards."),
}


class Caption(NamedTuple):
    legal: bool
    text: str


def meld_name(kind: str, book: bool, points: int) -> str:
    if (kind, book) in _MELDS:
        return _(_MELDS[kind, book], points=points)
    return _("A special book of {rank}: {points} in cards.", rank=rank_name(kind), points=points)


def meld_caption(meld: MeldVerdict) -> Caption:
    if meld.problems:
        return Caption(False, " ".join(sentence(problem, ProblemContext()) for problem in meld.problems))
    return Caption(True, meld_name(meld.kind, meld.book, meld.points))
