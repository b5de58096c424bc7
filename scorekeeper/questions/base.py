"""What every question has: its rules, and the table and round that it is about."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import Annotated, Any

from scorekeeper.parsing.constraints import Line, OneOf, ReadBy, Switch, Whole
from scorekeeper.parsing.json_documents import Document
from scorekeeper.rules.problems import Problem
from scorekeeper.rules.settings.rule_sets import RuleSet, read_rule_set
from scorekeeper.rules.settings.schema import MOST_PLAYERS, MOST_ROUNDS, Settings
from scorekeeper.wording.language import LANGUAGES
from scorekeeper.wording.verdicts.json_answers import problem_document, scene_for

SCORE = Whole(-99_999_999, 99_999_999)
RULES = ReadBy(lambda raw: raw if isinstance(raw, RuleSet) else read_rule_set(raw))


class Question(Document):
    ask: Annotated[str, Line(40)]
    rules: Annotated[RuleSet, RULES]
    players: Annotated[int, Whole(2, MOST_PLAYERS)] = 4
    round: Annotated[int, Whole(1, MOST_ROUNDS)] = 1
    score: Annotated[int, SCORE] = 0
    lang: Annotated[str, OneOf(list(LANGUAGES))] = "en"

    @abstractmethod
    def answer(self) -> dict[str, Any]: ...

    @property
    @abstractmethod
    def alone(self) -> bool: ...

    @property
    def settings(self) -> Settings:
        return self.rules.at(self.players, self.alone, self.round)

    @property
    def minimum(self) -> int:
        return self.settings.minimum(self.round, self.score)

    def verdict(self, problems: Iterable[Problem], side_names: list[str] | None = None) -> dict[str, Any]:
        scene = scene_for(self.settings, self.round, side_names)
        listed = [problem_document(problem, scene) for problem in problems]
        return {"legal": not listed, "problems": listed}


class PlayQuestion(Question):
    """A question about one player's turn."""

    solo: Annotated[bool | None, Switch()] = None

    @property
    def alone(self) -> bool:
        return usually_alone(self.players) if self.solo is None else self.solo


def usually_alone(players: int) -> bool:
    return players < 4 or players % 2 == 1
