import re
from pathlib import Path

import pytest
from engines import ENGINES, NotInstalled, programs
from selenium_page import Page

from cardtable._site.build import with_service_worker


def pytest_runtest_setup(item):
    try:
        programs(item.callspec.params["page"])
    except NotInstalled as error:
        pytest.exit(str(error), returncode=1)


@pytest.fixture(scope="session")
def watched_site(site):
    """The built site, with one more script."""
    watch = Path(__file__).with_name("watch-errors.js")
    before, link, after = site["index.html"].partition(b"<link")
    index = before + f'<script src="{watch.name}"></script>'.encode() + link + after
    files = site | {"index.html": index, watch.name: watch.read_bytes()}
    # Under any other name the page would take its worker for a newer release, and reload.
    return with_service_worker(files, re.findall(r'data-release="(\w+)"', index.decode())[0])


@pytest.fixture(params=ENGINES)
def page(request, host, watched_site, tmp_path, monkeypatch):
    """The home screen, in a new browser of each kind."""
    monkeypatch.setenv("SE_OFFLINE", "true")
    monkeypatch.setenv("SE_AVOID_STATS", "true")
    with ENGINES[request.param]() as browser:
        opened = Page(browser, tmp_path)
        opened.visit(host.publish(watched_site) + "?lang=en")
        yield opened
