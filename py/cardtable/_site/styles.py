"""Joins the style sheets, the fonts' rules and the art into two sheets."""

import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from urllib.parse import quote

from cardtable._site import CHECKOUT, downloads, templates

FIRST_SHEETS = ["tokens.css", "base.css"]

# Each family's subsets and range of weights.
FONTS = {"Nunito": (["latin-ext", "latin"], "200 1000"), "Vazirmatn": (["arabic"], "100 900")}


def sheet(publish: Callable[[str, bytes], str]) -> str:
    """The sheet that the first paint waits for. `publish` adds a file and gives its address."""
    files = sorted(CHECKOUT.glob("css/*.css"), key=_order)
    written = (re.sub(r"(?s)/\*.*?\*/|(?<=\n)\s+", "", file.read_text("utf-8")) for file in files)
    return "\n".join([*_font_rules(publish), *written, *_art_rules(at_first=True)])


def art_sheet() -> str:
    """The pictures that no screen needs before Python has started."""
    return "\n".join(_art_rules(at_first=False))


def _order(file: Path) -> tuple[int, str]:
    first = file.name in FIRST_SHEETS
    return FIRST_SHEETS.index(file.name) if first else len(FIRST_SHEETS), file.name


def _font_rules(publish: Callable[[str, bytes], str]) -> Iterator[str]:
    for family, (subsets, weights) in FONTS.items():
        package = downloads.node_modules() / "@fontsource-variable" / family.lower()
        ranges = json.loads((package / "unicode.json").read_bytes())
        for subset in subsets:
            font = package / f"files/{family.lower()}-{subset}-wght-normal.woff2"
            yield (
                f'@font-face{{font-family:"{family}";font-weight:{weights};font-display:swap;'
                f'src:url("{publish(font.name, font.read_bytes())}") format("woff2");'
                f"unicode-range:{ranges[subset]}}}"
            )


def _art_rules(*, at_first: bool) -> Iterator[str]:
    page = (CHECKOUT / "index.html").read_text("utf-8") + templates.before_python()
    for file in sorted(CHECKOUT.glob("cards/*/*.svg")):
        svg = re.sub(r"\s+", " ", file.read_text("utf-8")).replace("> <", "><").strip()
        url = 'url("data:image/svg+xml,{}")'.format(quote(svg, safe=" /:=,;'()<>"))
        attribute, style = f'data-art="{file.parent.name}/{file.stem}"', "background-image"
        if file.parent.name == "icons":
            attribute, style = f'data-icon="{file.stem}"', "--icon"
        if (attribute in page) == at_first:
            yield f"[{attribute}]{{{style}:{url}}}"
