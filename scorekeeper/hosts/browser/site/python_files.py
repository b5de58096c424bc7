"""The files that the phone's Python sees: the standard library, the libraries and the app."""

import ast
import hashlib
import json
import re
import shutil
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from importlib.metadata import packages_distributions
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from scorekeeper.folders import PACKAGE, TEMPLATES
from scorekeeper.hosts.browser.site import downloads, programs
from scorekeeper.hosts.browser.site.bundles import Files
from scorekeeper.wording.language import LANGUAGES, compiled_catalogue

_LIB = f"/lib/python{downloads.PYTHON}"
_APP = "/app"
PYTHONPATH = f"{_APP}:{_LIB}"
_PRECOMPILE = Path(__file__).with_name("precompile.mjs")
_BYTECODE = f"cpython-{downloads.PYTHON.replace('.', '')}.opt-2.pyc"
# The workbook readers are half a megabyte, which would take the download past its limit.
_NOT_FOR_PHONES = re.compile(
    r"(cli|hosts/server|hosts/browser/site|templates|static)/|__main__|.*\.(pyc|po|txt)$"
    r"|exchange/spreadsheet/formats/workbook"
)
#: Large parts that the app has no use for. A module that it does load is kept, whatever this says.
_UNUSED = re.compile(
    r"""(_pyrepl|_pydecimal|_pyio|_pydatetime|asyncio|bdb|concurrent/(interpreters|futures/process)|ctypes|curses
        |dbm|doctest|ftplib|imaplib|logging/(config|handlers)|mailbox|multiprocessing|optparse|pdb|pickletools
        |poplib|pydoc|smtplib|tarfile|trace\.|turtle|unittest|xml|xmlrpc
        |site-packages/(
            pydantic/(v1/|mypy|experimental/)|werkzeug/debug/|wtforms/locale/|sqlite_utils/cli|babel/messages/
            |dateutil/zoneinfo/
        )
        |licences/[^/]+/(RECORD|METADATA|WHEEL|sboms/)
        |.*(\.(pyi|c|typed)$|linux-gnu[.]so$|/tests?/)
    )""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class PythonFiles:
    """Each is keyed by the path on the phone. The app is apart because it changes far more often."""

    #: What Python loads before it can run anything, and so before it can unpack the rest.
    boot: Files
    libraries: Files
    app: Files
    #: The compiled modules that the app loads as it starts.
    extensions: list[str]


def python_files(pyodide: Files, cache: Path) -> PythonFiles:
    with TemporaryDirectory() as scratch:
        app, report = Path(scratch, "app"), Path(scratch, "report.json")
        _copy_app(app / "scorekeeper")
        imported = sorted(set(_imports(app)))
        owners = packages_distributions()
        projects = {project for module in imported for project in owners.get(module.partition(".")[0], ())}
        runtime = _unpacked_runtime(pyodide, downloads.wheels(projects - {"scorekeeper"}, cache), cache)
        programs.run(
            *(programs.find("node"), _PRECOMPILE, _LIB, runtime, app, report),
            *imported,
            failure="The app did not start in Pyodide, which needs Node.js 20 or later.",
        )
        seen = json.loads(report.read_text("utf-8"))
        loaded = set(seen["loaded"])
        libraries = _needed(_collect(runtime / "lib", _LIB, loaded), loaded)
        boot = {name: libraries.pop(name) for file in seen["boot"] if (name := f"{file}c") in libraries}
        return PythonFiles(
            boot,
            libraries,
            _collect(app, _APP, loaded),
            [file for file in seen["at_start"] if file.endswith(".so")],
        )


def _copy_app(target: Path) -> None:
    for path in PACKAGE.rglob("*"):
        name = path.relative_to(PACKAGE).as_posix()
        if path.is_file() and not _NOT_FOR_PHONES.match(name):
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, target / name)
    shutil.copytree(TEMPLATES, target / "templates")
    (target / "wording/locales").mkdir(exist_ok=True)
    for code in LANGUAGES:
        if catalogue := compiled_catalogue(code):
            (target / f"wording/locales/{code}.mo").write_bytes(catalogue)


def _imports(app: Path) -> Iterator[str]:
    """Every module that the app names, wherever in a file it does so."""
    for path in app.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module:
                yield node.module


def _unpacked_runtime(pyodide: Files, wheels: dict[str, Path], cache: Path) -> Path:
    """Kept from one build to the next, with the bytecode that is slow to make."""
    recipe = [path.read_text("utf-8") for path in (Path(__file__), _PRECOMPILE)]
    names = " ".join([downloads.PYODIDE, *sorted(wheel.name for wheel in wheels.values()), *recipe])
    runtime = cache / f"runtime-{hashlib.sha256(names.encode()).hexdigest()[:12]}"
    if not runtime.exists():
        with TemporaryDirectory(dir=cache) as scratch:
            fresh = Path(scratch, "runtime")
            ZipFile(BytesIO(pyodide["python_stdlib.zip"])).extractall(fresh / "lib")
            for wheel in wheels.values():
                with ZipFile(wheel) as archive:
                    archive.extractall(fresh / "lib/site-packages")
            # Pyodide makes no snapshot once it has found an installed project. The licences still travel.
            (fresh / "lib/licences").mkdir()
            for about in (fresh / "lib/site-packages").glob("*.dist-info"):
                about.rename(fresh / "lib/licences" / about.name)
            for name, content in pyodide.items():
                (fresh / name).write_bytes(content)
            ZipFile(fresh / "empty.zip", "w").close()
            # Another build may have got there first.
            with suppress(OSError):
                fresh.rename(runtime)
    return runtime


def _collect(folder: Path, mounted_at: str, loaded: set[str]) -> Files:
    """What the app loads goes as bytecode, which is quick. The rest goes as source, which is smaller."""
    files = {}
    for path in sorted(folder.rglob("*")):
        name = f"{mounted_at}/{path.relative_to(folder).as_posix()}"
        if name in loaded and path.suffix == ".py":
            bytecode = (path.parent / "__pycache__" / f"{path.stem}.{_BYTECODE}").read_bytes()
            # With the source's date blanked, the same source makes the same download.
            files[f"{name}c"] = bytecode[:8] + bytes(8) + bytecode[16:]
        elif path.is_file() and path.parent.name != "__pycache__":
            files[name] = path.read_bytes()
    return files


def _needed(libraries: Files, loaded: set[str]) -> Files:
    used = {package for file in loaded if (package := _package_of(file))}
    locales = {"root"} | {part for _, code in LANGUAGES.values() for part in (code, code.partition("_")[0])}

    def is_needed(name: str) -> bool:
        if name.removesuffix("c") in loaded or name in loaded:
            return True
        if "/babel/locale-data/" in name:
            return Path(name).stem in locales
        package = _package_of(name)
        return (not package or package in used) and not _UNUSED.match(name.removeprefix(f"{_LIB}/"))

    return {name: content for name, content in libraries.items() if is_needed(name)}


def _package_of(file: str) -> str | None:
    """None for the standard library. A project's licence counts as its package's."""
    found = re.match(rf"{_LIB}/(?:site-packages|licences)/(\w+)", file)
    return found[1].lower() if found else None
