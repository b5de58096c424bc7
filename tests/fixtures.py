"""Fixtures that tests in several folders share."""

from contextlib import closing

import pytest

from scorekeeper.services import Services
from scorekeeper.sheets import Printer
from scorekeeper.web.app import create_app
from scorekeeper.web.site import Site
from scorekeeper.wording.language import speaking


@pytest.fixture(autouse=True)
def _in_english():
    """A request sets its thread's language, and a test client's requests run in the test's thread."""
    with speaking("en"):
        yield


@pytest.fixture
def services(tmp_path):
    found = Services(tmp_path / "data")
    with closing(found.store):
        yield found


@pytest.fixture(scope="session")
def shared_printer():
    with closing(Printer()) as printer:
        yield printer


@pytest.fixture
def pango(shared_printer):
    if not shared_printer.available():
        pytest.skip("Pango is not installed, so no PDF can be made")


@pytest.fixture
def app(services, shared_printer):
    return create_app(services, Site(), shared_printer)


@pytest.fixture
def client(app):
    return app.test_client()
