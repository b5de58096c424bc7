import pytest

from tests.other_browsers import engines
from tests.other_browsers.phone import Phone
from tests.serving import Server


@pytest.fixture(scope="module", params=[engines.firefox, engines.webkit], ids=["firefox", "webkit"])
def running_phone(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("engine")
    with Server(folder / "data") as server, request.param(server, folder) as driver:
        yield Phone(driver, server)


@pytest.fixture
def phone(running_phone):
    yield running_phone
    assert running_phone.take_faults() == []
