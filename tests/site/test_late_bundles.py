import ast
import gzip
import marshal
from fnmatch import filter as matching

import pytest

from cardtable._site import build, bytecode, in_pyodide

FILES = build.app_files()
LATE = build.late_patterns()
SHARES = bytecode.shared_out(FILES, LATE)


def keys_of(site, name):
    [bundle] = matching(site, f"assets/{name}-*.bin")
    return marshal.loads(gzip.decompress(site[bundle])).keys()


def is_source_of_methods(key):
    return key.startswith("def __create_fn__(")


def files_in(site, name):
    return {key for key in keys_of(site, name) if not is_source_of_methods(key)}


def imported_at_the_top(file):
    statements = ast.parse(FILES[file]).body
    tree = ast.Module([s for s in statements if isinstance(s, ast.Import | ast.ImportFrom)], [])
    stems = [name.replace(".", "/") for name in in_pyodide.imports(tree, "")]
    return {f"{stem}{end}" for stem in stems for end in (".py", "/__init__.py")} & FILES.keys()


@pytest.mark.parametrize("name", sorted(LATE.keys() - {"app"}))
def test_a_late_bundle_has_its_files_and_the_start_has_none_of_them(site, name):
    assert all(matching(FILES, f"cardtable/{pattern}") for pattern in LATE[name])
    files = {f"{file}c" if file.endswith(".py") else file for file in SHARES[name]}
    assert files == files_in(site, f"late-{name}")
    assert files_in(site, "app").isdisjoint(files)


@pytest.mark.parametrize("name", SHARES)
def test_no_module_imports_what_may_not_have_been_loaded(name):
    there = {*SHARES["app"], *SHARES[name], *(SHARES["table"] if name != "app" else ())}
    missing = {file: imported_at_the_top(file) - there for file in matching(SHARES[name], "*.py")}
    assert {file: names for file, names in missing.items() if names} == {}


@pytest.mark.parametrize(("name", "field"), [("app", "save_id"), ("late-table", "move_count")])
def test_a_bundle_has_the_methods_of_its_dataclasses_compiled(site, name, field):
    sources = filter(is_source_of_methods, keys_of(site, name))
    assert any(f"self.{field}" in source for source in sources)
