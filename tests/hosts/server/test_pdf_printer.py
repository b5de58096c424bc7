import os
import select
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from io import BytesIO

import psutil
import pytest
from markupsafe import Markup
from pypdf import PdfReader

from scorekeeper.hosts.server.pdf_printer import PdfPrinter, pango_advice
from scorekeeper.rules.settings.rule_sets import built_in
from scorekeeper.sheets import (
    MOST_COPIES,
    PdfUnavailable,
    PrintFailed,
    PrintOptions,
    Sheet,
    blank_sheet,
    rules_card,
)
from scorekeeper.wording.language import say

#: Stands in for WeasyPrint. Its "PDF" is the worker's process id, unless the sheet asks it to misbehave.
STAND_IN = """
import os, time

class HTML:
    def __init__(self, string, url_fetcher):
        self.html = string

    def write_pdf(self, pdf_tags, font_config):
        print("Noise on standard output", flush=True)
        if "CRASH" in self.html:
            os._exit(11)
        if "RAISE" in self.html:
            raise RuntimeError
        if "HANG" in self.html:
            if "ANNOUNCE" in os.environ:
                os.write(os.open(os.environ["ANNOUNCE"], os.O_WRONLY), b"!")
            time.sleep(30)
        if "PRIORITY" in self.html:
            return str(os.nice(0)).encode()
        return str(os.getpid()).encode()
"""
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Uses POSIX priorities or named pipes.")


def sheet_of(html):
    return Sheet("Test", Markup(html), (), "en")


def wait_until_gone(process):
    deadline = time.monotonic() + 10
    while process.is_running():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    package = tmp_path / "weasyprint"
    (package / "text").mkdir(parents=True)
    (package / "__init__.py").write_text(STAND_IN)
    (package / "urls.py").write_text("URLFetcher = dict")
    (package / "text" / "fonts.py").write_text("FontConfiguration = dict")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.syspath_prepend(tmp_path)
    return package


@pytest.fixture
def printer(stand_in):
    with closing(PdfPrinter()) as printer:
        yield printer


def test_the_worker_stays_warm_even_after_a_sheet_that_fails(printer):
    worker = printer.pdf(sheet_of("one"))
    with pytest.raises(PrintFailed):
        printer.pdf(sheet_of("RAISE"))
    assert printer.pdf(sheet_of("two")) == worker
    assert int(worker) != os.getpid()


def test_a_crash_costs_one_sheet(printer):
    worker = printer.pdf(sheet_of("one"))
    with pytest.raises(PrintFailed) as failure:
        printer.pdf(sheet_of("CRASH"))
    assert "could not be made" in say(failure.value.reason)
    assert printer.pdf(sheet_of("two")) != worker


def test_a_worker_that_dies_while_idle_costs_no_sheet(printer):
    worker = psutil.Process(int(printer.pdf(sheet_of("one"))))
    worker.kill()
    wait_until_gone(worker)
    assert int(printer.pdf(sheet_of("two"))) != worker.pid


def test_no_process_is_kept_until_something_is_printed(printer):
    before = set(psutil.Process().children())
    assert printer.available()
    assert set(psutil.Process().children()) <= before


def test_a_sheet_that_takes_too_long_is_given_up(stand_in):
    with closing(PdfPrinter(timeout=1)) as printer:
        worker = psutil.Process(int(printer.pdf(sheet_of("one"))))
        with pytest.raises(PrintFailed) as failure:
            printer.pdf(sheet_of("HANG"))
        wait_until_gone(worker)
        assert "too long" in say(failure.value.reason)
        assert printer.pdf(sheet_of("next")).isdigit()


def test_too_many_pages_are_refused_before_any_is_made(printer):
    for sheet in (
        blank_sheet(built_in("remastered"), 12, 12, PrintOptions(copies=20)),
        sheet_of("a " * 30_001),
    ):
        with pytest.raises(PrintFailed) as failure:
            printer.pdf(sheet)
        assert "too many pages" in say(failure.value.reason)


def test_the_most_copies_of_a_one_page_sheet_are_not_too_many(printer):
    rules, layout = built_in("remastered"), PrintOptions(copies=MOST_COPIES)
    assert printer.pdf(blank_sheet(rules, 4, 8, layout))
    assert printer.pdf(rules_card(rules, 4, False, layout))


@pytest.mark.parametrize("checked_first", [True, False])
def test_without_pango_the_printer_says_what_to_install(printer, stand_in, checked_first):
    (stand_in / "__init__.py").write_text("print('Advice'); raise OSError('cannot load library')")
    if checked_first:
        assert not printer.available()
    with pytest.raises(PdfUnavailable) as failure:
        printer.pdf(sheet_of("one"))
    assert say(failure.value.reason) == pango_advice()
    assert not printer.available()


@pytest.mark.parametrize(("system", "command"), [("linux", "apt"), ("darwin", "brew"), ("win32", "pacman")])
def test_the_advice_suits_the_system(system, command, monkeypatch):
    monkeypatch.setattr(sys, "platform", system)
    assert command in pango_advice()


@posix_only
def test_the_worker_gives_way_to_the_server(printer):
    assert int(printer.pdf(sheet_of("PRIORITY"))) == min(19, os.nice(0) + 10)


@posix_only
def test_the_worker_dies_with_a_killed_parent_even_in_mid_sheet(stand_in, tmp_path, monkeypatch):
    os.mkfifo(pipe := tmp_path / "announce")
    monkeypatch.setenv("ANNOUNCE", str(pipe))
    script = f"from {PdfPrinter.__module__} import *; PdfPrinter().pdf(Sheet('HANG', '', (), 'en'))"
    with subprocess.Popen([sys.executable, "-c", script]) as parent, pipe.open("rb", buffering=0) as worker:
        assert worker.read(1) == b"!"
        parent.kill()
        # The pipe reads as ended once the worker, which holds its other end, is gone.
        assert select.select([worker], [], [], 15)[0]
        assert worker.read(1) == b""


@pytest.mark.usefixtures("pango")
def test_threads_each_get_their_own_sheet(shared_printer):
    words = [f"sheet{n}" for n in range(6)]
    with ThreadPoolExecutor(len(words)) as threads:
        pdfs = threads.map(shared_printer.pdf, map(sheet_of, words))
    assert [PdfReader(BytesIO(pdf)).pages[0].extract_text().strip() for pdf in pdfs] == words
    assert "weasyprint" not in sys.modules


@pytest.mark.usefixtures("pango")
def test_nothing_is_fetched(shared_printer, tmp_path):
    def pages(sheet):
        return [
            " ".join(page.extract_text().split())
            for page in PdfReader(BytesIO(shared_printer.pdf(sheet))).pages
        ]

    css = "p::after { content: 'fetched' }"
    (file := tmp_path / "extra.css").write_text(css)
    assert pages(sheet_of(f"<style>{css}</style><p>not </p>")) == ["not fetched"]
    assert pages(sheet_of(f'<link rel="stylesheet" href="{file.as_uri()}"><p>not </p>')) == ["not"]
