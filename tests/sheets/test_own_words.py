"""A table's own notes and extras on paper, however many there are."""

import re

import pytest

from scorekeeper.rules.settings.rule_sets import read_rule_set
from scorekeeper.sheets import PrintOptions, blank_sheet, filled_sheet, rules_card
from tests.sheets.games import DAY, EXTRAS, TEAMS, customs, game_of
from tests.sheets.measuring import assert_headed

LAYOUTS = [PrintOptions(), PrintOptions("a4", large=True)]


@pytest.fixture(autouse=True)
def arial(needs_font):
    needs_font("Liberation", "Arial")


def card(layout=LAYOUTS[0], **notes):
    return rules_card(read_rule_set({"name": "Ours", "notes": notes}), 4, False, layout)


def test_a_house_card_has_the_tables_notes_as_typed_and_no_custom_of_its_base(pages):
    [text] = pages(card(stock="Reshuffle <i>it</i> {n} &amp; go on", customs=["Tea first"]))
    assert "Reshuffle <i>it</i> {n} &amp; go on" in text
    assert "Tea first" in text
    assert "peeking" not in text


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_longest_notes_are_all_there_in_order_on_headed_pages(pages, layout):
    foot, stock, first_player, *rest = customs(43)
    texts = pages(card(layout, foot=foot, stock=stock, first_player=first_player, customs=rest))
    assert_headed(texts)
    found = re.findall(r"C\d\d", " ".join(texts))
    assert (sorted(found[:3]), found[3:]) == (["C00", "C01", "C02"], [custom[:3] for custom in rest])
    assert "Customs (continued)" in texts[-1]


def test_a_card_just_under_a_page_is_one_and_just_over_is_two(pages):
    cards = [card(customs=customs(count, 80)) for count in range(1, 41)]
    over = next(place for place, each in enumerate(cards) if "Page 2" in each.body)
    assert len(pages(cards[over - 1])) == 1
    assert_headed(pages(cards[over]))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_grid_with_the_most_extras_starts_on_the_first_page_and_goes_on_under_headings(pages, layout):
    rules = {"name": "Ours", "extras": EXTRAS}
    game = game_of(rules, TEAMS, [{"extras": dict.fromkeys(EXTRAS, 3)}, {"table": 100}])
    for sheet in (blank_sheet(read_rule_set(rules), 2, 4, layout), filled_sheet(game, DAY, layout)):
        texts = pages(sheet)
        assert_headed(texts)
        assert "Clean books" in texts[0]
        assert all("Round " in text for text in texts if "Aunt" in text)
        assert all(label in " ".join(texts) for label in EXTRAS)
    assert "1,650" in " ".join(texts)


def test_a_blank_sheet_says_what_the_grid_cannot():
    rules = read_rule_set({"books": {"size": 5}, "opening": {"book": True}})
    body = blank_sheet(rules, 2, 4, PrintOptions()).body
    assert "A book is 5 cards" in body
    assert "must also hold a finished book" in body
