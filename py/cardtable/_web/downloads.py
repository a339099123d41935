"""Handing the player a file."""

import time
from typing import Any

from js import URL, File, document, setTimeout
from pyodide.ffi import to_js

from cardtable._play.backup import write_backups
from cardtable._play.library import Library
from cardtable._play.sending import file_name
from cardtable._record import Record, dumps
from cardtable._web.dom import options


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
    name = f"cardtable-backup-{time.strftime('%Y-%m-%d')}"
    for number, backup in enumerate(write_backups(library), start=1):
        download(f"{name}-{number}.json" if number > 1 else f"{name}.json", backup)
