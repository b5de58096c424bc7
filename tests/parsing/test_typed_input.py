"""Cards and numbers as people type them."""

import pytest

from scorekeeper.parsing.numbers import read_number
from scorekeeper.parsing.phrases import InputError
from scorekeeper.rules.cards import read_cards, write_cards
from scorekeeper.wording.language import say


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("k, q;j\tt\r\n", "K Q J 10"),
        ("joker * jk", "JK JK JK"),
        ("KH 10♠ 4♥\ufe0f", "K 10 4"),
        ("3h 3♦ 3C 3♠ 3r 3b", "3R 3R 3B 3B 3R 3B"),
        ("2xK 2×10 2 x 4 2x*", "K K 10 10 4 4 JK JK"),
        ("2 2x2", "2 2 2"),
        ("0000000000012xK", " ".join("K" * 12)),
        ("\ufeffＫ\xa0K", "K K"),
        ("  ", ""),
    ],
)
def test_cards_are_read_in_any_usual_spelling(typed, cards):
    assert write_cards(read_cards(typed)) == cards


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("K 3", "colour"),
        ("K Z K", "“Z”"),
        ("K 1", "“1”"),
        ("0xK", "“0XK”"),
        ("200xK 2", "limit is 200"),
        pytest.param("9" * 3000 + "xK", "limit is 200", id="a huge count"),
        (["K"], "as text"),
    ],
)
def test_cards_that_cannot_be_read_are_refused_and_never_skipped(typed, says):
    with pytest.raises(InputError) as caught:
        read_cards(typed)
    assert says in say(caught.value.reason)


@pytest.mark.parametrize("typed", ["1250", " 1,250 ", "1.250", "1 250", "1\u202f250", "１２５０", "+1250"])
def test_a_number_may_be_grouped_in_any_countrys_way(typed):
    assert read_number(typed) == 1250


@pytest.mark.parametrize(
    ("typed", "number"),
    [("100+100 + 85", 285), ("100+85+", 185), ("−85", -85), ("1,000-15", 985), ("085", 85)],
)
def test_a_number_may_be_a_sum_or_negative(typed, number):
    assert read_number(typed) == number


@pytest.mark.parametrize("typed", ["", "-", "12O", "12.5", "1,25", "100 85", "1e3", "5--5", "9" * 201])
def test_a_doubtful_number_is_refused_and_not_guessed(typed):
    with pytest.raises(InputError):
        read_number(typed)
