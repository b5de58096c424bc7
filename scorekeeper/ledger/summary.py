"""The few figures about a game that the record book needs.

They are stored beside the game with every change, so that standings never have to score a game again.
A summary is derived and can always be made anew: one that changes shape needs a migration that does so.
"""

from typing import TypedDict

from scorekeeper.ledger.game import Game
from scorekeeper.ledger.scores import Scores


class Summary(TypedDict):
    #: For each round begun, each side's total; None where it is missing.
    rounds: list[list[int | None]]
    winners: list[int]


def summarise(game: Game, scores: Scores) -> Summary:
    return {
        "rounds": [[score.total if score else None for score in played.sides] for played in scores.rounds],
        "winners": scores.winners,
    }
