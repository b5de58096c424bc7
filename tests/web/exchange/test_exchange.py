import threading
from io import BytesIO

import pytest

from scorekeeper.exchange.importer import LARGEST_IMPORT
from scorekeeper.web.exchange import import_jobs
from tests.exchange.sheets import ROWS
from tests.games import REFERENCE_ROUND


@pytest.fixture
def key(services):
    return services.groups.home_key()


@pytest.fixture
def send(visitor, key, monkeypatch):
    monkeypatch.setattr(import_jobs, "WAIT_SECONDS", 30)

    def send(text):
        token = visitor.open(f"/h/{key}").follow("Import games").value("csrf_token")
        return visitor.open(
            visitor.url, "POST", data={"csrf_token": token, "file": (BytesIO(text.encode()), "a")}
        )

    return send


def test_games_are_previewed_and_added_only_when_asked(send, services, key):
    page = send(ROWS.replace("Porch", "<b>Porch</b>") + "\n" * 300_000)
    assert "2 games would be added." in page.text()
    assert "March 14, 2026 <b>Porch</b> 665 Garden 2,495" in page.text()
    assert services.groups.games(key, 9) == []
    assert "Added 2 games." in page.press("Add to the group").text()
    assert "Garden" in page.follow("Past games").text()


def test_the_preview_asks_what_the_file_leaves_open(send):
    page = send("date,round,side,base,count\n03/04/2026,1,Us,100,5\n03/04/2026,1,Them,0,20\n")
    assert "which columns" in page.text(".alert")
    assert "Row 2: “03/04/2026”" in page.press("Read it again", total0="y", total1="y").text(".alert")
    assert "April 3, 2026 Us 105" in page.press("Read it again", dates="day-first").text()
    assert "would be added" in page.press("Add to the group", dates="month-first").text()
    assert "Added 1 game. March 4, 2026 Us 105" in page.press("Add to the group").text()


def test_a_faulty_file_says_why_and_offers_nothing_to_add(send):
    page = send('{"format": "scorekeeper", "version": 2}')
    assert (page.status, page.all("button")) == (400, [])
    assert "newer Scorekeeper" in page.text(".alert")


def test_a_file_over_the_limit_is_refused_unread(client, key):
    size = {"CONTENT_LENGTH": str(2 * LARGEST_IMPORT), "CONTENT_TYPE": "multipart/form-data; boundary=x"}
    response = client.post(f"/h/{key}/import", environ_overrides=size)
    assert (response.status_code, "the limit is 20 MB" in response.text) == (413, True)


def test_a_long_import_shows_its_progress_without_a_script(send, services, monkeypatch):
    halfway, go_on = threading.Event(), threading.Event()

    def slowly(key, content, choices, dry_run, progress):
        progress(0.5)
        halfway.set()
        go_on.wait(30)

    monkeypatch.setattr(services.imports, "run", slowly)
    monkeypatch.setattr(import_jobs, "WAIT_SECONDS", 0)
    page = send(ROWS)
    halfway.wait(30)
    page.follow("Check again")
    go_on.set()
    assert "Reading the games: 50%" in page.text()
    assert 'http-equiv="refresh"' in page.response.text


def test_one_groups_preview_is_not_shown_to_another(send, key, other_visitor):
    address = send(ROWS).url.replace(key, other_visitor.open_game()["group_key"])
    assert other_visitor.open(address).status == 404


@pytest.mark.parametrize(("kind", "total"), [("json", '"table":490'), ("csv", ",2165,")])
def test_a_group_and_a_game_download_as_files(visitor, kind, total):
    game = visitor.open_game(rounds=[REFERENCE_ROUND])
    group = f"/h/{game['group_key']}"
    whole = visitor.open(group).follow("Export games").follow(f"Download as {kind.upper()}").response
    for response in (whole, visitor.open(f"{group}/games/{game['key']}/export.{kind}").response):
        assert response.headers["Content-Disposition"].endswith(f'.{kind}"')
        assert total in response.text
