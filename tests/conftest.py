import pytest
from playwright.sync_api import sync_playwright

from cardtable._site.build import build
from hosting import Host


def pytest_collection_modifyitems(items):
    """The long tests come first, so that short ones are left to even out the workers' ends."""
    items.sort(key=lambda item: item.path.parent.name != "browser")


@pytest.fixture(scope="session")
def site():
    """The built site's files, by path."""
    return build()


@pytest.fixture(scope="session")
def playwright():
    """A process can run only one at a time."""
    with sync_playwright() as driver:
        yield driver


@pytest.fixture
def host():
    """An empty host for this test alone, to publish on, break and stop."""
    with Host() as own:
        yield own
