import pytest

from cardtable._site.build import build
from hosting import Host


@pytest.fixture(scope="session")
def site():
    """The built site's files, by path."""
    return build()


@pytest.fixture
def host():
    """An empty host for this test alone, to publish on, break and stop."""
    with Host() as own:
        yield own
