import time

import pytest

from tests.games import REFERENCE_ROUND

BOOKS = {"books_clean": "2", "books_dirty": "2", "went_out": "y"}
US = BOOKS | {"total_table": "490", "total_left": "25"}
THEM = {
    "books_clean": "1",
    "books_dirty": "1",
    "red_threes_held": "1",
    "total_table": "265",
    "total_left": "70",
}


@pytest.fixture
def form(visitor):
    visitor.open_game()
    return visitor.follow("Score round 1")


def test_saving_leads_to_the_next_side_and_then_to_the_scoreboard(form):
    assert form.value("total_table") == form.value("books_clean") == ""
    assert "Cy" in form.press("Save", **US).text("form.side h1")
    assert form.press("Save", **THEM).text(".sides .total") == "2,165 495"
    assert [side["entry"] for side in form.game()["rounds"][0]["sides"]] == REFERENCE_ROUND


@pytest.mark.parametrize(
    ("way", "typed"),
    [
        ("Net", BOOKS | {"net": "490-25"}),
        ("Tally", BOOKS | {"table_50": 2, "table_20": 6, "table_10": 21, "table_5": 12, "left_5": 5}),
        (
            "Melds",
            {"melds": "7xK\r\n7xq / 5x5 JK jk\r\n\r\n5x9 2 2\r\nA A A A\r\n7 7 7 7 7 7\r\n5x4"}
            | {"cards_left": "A 4", "went_out": "y"},
        ),
    ],
)
def test_each_way_gives_the_same_score_and_is_remembered(form, way, typed):
    form.press("Save", **typed)
    assert form.game()["totals"] == [2165, 0]
    assert form.value("way") == way.lower()


@pytest.mark.parametrize(
    "typed",
    [
        {"total_table": 450, "table_10": 45},
        {"books_clean": 1, "melds": "7xK"},
        {"total_left": 25, "cards_left": "K K 5"},
        {"left_10": 2, "net": 100},
    ],
)
def test_cards_given_in_two_ways_are_refused_rather_than_one_being_dropped(form, typed):
    assert "already in" in form.press("Save", **typed).text("[role=alert]")
    assert {name: form.value(name) for name in typed} == {name: str(text) for name, text in typed.items()}
    assert form.game()["rounds"] == []


TABLES = [
    {"table": 450, "books": {"clean": 1}},
    {"table": {"10": 21, "5": 0}},
    {"melds": ["7xK", "9 9 2"]},
    {},
]
LEFTS = [
    {"left": -85, "black_threes_held": 2},
    {"left": {"10": 2, "3B": 1, "3R": 1}},
    {"left": "K 3R 3B"},
    {},
]


@pytest.mark.parametrize("left", LEFTS)
@pytest.mark.parametrize("table", TABLES)
def test_opening_any_entry_and_saving_it_changes_nothing(visitor, table, left):
    game = visitor.open_game("remastered", rounds=[[table | left]])
    before = visitor.game()
    assert visitor.open(f"/g/{game['key']}/rounds/1/sides/0").press("Save").status == 200
    assert visitor.game() == before


def test_correcting_one_figure_keeps_the_melds_beside_a_total_of_cards_left(visitor):
    game = visitor.open_game(rounds=[[{"melds": ["K K K K K K K"], "left": 85}]])
    visitor.open(f"/g/{game['key']}/rounds/1/sides/0").press("Save", total_left=80)
    assert visitor.game()["rounds"][0]["sides"][0]["entry"] == {"melds": ["K K K K K K K"], "left": 80}


@pytest.mark.parametrize(("net", "status"), [(64_045, 422), (-64_045, 422), (1500, 200), (-1500, 200)])
def test_a_net_count_that_the_decks_cannot_make_is_questioned(form, net, status):
    assert form.press("Save", net=net).status == status


def test_only_the_fields_of_this_games_rules_are_shown_with_their_worth(form):
    assert "Clean books × 500" in form.text("label")
    assert not form.all("[name=books_wild], [name=red_threes], [name=wrong_openings]")


@pytest.mark.parametrize(
    "typed", ["1,250", "1.250", "1 250", " 1250 ", "1000+200+50", "1000 + 250+", "１２５０"]
)
def test_a_number_is_read_as_people_type_it(form, typed):
    assert form.press("Save", adjustment=typed).game()["totals"] == [1250, 0]


