from dataclasses import replace
from io import BytesIO

import pytest
from pypdf import PdfReader
from pypdfium2 import PdfDocument

from scorekeeper.hosts.server.pdf_printer import pango_advice
from scorekeeper.rules.settings.rule_sets import built_in
from scorekeeper.sheets import PrintOptions, blank_sheet


@pytest.fixture(scope="session")
def warm_printer(shared_printer):
    if not shared_printer.available():
        pytest.skip(pango_advice())
    return shared_printer


@pytest.fixture
def printed(warm_printer):
    return lambda sheet: PdfReader(BytesIO(warm_printer.pdf(sheet)))


@pytest.fixture
def pages(warm_printer):
    """The text of each page of a sheet's PDF. PDFium is far quicker than pypdf, but leaves emoji out."""

    def read(sheet):
        with PdfDocument(warm_printer.pdf(sheet)) as pdf:
            return [" ".join(page.get_textpage().get_text_range().split()) for page in pdf]

    return read


@pytest.fixture(scope="session")
def needs_font(warm_printer):
    """Skips unless a sheet with an emoji in it is set in a font with one of these names."""
    rules = replace(built_in("classic"), name="🎉")
    [page] = PdfReader(BytesIO(warm_printer.pdf(blank_sheet(rules, 2, 4, PrintOptions())))).pages
    used = " ".join(
        font["/BaseFont"] for font in (each.get_object() for each in page["/Resources"]["/Font"].values())
    )

    def check(*names):
        if not any(name in used for name in names):
            pytest.skip(f"No {' or '.join(names)} font is installed")

    return check
