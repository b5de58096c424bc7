import os
import sqlite3
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest

from scorekeeper.storage.database import file_uri
from scorekeeper.storage.store import Store


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (r"C:\Users\Inês\my games.db", "file:///C:/Users/In%C3%AAs/my%20games.db"),
        (r"\\nas\family\cards.db", "file:////nas/family/cards.db"),
        (r"\\?\C:\cards.db", "file:////%3F/C:/cards.db"),
    ],
)
def test_a_windows_path_becomes_a_uri_that_sqlite_takes(path, uri):
    assert file_uri(PureWindowsPath(path)) == uri
    # A URI with a host is refused before any file is looked for.
    with closing(sqlite3.connect(f"{uri}?mode=memory", uri=True)) as connection:
        assert connection.execute("SELECT 1").fetchone() == (1,)


@pytest.mark.skipif(os.name == "nt", reason="Windows allows no question mark in a name")
def test_a_folder_may_start_with_two_slashes_and_hold_a_uris_punctuation(tmp_path):
    Store(Path(f"/{tmp_path}/Inês #1? 100%20")).close()
    assert (tmp_path / "Inês #1? 100%20" / "scorekeeper.db").stat().st_size
