"""The part of the build that runs in Pyodide: it picks the standard library's modules and compiles.

`bytecode.py` starts it, in a folder that holds its input and takes its output.
"""

import ast
import collections
import contextlib
import dataclasses
import importlib.util
import json
import marshal
import sys
import zipfile
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

# Python needs these before `sitecustomize` can open the first bundle.
BEFORE_BUNDLES = {
    "encodings/__init__.py",
    "encodings/aliases.py",
    "encodings/utf_8.py",
    "importlib/__init__.py",
}

WEB = "cardtable/_web/"

# Codecs are imported by name, when a text first needs one.
CODECS = [
    *["ascii", "charmap", "cp437", "latin_1", "raw_unicode_escape", "unicode_escape", "utf_8_sig"],
    *[f"utf_{bits}{order}" for bits in (16, 32) for order in ("", "_be", "_le")],
]

# Functions of the standard library import these for what the page never does: command lines,
# self-tests, help, archives, pickles, processes and sockets. Every other late import is followed.
UNUSED = {
    *["argparse", "doctest", "getopt", "pdb", "pydoc", "rlcompleter", "unittest", "_pyrepl"],
    *["ctypes", "ftplib", "getpass", "mimetypes", "multiprocessing", "netrc", "plistlib"],
    *["pickle", "py_compile", "statistics", "tarfile", "tracemalloc", "webbrowser", "_aix_support"],
    "concurrent.futures.process",
}


def library() -> None:
    """Write `python_stdlib.zip`, with all that the page imports."""
    with _standard_library() as original:
        wanted = [
            *json.loads(Path("imports.json").read_bytes()),
            *(f"encodings.{c}" for c in CODECS),
        ]
        sources = _with_all_they_import(wanted, original)
    # Pyodide reads its own docstrings as it starts.
    bundle = {
        f"{file}c": _compile(file, source, optimize=0 if file.startswith("_pyodide/") else 2)
        for file, source in sources.items()
    }
    for file in sorted(Path("pyscript").glob("*.py")):
        bundle[f"{file}c"] = _compile(str(file), file.read_bytes())

    early = {f"{file}c": bundle.pop(f"{file}c") for file in sorted(BEFORE_BUNDLES)}
    early["sitecustomize.pyc"] = _compile("importer.py", Path("importer.py").read_bytes())
    header = importlib.util.MAGIC_NUMBER + bytes(12)
    with zipfile.ZipFile("python_stdlib.zip", "w") as archive:
        for name, code in early.items():
            archive.writestr(zipfile.ZipInfo(name), header + code)
        archive.writestr(zipfile.ZipInfo("library"), marshal.dumps(bundle))
    Path("shipped.json").write_text(json.dumps(sorted(sources)))


async def qr_library() -> None:
    """Write `qr.bundle`, with the modules that only micropip and segno add."""
    with zipfile.ZipFile(next(Path.cwd().glob("micropip-*.whl"))) as wheel:
        wheel.extractall(sys.path[-1])
    importlib.invalidate_caches()
    import micropip  # not there until now

    await micropip.install(f"emfs:{next(Path.cwd().glob('segno-*.whl'))}", deps=False)
    with _standard_library() as original:
        sources = _with_all_they_import(["segno", "pyodide.http"], original)
    shipped = json.loads(Path("shipped.json").read_bytes())
    bundle = {
        f"{file}c": _compile(file, source, optimize=2)
        for file, source in sources.items()
        if file not in shipped
    }
    Path("qr.bundle").write_bytes(marshal.dumps(bundle))


def app() -> None:
    """Write each bundle of `bundles.json`, with its data and the bytecode of its modules."""
    bundles: dict[str, list[str]] = json.loads(Path("bundles.json").read_bytes())
    for name, files in bundles.items():
        bundle = {file: Path(file).read_bytes() for file in files}
        modules = [file for file in files if file.endswith(".py")]
        for file in modules:
            tree = _quick_to_import(file, bundle.pop(file))
            bundle[f"{file}c"] = _compile(file, tree, optimize=2)
        Path(f"{name}.bundle").write_bytes(marshal.dumps(bundle | _generated_methods(modules)))


