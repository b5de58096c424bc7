"""Pyodide through npm and wheels through pip: pinned, checked by their hashes, and fetched only once."""

import base64
import hashlib
import re
import sys
import tarfile
from collections.abc import Iterable
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from platformdirs import user_cache_path

from scorekeeper.folders import REQUIREMENTS
from scorekeeper.hosts.browser.site import programs
from scorekeeper.hosts.browser.site.errors import BuildError

PYODIDE = "314.0.7"
PYTHON = "3.14"
_PYODIDE_SHA512 = "0YvXxEhfEdpLfb/XkM2BFAeMROq0iMUX2bzzH9pOttyMcWkwq+HbE5uyuGD82LN7y2q+SNvi/6V5JEsOlD2R1A=="
# MarkupSafe and the minifiers have neither a Pyodide wheel nor a pure one. Any other of their wheels
# holds the same Python, which runs without the compiled part.
_PLATFORMS = ("pyemscripten_2026_0_wasm32", "manylinux2014_x86_64", "manylinux1_x86_64")
_NO_NETWORK = "Check the internet connection, then try again."


@dataclass(frozen=True)
class PinnedPackage:
    name: str
    version: str
    hashes: tuple[str, ...]

    def requirement(self) -> str:
        return " ".join([f"{self.name}=={self.version}", *(f"--hash=sha256:{one}" for one in self.hashes)])


def cache_folder() -> Path:
    return user_cache_path("scorekeeper", appauthor=False, ensure_exists=True)


def pyodide_files(cache: Path) -> dict[str, bytes]:
    """What the npm package holds, by name."""
    archive = cache / f"pyodide-{PYODIDE}.tgz"
    if not _is_pinned_pyodide(archive):
        with TemporaryDirectory(dir=cache) as scratch:
            programs.run(
                *(programs.find("npm"), "pack", f"pyodide@{PYODIDE}", "--pack-destination", scratch),
                failure=f"npm could not fetch Pyodide {PYODIDE}. {_NO_NETWORK}",
            )
            fetched = Path(scratch, archive.name)
            if not _is_pinned_pyodide(fetched):
                raise BuildError(f"What npm fetched is not Pyodide {PYODIDE}: its hash differs.")
            fetched.replace(archive)
    with tarfile.open(archive) as package:
        return {Path(item.name).name: file.read() for item in package if (file := package.extractfile(item))}


def wheels(projects: Iterable[str], cache: Path) -> dict[str, Path]:
    """The wheels of these projects and of all that they require, at the versions of requirements.txt."""
    pins = read_pins(REQUIREMENTS.read_text("utf-8"))
    found: dict[str, Path] = {}
    wanted = set(map(normalised, projects))
    while wave := [pins[name] for name in sorted(wanted - found.keys()) if name in pins]:
        if missing := [pin for pin in wave if not _cached_wheel(pin, cache)]:
            _download(missing, cache)
        for pin in wave:
            wheel = _cached_wheel(pin, cache)
            if not wheel:
                raise BuildError(f"pip fetched no wheel of {pin.name} {pin.version} with a pinned hash.")
            found[pin.name] = wheel
            wanted |= _required_by(wheel)
    return found


def read_pins(requirements: str) -> dict[str, PinnedPackage]:
    """Leaves out those with a marker, which only some systems need."""
    lines = re.findall(r"^([\w.-]+)==(\S+) +(--hash.*)", re.sub(r"\\\r?\n", "", requirements), re.MULTILINE)
    return {
        name: PinnedPackage(name, version, tuple(re.findall(r"sha256:(\w+)", rest)))
        for name, version, rest in lines
    }


def normalised(project: str) -> str:
    return re.sub(r"[-_.]+", "-", project).lower()


def _is_pinned_pyodide(archive: Path) -> bool:
    wanted = base64.b64decode(_PYODIDE_SHA512)
    return archive.is_file() and hashlib.sha512(archive.read_bytes()).digest() == wanted


def _cached_wheel(pin: PinnedPackage, cache: Path) -> Path | None:
    named = (path for path in cache.glob("*.whl") if normalised(path.name.partition("-")[0]) == pin.name)
    return next((path for path in named if hashlib.sha256(path.read_bytes()).hexdigest() in pin.hashes), None)


def _download(pins: list[PinnedPackage], cache: Path) -> None:
    if not find_spec("pip"):
        raise BuildError(f"Building the site needs pip. Run: {sys.executable} -m ensurepip")
    with TemporaryDirectory(dir=cache) as scratch:
        listed = Path(scratch, "requirements.txt")
        listed.write_text("\n".join(pin.requirement() for pin in pins))
        programs.run(
            *(sys.executable, "-m", "pip", "download", "--disable-pip-version-check", "--no-deps"),
            *("--require-hashes", "--only-binary=:all:", f"--python-version={PYTHON}"),
            *(f"--platform={platform}" for platform in _PLATFORMS),
            *("--requirement", listed, "--dest", scratch),
            failure=f"pip could not fetch the pinned packages. {_NO_NETWORK}",
        )
        for wheel in Path(scratch).glob("*.whl"):
            wheel.replace(cache / wheel.name)


def _required_by(wheel: Path) -> set[str]:
    with ZipFile(wheel) as archive:
        name = next(name for name in archive.namelist() if re.fullmatch(r"[^/]+\.dist-info/METADATA", name))
        required = re.findall(r"^Requires-Dist: ([\w.-]+)(.*)", archive.read(name).decode(), re.MULTILINE)
    return {normalised(project) for project, condition in required if "extra" not in condition}
