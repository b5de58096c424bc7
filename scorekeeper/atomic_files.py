"""Writing a file so that it is whole and on the disk, or else as it was."""

import errno
import os
import secrets
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

PRIVATE = 0o600
_ORDINARY = 0o666
_PARTIAL = ".scorekeeper-partial"
_ABANDONED_AFTER_SECONDS = 3600


def write_atomically(path: Path, content: bytes, mode: int = _ORDINARY) -> None:
    """A file that is there keeps its permissions and its symbolic links. A new one gets `mode`."""
    target = _file_behind(path)
    if target is None:
        # Appending keeps what the shell's `>>` was meant to keep.
        with path.open("ab") as stream:
            stream.write(content)
        return
    replacing = target.exists()
    if replacing and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    with staging_file(target.parent, PRIVATE if replacing else mode) as partial:
        partial.write_bytes(content)
        if replacing:
            _copy_permissions(target, partial)
        publish(partial, target)


@contextmanager
def staging_file(folder: Path, mode: int = PRIVATE) -> Iterator[Path]:
    """An empty file to fill and `publish`. It is removed if that does not happen."""
    for left_by_a_kill in folder.glob(f"*{_PARTIAL}"):
        with suppress(OSError):
            if time.time() - left_by_a_kill.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
                left_by_a_kill.unlink()
    partial = folder / f"{secrets.token_hex(8)}{_PARTIAL}"
    partial.touch(mode, exist_ok=False)
    try:
        yield partial
    finally:
        partial.unlink(missing_ok=True)


def publish(partial: Path, target: Path) -> None:
    with partial.open("r+b") as file:
        os.fsync(file.fileno())
    partial.replace(target)
    # The new name must reach the disk too. Windows and some USB sticks cannot sync a folder.
    with suppress(OSError):
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _file_behind(path: Path) -> Path | None:
    """None for what cannot be replaced: a pipe, a device, or an open file such as /dev/stdout."""
    with suppress(FileNotFoundError):
        path.stat()  # Refuses links that go round in a circle.
        if not path.is_file():
            return None
    if path.parent.resolve() == Path("/dev/fd").resolve():
        return None
    return _file_behind(path.parent / path.readlink()) if path.is_symlink() else path


def _copy_permissions(old: Path, new: Path) -> None:
    # Only root may give a file away, and a USB stick has neither owners nor modes.
    if sys.platform != "win32":
        was = old.stat()
        for owner, group in ((-1, was.st_gid), (was.st_uid, -1)):
            with suppress(OSError):
                os.chown(new, owner, group)
    with suppress(OSError):
        shutil.copymode(old, new)
