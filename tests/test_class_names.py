"""One word means one thing."""

import ast
from collections import defaultdict
from pathlib import Path

import cardtable

PACKAGE = Path(cardtable.__file__).parent
# The same thing as two layers know it: a gesture and its move, a fact and its picture, and so on.
IN_TWO_LAYERS = {"Bundles", "Lay", "NearMiss"}


def test_no_two_classes_share_a_name_but_those_of_the_two_games():
    homes = defaultdict(set)
    for path in PACKAGE.rglob("*.py"):
        if path.name == "routes.py":  # a route is named after what it leads to
            continue
        home = str(path.relative_to(PACKAGE)).replace("squelettos", "marshal")
        for node in ast.parse(path.read_text("utf-8")).body:
            if isinstance(node, ast.ClassDef):
                homes[node.name].add(home)
    assert {name for name, found in homes.items() if len(found) > 1} == IN_TWO_LAYERS
