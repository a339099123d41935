"""Templates and code find each other by name alone, so no type sees a misspelling.

`Tab` checks actions and fields whenever a test draws a panel. Slots and templates are checked here.
"""

import re
from pathlib import Path

import pytest

import cardtable
from cardtable._play.app.core import FixedPanel
from cardtable._play.app.screens.table import GameScreen
from cardtable._play.games import GAMES
from tabs import TEMPLATES, Drawn, Tab

ROOT = Path(__file__).parents[2]
MARKUP = "".join(TEMPLATES.values()) + (ROOT / "index.html").read_text("utf-8")
SOURCES = [*(ROOT / "py").rglob("*.py"), *(ROOT / "js").glob("*.js")]
SOURCE = "".join(path.read_text("utf-8") for path in SOURCES)


def found(pattern, text):
    names = set(re.findall(pattern, text))
    assert names
    return names


def opened_menu():
    game = cardtable.dumps(cardtable.new("marshal", ["Ann", "Bob"]))
    return Tab().pick(game).tap("play-here").tap("menu")


def test_the_slots_in_the_templates_are_those_that_are_looked_up():
    looked_up = found(r'(?:\bslot\([\w.()]+, "|\[data-slot=)([\w-]+)', SOURCE)
    assert found(r'data-slot="([\w-]+)"', MARKUP) == looked_up


def test_every_template_is_used():
    named = found(r'"([\w-]+)"', SOURCE) | found(r'data-use="([\w-]+)"', MARKUP)
    by_game = found(r'"([\w-]*\{[\w.]*game\}[\w-]*)"', SOURCE + MARKUP)
    named |= {re.sub(r"\{.*\}", game, name) for game in GAMES for name in by_game}
    assert TEMPLATES.keys() - named == set()


def test_every_template_that_is_named_exists():
    in_code = r'(?:template = |FixedPanel\(\s*|\b(?:clone|element)\()"([\w-]+)"'
    named = found(in_code, SOURCE) | found(r'data-use="([\w-]+)"', MARKUP)
    assert named - TEMPLATES.keys() == set()


def test_each_animation_has_a_name_of_its_own_and_is_used():
    """The sheets are joined, so the later of two with one name would replace the other."""
    css = "".join(path.read_text("utf-8") for path in (ROOT / "css").glob("*.css"))
    defined = re.findall(r"@keyframes ([\w-]+)", css)
    assert sorted(defined) == sorted(set(defined))
    values = " ".join(found(r"(?:animation|animation-name|-move):([^;]+)", css))
    assert set(defined) - found(r"[\w-]+", values) == set()


def test_a_control_without_its_handler_fails_the_drawing(monkeypatch):
    whole = GameScreen.menu_actions

    def without_rules(screen):
        return {name: action for name, action in whole(screen).items() if name != "rules"}

    monkeypatch.setattr(GameScreen, "menu_actions", without_rules)
    with pytest.raises(KeyError, match="rules"):
        opened_menu().controls()


def test_a_handler_without_its_control_fails_the_drawing(monkeypatch):
    monkeypatch.setitem(TEMPLATES, "menu", "<div><h2>Menu</h2></div>")
    with pytest.raises(AssertionError, match="no control for home"):
        opened_menu().controls()


def test_a_misspelt_field_fails_the_drawing():
    with pytest.raises(AttributeError, match="share"):
        Drawn(Tab().app, FixedPanel("restoring-notice", view=None))
