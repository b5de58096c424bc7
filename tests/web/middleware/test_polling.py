import pytest

from tests.games import REFERENCE_ROUND

ADDRESSES = ["/g/{}/board?lang=en", "/g/{}/board", "/api/v1/games/{}", "/api/v1/games/{}?lang=pt"]


@pytest.fixture(params=ADDRESSES)
def poll(request, visitor, client):
    """Polls a new game with the tag that it first had."""
    game = visitor.open_game()
    address = request.param.format(game["watch_key"])
    tag = client.get(address).headers["ETag"]

    def again(**headers):
        return client.get(address, headers={"If-None-Match": tag} | headers)

    again.game, again.tag = game, tag
    return again


def test_an_unchanged_game_is_304_with_the_usual_headers(poll):
    answer = poll()
    assert (answer.status_code, answer.data, answer.headers["ETag"]) == (304, b"", poll.tag)
    assert "default-src" in answer.headers["Content-Security-Policy"]


def test_a_save_is_seen_by_the_next_poll(poll, client):
    client.put(f"/api/v1/games/{poll.game['key']}/rounds/1/sides/0", json={"entry": REFERENCE_ROUND[0]})
    answer = poll()
    assert answer.status_code == 200
    assert answer.headers["ETag"] != poll.tag


def test_a_poll_passes_the_same_checks_as_any_request(poll, services):
    assert poll(Host="cards.example.org").status_code == 400
    services.groups.replace_links(poll.game["group_key"])
    assert poll().status_code == 404


def test_a_tag_from_one_language_does_not_pass_for_another(visitor, client):
    board = f"/g/{visitor.open_game()['key']}/board"
    tag = client.get(f"{board}?lang=es").headers["ETag"]
    assert client.get(f"{board}?lang=en", headers={"If-None-Match": tag}).status_code == 200
