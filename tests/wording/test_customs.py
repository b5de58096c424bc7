"""A house set says what its table chose or wrote, and nothing else."""

import re

import pytest

from scorekeeper import judge
from scorekeeper.ledger.scores import score_game
from scorekeeper.ledger.summary import summarise
from scorekeeper.rules.settings.rule_files import read_rule_file, write_rule_file
from scorekeeper.rules.settings.rule_sets import BUILT_IN, built_in, read_rule_set
from scorekeeper.wording.language import using_language
from scorekeeper.wording.reference import reference
from scorekeeper.wording.settings.customs import base_customs
from tests.ledger.playing import new_game


def customs(rules, players=4, solo=False):
    return [text for topic in reference(rules, players, solo) for text in topic.customs]


def said(rules):
    return {rule.key: rule.text for topic in reference(rules, 4, False) for rule in topic.rules}


@pytest.mark.parametrize("name", BUILT_IN)
@pytest.mark.parametrize("change", [{"name": "Ours"}, {"books.clean": 505}, {"solo": {"books.clean": 505}}])
def test_a_house_set_inherits_no_custom(name, change):
    assert customs(built_in(name))
    assert customs(read_rule_set({"extends": name} | change)) == []


def test_a_table_that_is_a_deck_short_still_plays_the_built_in_set():
    assert customs(built_in("classic").changed({"deal.extra_decks": 4})) == customs(built_in("classic"))


@pytest.mark.parametrize("name", BUILT_IN)
@pytest.mark.parametrize("table", [(4, False), (3, True)])
def test_ticking_every_custom_reads_as_the_built_in_set_does_in_any_language(name, table):
    ticked = tuple(custom.text for custom in base_customs(built_in(name), *table))
    house = built_in(name).changed({"notes.customs": ticked}, name="Ours")
    with using_language("es"):
        assert reference(house, *table) == reference(built_in(name), *table)
        assert "On your turn, lay down any red three and draw again." not in customs(house, *table)


def test_a_custom_that_a_house_rule_contradicts_is_not_offered():
    def offered(rules):
        return " ".join(custom.text for custom in base_customs(rules))

    assert "lose a red three" in offered(built_in("family"))
    assert "lose a red three" not in offered(built_in("family").changed({"threes.red_laid": 100}))


def test_lone_players_hear_nothing_of_partners():
    assert "Your partner" in " ".join(customs(built_in("family")))
    assert "artner" not in " ".join(customs(built_in("classic"), 3, True))


def test_a_note_replaces_the_built_in_sentence_and_is_never_translated_or_filled_in():
    notes = {"foot": "Yes", "stock": "Reshuffle {n} <b> 100%", "first_player": "all", "customs": ["No"]}
    house = read_rule_set({"extends": "canasta", "notes": notes})
    with using_language("pt"):
        told = said(house)
        assert [told["foot"], told["stock"], told["dealer"], customs(house)] == list(notes.values())


def test_notes_split_no_standings_but_extras_do():
    def played_by(rules):
        return summarise(game := new_game(rules), score_game(game))["rules"]

    assert played_by({"notes": {"stock": "Reshuffle.", "customs": ["No talk."]}}) == played_by("classic")
    assert played_by({"extras": {"Peeking": -50}}) != played_by("classic")


@pytest.mark.parametrize("quotes", ['"""', "'''"])
def test_a_note_of_several_lines_in_a_file_is_kept_as_typed(quotes):
    words = "Nan’s rule:\nsay “Please”, it is TRUE # a.b.c.d.e.f.g.h.i.j.k"
    rules = read_rule_file(f"notes.stock = {quotes}\n{words}{quotes}\nopening.book = True".encode())
    assert rules.changes == {"opening.book": True, "notes.stock": words.replace("\n", " ")}
    assert read_rule_file(write_rule_file(rules).encode()) == rules


@pytest.mark.parametrize("past_seven", ["closed", "naturals", "any", "tucked", "naturals_later"])
def test_no_sentence_says_seven_where_a_book_is_nine(past_seven):
    nine = {"books.size": 9, "melds.past_seven": past_seven, "pickup.take": 3}
    told = [text for key, text in said(read_rule_set(nine)).items() if key != "values"]
    for meld, cards in (("9xK", "K"), ("9xK", "2"), ("8xK", "2 2"), ("8xK", "K K")):
        answer = judge({"ask": "add", "rules": nine, "meld": meld, "cards": cards})
        told += [found["message"] for found in answer["problems"]]
    assert [text for text in told if re.search(r"seven|\b7\b", text, re.IGNORECASE)] == []
