"""The text of an RTF document, which is what TextEdit and WordPad save unless told otherwise."""

import re
from dataclasses import dataclass, replace

# By module, not by name, so that the build sees which ones the page needs.
from encodings import cp1250, cp1251, cp1252, cp1256

_CODE_PAGES = {1250: cp1250, 1251: cp1251, 1252: cp1252, 1256: cp1256}
_CODE_PAGE_OF_CHARSET = {0: 1252, 178: 1256, 204: 1251, 238: 1250}
_DEFAULT_CHARSET = 1
_UNREADABLE = "\udcff"  # the reader refuses it, so no name is ever guessed at

_TOKEN = re.compile(
    r"\\(?P<word>[a-zA-Z]+)(?P<number>-?[0-9]{1,9})? ?|\\'(?P<byte>[0-9a-fA-F]{2})"
    r"|\\(?P<sign>.)|(?P<brace>[{}])|(?P<text>[^\\{}\r\n]+)",
    re.DOTALL,
)
_CHARACTERS = {
    "par": "\n",
    "line": "\n",
    "\n": "\n",
    "\r": "\n",
    "tab": "\t",
    "~": " ",
    "_": "-",
    "ldblquote": "“",
    "rdblquote": "”",
    "lquote": "‘",
    "rquote": "’",
    "zwnj": "\u200c",
    "zwj": "\u200d",
    "endash": "–",
    "emdash": "—",
    "\\": "\\",
    "{": "{",
    "}": "}",
}
_HIDDEN = {"*", "fonttbl", "colortbl", "stylesheet", "info", "pict"}


@dataclass(frozen=True, slots=True)
class _Group:
    hidden: bool = False
    font: int = 0
    fallback_size: int = 1  # the characters after a Unicode one that stand in for it


def is_rtf(text: str) -> bool:
    return text.lstrip().startswith("{\\rtf")


def text_of(document: str) -> str:
    reader = _Reader()
    for token in _TOKEN.finditer(document):
        reader.read(token)
    # RTF writes an emoji as the two halves that it has in UTF-16.
    halves = "".join(reader.pieces).encode("utf-16-le", "surrogatepass")
    return halves.decode("utf-16-le", "surrogatepass")


class _Reader:
    def __init__(self) -> None:
        self.pieces: list[str] = []
        self._group = _Group()
        self._outer: list[_Group] = []
        self._code_page = 1252
        self._font_pages: dict[int, int] = {}
        self._to_skip = 0

    def read(self, token: re.Match[str]) -> None:
        if token["brace"]:
            self._to_skip = 0
            if token["brace"] == "{":
                self._outer.append(self._group)
            elif self._outer:
                self._group = self._outer.pop()
        elif token["text"]:
            self._add(token["text"])
        elif token["byte"]:
            self._add(self._character(int(token["byte"], 16)))
        else:
            self._obey(token["word"] or token["sign"], int(token["number"] or 0))

    def _obey(self, word: str, number: int) -> None:
        if word in _CHARACTERS:
            self._add(_CHARACTERS[word])
        elif word in _HIDDEN or word == "fldinst":  # that one holds a link's target
            self._group = replace(self._group, hidden=word in _HIDDEN)
        elif word == "u":
            self._to_skip = 0
            self._add(chr(number % 0x10000))
            self._to_skip = self._group.fallback_size
        elif word == "uc":
            self._group = replace(self._group, fallback_size=max(number, 0))
        elif word == "f":
            self._group = replace(self._group, font=number)
        elif word == "fcharset" and number != _DEFAULT_CHARSET:
            self._font_pages[self._group.font] = _CODE_PAGE_OF_CHARSET.get(number, 0)
        elif word == "ansicpg":
            self._code_page = number

    def _add(self, text: str) -> None:
        if not self._group.hidden:
            self.pieces.append(text[self._to_skip :])
        self._to_skip = max(self._to_skip - len(text), 0)

    def _character(self, byte: int) -> str:
        if byte < 0x80:
            return chr(byte)
        page = _CODE_PAGES.get(self._font_pages.get(self._group.font, self._code_page))
        return page.Codec().decode(bytes([byte]), "surrogateescape")[0] if page else _UNREADABLE
