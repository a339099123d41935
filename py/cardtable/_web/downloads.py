"""Handing the player a file."""

import re
import time
from typing import Any

from js import URL, File, document, setTimeout
from pyodide.ffi import to_js

from cardtable._play.backup import write_backup
from cardtable._play.library import Library
from cardtable._record import Record, dumps
from cardtable._web.dom import options

_LONGEST_NAME = 12  # six of them, in any script, still fit a file system's limit


def file_name(record: Record) -> str:
    """Name a game's file, without its extension, in letters that every system takes."""
    names = ("".join(re.findall(r"\w", player.name))[:_LONGEST_NAME] for player in record.players)
    return "-".join(filter(None, [record.game, *names, str(len(record.moves))]))


def make_file(name: str, text: str, media_type: str) -> Any:
    return File.new(to_js([text]), name, options(type=media_type))


def download(name: str, text: str) -> None:
    link = document.createElement("a")
    link.href = URL.createObjectURL(make_file(name, text, "application/json"))
    link.download = name
    link.click()
    setTimeout(URL.revokeObjectURL, 60_000, link.href)  # Safari reads it late


def download_game(record: Record) -> None:
    download(f"{file_name(record)}.json", dumps(record))


def download_backup(library: Library) -> None:
    download(f"cardtable-backup-{time.strftime('%Y-%m-%d')}.json", write_backup(library))
