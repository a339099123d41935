"""Makes the bundles of bytecode that spare the browser from compiling Python as it starts."""

import ast
import json
import re
import zipfile
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from cardtable._site import CHECKOUT, Site, SiteError, downloads, fingerprint, in_pyodide, tools

RUNNER = CHECKOUT / "js/run-python.mjs"
IMPORTER = Path(__file__).with_name("bundles.py")


@dataclass(frozen=True)
class Bundles:
    """The bundles, gzipped."""

    library: bytes
    app: bytes
    qr_library: bytes
    late: dict[str, bytes]  # the parts of the app that load when first wanted, by name


def bundles(app_files: Site, late: Mapping[str, Sequence[str]]) -> Bundles:
    """Compile the app, given as its files by path, and the library modules that it needs."""
    pyscript = _pyscript_sources()
    imports = json.dumps(library_imports(app_files | pyscript)).encode()
    original = _original_library()

    library = _in_pyodide(
        "library",
        "Compiling Python's standard library",
        original,
        {"imports.json": imports, "bundles.py": IMPORTER.read_bytes(), **pyscript},
    )
    qr_library = _in_pyodide(
        "qr_library",
        "Compiling what the QR code needs",
        original,
        {wheel.name: wheel.read_bytes() for wheel in downloads.wheels().values()}
        | {"shipped.json": (library / "shipped.json").read_bytes()},
    )
    app = _in_pyodide(
        "app",
        "Compiling the app",
        library / "python_stdlib.zip",
        app_files | {"bundles.json": json.dumps(shared_out(app_files, late)).encode()},
    )
    return Bundles(
        library=gzipped((library / "python_stdlib.zip").read_bytes()),
        app=gzipped((app / "app.bundle").read_bytes()),
        qr_library=gzipped((qr_library / "bundle").read_bytes()),
        late={
            name: gzipped((app / f"{name}.bundle").read_bytes()) for name in late if name != "app"
        },
    )


def shared_out(app_files: Site, late: Mapping[str, Sequence[str]]) -> dict[str, list[str]]:
    """The files of each bundle: the last whose patterns they match, or else `app`."""
    shares: dict[str, list[str]] = {name: [] for name in ("app", *late)}
    for file in sorted(app_files):
        path = file.removeprefix("cardtable/")
        names = [name for name in late if any(fnmatchcase(path, each) for each in late[name])]
        shares[names[-1] if names else "app"].append(file)
    return shares


def library_imports(files: Site) -> list[str]:
    """What the files import from the standard library or Pyodide, at the top or in a function."""
    names: set[str] = set()
    for file, source in files.items():
        if file.endswith(".py"):
            try:
                tree = ast.parse(source)
            except SyntaxError as error:
                raise SiteError(f"{file}, line {error.lineno}: {error.msg}") from None
            names.update(in_pyodide.imports(tree, ".".join(file.split("/")[:-1])))
    with zipfile.ZipFile(_original_library()) as archive:
        library = {re.sub(r"(/__init__)?\.py$", "", file) for file in archive.namelist()}
    return sorted(name for name in names if name.replace(".", "/") in library)


def _original_library() -> Path:
    return downloads.node_modules() / "pyodide/python_stdlib.zip"


def _pyscript_sources() -> Site:
    """PyScript's Python package, which it keeps as one JSON object inside a JavaScript module."""
    module = downloads.node_modules() / "@pyscript/core/src/stdlib/pyscript.js"
    files = json.loads(re.sub(r"^[^{]*|[^}]*$", "", module.read_text("utf-8")))["pyscript"]
    return {f"pyscript/{name}": source.encode() for name, source in files.items()}


def _in_pyodide(task: str, description: str, standard_library: Path, inputs: Site) -> Path:
    """Run one function of in_pyodide.py, unless it has had these inputs before."""
    pyodide = downloads.node_modules() / "pyodide"
    script = Path(in_pyodide.__file__)

    def make(folder: Path) -> None:
        for name, content in inputs.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        node = tools.node_tool("node")
        tools.run(description, node, RUNNER, pyodide, standard_library, script, folder, task)

    key = fingerprint(
        *(file.read_bytes() for file in (pyodide / "package.json", RUNNER, script)),
        *map(str.encode, inputs),
        *inputs.values(),
    )
    return tools.cached(task, key, make)


def gzipped(content: bytes) -> bytes:
    """Hosts do not compress file types that they do not know, so the site brings its own."""

    def make(folder: Path) -> None:
        # Not the gzip module, whose header differs between versions of Python.
        (folder / "file").write_bytes(zlib.compress(content, 9, wbits=16 + zlib.MAX_WBITS))

    return (tools.cached("gzip", fingerprint(content), make) / "file").read_bytes()
