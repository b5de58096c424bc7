"""The data folder that a command works on."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from scorekeeper.cli.errors import Failure
from scorekeeper.folders import default_data_folder
from scorekeeper.services import Services
from scorekeeper.storage.errors import StorageFault
from scorekeeper.wording.language import say


@contextmanager
def data_folder(options: Namespace) -> Iterator[Path]:
    folder: Path = (options.data or default_data_folder()).expanduser().absolute()
    try:
        yield folder
    except StorageFault as fault:
        raise Failure(f"{folder}: {say(fault.reason)}") from None


@contextmanager
def services_for(options: Namespace) -> Iterator[Services]:
    with data_folder(options) as folder, closing((services := Services(folder)).store):
        yield services
