"""`scorekeeper backup` and `scorekeeper restore`."""

import os
from argparse import Namespace
from pathlib import Path

from scorekeeper.cli.data_folder import data_folder
from scorekeeper.cli.errors import CommandError
from scorekeeper.cli.files import read_file
from scorekeeper.parsing.phrases import N_
from scorekeeper.storage.backup import backups
from scorekeeper.storage.backup.restore import is_lost, restore_backup
from scorekeeper.storage.errors import DAMAGED, FOREIGN, NEWER, StorageError
from scorekeeper.wording.language import _, ngettext

_WHY_UNRESTORABLE = {
    DAMAGED: N_("damaged, or not a database"),
    NEWER: N_("from a newer Scorekeeper"),
    FOREIGN: N_("not a Scorekeeper backup"),
}


def backup(options: Namespace) -> None:
    to: Path | None = options.to and options.to.expanduser()
    with data_folder(options) as folder:
        if to:
            _check_destination(to)
        print(_("Backed up to {path}", path=backups.make_on_request(folder, to)))


def restore(options: Namespace) -> None:
    with data_folder(options) as folder:
        if options.file:
            _restore(folder, _find(folder, options.file.expanduser()))
            return
        paths = [found.path for found in backups.list_backups(folder)]
        if not paths:
            raise CommandError(_("There are no backups in {folder}.", folder=folder / backups.BACKUPS))
        if is_lost(folder):
            _restore(folder, _newest_restorable(folder, paths))
            return
        print(_("Backups in {folder}, newest first:", folder=folder / backups.BACKUPS))
        for path in paths:
            print(f"  {path.name:<48} {_contents(path)[1]}")
        print(_("Nothing was changed. To go back to one, give its name after “scorekeeper restore”."))


def _check_destination(to: Path) -> None:
    place = to if os.path.isdir(to) else to.parent  # noqa: PTH112 (`is_dir` raises where it may not look)
    if not (os.access(place, os.W_OK | os.X_OK) and place.is_dir()):
        raise CommandError(_("{path} is not a folder that can be written.", path=place))
    if place != to and os.path.lexists(to):
        raise CommandError(_("{path} is there already. Choose another name.", path=to))


def _find(folder: Path, file: Path) -> Path:
    among_backups = folder / backups.BACKUPS / file
    return among_backups if not os.path.lexists(file) and os.path.lexists(among_backups) else file


def _newest_restorable(folder: Path, paths: list[Path]) -> Path:
    for path in paths:
        if _contents(path)[0]:
            return path
    raise CommandError(_("None of the backups in {folder} can be restored.", folder=folder / backups.BACKUPS))


def _restore(folder: Path, path: Path) -> None:
    read_file(path, 1)
    restorable, contents = _contents(path)
    if not restorable:
        raise CommandError(
            _("Cannot restore {path}: {reason}. Nothing was changed.", path=path, reason=contents)
        )
    if aside := restore_backup(folder, path):
        print(_("The data that was there is set aside as {path}", path=aside))
    print(_("Restored {path}: {games}.", path=path, games=contents))


def _contents(path: Path) -> tuple[bool, str]:
    """Whether a backup can be restored, and what it holds or what is wrong with it."""
    try:
        return True, ngettext("{n} game", "{n} games", backups.games_in(path))
    except StorageError as error:
        return False, _(_WHY_UNRESTORABLE.get(error.reason, N_("locked or unreadable")))
