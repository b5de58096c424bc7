import ctypes
import os
import signal
from types import SimpleNamespace

import pytest

from scorekeeper.hosts.server import shutdown
from scorekeeper.storage.backup import backups
from tests.games import TWO_TEAMS
from tests.serving import SCOREKEEPER, Server

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows has no such signals")
NEW_GAME = {"rules": "classic", "sides": TWO_TEAMS}


@pytest.mark.parametrize("name", ["SIGHUP", "SIGTERM"])
def test_the_last_backup_holds_the_last_game(tmp_path, name):
    with Server(tmp_path / "data") as server:
        for _ in range(3):
            assert server.api("POST", "/games", NEW_GAME)[0] == 201
        server.process.send_signal(getattr(signal, name))
        server.process.communicate(timeout=60)
    assert (server.process.returncode, "Traceback" in server.log.read_text()) == (0, False)
    assert backups.games_in(backups.list_backups(server.data)[0].path) == 3


def test_under_nohup_it_outlives_its_terminal(tmp_path):
    with Server(tmp_path / "data", command=("nohup", *SCOREKEEPER)) as server:
        server.process.send_signal(signal.SIGHUP)
        for _ in range(3):
            assert server.api("POST", "/games", NEW_GAME)[0] == 201


def test_a_second_hang_up_does_not_cut_the_backup_short():
    before = {number: signal.signal(number, signal.SIG_DFL) for number in (signal.SIGHUP, signal.SIGTERM)}
    try:
        with pytest.raises(KeyboardInterrupt), shutdown.graceful_shutdown(lambda: None):
            signal.raise_signal(signal.SIGHUP)
        signal.raise_signal(signal.SIGHUP)
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


@pytest.mark.parametrize(("event", "backups_made"), [(0, 0), (2, 1), (5, 1), (6, 1)])
def test_a_stand_in_for_the_windows_console_gets_its_backup_as_it_closes(monkeypatch, event, backups_made):
    handlers, made = [], []
    kernel = SimpleNamespace(SetConsoleCtrlHandler=lambda handler, _: handlers.append(handler))
    monkeypatch.setattr(shutdown, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setattr(ctypes, "WINFUNCTYPE", ctypes.CFUNCTYPE, raising=False)
    shutdown._watch_console(lambda: made.append("backup"))
    # False passes the event on, so that Ctrl+C (0) still reaches Python.
    assert (handlers[0](event), len(made)) == (False, backups_made)
