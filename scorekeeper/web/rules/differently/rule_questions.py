"""The questions that could settle an objection: one for each setting behind it, or each part of one."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from scorekeeper.parsing.constraints import Boolean, OneOf, WholeNumber
from scorekeeper.rules.cards import BLACK_THREE
from scorekeeper.rules.settings.layers import Layer
from scorekeeper.rules.settings.schema import PICKUP_WAYS, SETTINGS
from scorekeeper.rules.settings.table_keys import SPECIAL_RANKS
from scorekeeper.web.rules.differently.disputes import Dispute, Objection
from scorekeeper.wording.language import _, number
from scorekeeper.wording.names import card_name, rank_name
from scorekeeper.wording.reference import settings_behind
from scorekeeper.wording.settings.prompts import prompt
from scorekeeper.wording.settings.values import label_with_scope, show_value

#: A count further than this from the rule is a slip of the finger, and no table's custom.
_FURTHEST = 8
_MINIMUMS = (15, 30, 50, 60, 75, 90, 100, 120, 150)
_CARD_VALUES = (5, 10, 15, 20, 25, 50)
#: What tables commonly play, for the figures that no verdict can pin down.
_USUAL: dict[str, Sequence[Any]] = {
    "books.wild": (1000, 1500, 2000),
    "books.special": (1500, 3000, 5000),
    "threes.red_laid": (100,),
    "threes.red_held": (100, 300, 500),
    "threes.black_held": (5, 100),
    "deal.perfect_bonus": (100,),
    "going_out.concealed_bonus": (200,),
    "opening.wrong_penalty": (100, 500),
    "pickup.take": (5, 7, "all"),
    "extras": (-100, 100),
}


@dataclass(frozen=True)
class RuleQuestion:
    #: The setting's path, and the key or step where it is about one part of it.
    name: str
    text: str
    now: Any
    answers: Sequence[Any]
    change: Callable[[Any], Layer]
    show: Callable[[Any], str] = number
    #: Any figure may be typed, so of `answers` only those that help are worth showing.
    takes_figure: bool = True
    #: The answers are a range to search, from which the nearest that helps is enough.
    nearest_only: bool = False


def questions_about(objection: Objection, dispute: Dispute) -> Iterator[RuleQuestion]:
    """The likeliest first."""
    for path in settings_behind(objection.code, objection.facts, dispute.settings):
        if path in ("opening.by_round", "opening.by_score", "opening.when_negative"):
            yield from _minimum(path, objection, dispute)
        elif isinstance(dispute.setting_value(path), dict):
            yield from _by_key(path, objection, dispute)
        else:
            yield _whole(path, objection, dispute)


def _whole(path: str, objection: Objection, dispute: Dispute) -> RuleQuestion:
    now, constraint = dispute.setting_value(path), SETTINGS[path].constraint
    answers: Sequence[Any]
    match constraint:
        case OneOf():
            answers = list(constraint.choices)
        case Boolean():
            answers = [True, False]
        case WholeNumber() if path in _USUAL:
            answers = _USUAL[path]
        case WholeNumber():
            answers = _around(now, constraint.low, constraint.high)
            answers += [objection.facts["cards"]] if path == "pickup.min_pile" else []
        case _ if path == "pickup.with":
            answers = [now, *((*now, way) for way in PICKUP_WAYS.choices if way not in now)]
        case _:
            # The piles dealt: what matters to a verdict is whether there is a foot.
            answers = [now, now[:1] if len(now) > 1 else now * 2]
    figure = isinstance(constraint, WholeNumber)
    return RuleQuestion(
        path,
        label_with_scope(prompt(path), dispute.scope_of(path)),
        now,
        answers,
        lambda value: {path: value},
        lambda value: show_value(path, value),
        takes_figure=figure,
        nearest_only=figure and path not in _USUAL,
    )


def _minimum(path: str, objection: Objection, dispute: Dispute) -> Iterator[RuleQuestion]:
    """Only the step that holds for this round or this score is asked about."""
    opening, steps = dispute.settings.opening, dispute.setting_value(path)
    by_score = "opening.by_score" if dispute.score >= 0 else "opening.when_negative"
    if path != ("opening.by_round" if opening.by_round else by_score):
        return

    def change(minimum: int) -> Layer:
        if path == "opening.when_negative":
            return {path: minimum}
        if opening.by_round:
            at = min(dispute.round, len(steps)) - 1
            return {path: (*steps[:at], minimum, *steps[at + 1 :])}
        at = sum(start <= dispute.score for start, _minimum in steps) - 1
        return {path: (*steps[:at], (steps[at][0], minimum), *steps[at + 1 :])}

    points = objection.facts["points"]
    usual = [minimum for minimum in _MINIMUMS if minimum < points]
    text = (
        _("What does it take to open in round {round}?", round=dispute.round)
        if opening.by_round
        else _("What does it take to open with a score of {score}?", score=dispute.score)
    )
    now = dispute.settings.minimum(dispute.round, dispute.score)
    yield RuleQuestion(path, text, now, [points, *usual[:-3:-1]], change)


def _by_key(path: str, objection: Objection, dispute: Dispute) -> Iterator[RuleQuestion]:
    table, facts = dispute.setting_value(path), objection.facts

    def ask(key: str, text: str, answers: Sequence[int], nearest_only: bool = False) -> RuleQuestion:
        black = {"threes.black_meld": "always"} if (path, key) == ("books.special", BLACK_THREE) else {}
        return RuleQuestion(
            f"{path}.{key}",
            label_with_scope(text, dispute.scope_of(path, key)),
            table.get(key),
            answers,
            lambda figure: {path: {key: figure}, **black},
            nearest_only=nearest_only,
        )

    match path:
        case "values":
            for card, worth in table.items():
                answers = sorted(_CARD_VALUES, key=lambda value: abs(value - worth))[:3]
                yield ask(card, _("What is this card worth: {card}?", card=card_name(card)), answers, True)
        case "going_out.special":
            for rank in facts["missing"]:
                text = _("How many books of {rank} to go out?", rank=rank_name(rank))
                yield ask(rank, text, _around(table[rank], 0, table[rank]), True)
        case "books.special":
            for rank in [facts["kind"]] if facts.get("kind") in SPECIAL_RANKS else table:
                text = _("What is a book of {rank} worth? (0 if it is not special)", rank=rank_name(rank))
                yield ask(rank, text, [0] if rank in table else _USUAL[path])
        case "extras":
            yield ask(facts["label"], _("What is “{extra}” worth?", extra=facts["label"]), _USUAL[path])


def _around(now: int, low: int, high: int) -> list[int]:
    figures = range(max(low, now - _FURTHEST), min(high, now + _FURTHEST) + 1)
    return sorted(figures, key=lambda figure: abs(figure - now))
