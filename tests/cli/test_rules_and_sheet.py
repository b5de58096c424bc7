import tomllib

import pytest
from pypdf import PdfReader

from scorekeeper.rules.settings.rule_sets import BUILT_IN
from tests.games import pdf_text


@pytest.fixture
def ours(tmp_path):
    file = tmp_path / "ours.toml"
    file.write_text('name = "Chez Inês"\nextends = "family"\nbooks.clean = 750\n', encoding="utf-8")
    return file


def test_rules_lists_the_built_in_sets(run):
    assert [line.split()[0] for line in run("rules").out.splitlines()] == list(BUILT_IN)


def test_rules_prints_every_setting_in_force_as_a_file_that_it_reads_back(run, ours):
    printed = run("rules", ours).out
    settings = tomllib.loads(printed)
    assert (settings["books"]["clean"], settings["threes"]["red_held"]) == (750, 300)
    ours.write_text(printed, encoding="utf-8")
    assert run("rules", ours) == (0, printed, "")


def test_rules_names_the_slip_in_a_name_or_a_file(run, ours):
    ours.write_text("books.claen = 750")
    for source, advice in (("clasic", "“classic”"), (ours, "books.claen")):
        status, out, err = run("rules", source)
        assert (status, out, advice in err) == (2, "", True)


@pytest.mark.usefixtures("pango")
def test_sheet_writes_a_blank_sheet_from_a_tables_own_rules(run, ours, tmp_path):
    out = tmp_path / "sheet.pdf"
    assert run("sheet", "--rules", ours, "-o", out, "--paper", "A4", "--lang", "en") == (0, "", "")
    assert all(said in pdf_text(out.read_bytes()) for said in ("Chez Inês", "750"))
    assert [round(page.mediabox.width) for page in PdfReader(out).pages] == [595]


def test_sheet_without_pango_says_what_to_install_and_writes_nothing(run, no_pango, monkeypatch, tmp_path):
    monkeypatch.syspath_prepend(no_pango["PYTHONPATH"])
    status, _, err = run("sheet", "-o", tmp_path / "sheet.pdf")
    assert (status, "PDFs need Pango" in err, (tmp_path / "sheet.pdf").exists()) == (1, True, False)


@pytest.mark.parametrize(
    ("flags", "advice"),
    [
        (["--paper", "a5"], "--paper"),
        (["--sides", "13"], "2 to 12"),
        (["--sides", "3", "--players", "2"], "more sides"),
    ],
)
def test_sheet_refuses_what_it_cannot_print(run, tmp_path, flags, advice):
    status, _, err = run("sheet", "-o", tmp_path / "sheet.pdf", *flags)
    assert status
    assert advice in err
