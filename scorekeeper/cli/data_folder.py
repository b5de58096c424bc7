"""The data folder that a command works on."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from scorekeeper.cli.errors import CommandError
from scorekeeper.folders import default_data_folder
from scorekeeper.hosts.server.backup_schedule import services_with_backups
from scorekeeper.services import Services
from scorekeeper.storage.errors import StorageError
from scorekeeper.wording.language import say


@contextmanager
def data_folder(options: Namespace) -> Iterator[Path]:
    folder: Path = (options.data or default_data_folder()).expanduser().absolute()
    try:
        yield folder
    except StorageError as error:
        raise CommandError(f"{folder}: {say(error.reason)}") from None


@contextmanager
def services_for(options: Namespace) -> Iterator[Services]:
    with data_folder(options) as folder, services_with_backups(folder) as (services, _schedule):
        yield services
