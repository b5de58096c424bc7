"""A setting is declared in a copy of the package, which then reads what each release wrote."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[3]
SECTION = "class BookSettings(Section):\n"
DECLARATION = '    trial: Annotated[int, WholeNumber(3, 12), N_("A trial")] = 7\n'


def test_a_new_setting_needs_no_migration_and_splits_no_standings(tmp_path):
    shutil.copytree(ROOT / "scorekeeper", tmp_path / "scorekeeper")
    schema = tmp_path / "scorekeeper" / "rules" / "settings" / "schema.py"
    schema.write_text(schema.read_text("utf-8").replace(SECTION, SECTION + DECLARATION), "utf-8")
    checked = subprocess.run(
        [sys.executable, Path(__file__).with_name("check_added_setting.py"), ROOT / "tests/storage/kept"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
        check=False,
    )
    assert checked.returncode == 0, checked.stderr
    assert "0.1.0" in checked.stdout.split()
