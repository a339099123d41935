"""The first release's site, built from git's history, to measure beside today's."""

import sys
import tempfile
import zipfile
from pathlib import Path

from cardtable._site import CHECKOUT, Site, tools

COMMIT = "a7d356a"


def site() -> Site:
    folder = tools.cached("first-release", COMMIT, _build)
    files = (file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def _build(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as checkout:
        archive = Path(checkout, "source.zip")
        tools.run(
            "Fetching the first release", "git", "archive", "-o", archive, COMMIT, cwd=CHECKOUT
        )
        with zipfile.ZipFile(archive) as source:
            source.extractall(checkout)
        tools.run("Building it", sys.executable, "-E", Path(checkout, "serve.py"), "build", folder)
