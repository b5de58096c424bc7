"""`run.py` in a checkout of its own, with nothing to download and commands that echo their input."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.serving import ROOT


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    folder = tmp_path_factory.mktemp("my games")
    shutil.copy(ROOT / "run.py", folder)
    for module in ("scorekeeper", "pytest"):
        echo = f"import sys; print('{module}', *sys.argv[1:], sys.stdin.read()); sys.exit(2)"
        (folder / f"{module}.py").write_text(echo)
    (folder / "requirements-dev.txt").touch()
    return folder


def run_py(checkout, *arguments):
    command = [sys.executable, checkout / "run.py", *arguments]
    return subprocess.run(command, cwd=checkout.parent, input="a question", capture_output=True, text=True)


def test_it_sets_up_once_on_standard_error_and_hands_over_to_the_command(checkout):
    (checkout / "requirements.txt").write_text("# nothing")
    first, second = (run_py(checkout, "judge", "-") for _ in range(2))
    assert (first.returncode, first.stdout) == (2, "scorekeeper judge - a question\n")
    assert "Installing" in first.stderr
    assert (second.stdout, second.stderr) == (first.stdout, "")


def test_test_goes_to_pytest(checkout):
    said = run_py(checkout, "test", "-q").stdout
    assert said.startswith("pytest --numprocesses=auto")
    assert " -q " in said


def test_an_install_that_fails_says_so_and_runs_nothing(checkout):
    (checkout / "requirements.txt").write_text("--no-such-option")
    failed = run_py(checkout)
    assert (failed.returncode, failed.stdout) == (1, "")
    assert "The install did not finish" in failed.stderr


def as_if_made_by(python, script):
    python.unlink()
    python.write_text(f"#!/bin/sh\n{script}\n")
    python.chmod(0o755)


@pytest.mark.skipif(os.name == "nt", reason="the other Python is played by a shell script")
@pytest.mark.parametrize(
    "script",
    [f"echo \"('3.9.2', '{sys.base_prefix}')\"", "exit 127"],
    ids=["another version", "one that is gone"],
)
def test_an_environment_that_another_python_made_is_made_again(checkout, script):
    (checkout / "requirements.txt").write_text("# nothing")
    run_py(checkout)
    as_if_made_by(checkout / ".venv/bin/python", script)
    again = run_py(checkout, "judge")
    assert "Making a private Python environment" in again.stderr
    assert again.stdout == "scorekeeper judge a question\n"


@pytest.mark.skipif(os.name == "nt", reason="links take a privilege on Windows")
def test_an_environment_behind_a_link_is_never_cleared(tmp_path):
    (tmp_path / "theirs").mkdir()
    (tmp_path / "theirs/precious").touch()
    (tmp_path / ".venv").symlink_to("theirs")
    (tmp_path / "requirements.txt").touch()
    shutil.copy(ROOT / "run.py", tmp_path)
    assert "Remove the link" in run_py(tmp_path).stderr
    assert (tmp_path / "theirs/precious").exists()


@pytest.mark.skipif(os.name == "nt", reason="Ctrl+C is played by a POSIX signal")
def test_where_it_waits_for_the_command_as_on_windows_ctrl_c_lets_the_command_finish(tmp_path):
    shutil.copy(ROOT / "run.py", tmp_path)
    (tmp_path / "scorekeeper.py").write_text(
        "import os, signal, time; os.kill(os.getppid(), signal.SIGINT); time.sleep(0.5); print('backed up')"
    )
    as_on_windows = (
        "import os, run, sys, types; run.os = types.SimpleNamespace(name='nt', environ=os.environ);"
        "run.install = print; run.PYTHON = sys.executable; sys.exit(run.main([]))"
    )
    ran = subprocess.run([sys.executable, "-c", as_on_windows], cwd=tmp_path, capture_output=True, text=True)
    assert (ran.returncode, "backed up" in ran.stdout) == (0, True)
