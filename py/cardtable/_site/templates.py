"""Shares the templates out: a few go into the page, and all into a bundle for each language."""

import html
import marshal
import re

from cardtable._site import CHECKOUT, bytecode
from cardtable._site.markup import with_boxes
from cardtable._site.messages import Language

_BEFORE_PYTHON = ("home", "failure")  # what the loader shows
_TEMPLATE = re.compile(r'(?s)<template id="([\w-]+)">(.*?)</template>')
_PLAIN_MARSHAL = 2  # later versions refer back to equal objects, and so differ from run to run


def source() -> str:
    files = sorted(CHECKOUT.glob("templates/*.html"))
    return "".join(with_boxes(file.read_text("utf-8")) for file in files)


def before_python() -> str:
    found = _TEMPLATE.finditer(source())
    return "".join(template[0] for template in found if template[1] in _BEFORE_PYTHON)


def for_the_page(language: Language) -> str:
    return (
        f'<template id="markup-{language.tag}" data-dir="{language.direction}" '
        f'data-name="{html.escape(language.name)}">{language.translate(before_python())}</template>'
    )


def bundle(language: Language) -> bytes:
    """All that the app says in one language. As text, a template costs nothing until it is used."""
    folder = f"cardtable/locales/{language.tag}"
    texts = _TEMPLATE.findall(language.translate(source()))
    files = {f"{folder}/{name}.html": text.encode() for name, text in texts}
    if language.compiled:
        files[f"{folder}/LC_MESSAGES/cardtable.mo"] = language.compiled
    return bytecode.gzipped(marshal.dumps(files, _PLAIN_MARSHAL))
