"""Templates and handlers find each other by name alone, so no other check sees a misspelling."""

import ast
import re
from pathlib import Path

from cardtable._play.table.model import Offer

ROOT = Path(__file__).parents[2]
MARKUP = "".join(path.read_text("utf-8") for path in (ROOT / "templates").glob("*.html"))
FILES = [path.read_text("utf-8") for path in (ROOT / "py/cardtable/_web").rglob("*.py")]
SOURCE = "".join(FILES)


def found(pattern, text):
    names = set(re.findall(pattern, text))
    assert names
    return names


def test_every_control_has_its_action_listed():
    tables = (n for file in FILES for n in ast.walk(ast.parse(file)) if isinstance(n, ast.Dict))
    listed = {key.value for table in tables for key in table.keys if isinstance(key, ast.Constant)}
    assert found(r'data-action="([\w-]+)"', MARKUP) <= listed


def test_every_offer_is_one_that_a_model_can_hold():
    assert found(r'data-offer="([\w-]+)"', MARKUP) <= set(Offer)


def test_every_template_that_is_cloned_exists():
    assert found(r'clone\(\s*"([\w-]+)"', SOURCE) <= found(r'<template id="([\w-]+)"', MARKUP)


def test_every_slot_that_is_looked_up_exists():
    looked_up = found(r'(?:slot|field)\([\w.]+, "([\w-]+)"', SOURCE)
    assert looked_up <= found(r'data-slot="([\w-]+)"', MARKUP)
