import subprocess
import sys

from tests.serving import ROOT


def test_a_game_is_played_and_a_file_imported_with_no_thread_process_or_socket(tmp_path):
    command = [sys.executable, "-m", "tests.hosts.play_without_a_host", tmp_path]
    ran = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
