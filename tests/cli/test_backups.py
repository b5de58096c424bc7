import shutil
from contextlib import closing

import pytest

from scorekeeper.cli import main
from scorekeeper.storage.backup import backups
from scorekeeper.storage.store import Store
from tests.storage.write_kept_database import KEPT

DAMAGE = {
    "emptied": lambda content: b"",
    "overwritten": lambda content: b"rubbish",
    "cut short": lambda content: content[: len(content) // 2],
    "a bad page": lambda content: content[:-4096] + b"\xff" * 4096,
}


@pytest.fixture
def current(tmp_path):
    """A database of eight games."""
    return shutil.copyfile(KEPT / "0.1.0.db", tmp_path / "scorekeeper.db")


@pytest.fixture
def run(tmp_path, capsys):
    def command(*words):
        status = main([*map(str, words), "--data", str(tmp_path)])
        return status, "".join(capsys.readouterr())

    return command


def test_restore_goes_back_and_sets_the_current_data_aside(run, current, tmp_path):
    assert run("backup")[0] == 0
    with closing(Store(tmp_path)) as store, store.writing() as db:
        db.execute("DELETE FROM games")
    name = next(found.path.name for found in backups.list_backups(tmp_path) if found.kind == "manual")
    assert name in run("restore")[1]
    assert backups.games_in(current) == 0
    assert run("restore", name)[0] == 0
    assert backups.games_in(current) == 8
    aside = backups.list_backups(tmp_path)[0]
    assert (aside.kind, backups.games_in(aside.path)) == ("before-restore", 0)


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_is_refused_in_a_line_then_replaced_by_the_newest_sound_backup(run, current, damage):
    run("backup")
    run("backup")
    damaged = DAMAGE[damage](current.read_bytes())
    for path in (current, backups.list_backups(current.parent)[0].path):
        path.write_bytes(damaged)
    status, said = run("link", "--host", "127.0.0.1")
    assert (status, said.count("\n"), "damaged" in said) == (1, 1, True)
    assert run("restore")[0] == 0
    assert backups.games_in(current) == 8
    (aside,) = (current.parent / "backups").glob("*-unreadable.db")
    assert aside.read_bytes() == damaged


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_bad_backup_is_not_restored(run, current, tmp_path, damage):
    before = current.read_bytes()
    (tmp_path / "bad.db").write_bytes(DAMAGE[damage](before))
    status, said = run("restore", tmp_path / "bad.db")
    assert (status, "Cannot restore" in said, current.read_bytes()) == (1, True, before)


def test_while_the_folder_is_in_use_backup_works_and_restore_is_refused(run, current, tmp_path):
    with closing(Store(tmp_path)):
        assert run("backup", tmp_path / "copy.db")[0] == 0
        assert "is running" in run("restore", tmp_path / "copy.db")[1]
    assert run("restore", tmp_path / "copy.db")[0] == 0


def test_backup_never_overwrites_a_file(run, current):
    assert "there already" in run("backup", current)[1]


def test_a_folder_with_no_scores_has_nothing_to_back_up_or_restore(run):
    assert "no scores" in run("backup")[1]
    assert "no backups" in run("restore")[1]
