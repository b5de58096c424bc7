import pytest

from scorekeeper.stats.similar_names import similar_pairs


@pytest.mark.parametrize(
    "pair",
    [
        ("Nora", "nora k."),
        ("Nora", "Nora Kim"),
        ("Nora K", "Nora Kim"),
        ("Nora K", "nora k."),
        ("Ines", "Inês"),
        ("Maryann", "Mary-Ann"),
        ("Margret", "Margaret"),
    ],
)
def test_names_that_may_be_one_persons_are_paired_once(pair):
    assert similar_pairs(["Bo", *pair, "…", "🙂"]) == [pair]


@pytest.mark.parametrize(
    "pair",
    [
        ("Nora K.", "Nora B."),
        ("Ana", "Anabel"),
        ("Daniel", "Daniela"),
        ("Roberto", "Roberta"),
        ("Maria", "Marina"),
        ("Bob", "Bob Jr."),
        ("Ana", "Ana 2"),
        ("Player 1", "Player 12"),
        ("J", "J Smith"),
    ],
)
def test_names_of_two_people_are_not(pair):
    assert similar_pairs(pair) == []
