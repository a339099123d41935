"""Makes the bundles of bytecode that spare the browser from compiling Python as it starts."""

import ast
import json
import re
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path

from cardtable._site import CHECKOUT, Site, SiteError, fingerprint, in_pyodide, tools

RUNNER = CHECKOUT / "js/run-python.mjs"
IMPORTER = Path(__file__).with_name("importer.py")

# The folders that the home screen does without. They make the bundle `rest`, and all else `app`.
REST = (
    *("_bots/", "puzzles/"),
    *("_play/app/screens/", "_play/live/", "_play/path/", "_play/table/"),
    *(f"_play/family/{name}.py" for name in ("assessments", "challenges", "counting", "evening")),
    *(f"_play/family/{name}.py" for name in ("feats", "rematches", "setup")),
    *("_web/games/", "_web/live/", "_web/screens/"),
)


@dataclass(frozen=True)
class Bundles:
    """The bundles, gzipped."""

    library: bytes
    app: bytes
    rest: bytes
    qr_library: bytes


def bundles(app_files: Site) -> Bundles:
    """Compile the app, given as its files by path, and the library modules that it needs."""
    pyscript = _pyscript_sources()
    imports = json.dumps(library_imports(app_files | pyscript)).encode()
    original = _original_library()

    library = _in_pyodide(
        "library",
        "Compiling Python's standard library",
        original,
        {"imports.json": imports, "importer.py": IMPORTER.read_bytes(), **pyscript},
    )
    qr_library = _in_pyodide(
        "qr_library",
        "Compiling what the QR code needs",
        original,
        {wheel.name: wheel.read_bytes() for wheel in tools.wheels().values()}
        | {"shipped.json": (library / "shipped.json").read_bytes()},
    )
    app = _in_pyodide(
        "app",
        "Compiling the app",
        library / "python_stdlib.zip",
        app_files | {"bundles.json": json.dumps(split(app_files)).encode()},
    )
    return Bundles(
        library=(library / "python_stdlib.zip.gz").read_bytes(),
        app=(app / "app.bundle.gz").read_bytes(),
        rest=(app / "rest.bundle.gz").read_bytes(),
        qr_library=(qr_library / "qr.bundle.gz").read_bytes(),
    )


def split(app_files: Site) -> dict[str, list[str]]:
    """The files of each of the app's two bundles."""
    rest = {file for file in app_files if file.removeprefix("cardtable/").startswith(REST)}
    return {"app": sorted(app_files.keys() - rest), "rest": sorted(rest)}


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
    return tools.node_modules() / "pyodide/python_stdlib.zip"


def _pyscript_sources() -> Site:
    """PyScript's Python package, which it keeps as one JSON object inside a JavaScript module."""
    module = tools.node_modules() / "@pyscript/core/src/stdlib/pyscript.js"
    files = json.loads(re.sub(r"^[^{]*|[^}]*$", "", module.read_text("utf-8")))["pyscript"]
    return {f"pyscript/{name}": source.encode() for name, source in files.items()}


def _in_pyodide(task: str, description: str, standard_library: Path, inputs: Site) -> Path:
    """Run one function of in_pyodide.py, unless it has had these inputs before."""
    pyodide = tools.node_modules() / "pyodide"
    script = Path(in_pyodide.__file__)

    def make(folder: Path) -> None:
        for name, content in inputs.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        node = tools.node_tool("node")
        tools.run(description, node, RUNNER, pyodide, standard_library, script, folder, task)
        for made in [*folder.glob("*.bundle"), *folder.glob("*.zip")]:
            Path(f"{made}.gz").write_bytes(gzipped(made.read_bytes()))

    key = fingerprint(
        *(file.read_bytes() for file in (pyodide / "package.json", RUNNER, script)),
        *map(str.encode, inputs),
        *inputs.values(),
    )
    return tools.cached(task, key, make)


def gzipped(content: bytes) -> bytes:
    """Hosts do not compress file types that they do not know, so the site brings its own."""
    # Not the gzip module, whose header differs between versions of Python.
    return zlib.compress(content, 9, wbits=16 + zlib.MAX_WBITS)
