import pytest

from scorekeeper.web.api import groups


@pytest.fixture
def key(services):
    return services.groups.home_key()


@pytest.fixture
def start(client, key):
    def start(day):
        sides = [{"name": "Us", "players": ["Ana", "Bo"]}, {"players": ["Cy"]}]
        return client.post("/api/v1/games", json={"sides": sides, "group": key, "date": day}).json["key"]

    return start


def test_a_listed_game_agrees_with_the_game_itself(client, key, start):
    game_key = start("2026-03-14")
    game = client.put(f"/api/v1/games/{game_key}/rounds/1/sides/1", json={"entry": {"adjustment": -5}}).json
    (exported,) = client.get(f"/h/{key}/export.json").json["games"]
    listed = {name: game[name] for name in ("key", "date", "sides", "totals", "finished")}
    assert game["totals"] == [0, -5]
    assert client.get(f"/api/v1/groups/{key}/games").json == {
        "games": [{"id": exported["id"], **listed}],
        "next": None,
    }


def test_pages_neither_repeat_nor_skip_while_games_come_and_go(client, services, key, start, monkeypatch):
    monkeypatch.setattr(groups, "A_PAGE", 2)
    keys = [start(f"2026-03-{day}") for day in (10, 11, 11, 11, 11, 12)]
    address, seen = f"/api/v1/groups/{key}/games", []
    while address:
        page = client.get(address).json
        assert len(page["games"]) == 2
        seen += [game["key"] for game in page["games"]]
        start("2026-03-12")
        services.past_games.delete(key, seen[-1])
        address = page["next"]
    assert seen == keys[::-1]


@pytest.mark.parametrize("after", ["", "soon", "2026-13-01.5", "2026-03-01." + "9" * 30])
def test_a_damaged_next_address_is_refused(client, key, after):
    answer = client.get(f"/api/v1/groups/{key}/games?after={after}")
    assert (answer.status_code, answer.json["error"]["field"]) == (400, "after")
