import re

import pytest

from tests.games import TWO_TEAMS

HTTPS = "https://localhost"


@pytest.fixture
def game(client):
    return client.post("/api/v1/games", json={"rules": "classic", "sides": TWO_TEAMS}).json


def manifest_of(client, path):
    return client.get(re.search('rel="manifest" href="(.*?)"', client.get(path, base_url=HTTPS).text)[1])


def test_on_plain_http_no_page_refers_to_any_of_it(client, game):
    form = f"/g/{game['key']}/rounds/1/sides/0"
    assert "/pwa/" in client.get(form, base_url=HTTPS).text
    assert not re.search("/pwa/|manifest", client.get(form).text)


def test_a_manifest_holds_no_stronger_key_than_its_page_whatever_the_phone_holds(client, game):
    client.get(f"/h/{game['group_key']}")
    client.get(f"/g/{game['key']}")
    manifest = manifest_of(client, f"/g/{game['watch_key']}")
    assert re.findall("[0-9a-f]{32}", manifest.text) == [game["watch_key"]]
    assert client.get(f"/g/{game['watch_key']}/ahead").json["pages"] == [f"/g/{game['watch_key']}"]
    for icon in manifest.json["icons"]:
        assert client.get(icon["src"]).data.startswith(b"\x89PNG")


@pytest.mark.parametrize("page", ["/g/{key}", "/h/{group_key}"])
def test_an_installed_app_with_no_cookies_finds_the_game(app, client, game, page):
    start = manifest_of(client, page.format(**game)).json["start_url"]
    assert f"/g/{game['key']}" in app.test_client().get(start, follow_redirects=True).text


def test_an_installed_app_whose_link_has_ended_opens_at_home(client):
    assert client.get("/start?game=gone&group=gone").location == "/"
