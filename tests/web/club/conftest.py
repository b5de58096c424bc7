import pytest

from tests.club_nights import ClubNight


@pytest.fixture
def group_key(services):
    return services.groups.home_key()


@pytest.fixture
def night(client, group_key):
    """Two tables, in a game of four rounds."""
    return ClubNight(client, group_key, rules="classic")
