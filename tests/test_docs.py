"""The manual's examples run, and the game files that it shows open."""

import doctest
import json
import re
from pathlib import Path

import pytest

import cardtable

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("README.md"), *ROOT.glob("docs/*.md")])


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL
    )


SESSIONS = {page.name: "\n".join(found) for page in PAGES if (found := blocks(page, "pycon"))}
GAME_FILES = [
    pytest.param(block, id=page.name)
    for page in PAGES
    for block in blocks(page, "json")
    if re.match(r'\{\s*"format": "cardtable-game"', block)
]


def test_the_examples_are_found():
    assert {"api.md", "formats.md"} <= SESSIONS.keys()
    assert GAME_FILES


@pytest.mark.parametrize("page", SESSIONS)
def test_the_examples_of_a_page_run_as_one_session(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    session = doctest.DocTestParser().get_doctest(SESSIONS[page], {}, page, page, 0)
    report = []
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
    results = runner.run(session, out=report.append)
    assert results.attempted
    assert not results.failed, "".join(report)


@pytest.mark.parametrize("text", GAME_FILES)
def test_a_game_file_opens_and_is_in_its_plain_form(text):
    assert json.loads(text).items() <= json.loads(cardtable.dumps(cardtable.loads(text))).items()
