"""Templates and handlers find each other by name alone, so no other check sees a misspelling."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
MARKUP = "".join(path.read_text("utf-8") for path in (ROOT / "templates").glob("*.html"))
SOURCE = "".join(path.read_text("utf-8") for path in (ROOT / "py/cardtable/_web").rglob("*.py"))


def found(pattern, text):
    names = {name.replace("_", "-") for name in re.findall(pattern, text)}
    assert names
    return names


def test_every_control_has_a_handler_and_every_handler_a_control():
    handlers = found(r"\n    (?:def |async def )?on_(\w+)(?:\(| = )", SOURCE)
    assert found(r'data-action="([\w-]+)"', MARKUP) == handlers


def test_every_template_that_is_cloned_exists():
    assert found(r'clone\(\s*"([\w-]+)"', SOURCE) <= found(r'<template id="([\w-]+)"', MARKUP)


def test_every_slot_that_is_looked_up_exists():
    assert found(r'slot\([\w.]+, "([\w-]+)"', SOURCE) <= found(r'data-slot="([\w-]+)"', MARKUP)
