from io import BytesIO

import pytest
from pypdf import PdfReader

from scorekeeper.sheets import Printer, pango_advice


@pytest.fixture(scope="session")
def warm_printer():
    printer = Printer()
    if not printer.available():
        pytest.skip(pango_advice())
    yield printer
    printer.close()


@pytest.fixture
def printed(warm_printer):
    return lambda sheet: PdfReader(BytesIO(warm_printer.pdf(sheet)))


@pytest.fixture
def pages(printed):
    """The text of each page of a sheet's PDF, with single spaces."""
    return lambda sheet: [" ".join(page.extract_text().split()) for page in printed(sheet).pages]
