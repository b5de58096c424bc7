import pytest

from tests.games import REFERENCE_ROUND


@pytest.fixture
def first_round(visitor):
    game = visitor.open_game(rounds=[REFERENCE_ROUND, [{"adjustment": 100}, {"adjustment": 200}]])
    return visitor.open(f"/g/{game['key']}/rounds/1")


def totals(visitor):
    return visitor.game()["totals"]


def test_a_round_shows_its_lines(first_round):
    assert "Clean books × 2 1,000" in first_round.text(".lines")
    assert first_round.text(".sum dd") == "2,165 495"


def test_an_earlier_round_is_corrected_and_that_is_undone_and_redone(first_round):
    assert first_round.follow("Change").value("total_table") == "490"
    assert totals(first_round.press("Save", total_table=590, went_out=None, total_left=75)) == [2215, 695]
    assert totals(first_round.press("Undo")) == [2265, 695]
    assert totals(first_round.press("Redo")) == [2215, 695]


def test_an_entry_taken_back_is_missing_and_not_zero(first_round):
    assert "missing" in first_round.press("Take back").text("#round-1")
    assert first_round.text("#next") == "Finish round 1"
    assert totals(first_round.press("Undo")) == [2265, 695]


def test_sides_are_swapped_once_however_often_it_is_sent(first_round, other_visitor):
    other_visitor.open(first_round.url)
    assert totals(first_round.press("Swap sides")) == [595, 2365]
    assert totals(other_visitor.press("Swap sides")) == [595, 2365]
    assert totals(first_round.press("Undo")) == [2265, 695]


@pytest.mark.parametrize("button", ["Take back", "Swap sides"])
def test_a_page_that_is_behind_changes_nothing(first_round, other_visitor, button):
    other_visitor.open(first_round.url).follow("Change").press("Save", total_left=20)
    assert first_round.press(button).status == 409
    assert totals(first_round) == [2270, 695]


def test_the_history_keeps_every_change_and_undoes_the_latest(first_round):
    first_round.press("Take back").follow("Changes and undo")
    assert len(first_round.all("form")) == 5
    assert "2,165" in first_round.text()
    assert totals(first_round.press("Undo")) == [2265, 695]


@pytest.mark.parametrize("rules", ["family", "canasta"])
@pytest.mark.parametrize(
    "entry",
    [
        {},
        {"net": 0, "red_threes": 4},
        {"net": -35, "books": {"7": 1, "wild": 1}, "concealed": True},
        {"table": {"50": 2, "10": 21}, "left": {"5": 1, "3B": 2, "3R": 1}, "red_threes_held": 1},
        {"table": {"20": 3}, "left": -85, "perfect_deals": 1, "wrong_openings": 2},
        {"table": 640, "left": "K K 3B 3R", "adjustment": -5, "note": 'A "misdeal" <b>'},
        {"melds": ["7xK", "5x9 2 JK", "K Q 4", "7x2", "3B 3B 3B"], "left": "3R JK", "went_out": True},
        {"melds": ["7xK", "4x9 3x2", "4xK 3xQ"], "left": {"10": 2}, "red_threes": 1},
        {"books": {"clean": 1}, "left": "4"},
    ],
)
def test_an_entry_of_any_shape_reopens_and_saves_to_the_same_total(visitor, rules, entry):
    visitor.open_game(rules, rounds=[[entry]])
    before = totals(visitor)[0]
    visitor.open(f"{visitor.url}/rounds/1/sides/0")
    assert visitor.value("note") == entry.get("note", "")
    # One point more, so that what is saved is the form's own reading of the entry.
    visitor.press("Save", adjustment=entry.get("adjustment", 0) + 1)
    if visitor.status == 422:
        visitor.press("Keep it anyway")
    assert totals(visitor)[0] == before + 1


def test_a_score_of_nothing_reopens_as_zero_and_not_as_an_empty_form(visitor):
    visitor.open_game(rounds=[[{"table": 0}]])
    assert visitor.open(f"{visitor.url}/rounds/1/sides/0").press("Save").status == 200
