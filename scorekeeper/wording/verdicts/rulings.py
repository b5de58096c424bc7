"""A referee's answer, put the way that it is said at the table: yes or no, why, the rule, and the fix."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from scorekeeper.parsing.phrases import N_
from scorekeeper.rules.play.going_out import conditions
from scorekeeper.rules.problems import ProblemCode
from scorekeeper.rules.settings.schema import Settings
from scorekeeper.wording.language import _, ngettext
from scorekeeper.wording.names import book_list
from scorekeeper.wording.reference import rule_behind
from scorekeeper.wording.verdicts.meld_captions import Caption, meld_name

QUESTIONS = {
    "meld": N_("Is this a meld?"),
    "add": N_("Can I add this?"),
    "opening": N_("Can we open?"),
    "best_opening": N_("Can we open?"),
    "pickup": N_("Can I take the pile?"),
    "go_out": N_("Can I go out?"),
}
#: A yes rests on the rule that is likeliest to have been doubted.
_DOUBTED = {
    "meld": ProblemCode.TOO_MANY_WILDS,
    "add": ProblemCode.TOO_MANY_WILDS,
    "opening": ProblemCode.BELOW_MINIMUM,
    "best_opening": ProblemCode.BELOW_MINIMUM,
    "pickup": ProblemCode.NO_PAIR,
    "go_out": ProblemCode.BOOKS_MISSING,
}
_CONDITIONS = {
    "in_foot": (ProblemCode.NOT_IN_FOOT, N_("Playing from your foot")),
    "partners_in_foot": (ProblemCode.PARTNER_NOT_IN_FOOT, N_("Partners in their foot")),
    "partners_out": (ProblemCode.PARTNER_NOT_OUT, N_("Partners with no cards left")),
    "permission": (ProblemCode.NO_PERMISSION, N_("No “no” from your partner")),
}


@dataclass(frozen=True)
class Ruling:
    legal: bool
    reasons: list[str]
    fixes: list[str]
    rules: list[str]
    #: A way to lay the cards, where the question asked for one.
    melds: list[list[str]]
    checklist: list[Caption]
    #: What a yes still depends on, out of the referee's sight.
    note: str


def ruling(ask: str, answer: Mapping[str, Any], rules: Settings, alone: bool) -> Ruling:
    problems = answer["problems"]
    codes = [ProblemCode(problem["code"]) for problem in problems]
    grounds = [rule_behind(code, rules, alone) for code in codes or [_DOUBTED[ask]]]
    return Ruling(
        answer["legal"],
        [problem["message"] for problem in problems] or [_why_yes(ask, answer)],
        list(dict.fromkeys(problem["fix"] for problem in problems)),
        list(dict.fromkeys(filter(None, grounds))),
        [meld.split() for meld in answer.get("melds", ())],
        list(_checklist(answer["missing"], codes, rules, alone)) if ask == "go_out" else [],
        answer.get("note", ""),
    )


def _why_yes(ask: str, answer: Mapping[str, Any]) -> str:
    match ask:
        case "opening":
            return _(
                "These melds make {points}, and the minimum is {minimum}.",
                points=answer["points"],
                minimum=answer["minimum"],
            )
        case "best_opening" if not answer["wilds"]:
            return _(
                "You can lay {points} with no wilds. The minimum is {minimum}.",
                points=answer["points"],
                minimum=answer["minimum"],
            )
        case "best_opening":
            return ngettext(
                "You can lay {points} and spend {n} wild. The minimum is {minimum}.",
                "You can lay {points} and spend {n} wilds. The minimum is {minimum}.",
                answer["wilds"],
                points=answer["points"],
                minimum=answer["minimum"],
            )
        case "pickup" if answer["take"] == "all":
            return _("Take the whole pile.")
        case "pickup":
            return ngettext("Take {n} card.", "Take {n} cards.", answer["take"])
        case "go_out":
            last_card = {
                "discard": N_("Your last card has to be a discard."),
                "meld": N_("Your last card has to be melded, not discarded."),
                "either": N_("Your last card may be melded or discarded."),
            }
            return _(last_card[answer["last_card"]])
    return meld_name(answer["kind"], answer["book"], answer["points"])


def _checklist(
    missing: Mapping[str, int], codes: list[ProblemCode], rules: Settings, alone: bool
) -> Iterator[Caption]:
    for kind, needed in rules.books_needed.items():
        books = book_list({kind: needed})
        if kind in missing:
            yield Caption(
                False,
                ngettext(
                    "{books}: {n} more to make", "{books}: {n} more to make", missing[kind], books=books
                ),
            )
        else:
            yield Caption(True, books)
    for condition in conditions(alone, rules):
        if condition in _CONDITIONS:
            code, text = _CONDITIONS[condition]
            asked = code == ProblemCode.NO_PERMISSION and rules.going_out.permission == "required"
            yield Caption(code not in codes, _("A yes from your partner") if asked else _(text))
