"""The referee's route, and what every route does with input that it cannot read."""

import json

import pytest

import scorekeeper
from tests.games import AWKWARD_NAMES, TWO_TEAMS

LONG, HALF_A_CHARACTER = "x" * 10_000, "\ud83c"


@pytest.fixture
def game(client):
    return f"/api/v1/games/{client.post('/api/v1/games', json={'sides': TWO_TEAMS}).json['key']}"


def field_refused(response):
    assert response.status_code == 400
    assert 0 < len(response.json["error"]["message"]) < 400
    return response.json["error"]["field"]


@pytest.mark.parametrize(("cards", "status"), [("K K K", 200), ("K K Q", 200), ("K K Z", 400)])
def test_the_route_answers_as_python_does(client, cards, status):
    question = {"ask": "meld", "rules": "classic", "cards": cards}
    response = client.post("/api/v1/judge", json=question)
    assert (response.status_code, response.json) == (status, scorekeeper.judge(question))
    assert "Set-Cookie" not in response.headers


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"cards": "201xK"}, "cards"),
        ({"cards": HALF_A_CHARACTER}, "cards"),
        ({"cards": 7}, "cards"),
        ({"rules": LONG}, "rules"),
        ({"round": 10**40}, "round"),
        ({"crads": "K"}, "crads"),
    ],
)
def test_a_question_that_cannot_be_read_names_its_field(client, change, field):
    question = {"ask": "meld", "rules": "classic", "cards": "K K K"} | change
    assert field_refused(client.post("/api/v1/judge", json=question)) == field


@pytest.mark.parametrize(
    "body",
    [b"", b'{"a": ', b"\xff\xfe{", b"[" * 50_000, b"9" * 5000, b"[]", b"null", b'{"\\ud83c": 1}', b"NaN"],
    ids=lambda body: repr(body[:12]),
)
def test_broken_json_is_refused_on_every_route(client, game, body):
    assert field_refused(client.post("/api/v1/judge", data=body))
    assert field_refused(client.post("/api/v1/games", data=body))
    assert field_refused(client.put(f"{game}/rounds/1/sides/0", data=body))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_names_come_back_as_they_were_sent(client, encoding):
    sides = [{"name": name, "players": [name]} for name in AWKWARD_NAMES]
    body = json.dumps({"sides": sides}, ensure_ascii=False).encode(encoding)
    assert client.post("/api/v1/games", data=body).json["sides"] == sides


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"sides": None}, "sides"),
        ({"sides": "Us and Them"}, "sides"),
        ({"sides": [{}]}, "sides"),
        ({"sides": [{}] * 13}, "sides"),
        ({"sides": [{"players": ["A"] * 7}] * 2}, "sides"),
        ({"sides": [{}, "Them"]}, "sides.1"),
        ({"sides": [{}, {"name": LONG}]}, "sides.1.name"),
        ({"sides": [{}, {"name": HALF_A_CHARACTER}]}, "sides.1.name"),
        ({"sides": [{}, {"players": [LONG]}]}, "sides.1.players"),
        ({"sides": [{}, {"players": "Ana"}]}, "sides.1.players"),
        ({"sides": [{}, {"players": []}]}, "sides.1.players"),
        ({"rules": "clasic"}, "rules"),
        ({"rules": {"books": {"clean": 10**9}}}, "rules.books.clean"),
        ({"rules": {"name": HALF_A_CHARACTER}}, "rules.name"),
        ({"dealer": "Nobody"}, "dealer"),
        ({"group": 7}, "group"),
        ({"side": []}, "side"),
    ],
)
def test_a_game_that_cannot_be_read_names_its_field_and_is_not_started(client, services, change, field):
    group = services.groups.home_key()
    response = client.post("/api/v1/games", json={"sides": TWO_TEAMS, "group": group} | change)
    assert field_refused(response) == field
    assert services.groups.games(group, 1) == []


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({}, "entry"),
        ({"entry": []}, "entry"),
        ({"entry": {"tabel": 5}}, "entry.tabel"),
        ({"entry": {"table": "64O"}}, "entry.table"),
        ({"entry": {"table": 1.5}}, "entry.table"),
        ({"entry": {"table": 100_000}}, "entry.table"),
        ({"entry": {"table": {"15": 2}}}, "entry.table.15"),
        ({"entry": {"books": {"clean": 1000}}}, "entry.books.clean"),
        ({"entry": {"red_threes": -1}}, "entry.red_threes"),
        ({"entry": {"red_threes": True}}, "entry.red_threes"),
        ({"entry": {"went_out": "yes"}}, "entry.went_out"),
        ({"entry": {"melds": ["K K Z"]}}, "entry.melds"),
        ({"entry": {"left": "999999999999xK"}}, "entry.left"),
        ({"entry": {"net": 5, "table": 5}}, "entry.net"),
        ({"entry": {"note": LONG}}, "entry.note"),
        ({"entry": {"note": HALF_A_CHARACTER}}, "entry.note"),
        ({"entry": {}, "replaces": "1"}, "replaces"),
        ({"entry": {}, "override": True}, "override"),
        ({"entry": {}, "override": HALF_A_CHARACTER}, "override"),
    ],
)
def test_an_entry_that_cannot_be_read_names_its_field_and_is_not_saved(client, game, body, field):
    assert field_refused(client.put(f"{game}/rounds/1/sides/0", json=body)) == field
    assert client.get(game).json["rounds"] == []


@pytest.mark.parametrize("typed", ["one", "-1", "9" * 5000], ids=range(3))
def test_a_withdrawal_needs_a_revision_that_is_a_number(client, game, typed):
    assert field_refused(client.delete(f"{game}/rounds/1/sides/0?replaces={typed}")) == "replaces"


def test_a_round_number_of_thousands_of_digits_is_no_address(client, game):
    assert client.put(f"{game}/rounds/{'9' * 5000}/sides/0", json={"entry": {}}).status_code == 404


def test_other_refusals_are_json_too(client):
    refusals = (
        client.post("/api/v1/judge", data=b" " * 300_000),
        client.get("/api/v1/judge"),
        client.get("/api/v2"),
    )
    assert [each.status_code for each in refusals] == [413, 405, 404]
    assert all(each.json["error"]["message"] for each in refusals)
