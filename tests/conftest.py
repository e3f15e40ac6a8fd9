import pytest

from tests.standin import StandIn


@pytest.fixture
def github():
    with StandIn() as github:
        yield github
