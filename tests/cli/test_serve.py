import os
import re
import signal
import socket
import subprocess

import pytest

from tests.serving import ROOT, SCOREKEEPER, Server

LOOPBACK = ("--host", "127.0.0.1")


def home_key(run, data):
    return re.search("/h/([0-9a-f]+)", run("link", *LOOPBACK, "--data", data).out)[1]


def test_link_prints_a_code_and_the_same_link_every_time(run, tmp_path):
    status, out, _ = run("link", *LOOPBACK, "--port", 9000, "--data", tmp_path)
    assert (status, "█" in out) == (0, True)
    assert f"http://127.0.0.1:9000/h/{home_key(run, tmp_path)}" in out


def test_a_port_in_use_gets_one_line(run, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        status, out, err = run("serve", *LOOPBACK, "--port", port, "--data", tmp_path)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert f"Port {port} is in use" in err


def test_a_data_folder_that_cannot_be_written_gets_one_line(run, tmp_path):
    # Permissions do not stop root, but a file in the way stops anyone.
    (tmp_path / "file").touch()
    data = tmp_path / "file" / "data"
    status, out, err = run(*LOOPBACK, "--port", 0, "--data", data)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert f"{data}: The data folder cannot be written" in err


def test_without_pango_it_serves_and_says_what_to_install_and_no_log_holds_the_key(run, tmp_path, no_pango):
    with Server(tmp_path / "data", env=no_pango) as server:
        key = home_key(run, server.data)
        assert server.fetch("GET", f"/h/{key}")[0] == 200
        assert b"<table" in server.fetch("GET", "/sheet.pdf")[1]
        server.process.terminate()
        logged = server.process.stdout.read() + server.log.read_text(encoding="utf-8")
    assert "PDFs need Pango" in logged
    assert "scorekeeper link" in logged
    assert key not in logged


@pytest.mark.skipif(os.name == "nt", reason="Windows has no pseudo-terminals")
def test_in_a_terminal_it_shows_the_link_and_its_code_and_stops_quietly(run, tmp_path):
    screen, terminal = os.openpty()
    no_desktop = os.environ | {"DISPLAY": "", "WAYLAND_DISPLAY": "", "BROWSER": "true"}
    command = [*SCOREKEEPER, *LOOPBACK, "--port", "0", "--data", tmp_path]
    with (
        subprocess.Popen(
            command, cwd=ROOT, env=no_desktop, stdout=terminal, stderr=subprocess.PIPE
        ) as serving,
        os.fdopen(screen, encoding="utf-8") as lines,
    ):
        os.close(terminal)
        try:
            shown = ""
            while "/h/" not in shown:
                shown += next(lines)
        finally:
            serving.send_signal(signal.SIGTERM)
        assert b"Traceback" not in serving.stderr.read()
    assert "█" in shown
    assert f"/h/{home_key(run, tmp_path)}" in shown
