"""Loads the parts of the app that the start does without. pyscript.toml lists them."""

import zlib
from contextlib import suppress
from pathlib import Path

import js
from pyscript import config

_GZIP = 16 + zlib.MAX_WBITS

_loaded = set(js.loader.bundles)


def are_loaded(*names: str) -> bool:
    return _loaded.issuperset(names)


async def load(*names: str) -> None:
    """Make the modules of these parts importable, or raise OSError."""
    for name in names:
        if name not in _loaded:
            await add_bundle(name, config["late"][name])
            _loaded.add(name)


async def load_ahead(name: str) -> None:
    with suppress(OSError):  # whoever needs it will try again
        await load(name)


async def add_bundle(name: str, address: str) -> None:
    """Fetch a bundle and put it where the importer looks, or raise OSError."""
    try:
        response = await js.fetch(address)
        packed = (await response.arrayBuffer()).to_bytes()
        Path("/bundles", name).write_bytes(zlib.decompress(packed, _GZIP))
    except Exception as error:
        raise OSError(f"{address} could not be loaded: {error}") from error