@pytest.mark.parametrize(
    ("way", "field", "typed", "advice"),
    [
        ("totals", "total_table", "49O", "“49O” is not a whole number"),
        ("totals", "total_table", "12.5", "not a whole number"),
        ("totals", "total_left", '"><b>', "not a whole number"),
        ("totals", "books_clean", "1000", "from 0 to 999"),
        ("net", "net", "9" * 5000, "not a whole number"),
        ("tally", "table_10", "-1", "from 0 to 999"),
        ("melds", "melds", "K K Z", "Z"),
        ("melds", "cards_left", "3", "3R"),
        ("totals", "note", "x" * 10_000, "at most 300"),
    ],
    ids=lambda value: value[:12],
)
def test_an_error_sits_by_its_field_and_keeps_all_that_was_typed(form, way, field, typed, advice):
    sent = (US if way == "totals" else {"went_out": "y"}) | {field: typed}
    assert form.press("Save", **sent).status == 400
    assert advice in form.text(f"#s0-{field}-error")
    assert form.all(f"[role=alert][autofocus] a[href='#s0-{field}']")
    assert {name: form.value(name) for name in sent} == sent
    assert form.game()["rounds"] == []


def test_an_empty_form_is_not_a_score_of_nothing(form):
    assert "Nothing is entered yet" in form.press("Save").text("[role=alert]")
    assert form.press("Save", total_table=0).game()["rounds"][0]["sides"][0]["total"] == 0


def test_a_red_three_is_never_charged_twice(form):
    form.press("Save", way="melds", red_threes_held=1, cards_left="3R K")
    assert "only once" in form.text("#s0-cards_left-error")


def test_a_questioned_round_can_be_fixed(form):
    assert form.press("Save", **US | {"books_dirty": 1}).status == 422
    assert "went out with 1 dirty book" in form.text("[data-confirmation]")
    assert form.all("[data-confirmation] a")[0].get("href") == "#s0-books_dirty"
    assert form.game()["rounds"] == []
    assert form.press("Save", books_dirty=2).game()["rounds"][0]["sides"][0]["problems"] == []


@pytest.mark.parametrize(
    "typed",
    [
        {"way": "totals", "total_left": 23},
        {"way": "net", "net": 23},
        {"way": "tally", "left_50": 90},
        {"way": "melds", "melds": "A A A", "cards_left": "90xJK"},
    ],
)
def test_fix_it_leads_to_a_field_of_the_way_in_use(form, typed):
    link = form.press("Save", **typed).all("[data-confirmation] a")[0].get("href")
    assert form.all(f"[data-ways]:not(.unused) {link}")


def test_a_questioned_round_can_be_kept_and_stays_marked(form):
    form.press("Save", **US | {"books_dirty": 1}).press("Keep it anyway")
    assert form.follow("Scoreboard").all("#round-1 .flag")
    assert "Kept by the table" in form.open(form.all("#round-1")[0].get("href")).text(".alert")


@pytest.mark.parametrize(("side", "totals"), [(0, [2165, 2065]), (1, [2065, 2165])])
def test_with_two_sides_out_it_asks_which_one_was(form, side, totals):
    form.press("Save", **US).press("Save", **US)
    assert "Who went out?" in form.text("[data-confirmation]")
    assert form.press(form.game()["sides"][side]["name"]).game()["totals"] == totals


def test_a_form_sent_twice_is_saved_once(form, other_visitor):
    other_visitor.open(form.url)
    form.press("Save", **US)
    assert other_visitor.press("Save", **US).game()["rounds"][0]["sides"][0]["revision"] == 1


def test_two_versions_of_an_entry_are_both_shown(form, other_visitor):
    other_visitor.open(form.url).press("Save", **THEM)
    assert form.press("Save", **US).status == 409
    assert form.text("[data-confirmation] .sum dd") == "495 2,165"
    assert form.press("Use mine for round 1").game()["totals"] == [2165, 0]


def test_a_rival_entry_lends_mine_none_of_its_lines(form):
    rival = {"entry": {"books": {"wild": 1}, "table": 140}, "override": "Agreed"}
    form.client.put(form.url.replace("/g/", "/api/v1/games/"), json=rival)
    form.press("Save", **US).press("Use mine for round 1")
    assert form.game()["rounds"][0]["sides"][0]["entry"] == REFERENCE_ROUND[0]


def test_a_form_left_open_for_three_hours_still_saves(form, monkeypatch):
    later = time.time() + 3 * 3600
    monkeypatch.setattr(time, "time", lambda: later)
    assert form.press("Save", **US).game()["totals"] == [2165, 0]


def test_a_form_whose_cookie_has_gone_keeps_its_figures_and_saves_at_the_second_try(form):
    form.client.delete_cookie("scorekeeper")
    assert "gone stale" in form.press("Save", **US).text("[role=alert]")
    assert form.game()["rounds"] == []
    assert form.press("Save").game()["totals"] == [2165, 0]
