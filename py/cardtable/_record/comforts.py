"""Keys that never change the play, and that the first release carries along as extras.

Another program may have used one of them first. So a value is ours only if it is what we would
write. Any other stays an extra, and ours then goes under the same key with a `_` added.
"""

from collections.abc import Callable, Mapping
from typing import TypeVar

T = TypeVar("T")


def claim(extras: dict[str, object], key: str, read: Callable[[object], T | None]) -> T | None:
    """Take our value out of the extras. `read` returns None for someone else's."""
    while key in extras:
        if (ours := read(extras[key])) is not None:
            del extras[key]
            return ours
        key += "_"
    return None


def claim_flag(extras: dict[str, object], key: str) -> bool:
    return bool(claim(extras, key, lambda value: True if value is True else None))


def claim_count(extras: dict[str, object], key: str, least: int) -> int | None:
    return claim(
        extras, key, lambda value: value if type(value) is int and value >= least else None
    )


def beside(extras: Mapping[str, object], comforts: Mapping[str, object]) -> dict[str, object]:
    """Put the comforts that are set, neither None nor False, beside the extras."""
    ours = {}
    for key, value in comforts.items():
        if value is not None and value is not False:
            free = key
            while free in extras:
                free += "_"
            ours[free] = value
    return {**ours, **extras}
