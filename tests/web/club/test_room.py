import pytest
from flask import request_started

from tests.club_nights import ClubNight, people


def test_a_tables_code_and_a_phone_left_on_its_game_both_reach_its_next_game(client, group_key, visitor):
    night = ClubNight(client, group_key)
    first, second = night.play()
    assert visitor.open(f"/t/{first['code']}").url == f"/g/{first['key']}"
    assert "Rematch" not in visitor.text()
    assert visitor.open(f"/g/{first['key']}/rematch").url == f"/g/{first['key']}"
    (following,) = night.post("sittings", json={"players": people(4)}).json["sittings"][1]["tables"]
    assert visitor.open(visitor.url).follow("Go to table 1’s next game").url == f"/g/{following['key']}"
    assert visitor.open(f"/t/{first['code']}").url == f"/g/{following['key']}"
    assert "Table 2 has no game in this sitting" in visitor.open(f"/t/{second['code']}").text()


def test_the_room_follows_the_scores_and_an_unchanged_poll_needs_no_flask(app, night, client, visitor):
    table = night.draw()[1]
    live = visitor.open(f"/room/{night.read()['room_key']}").all("#live")[0]
    address, headers, started = live.get("data-address"), {"If-None-Match": live.get("data-etag")}, []
    with request_started.connected_to(lambda app: started.append(app), app):
        assert (client.get(address, headers=headers).status_code, started) == (304, [])
    night.score_round(table)
    assert "Table 2 Round 2" in visitor.open(address, headers=headers).text("li")
    assert "1,900" in visitor.text("li")


def test_between_sittings_the_room_shows_the_standings(client, group_key, visitor):
    night = ClubNight(client, group_key)
    night.play()
    assert len(visitor.open(f"/room/{night.read()['room_key']}").all(".room-standings li")) == 8


@pytest.mark.parametrize(
    ("answer", "seated", "note"),
    [
        ("spelling", "Zed", ""),
        ("leaver", "{old}", "Zed played for {old} from round 2."),
        ("newcomer", "Zed", "Zed played for {old} from round 2."),
    ],
)
def test_a_new_name_in_mid_game_takes_over_no_record_unasked(night, visitor, services, answer, seated, note):
    table = night.draw()[0]
    old = table["sides"][0][0]
    night.score_round(table)
    page = visitor.open(f"/g/{table['key']}/players").press("Save", player_0="Zed").press("Save")
    assert f"Is Zed the same person as {old}?" in page.text()
    assert night.tables[0]["sides"] == table["sides"]
    page.press("Save", **{page.all("[type=radio]")[0].get("name"): answer})
    assert night.tables[0]["sides"][0][0] == seated.format(old=old)
    assert services.games.open(table["key"]).note == note.format(old=old)
    assert {old, "Zed"} & set(night.read()["players"]) == {seated.format(old=old)}


def test_nobody_can_be_seated_at_two_tables(night, visitor):
    first, second = night.draw()
    page = visitor.open(f"/g/{first['key']}/players").press("Save", player_0=second["sides"][0][0].upper())
    assert "is playing at table 2" in page.text(".alert")
    assert night.tables[0]["sides"] == first["sides"]
