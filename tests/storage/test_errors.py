import sqlite3
from contextlib import closing

import pytest

from scorekeeper.hosts.server.backup_schedule import BackupSchedule
from scorekeeper.storage import database
from tests.games import TWO_TEAMS

NEW_GAME = {"rules": "classic", "sides": TWO_TEAMS}


@pytest.fixture(autouse=True)
def _short_wait(monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0.2)


@pytest.fixture
def save(client):
    key = client.post("/api/v1/games", json=NEW_GAME).json["key"]
    return lambda: client.put(f"/api/v1/games/{key}/rounds/1/sides/0", json={"entry": {"table": 50}})


def assert_refused(answer, words):
    assert answer.status_code == 503
    assert words in answer.json["error"]["message"]


def test_a_full_disk_is_named_and_changes_nothing(client, services, save):
    with services.store.reading() as db:
        db.execute("PRAGMA max_page_count = 1")
    for _ in range(60):
        before = services.store.path.read_bytes()
        answer = client.post("/api/v1/games", json=NEW_GAME)
        if answer.status_code != 201:
            break
    assert_refused(answer, "disk is full")
    assert services.store.path.read_bytes() == before


@pytest.mark.parametrize("lock", ["BEGIN EXCLUSIVE", "BEGIN IMMEDIATE", "BEGIN; SELECT * FROM games"])
def test_a_locked_database_is_named_and_the_save_works_afterwards(services, save, lock):
    with closing(sqlite3.connect(services.store.path)) as other_program:
        other_program.executescript(lock)
        assert_refused(save(), "locked")
    assert save().json["rounds"][0]["sides"][0]["revision"] == 1


def test_a_database_damaged_under_the_server_is_named_and_left_alone(services, save):
    services.store.path.write_bytes(b"rubbish" * 1000)
    assert_refused(save(), "damaged")
    assert services.store.path.read_bytes() == b"rubbish" * 1000


def test_a_backup_that_fails_is_logged_and_does_not_stop_a_save(client, services, caplog):
    schedule = BackupSchedule(services.store.folder)
    services.store.write_listeners.add(schedule.on_write)
    (services.store.folder / "backups").write_text("in the way")
    assert client.post("/api/v1/games", json=NEW_GAME).status_code == 201
    schedule.flush()
    assert "No backup could be made" in caplog.text
    assert client.post("/api/v1/games", json=NEW_GAME).status_code == 201
    schedule.flush()
