"""The answers worth offering, each tried on the very play in dispute."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from scorekeeper.ledger.refusals import OutOfTurn
from scorekeeper.parsing.phrases import InputError
from scorekeeper.rules.settings.layers import Layer
from scorekeeper.web.rules.differently.disputes import Dispute, Objection
from scorekeeper.web.rules.differently.rule_questions import RuleQuestion, questions_about

_MOST_QUESTIONS = 5


@dataclass(frozen=True)
class Outcome:
    """An answer, and what would still be wrong under it."""

    value: Any
    change: Layer
    dispute: Dispute
    objections: list[Objection]
    #: It is enough, or a step toward what is.
    helps: bool = False

    def settles(self, objection: Objection) -> bool:
        return all(left.about != objection.about for left in self.objections)


@dataclass(frozen=True)
class Offer:
    question: RuleQuestion
    outcomes: list[Outcome]
    #: It is the likeliest for one of the objections.
    likeliest: bool


def can_differ(dispute: Dispute) -> bool:
    """Whether some table might allow it. For each objection this stops at the first answer that helps."""
    objections = dispute.objections()
    return bool(objections) and all(next(_helpful(one, dispute, objections), None) for one in objections)


def offers(dispute: Dispute) -> list[Offer]:
    found: dict[str, Offer] = {}
    objections = dispute.objections()
    for objection in objections:
        helpful = islice(_helpful(objection, dispute, objections), _MOST_QUESTIONS)
        for place, (question, outcomes) in enumerate(helpful):
            if question.name not in found or (place == 0 and not found[question.name].likeliest):
                found[question.name] = Offer(question, outcomes, likeliest=place == 0)
    return list(found.values())


def _helpful(
    objection: Objection, dispute: Dispute, standing: list[Objection], settled: tuple[object, ...] = ()
) -> Iterator[tuple[RuleQuestion, list[Outcome]]]:
    """The questions of which some answer helps. `settled` is what earlier steps have dealt with."""

    def helps(outcome: Outcome) -> bool:
        """It settles the objection, and any new one that it brings to light can be settled in turn."""
        abouts, past = {one.about for one in standing}, (*settled, objection.about)
        new = [one for one in outcome.objections if one.about not in abouts]
        return outcome.settles(objection) and all(
            one.about not in past and next(_helpful(one, outcome.dispute, outcome.objections, past), None)
            for one in new
        )

    questions, one_is_enough = list(questions_about(objection, dispute)), False
    for question in questions:
        if shown := _worth_showing(question, dispute, helps):
            one_is_enough = True
            yield question, shown
    if one_is_enough or len(questions) < 2:
        return
    # It may take two: four kings and three wilds break both the most wilds and the share of naturals.
    first, second = questions[:2]
    if shown := _worth_showing(first, dispute, lambda step: any(map(helps, _outcomes(second, step.dispute)))):
        yield first, shown


def _worth_showing(
    question: RuleQuestion, dispute: Dispute, helps: Callable[[Outcome], bool]
) -> list[Outcome]:
    """Nothing unless some answer helps. Then every choice, but of figures only those that help."""
    tried = (replace(outcome, helps=helps(outcome)) for outcome in _outcomes(question, dispute))
    if question.takes_figure:
        helping = (outcome for outcome in tried if outcome.helps)
        return list(islice(helping, 1 if question.nearest_only else None))
    outcomes = list(tried)
    return outcomes if any(outcome.helps for outcome in outcomes) else []


def _outcomes(question: RuleQuestion, dispute: Dispute) -> Iterator[Outcome]:
    for value in question.answers:
        if value != question.now:
            change = question.change(value)
            try:
                amended = dispute.amended(change)
                yield Outcome(value, change, amended, amended.objections())
            except (InputError, OutOfTurn):
                # Such rules contradict themselves, or would have ended the game before this round.
                continue
