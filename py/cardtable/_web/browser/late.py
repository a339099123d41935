"""Loads the parts of the app that the start does without. pyscript.toml lists them."""

import zlib
from pathlib import Path

import js
from pyscript import config

_GZIP = 16 + zlib.MAX_WBITS

_loaded = {f"language-{js.loader.language}"}


def is_loaded(name: str) -> bool:
    return name in _loaded


async def load(name: str) -> None:
    """Make a part's modules importable, or raise OSError."""
    if name not in _loaded:
        await add_bundle(name, config["late"][name])
        _loaded.add(name)


async def add_bundle(name: str, address: str) -> None:
    """Fetch a bundle and put it where the importer looks, or raise OSError."""
    try:
        response = await js.fetch(address)
        packed = (await response.arrayBuffer()).to_bytes()
        Path("/bundles", name).write_bytes(zlib.decompress(packed, _GZIP))
    except Exception as error:
        raise OSError(f"{address} could not be loaded: {error}") from error
