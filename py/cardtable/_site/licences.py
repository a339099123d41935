"""Gathers the licences of everything that the site ships."""

import json
import zipfile
from collections.abc import Iterator
from pathlib import Path

from cardtable._site import CHECKOUT, downloads

# Pyodide's npm package has no licence file, so what it contains is described in this one.
PYODIDE = Path(__file__).with_name("pyodide-licences.txt")

# Its npm package has only the licence of its own code.
ZXING = """ZXing-C++ (https://github.com/zxing-cpp/zxing-cpp), unchanged, as WebAssembly.
It is under the Apache License 2.0, whose text is further down, with PyScript."""

# In the lock file, but used only under Node.js or by type checkers.
NOT_SHIPPED = {"node_modules/ws", "node_modules/@types/emscripten"}


def text() -> str:
    rule = "=" * 80
    return "\n\n".join(f"{rule}\n{title}\n{rule}\n\n{body.strip()}\n" for title, body in _all())


def _all() -> Iterator[tuple[str, str]]:
    yield "Cardtable", (CHECKOUT / "LICENSE").read_text("utf-8")
    yield "What Pyodide contains", PYODIDE.read_text("utf-8")
    yield "What zxing-wasm contains", ZXING

    packages = json.loads((CHECKOUT / "package-lock.json").read_bytes())["packages"]
    for path, package in packages.items():
        if path and path not in NOT_SHIPPED and not package.get("dev"):
            files = sorted((downloads.node_modules().parent / path).glob("LICENSE*"))
            body = "\n".join(file.read_text("utf-8") for file in files)
            name = path.rpartition("node_modules/")[2]
            yield f"{name} {package['version']}", body or f"Licence: {package['license']}"

    for name, wheel in downloads.wheels().items():
        with zipfile.ZipFile(wheel) as archive:
            for member in archive.namelist():
                if "/LICENSE" in member:
                    yield f"{name}: {member}", archive.read(member).decode()
