"""Writes a built site to a folder, and reads it back."""

import json
from pathlib import Path

from cardtable._site import Site, SiteError

# Where a wheel keeps its site. A checkout has no such folder.
PACKAGED = Path(__file__).with_name("built")

# Lists a build's files, so that the next build knows what it may remove.
INVENTORY = "cardtable-site.json"


def earlier_build(folder: Path) -> set[str]:
    """The files of the build that is in `folder`. Refuses a folder that holds something else."""
    if not folder.exists() or not any(folder.iterdir()):
        return set()
    try:
        listed = set(json.loads((folder / INVENTORY).read_bytes())["files"])
    except (FileNotFoundError, ValueError, LookupError, TypeError):
        raise SiteError(
            f"{folder} is not empty and is not an earlier build. Name a new or empty folder."
        ) from None
    present = (file.relative_to(folder).as_posix() for file in folder.rglob("*") if file.is_file())
    return listed.intersection(present)


def write(site: Site, folder: Path) -> None:
    """Replace the build in `folder`. Files that its owner has added, such as CNAME, stay."""
    stale = earlier_build(folder) - site.keys()
    folder.mkdir(parents=True, exist_ok=True)
    # Listed first and removed last, so that the next build can clear up after an interrupted one.
    _list(folder, stale | site.keys())
    for path, content in sorted(site.items()):
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
    for path in stale:
        (folder / path).unlink()
        if not any((folder / path).parent.iterdir()):
            (folder / path).parent.rmdir()
    _list(folder, set(site))


def read(folder: Path) -> Site:
    return {path: (folder / path).read_bytes() for path in earlier_build(folder)}


def _list(folder: Path, files: set[str]) -> None:
    (folder / INVENTORY).write_text(json.dumps({"files": sorted(files)}, indent=1), "utf-8")
