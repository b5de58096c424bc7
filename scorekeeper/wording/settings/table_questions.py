"""Plain questions that settle a table's rules, for people who do not know their rules by name."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import cast

from scorekeeper.parsing.constraints import OneOf
from scorekeeper.parsing.phrases import N_, Phrase
from scorekeeper.rules.settings.layers import Layer, merged
from scorekeeper.rules.settings.rule_sets import BUILT_IN, RuleSet, built_in
from scorekeeper.rules.settings.schema import SETTINGS


@dataclass(frozen=True)
class Answer:
    label: Phrase
    settings: Layer

    def holds_in(self, rules: RuleSet) -> bool:
        return all(rules.base[path] == value for path, value in self.settings.items())


@dataclass(frozen=True)
class TableQuestion:
    prompt: str
    answers: Mapping[str, Answer]
    #: Asked outright. The others are finer points, which a form may fold away.
    major: bool = True

    def usual(self, rules: RuleSet) -> str:
        return next(name for name, answer in self.answers.items() if answer.holds_in(rules))


def _numbers(path: str, *values: int) -> dict[str, Answer]:
    return {str(value): Answer(Phrase("{n}", n=value), {path: value}) for value in values}


def _choices(path: str, *names: str) -> dict[str, Answer]:
    labels = cast(OneOf, SETTINGS[path].constraint).labels
    return {name: Answer(Phrase(labels[name]), {path: name}) for name in names}


def _yes_or_no(path: str, yes: object, no: object) -> dict[str, Answer]:
    return {"yes": Answer(Phrase("Yes"), {path: yes}), "no": Answer(Phrase("No"), {path: no})}


def minimums(steps: tuple[int, ...]) -> Answer:
    """One for each round, which also says how many rounds there are. One alone holds for every round."""
    rounds = {"game.rounds": len(steps)} if len(steps) > 1 else {}
    return Answer(Phrase("{n}", n=", ".join(map(str, steps))), {"opening.by_round": steps, **rounds})


FIRST_GAME = {
    "clean": TableQuestion(
        N_("How many clean (red) books to go out?"), _numbers("going_out.clean", *range(6))
    ),
    "dirty": TableQuestion(
        N_("How many dirty (black) books to go out?"), _numbers("going_out.dirty", *range(6))
    ),
    "wild": TableQuestion(
        N_("Do you make books of wild cards?"),
        {
            "needed": Answer(
                Phrase("Yes, and one is needed to go out"), {"books.wild": 1500, "going_out.wild": 1}
            ),
            "allowed": Answer(Phrase("Yes, but none is needed"), {"books.wild": 1500, "going_out.wild": 0}),
            "no": Answer(Phrase("No"), {"books.wild": 0, "going_out.wild": 0}),
        },
    ),
    "red": TableQuestion(
        N_("What does a red three do?"),
        {
            "bonus": Answer(
                Phrase("It earns {points} when laid down", points=100),
                {"threes.red_laid": 100, "threes.red_held": 100},
            ),
            **{
                str(cost): Answer(
                    Phrase("It costs {points} if you are caught with it", points=cost),
                    {"threes.red_laid": 0, "threes.red_held": cost},
                )
                for cost in (100, 300, 500)
            },
        },
    ),
    "dealt": TableQuestion(
        N_("How many cards are dealt?"),
        {
            f"{hand}-{foot}": Answer(
                Phrase("{hand} in the hand, {foot} in the foot", hand=hand, foot=foot),
                {"deal.piles": (hand, foot)},
            )
            for hand, foot in ((11, 11), (13, 13), (11, 13), (13, 11), (15, 15))
        },
    ),
    "opening": TableQuestion(
        N_("What does it take to open, round by round?"),
        {
            "-".join(map(str, steps)): minimums(steps)
            for steps in ((50, 90, 120, 150), (60, 90, 120, 150), (30, 60, 90, 120), (90, 120, 150, 180))
        },
    ),
}

#: Where the published versions of a built-in set disagree, and a setting decides between them.
DISPUTES: dict[str, dict[str, TableQuestion]] = {
    "remastered": {
        "wilds": TableQuestion(
            N_("How many wilds may a book hold?"), _numbers("melds.max_wilds", 2, 3), False
        ),
        "top": TableQuestion(
            N_("May a wild on top of the pile be taken?"), _yes_or_no("pickup.wild_top", True, False), False
        ),
        "second": TableQuestion(
            N_("When may a side start a second meld of a rank?"),
            _choices("melds.same_rank", "after_book", "never"),
            False,
        ),
    },
    "family": {
        "red": TableQuestion(
            N_("What does a red three cost if you are caught with it?"), _numbers("threes.red_held", 300, 500)
        ),
        "take": TableQuestion(
            N_("How many cards do you take from the pile?"), _numbers("pickup.take", 5, 7), False
        ),
        "grow": TableQuestion(
            N_("What may be added to a finished book?"),
            _choices("melds.past_seven", "naturals", "closed"),
            False,
        ),
    },
    "canasta": {
        "ratio": TableQuestion(
            N_("How many naturals does a meld with wilds need?"),
            _choices("melds.ratio", "more", "none"),
            False,
        ),
        "alone": TableQuestion(
            N_("May the top card of the pile go alone onto a meld?"),
            _yes_or_no(
                "pickup.with", ("pair", "natural_and_wild", "onto_meld"), ("pair", "natural_and_wild")
            ),
            False,
        ),
    },
    "pennies": {
        "sevens": TableQuestion(
            N_("May the book of sevens hold wilds?"),
            _yes_or_no("books.special_wilds", "special", "illegal"),
            False,
        ),
    },
}


#: What tables argue about most, in the order that the house-rules form asks.
OFTEN_ARGUED = {
    "going_out.clean": FIRST_GAME["clean"].prompt,
    "going_out.dirty": FIRST_GAME["dirty"].prompt,
    "going_out.wild": N_("How many wild books to go out?"),
    "books.wild": N_("What is a wild book worth? (0 if you make none)"),
    "threes.red_laid": N_("What does a red three earn when laid down? (0 if it never is)"),
    "threes.red_held": DISPUTES["family"]["red"].prompt,
    "opening.by_round": FIRST_GAME["opening"].prompt,
    "deal.piles": N_("How many cards in the hand, and in the foot?"),
    "pickup.take": N_("How many cards do you take from the pile? (“all” for the whole pile)"),
}


def disputed_readings(name: str) -> dict[str, list[object]]:
    """For each setting that decides a dispute about this built-in set, the values that are argued for."""
    readings: dict[str, list[object]] = {}
    for question in DISPUTES.get(name, {}).values():
        for answer in question.answers.values():
            for path, value in answer.settings.items():
                readings.setdefault(path, []).append(value)
    return readings


def with_answers(rules: RuleSet, answers: list[Answer]) -> RuleSet:
    return rules.changed(merged(*(answer.settings for answer in answers if not answer.holds_in(rules))))


def nearest_rules(answers: list[Answer]) -> RuleSet:
    """The answers, on top of the built-in set that already agrees with most of them.

    A set with exceptions of its own is passed over: they would spring on a table that never chose it.
    So is one played to a target, which is another game than the questions are about.
    """
    plain = [
        rules for rules in map(built_in, BUILT_IN) if not rules.overrides and not rules.base["game.target"]
    ]
    return with_answers(
        max(plain, key=lambda rules: sum(answer.holds_in(rules) for answer in answers)), answers
    )
