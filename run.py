#!/usr/bin/env python3
"""Set Scorekeeper up in `.venv`, then run it. Needs nothing but Python.

python3 run.py          serve the app on the home network
python3 run.py test     run the tests; further arguments go to pytest
python3 run.py ...      anything else goes to the `scorekeeper` command
"""

from __future__ import annotations

import ast
import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)
IN_PARALLEL = ("--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal")


def succeeds(*command: str | Path) -> bool:
    # Standard input and output belong to the command that is about to run, such as `judge`.
    return subprocess.run(command, stdin=subprocess.DEVNULL, stdout=sys.stderr, check=False).returncode == 0


def made_by_this_python() -> bool:
    """One that another Python made may not start at all, and its compiled packages fit no other."""
    question = "import sys; print(ascii((sys.version, sys.base_prefix)))"
    try:
        answer = subprocess.run(
            [PYTHON, "-I", "-S", "-c", question], stdin=subprocess.DEVNULL, capture_output=True, check=False
        )
        version, prefix = ast.literal_eval(answer.stdout.decode())
        return bool(version == sys.version and Path(prefix).samefile(sys.base_prefix))
    except (OSError, SyntaxError, ValueError):
        return False


def make_environment() -> None:
    if VENV.is_symlink():
        # Clearing it would empty a folder that belongs to something else.
        sys.exit(f"{VENV} is a link to an environment that this Python cannot use. Remove the link.")
    print("Making a private Python environment in .venv ...", file=sys.stderr)
    if not succeeds(sys.executable, "-m", "venv", "--clear", VENV):
        sys.exit(f"Could not make {VENV}. On Debian or Ubuntu, first run: sudo apt install python3-venv")


def install(requirements: str) -> None:
    wanted = hashlib.sha256((ROOT / requirements).read_bytes()).hexdigest()
    stamp = VENV / f"{requirements}.sha256"
    ours = made_by_this_python()
    if ours and stamp.exists() and stamp.read_text() == wanted:
        return
    if not ours or not any(PYTHON.parent.glob("pip*")):
        make_environment()
    print("Installing what Scorekeeper needs. This takes a minute, once ...", file=sys.stderr)
    pip = ("-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--require-hashes")
    if not succeeds(PYTHON, *pip, "-r", ROOT / requirements):
        sys.exit("The install did not finish. Check the internet connection, then run this again.")
    stamp.write_text(wanted)


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Scorekeeper needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if arguments[:1] == ["test"]:
        install("requirements-dev.txt")
        os.chdir(ROOT)
        # The tests start the app many times over, and each start would compile it afresh.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        command = [str(PYTHON), "-m", "pytest", *IN_PARALLEL, *arguments[1:]]
    else:
        install("requirements.txt")
        command = [str(PYTHON), "-P", "-m", "scorekeeper", *arguments]
    os.environ["PYTHONPATH"] = str(ROOT)
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Ctrl+C reaches the command too. Interrupted here, `call` would kill it during its last backup.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
