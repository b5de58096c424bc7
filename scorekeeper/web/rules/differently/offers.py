"""The answers worth offering, each tried on the very play in dispute."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from scorekeeper.ledger.refusals import OutOfTurn
from scorekeeper.parsing.phrases import InputError
from scorekeeper.rules.settings.layers import Layer, merged
from scorekeeper.web.rules.differently.disputes import Dispute, Objection
from scorekeeper.web.rules.differently.rule_questions import RuleQuestion, questions_about
from scorekeeper.wording.reference import settings_behind

_MOST_QUESTIONS = 5


@dataclass(frozen=True)
class Outcome:
    """An answer, and what would still be wrong under it."""

    value: Any
    change: Layer
    objections: list[Objection]

    def settles(self, objection: Objection) -> bool:
        return all(left.about != objection.about for left in self.objections)


@dataclass(frozen=True)
class Offer:
    question: RuleQuestion
    outcomes: list[Outcome]
    #: It is the likeliest for one of the objections.
    likeliest: bool


def can_differ(dispute: Dispute) -> bool:
    """Whether some table might allow it. This stops at the first answer that helps."""
    objections = dispute.objections()
    return all(settings_behind(one.code, one.facts, dispute.settings) for one in objections) and any(
        next(_helpful(one, dispute), None) for one in objections
    )


def offers(dispute: Dispute) -> list[Offer]:
    found: dict[str, Offer] = {}
    for objection in dispute.objections():
        for place, (question, outcomes) in enumerate(islice(_helpful(objection, dispute), _MOST_QUESTIONS)):
            if question.name not in found or (place == 0 and not found[question.name].likeliest):
                found[question.name] = Offer(question, outcomes, likeliest=place == 0)
    return list(found.values())


def _helpful(objection: Objection, dispute: Dispute) -> Iterator[tuple[RuleQuestion, list[Outcome]]]:
    questions, alone = list(questions_about(objection, dispute)), False
    for question in questions:
        if outcomes := _worth_showing(question, objection, dispute):
            alone = True
            yield question, outcomes
    if alone or len(questions) < 2:
        return
    # It may take two: four kings and three wilds break both the most wilds and the share of naturals.
    first, second = questions[:2]
    for outcome in _outcomes(first, dispute):
        if any(both.settles(objection) for both in _outcomes(second, dispute, outcome.change)):
            yield first, [outcome] if first.takes_figure else list(_outcomes(first, dispute))
            return


def _worth_showing(question: RuleQuestion, objection: Objection, dispute: Dispute) -> list[Outcome]:
    """Nothing unless some answer helps. Then every choice, but of figures only those that help."""
    if question.takes_figure:
        helping = (outcome for outcome in _outcomes(question, dispute) if outcome.settles(objection))
        return list(islice(helping, 1 if question.nearest_only else None))
    outcomes = list(_outcomes(question, dispute))
    return outcomes if any(outcome.settles(objection) for outcome in outcomes) else []


def _outcomes(question: RuleQuestion, dispute: Dispute, besides: Layer | None = None) -> Iterator[Outcome]:
    for value in question.answers:
        if value != question.now:
            change = merged(besides or {}, question.change(value))
            try:
                yield Outcome(value, change, dispute.amended(change).objections())
            except (InputError, OutOfTurn):
                # Such rules contradict themselves, or would have ended the game before this round.
                continue
