"""What the site needs of the world beyond the page: link previews, and GitHub's actions."""

import re

import pytest

from cardtable._site import CHECKOUT, SiteError
from cardtable._site.build import build

# The first version of each that no longer runs on Node 20, which GitHub has retired.
ACTIONS = {
    "checkout": 5,
    "deploy-pages": 5,
    "download-artifact": 7,
    "setup-node": 5,
    "setup-python": 6,
    "upload-artifact": 6,
    "upload-pages-artifact": 5,
}


def tags(site):
    return dict(re.findall(r'property="og:(\w+)" content="([^"]+)"', site["index.html"].decode()))


def test_a_link_has_a_preview_that_the_offline_cache_does_without(site):
    assert tags(site).keys() == {"type", "title", "description", "image"}
    assert site[tags(site)["image"]].startswith(b"\x89PNG")
    assert b"preview" not in site["sw.js"]


def test_the_picture_has_a_whole_address_if_the_sites_is_known(monkeypatch):
    monkeypatch.setenv("CARDTABLE_ADDRESS", "https://example.org/cards")
    assert tags(build())["image"] == "https://example.org/cards/preview.png"
    monkeypatch.setenv("CARDTABLE_ADDRESS", "example.org")
    with pytest.raises(SiteError, match="CARDTABLE_ADDRESS"):
        build()


def test_no_workflow_uses_an_action_on_node_20():
    workflows = "".join(file.read_text() for file in CHECKOUT.glob(".github/workflows/*.yml"))
    used = re.findall(r"uses: actions/([\w-]+)@v(\d+)", workflows)
    assert len(used) == workflows.count("uses:")
    assert [name for name, version in used if int(version) < ACTIONS[name]] == []
