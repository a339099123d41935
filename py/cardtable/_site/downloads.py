"""Fetches the pinned runtime, fonts and wheels, once. npm and pip check the hashes."""

import json
import shutil
from pathlib import Path
from typing import Any

from cardtable._site import CHECKOUT, fingerprint, tools

WHEEL_PINS = Path(__file__).with_name("wheels.txt")


def node_modules() -> Path:
    """The folder with the packages of package-lock.json."""
    pins = [CHECKOUT / "package.json", CHECKOUT / "package-lock.json"]

    def fetch(folder: Path) -> None:
        for file in pins:
            shutil.copy(file, folder)
        options = ["--include=dev", "--ignore-scripts", "--no-audit", "--fetch-retries=1"]
        tools.run(
            "Fetching PyScript, Pyodide and the fonts",
            *[tools.node_tool("npm"), "ci", *options],
            cwd=folder,
            advice=tools.CHECK_THE_NETWORK,
        )

    key = fingerprint(*(file.read_bytes() for file in pins))
    return tools.cached("npm", key, fetch) / "node_modules"


def pyodide_info() -> dict[str, Any]:
    """What Pyodide says of itself, such as its Python version."""
    lock = json.loads((node_modules() / "pyodide/pyodide-lock.json").read_bytes())
    return dict(lock["info"])


def wheels() -> dict[str, Path]:
    """The wheels of wheels.txt, by package name."""

    def fetch(folder: Path) -> None:
        tools.pip(
            "Fetching the QR code library",
            *["download", "--no-deps", "--only-binary=:all:", "--require-hashes"],
            *["--python-version", pyodide_info()["python"], "-r", WHEEL_PINS, "-d", folder],
        )

    folder = tools.cached("wheels", fingerprint(WHEEL_PINS.read_bytes()), fetch)
    return {wheel.name.partition("-")[0]: wheel for wheel in sorted(folder.glob("*.whl"))}
