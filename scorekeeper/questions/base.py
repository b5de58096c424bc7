"""What every question has: its rules, and the table and round that it is about."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import Annotated, Any

from scorekeeper.parsing.constraints import Boolean, OneOf, ParsedBy, TextLine, WholeNumber
from scorekeeper.parsing.json_documents import JsonDocument
from scorekeeper.rules.problems import Problem
from scorekeeper.rules.settings.rule_sets import RuleSet, read_rule_set
from scorekeeper.rules.settings.schema import MOST_PLAYERS, MOST_ROUNDS, Settings
from scorekeeper.wording.language import LANGUAGES
from scorekeeper.wording.verdicts.json_answers import problem_context, problem_document

SCORE = WholeNumber(-99_999_999, 99_999_999)
RULES = ParsedBy(lambda raw: raw if isinstance(raw, RuleSet) else read_rule_set(raw))


class Question(JsonDocument):
    ask: Annotated[str, TextLine(40)]
    rules: Annotated[RuleSet, RULES]
    players: Annotated[int, WholeNumber(2, MOST_PLAYERS)] = 4
    round: Annotated[int, WholeNumber(1, MOST_ROUNDS)] = 1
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
        context = problem_context(self.settings, self.round, side_names)
        listed = [problem_document(problem, context) for problem in problems]
        return {"legal": not listed, "problems": listed}


class PlayQuestion(Question):
    """A question about one player's turn."""

    solo: Annotated[bool | None, Boolean()] = None

    @property
    def alone(self) -> bool:
        return usually_alone(self.players) if self.solo is None else self.solo


def usually_alone(players: int) -> bool:
    return players < 4 or players % 2 == 1
