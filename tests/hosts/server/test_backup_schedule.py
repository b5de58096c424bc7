import time
from datetime import datetime, timedelta
from pathlib import Path

from scorekeeper.hosts.server.backup_schedule import BackupSchedule
from scorekeeper.storage.backup import backups
from scorekeeper.storage.backup.backups import Backup, BackupKind
from scorekeeper.web.app import create_app
from scorekeeper.web.host import Host
from tests.games import TWO_TEAMS


def test_a_server_that_runs_on_backs_up_each_day_of_use_and_when_it_stops(services):
    store, days = services.store, [datetime(2030, 1, day, 20) for day in (1, 2, 20)]
    schedule = BackupSchedule(store.folder, lambda: days[count - 1])
    client = create_app(services, Host(on_write=schedule.on_write)).test_client()
    for count in (1, 2, 3, 3):
        client.post("/api/v1/games", json={"rules": "classic", "sides": TWO_TEAMS})
        deadline = time.monotonic() + 10
        while len(backups.list_backups(store.folder)) < count:
            assert time.monotonic() < deadline
            time.sleep(0.01)
    schedule.flush()
    found = [
        (backup.made.day, backups.games_in(backup.path)) for backup in backups.list_backups(store.folder)
    ]
    assert found == [(20, 4), (20, 3), (2, 2), (1, 1)]


def test_old_backups_thin_to_days_months_and_years_but_manual_ones_stay():
    last = datetime(2030, 12, 31)
    daily = [Backup(last - timedelta(days=n), BackupKind.DAILY, Path()) for n in range(3 * 365)]
    to_prune = set(backups.to_prune([*daily, Backup(datetime(2001, 1, 1), BackupKind.MANUAL, Path())]))
    assert to_prune < set(daily)
    kept = [f"{backup.made:%Y-%m-%d}" for backup in daily if backup not in to_prune]
    assert kept[13:15] == ["2030-12-18", "2030-11-30"]
    assert kept[24:] == ["2030-01-31", "2029-12-31", "2028-12-31"]
