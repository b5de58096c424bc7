from io import BytesIO

import pytest

from scorekeeper.ledger.changes import Slot
from scorekeeper.web.exchange import import_jobs


@pytest.fixture
def send(visitor, home, monkeypatch):
    monkeypatch.setattr(import_jobs, "WAIT_SECONDS", 30)

    def send(file):
        token = visitor.open(f"/h/{home.group}/import").value("csrf_token")
        return visitor.open(visitor.url, "POST", data={"csrf_token": token, "file": (BytesIO(file), "a")})

    return send


@pytest.fixture
def clashing(home, cabin):
    for device, points, name in ((home, 110, "<i>Anna"), (cabin, 120, "Annie")):
        device.put(1, 0, points)
        device.rename(0, name)


def test_a_game_comes_home_and_the_table_says_which_is_right(send, home, cabin, clashing):
    cabin.put(2, 0, 300)
    page = send(cabin.export())
    assert "1 game would be updated." in page.text()
    assert "3 changes to add · 2 clashes to settle Us 410" in page.text()
    assert home.rounds == [[110, 200]]
    page.press("Take these changes").follow("Scoreboard")
    assert "Here: Us (<i>Anna and Bo)On another copy: Us (Annie and Bo)" in page.text("#clash")
    page.follow("Compare and choose").press("Keep this one")
    assert page.text("h2") == "Here: 110 On another copy: 120"
    assert "Settled a clash between copies: Round 1 for Us." in page.press("Use this one instead").text()
    assert (page.all("#clash"), home.rounds) == ([], [[120, 200], [300, None]])
    assert "clashed with what was here. Us 100 → 120" in page.follow("Changes and undo").text()


def test_a_watcher_sees_the_question_but_cannot_answer(visitor, home, cabin, clashing):
    home.take(cabin)
    page = visitor.open(f"/g/{home.opened.watch_key}")
    assert ("Which is right?" in page.text("#clash"), page.all("#clash a")) == (True, [])


@pytest.mark.parametrize("answered", [0, 1], ids=["names", "entry"])
@pytest.mark.parametrize(("button", "status"), [("Keep this one", 200), ("Use this one instead", 409)])
def test_a_question_answered_meanwhile_is_not_answered_again(
    visitor, home, cabin, clashing, answered, button, status
):
    home.take(cabin)
    for _ in range(answered):
        home.choose(0)
    page = visitor.open(f"/g/{home.key}/clashes")
    version = home.choose(0).opened.version
    assert (page.press(button).status, home.opened.version) == (status, version)


def test_an_answer_never_covers_a_version_that_arrived_after_the_question(visitor, home, cabin):
    home.put(1, 0, 110), cabin.put(1, 0, 120)
    home.take(cabin)
    page = visitor.open(f"/g/{home.key}/clashes")
    cabin.games.withdraw(cabin.key, Slot(1, 0), 2)
    home.take(cabin)
    assert page.press("Keep this one").status == 409
    assert home.questions() == {"Round 1 for Us": ["110", "No score"]}


def test_a_deleted_game_is_brought_back_only_after_a_preview(send, home, cabin):
    home.services.past_games.delete(home.group, home.key)
    page = send(cabin.export())
    assert "Deleted here" in page.text()
    assert "To be brought back" in page.press("Bring back what was deleted").text()
    assert home.services.groups.games(home.group, 1) == []
    assert "Brought back" in page.press("Add to the group").text()
    assert home.rounds == [[100, 200]]


@pytest.mark.parametrize(("path", "field"), [("players", "player_2"), ("details", "note")])
def test_names_or_a_note_left_open_across_a_merge_do_not_overwrite_it_unseen(
    visitor, home, cabin, path, field
):
    page = visitor.open(f"/g/{home.key}/{path}")
    cabin.rename(0, "Annie")
    cabin.services.past_games.describe(cabin.key, cabin.opened.played_on, "Annie won")
    home.take(cabin)
    version = home.opened.version
    assert "Annie" in page.press("Save", **{field: "Mine"}).text(".alert")
    assert (page.value(field), home.opened.version) == ("Mine", version)
    same_person = {radio.get("name"): "spelling" for radio in page.all("[type=radio]")}
    assert page.press("Save", **same_person).status == 200
    assert b"Mine" in home.export()
