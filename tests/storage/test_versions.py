import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from scorekeeper.services import Services
from scorekeeper.storage import errors
from scorekeeper.storage.backup import backups
from scorekeeper.storage.migrations import migrations
from scorekeeper.storage.store import Store
from scorekeeper.web.app import create_app
from scorekeeper.web.host import Host
from tests.storage.write_kept_database import KEPT, summary

FROM_THE_FUTURE = "INSERT INTO _sqlite_migrations (migration_set, name) VALUES ('scorekeeper', 'holograms');"


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


@pytest.mark.parametrize("kept", sorted(KEPT.glob("*.db")), ids=lambda path: path.stem)
def test_a_database_of_each_released_version_opens_with_the_same_scores(kept, tmp_path):
    shutil.copyfile(kept, tmp_path / "scorekeeper.db")
    services = Services(tmp_path)
    with closing(services.store):
        client = create_app(services, Host()).test_client()
        for game in json.loads(kept.with_suffix(".json").read_text()).values():
            assert summary(client.get(f"/api/v1/games/{game['key']}").json) == game["expected"]
            assert client.get(f"/g/{game['key']}/history").status_code == 200


@pytest.mark.parametrize("journal", ["DELETE", "WAL"])
@pytest.mark.parametrize("reason", [errors.NEWER, errors.FOREIGN])
def test_a_database_that_is_not_ours_to_change_is_refused_untouched(tmp_path, reason, journal):
    path = tmp_path / "scorekeeper.db"
    if reason is errors.NEWER:
        Store(tmp_path).close()
        run_sql(path, FROM_THE_FUTURE)
    run_sql(path, f"PRAGMA journal_mode = {journal}; CREATE TABLE recipes (name)")
    before = path.read_bytes()
    with pytest.raises(errors.StorageError) as refusal:
        Store(tmp_path)
    assert refusal.value.reason is reason
    assert path.read_bytes() == before


def test_a_running_server_stops_saving_once_a_newer_version_has_upgraded_its_file(services):
    run_sql(services.store.path, FROM_THE_FUTURE + "CREATE TABLE holograms (name)")
    with pytest.raises(errors.StorageError, match="newer"):
        services.groups.home_key()


def test_a_migration_runs_only_after_a_backup(tmp_path, monkeypatch):
    Store(tmp_path).close()
    monkeypatch.setattr(migrations, "_migrations", list(migrations._migrations))
    migrations(name="holograms")(lambda db: db.execute("CREATE TABLE holograms (name)"))
    (tmp_path / "backups").write_text("in the way")
    with pytest.raises(errors.StorageError):
        Store(tmp_path)
    (tmp_path / "backups").unlink()
    Store(tmp_path).close()
    (backup,) = backups.list_backups(tmp_path)
    assert backup.kind == "before-upgrade"
    assert b"holograms" not in backup.path.read_bytes()
    assert b"holograms" in (tmp_path / "scorekeeper.db").read_bytes()
