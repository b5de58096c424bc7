"""The few figures about a game that the record book needs.

They are stored beside the game with every change, so that standings never have to score a game again.
A summary is derived and can always be made anew: one that changes shape needs a migration that does so.
"""

import hashlib
import json
from typing import TypedDict

from scorekeeper.ledger.game import Game
from scorekeeper.ledger.scores import Scores
from scorekeeper.rules.scoring.lines import ScoreLine
from scorekeeper.rules.settings.rule_sets import RuleSet

#: A table that is a deck short one evening is still playing its usual game.
_NOT_A_RULE = ("deal.decks_per_player", "deal.extra_decks")


class Summary(TypedDict):
    #: For each round begun, each side's total; None where it is missing.
    rounds: list[list[int | None]]
    winners: list[int]
    #: For each side, laid and held together.
    red_threes: list[int]
    #: The same for any two games that ended under the same settings, whatever those were called.
    rules: str
    ended_early: bool


def summarise(game: Game, scores: Scores) -> Summary:
    return {
        "rounds": [[score.total if score else None for score in played.sides] for played in scores.rounds],
        "winners": scores.winners,
        "red_threes": [_red_threes(scores, side) for side in game.table.sides],
        "rules": _fingerprint(game.rules),
        "ended_early": game.ended,
    }


def _red_threes(scores: Scores, side: int) -> int:
    return sum(line.count or 0 for line in lines_of_side(scores, side) if line.line.startswith("red_threes"))


def lines_of_side(scores: Scores, side: int) -> list[ScoreLine]:
    return [line for played in scores.rounds if (score := played.sides[side]) for line in score.lines]


def _fingerprint(rules: RuleSet) -> str:
    base = {path: value for path, value in rules.base.items() if path not in _NOT_A_RULE}
    return hashlib.sha256(json.dumps([base, rules.overrides], sort_keys=True).encode()).hexdigest()[:12]
