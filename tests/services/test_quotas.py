import shutil
from contextlib import closing
from types import SimpleNamespace

import pytest

from scorekeeper.rules.settings.rule_sets import read_rule_set
from scorekeeper.services import Services, quotas
from scorekeeper.storage.backup import backups
from scorekeeper.storage.errors import StorageError
from tests.exchange.spreadsheet.sheets import ROWS
from tests.games import TWO_TEAMS
from tests.serving import Server

MB = 2**20
NEW_GAME = {"rules": "classic", "sides": TWO_TEAMS}


@pytest.fixture
def leave_free(monkeypatch):
    return lambda free: monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=free))


def imports(services, key, text=ROWS):
    try:
        return bool(services.imports.run(key, text.encode()))
    except StorageError as fault:
        return "nothing was added" not in fault.reason.template


@pytest.mark.parametrize(
    ("public", "megabytes", "taken"),
    [
        (False, 25, {"new group", "import", "game", "save"}),
        (False, 15, {"save"}),
        (True, 450, {"new group", "import", "game", "save"}),
        (True, 350, {"game", "save"}),
        (True, 150, {"save"}),
    ],
)
def test_as_the_disk_fills_saves_are_the_last_to_stop(client, services, leave_free, public, megabytes, taken):
    game = client.post("/api/v1/games", json=NEW_GAME).json
    services.quotas.public = public
    leave_free(megabytes * MB)
    answers = {
        "new group": client.post("/api/v1/games", json=NEW_GAME),
        "game": client.post("/api/v1/games", json=NEW_GAME | {"group": game["group_key"]}),
        "save": client.put(f"/api/v1/games/{game['key']}/rounds/1/sides/0", json={"entry": {"table": 50}}),
    }
    for name in answers.keys() - taken:
        assert (answers[name].status_code, "nearly full" in answers[name].text) == (503, True)
    assert all(answers[name].status_code < 300 for name in answers.keys() & taken)
    assert imports(services, game["group_key"]) == ("import" in taken)


def sized(path, size):
    path.parent.mkdir(exist_ok=True)
    with path.open("wb") as file:
        file.truncate(size)


def test_a_public_server_keeps_room_for_the_backups_that_it_has_yet_to_make(services, tmp_path, leave_free):
    services.quotas.folder, services.quotas.public = tmp_path, True
    sized(tmp_path / "scorekeeper.db", 10 * MB)
    leave_free(500 * MB)
    with pytest.raises(StorageError):
        services.quotas.check_new_game(new_group=False)
    for day in (1, 2, 3):
        sized(tmp_path / f"backups/scorekeeper-2026-03-0{day}-120000-daily.db", 10 * MB)
    assert backups.bytes_for_a_year(tmp_path, 10 * MB) == 270 * MB
    services.quotas.check_new_game(new_group=False)


def test_an_import_is_measured_by_the_room_that_its_games_take(services, leave_free):
    key = services.groups.home_key()
    leave_free(21 * MB)
    many = "game,round,Us,Them\n" + "".join(f"{number},1,{number * 5},50\n" for number in range(1, 400))
    assert not imports(services, key, many)
    assert services.groups.games(key, 9) == []
    assert imports(services, key)


def test_a_daily_backup_leaves_the_last_of_the_disk_to_saves(services, leave_free):
    leave_free(4 * MB)
    with pytest.raises(StorageError, match="disk is full"):
        backups.make(services.store.folder, backups.BackupKind.DAILY)
    assert backups.make(services.store.folder, backups.BackupKind.MANUAL).exists()


def test_with_no_new_groups_only_a_groups_link_starts_a_game(tmp_path):
    with closing((services := Services(tmp_path / "data")).store):
        key = services.groups.home_key()
    with Server(tmp_path / "data", "--no-new-groups") as server:
        status, refusal = server.api("POST", "/games", NEW_GAME)
        assert (status, "group’s code" in refusal["error"]["message"]) == (403, True)
        assert server.api("POST", "/games", NEW_GAME | {"group": key})[0] == 201


def test_a_new_rule_set_is_refused_as_early_as_a_new_group(services, leave_free):
    key, services.quotas.public = services.groups.home_key(), True
    leave_free(350 * MB)
    with pytest.raises(StorageError, match="rules were not saved"):
        services.house_rules.add(key, read_rule_set({"name": "Ours"}))
    assert services.house_rules.of(key) == []


@pytest.mark.parametrize(("public", "statuses"), [(True, [200, 200, 503]), (False, [200, 200, 200])])
def test_endless_corrections_cannot_take_the_reserve(
    client, services, leave_free, monkeypatch, public, statuses
):
    monkeypatch.setattr(quotas, "USUAL_CHANGES", 2)
    place = f"/api/v1/games/{client.post('/api/v1/games', json=NEW_GAME).json['key']}/rounds/1/sides/0"
    services.quotas.public = public
    leave_free(10 * MB)
    saves = [{"entry": {"table": 50 + 5 * seen}, "replaces": seen or None} for seen in range(3)]
    assert [client.put(place, json=save).status_code for save in saves] == statuses
