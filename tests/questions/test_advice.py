"""Whatever an error or a fix suggests works when it is followed."""

import re

import pytest
from hypothesis import given

from scorekeeper import judge
from scorekeeper.rules.settings.schema import SECTIONS, SETTINGS
from tests.rules.strategies import any_rules, dice


def refusal(rules, **entry):
    return judge({"ask": "round", "rules": rules, "sides": [entry]}).get("error", {}).get("message")


def suggestions(message):
    if found := re.search("Did you mean “(.*)”", message):
        return [found[1]]
    return found[1].split(", ") if (found := re.search(r"one of: (.*)\.$", message)) else []


@pytest.mark.parametrize("typed", ["3", "3R", "3h"])
@pytest.mark.parametrize("path", ["books.special", "going_out.special", "threes.red_unless"])
def test_a_book_of_threes_is_told_all_that_it_takes(path, typed):
    advice = "Write 3B, set threes.black_meld to “always”, and give 3B a bonus in books.special."
    assert advice in refusal({path: {typed: 1}})
    assert advice in refusal({}, books={typed: 1})
    followed = {"threes.black_meld": "always", "books.special": {"3B": 1000}} | {path: {"3B": 1}}
    assert refusal(followed, books={"3B": 1}) is None


def test_a_bonus_for_black_threes_names_the_setting_that_it_needs():
    assert "set threes.black_meld to “always”" in refusal({"books.special": {"3B": 1000}})


@pytest.mark.parametrize("typed", ["X", "11", "sevens", "3", "2", "joker", ""])
@pytest.mark.parametrize("path", ["values", "books.special", "going_out.special", "threes.red_unless"])
def test_no_card_is_suggested_for_a_key_that_refuses_it(path, typed):
    bonuses = {"threes.black_meld": "always", "books.special": dict.fromkeys(["A", "4", "3B"], 900)}
    advice = (refusal({path: {typed: 5}}) or ": ").split(": ", 1)[1]
    for card in re.findall(r"\b(?:3R|3B|JK|A(?=[.,])|[0-9]+)\b", advice):
        assert refusal(bonuses | {path: {card: 5}}) is None, advice


@pytest.mark.parametrize("scope", [None, ("solo",), ("round", "2")])
def test_a_suggested_name_is_accepted_where_it_was_suggested(scope):
    def placed(settings):
        for key in reversed(scope or ()):
            settings = {key: settings}
        return settings

    tried = set()
    for path, setting in SETTINGS.items():
        section, _, name = path.rpartition(".")
        slips = [(path + "x", dict), (name + "x", dict), (name, dict), (section + "x", dict)]
        for typed, within in [*slips, (name + "x", lambda inner, at=section: {at: inner} if at else inner)]:
            for meant in suggestions(refusal(placed(within({typed: setting.default}))) or ""):
                [(outer, inner)] = within({meant: None}).items()
                full = f"{outer}.{meant}" if inner else meant
                if full not in tried and (full in SETTINGS or full in SECTIONS):
                    tried.add(full)
                    value = SETTINGS[full].default if full in SETTINGS else {}
                    assert refusal(placed(within({meant: value}))) is None, typed
    assert len(tried) > 40


def test_a_misspelt_path_is_answered_with_a_path():
    assert suggestions(refusal({"books.claen": 600})) == ["books.clean"]


def test_a_misspelt_setting_that_could_not_go_there_anyway_says_so():
    assert "cannot change from round to round" in refusal({"round": {"2": {"target": 5000}}})
    assert "the same at every table" in refusal({"solo": {"extra": {}}})


def test_no_minimum_and_no_condition_can_be_written_as_advised():
    assert "list only 0" in refusal({"opening.by_round": []})
    assert refusal({"opening.by_round": [0]}) is None
    no_sevens = {"extends": "pennies", "books.special": {"7": 0}, "going_out.special": {"7": 0}}
    assert "set it to “none”" in refusal(no_sevens)
    assert refusal(no_sevens | {"threes.red_unless": {"7": "none"}}) is None


def test_a_misspelt_extra_is_answered_with_its_label():
    rules = {"extras": {"Failed pickup": -100}}
    [meant] = suggestions(refusal(rules, extras={"Faild pickup": 1}))
    assert refusal(rules, extras={meant: 1}) is None


@given(any_rules, dice)
def test_the_fix_for_too_many_wilds_makes_the_meld_legal(rules, dice):
    naturals, wilds = dice.randint(1, 9), dice.randint(1, 5)

    def asked(more=0, fewer=0):
        return judge(
            {"ask": "meld", "rules": rules, "cards": "K " * (naturals + more) + "2 " * (wilds - fewer)}
        )

    for found in asked()["problems"]:
        if more := found["facts"].get("more_naturals"):
            assert asked(more=more)["legal"]
        if fewer := found["facts"].get("fewer_wilds"):
            assert asked(fewer=fewer)["legal"]
