import json

import pytest
from hypothesis import given, settings

from scorekeeper.parsing.phrases import InputError
from scorekeeper.rules.settings.rule_files import read_rule_file, write_rule_file
from scorekeeper.rules.settings.rule_sets import BUILT_IN, built_in, read_rule_set, restore
from scorekeeper.wording.language import say
from tests.rules.strategies import house_rules


def refusal(document):
    with pytest.raises(InputError) as caught:
        read_rule_set(document)
    return caught.value.field, say(caught.value.reason)


def test_house_rules_start_from_classic_unless_they_say_otherwise():
    assert read_rule_set({"books": {"clean": 600}}).changes == {"books.clean": 600}
    assert read_rule_set({}).base == built_in("classic").base
    assert read_rule_set({"extends": "Family"}).base == built_in("family").base


def test_tables_merge_by_key_and_lists_replace():
    house = {"extends": "canasta", "values": {"8": 5}, "threes": {"red_sets": {"2": 250}}}
    rules = read_rule_set(house | {"pickup": {"with": ["pair"]}}).at(4, False, 1)
    assert (rules.values["8"], rules.values["9"]) == (5, 10)
    assert rules.threes.red_sets == {"4": 800, "2": 250}
    assert rules.pickup.ways == ("pair",)


def test_a_zero_removes_a_red_set_or_a_special_book_but_not_a_card():
    house = {"extends": "canasta", "values": {"4": 0}, "threes": {"red_sets": {"4": 0}}}
    rules = read_rule_set(house | {"books.special": {"7": 900}, "round": {"2": {"books.special": {"7": 0}}}})
    first, second = rules.at(4, False, 1), rules.at(4, False, 2)
    assert (first.threes.red_sets, first.values["4"]) == ({}, 0)
    assert (first.books.special, second.books.special) == ({"7": 900}, {})


@pytest.mark.parametrize(
    ("table", "bonus"), [((4, False, 1), 1), ((4, True, 1), 2), ((3, True, 1), 3), ((3, True, 2), 4)]
)
def test_a_round_outranks_a_table_size_which_outranks_playing_alone(table, bonus):
    house = {
        "round": {"2": {"books.clean": 4}},
        "players": {"3": {"books.clean": 3}},
        "solo": {"books.clean": 2},
        "books.clean": 1,
    }
    assert read_rule_set(house).at(*table).books.clean == bonus


def test_a_house_rule_drops_only_the_inherited_overrides_of_its_own_setting():
    three = read_rule_set({"extends": "canasta", "game": {"target": 10_000}}).at(3, True, 1)
    assert (three.game.target, three.deal.piles) == (10_000, (13,))


@pytest.mark.parametrize(
    ("document", "field"),
    [
        ({"books.wild": 0}, "going_out.wild"),
        ({"game.rounds": 0}, "game.rounds"),
        ({"deal.extra_decks": 0}, "deal.extra_decks"),
        ({"opening.by_round": []}, "opening.by_round"),
        ({"pickup.with": []}, "pickup.with"),
        ({"melds.max_wilds": 0}, "going_out.dirty"),
        ({"going_out.special": {"7": 1}}, "going_out.special"),
        ({"opening.by_score": [[100, 50]]}, "opening.by_score"),
        ({"opening.by_score": [[0, 50], [0, 90]]}, "opening.by_score"),
        ({"round": {"2": {"game.target": 1}}}, "round.2.game.target"),
        ({"round": {"2": {"values": {"K": 5}}}}, "round.2.values"),
        ({"round": {"2": {"deal.extra_decks": 6}}}, "round.2.deal.extra_decks"),
        ({"round": {"2": {}, "02": {}}}, "round.02"),
        ({"players": {"13": {}}}, "players.13"),
        ({"values": {"3": 5}}, "values.3"),
        ({"books.special": {"2": 5}}, "books.special.2"),
        ({"books.clean": True}, "books.clean"),
        ({"books.clean": -5}, "books.clean"),
        ({"books": {"clean": 1, "Clean": 2}}, "books.clean"),
        ({"name": "x" * 10_000}, "name"),
    ],
)
def test_a_wrong_rule_set_is_refused_with_the_name_of_the_setting(document, field):
    assert refusal(document)[0] == field


def test_a_contradiction_between_two_overrides_says_where_it_arises():
    rounds = {str(number): {"going_out.wild": int(number == 40)} for number in range(1, 100)}
    field, message = refusal({"extends": "remastered", "round": rounds})
    assert field == "going_out.wild"
    assert message.startswith("Under [solo] [round.40]: ")


@pytest.mark.parametrize(
    ("document", "field", "meant"),
    [
        ({"boks": {}}, "boks", "books"),
        ({"books": {"claen": 5}}, "books.claen", "clean"),
        ({"extend": "family"}, "extend", "extends"),
        ({"extends": "familly"}, "extends", "family"),
        ({"red_held": 500}, "red_held", "threes.red_held"),
        ({"melds": {"ratio": "dubble"}}, "melds.ratio", "double"),
        ({"round": {"4": {"going_out": {"drity": 3}}}}, "round.4.going_out.drity", "dirty"),
    ],
)
def test_a_misspelling_is_answered_with_the_right_word(document, field, meant):
    named, message = refusal(document)
    assert named == field
    assert f"Did you mean “{meant}”?" in message


def assert_survives(rules):
    document = json.loads(json.dumps(rules.document()))
    assert read_rule_set(document) == rules
    assert restore(document) == rules
    assert read_rule_file(write_rule_file(rules).encode()) == rules


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_built_in_set_survives_being_written_down(name):
    assert_survives(built_in(name))


@settings(max_examples=30)
@given(house_rules())
def test_house_rules_survive_being_written_down(document):
    assert_survives(read_rule_set(document))


@pytest.mark.parametrize("name", ['“TRUE” Grit # "1"', "Nan’s \\ 'False' 🃏", "a.b.c.d.e.f.g.h.i.j.k"])
def test_a_name_survives_whatever_it_holds(name):
    assert_survives(read_rule_set({"name": name}))