def _generated_methods(files: Iterable[str]) -> dict[str, bytes]:
    """What dataclasses and named tuples compile as these files are imported, by its source."""
    compiled: dict[str, bytes] = {}

    def run(mode: str, source: str, *namespaces: dict[str, object]) -> object:
        code = compile(source, "<string>", mode)
        compiled[source] = marshal.dumps(code)
        return eval(code, *namespaces)

    vars(dataclasses)["exec"] = partial(run, "exec")
    vars(collections)["eval"] = partial(run, "eval")
    for file in files:
        if file.startswith(WEB):  # it cannot be imported without a page
            for fields in _named_tuples(ast.parse(Path(file).read_bytes())):
                collections.namedtuple("Any", fields)
        else:
            module = file.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
            with contextlib.suppress(ImportError):  # the page will show it, with its traceback
                importlib.import_module(module)
    return compiled


def _named_tuples(tree: ast.Module) -> Iterator[list[str]]:
    """The fields of each named tuple in a module."""
    for node in tree.body:
        if isinstance(node, ast.ClassDef) and "NamedTuple" in map(ast.unparse, node.bases):
            yield [
                ast.unparse(line.target) for line in node.body if isinstance(line, ast.AnnAssign)
            ]


def _quick_to_import(file: str, source: bytes) -> ast.Module:
    """Spare each import what nothing reads: most annotations, and dataclasses' docstrings."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            node.returns = None
        elif isinstance(node, ast.AnnAssign) and file.startswith(WEB):  # phones read the others'
            node.annotation = ast.copy_location(ast.Name("object", ast.Load()), node)
        elif isinstance(node, ast.ClassDef) and node.decorator_list:
            node.body += ast.parse("__doc__ = '-'").body  # or one is made from its signature
    return tree


def _compile(file: str, source: bytes | ast.Module, optimize: int = 0) -> bytes:
    return marshal.dumps(compile(source, file, "exec", dont_inherit=True, optimize=optimize))


def _standard_library() -> zipfile.ZipFile:
    return zipfile.ZipFile(next(entry for entry in sys.path if entry.endswith(".zip")))


def _with_all_they_import(names: Iterable[str], original: zipfile.ZipFile) -> dict[str, bytes]:
    """The source of each library module that is loaded now, or that `names` may come to load."""
    sources: dict[str, bytes] = {}
    waiting = set(names)
    while waiting:
        for name in sorted(waiting):
            # Some are not modules (`from json import loads`), or belong to another platform.
            with contextlib.suppress(ImportError):
                importlib.import_module(name)
        new = {file: original.read(file) for file in _loaded_from(original) if file not in sources}
        sources |= new
        waiting = {name for file, source in new.items() for name in _late_imports(file, source)}
    return dict(sorted(sources.items()))


def _loaded_from(archive: zipfile.ZipFile) -> Iterator[str]:
    for module in list(sys.modules.values()):
        origin = str(getattr(getattr(module, "__spec__", None), "origin", ""))
        if origin.startswith(f"{archive.filename}/"):
            yield origin.removeprefix(f"{archive.filename}/")


def _late_imports(file: str, source: bytes) -> Iterator[str]:
    """What the functions of a module import when they are called."""
    package = ".".join(Path(file).parts[:-1])
    for function in ast.walk(ast.parse(source)):
        if isinstance(function, ast.FunctionDef | ast.AsyncFunctionDef):
            for name in imports(function, package):
                if not any(f"{name}.".startswith(f"{unused}.") for unused in UNUSED):
                    yield name


def imports(tree: ast.AST, package: str) -> Iterator[str]:
    """The full name of everything imported anywhere in `tree`, which is code in `package`."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            yield module
            yield from (f"{module}.{alias.name}" for alias in node.names)
