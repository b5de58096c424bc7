import pytest

from tests.web.visitor import Visitor


@pytest.fixture
def visitor(app):
    return Visitor(app)


@pytest.fixture
def other_visitor(app):
    return Visitor(app)
