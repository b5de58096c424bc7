from datetime import date

import pytest

from tests.stats.season import ended, store


@pytest.fixture
def standings(services, client):
    group = services.groups.home_key()
    store(services, group, ended(["Ana", "Bo"], ["Cy", "Di"], rounds=[(20, 10)]), date(2025, 3, 4))
    store(services, group, ended(["Ana", "Bo"], ["Cy", "Di"], rounds=[(25, 10)]), date(2025, 3, 11))
    store(services, group, ended(["Ed"], ["Cy"], rounds=[(900, 890)]), date(2025, 3, 18))
    return lambda query="": client.get(f"/api/v1/groups/{group}/standings?{query}")


def test_players_and_partnerships_have_their_figures(standings):
    figures = {"rank": 1, "games": 2, "wins": 2, "ties": 0, "total": 45, "average": 23}
    answer = standings().json
    assert answer["players"][0] == figures | {"name": "Ana"}
    assert answer["partnerships"][0] == figures | {"name": "Ana & Bo", "players": ["Ana", "Bo"]}


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("order=&from=&to=", "1 Ana, 1 Bo, 3 Ed, 4 Cy, 5 Di"),
        ("order=total", "1 Cy, 2 Ed, 3 Ana, 3 Bo, 5 Di"),
        ("order=average", "1 Ed, 2 Cy, 3 Ana, 3 Bo, 5 Di"),
        ("order=average&fewest_games=2", "1 Cy, 2 Ana, 2 Bo, 4 Di, None Ed"),
        ("from=2025-03-18", "1 Ed, 2 Cy"),
        ("to=2025-03-11", "1 Ana, 1 Bo, 3 Cy, 3 Di"),
        ("from=2025-03-18&to=2025-03-12", "1 Ed, 2 Cy"),
        ("to=2025-03-03", ""),
    ],
)
def test_the_order_and_the_dates_are_as_asked(standings, query, expected):
    assert ", ".join(f"{row['rank']} {row['name']}" for row in standings(query).json["players"]) == expected


@pytest.mark.parametrize("query", ["order=best", "from=soon", "to=2025-02-30", "fewest_games=-1"])
def test_what_cannot_be_read_is_named(standings, query):
    answer = standings(query)
    assert (answer.status_code, answer.json["error"]["field"]) == (400, query.partition("=")[0])
