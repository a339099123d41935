"""Fills a template with a panel's plain data. Whatever is filled in is escaped, so it stays text.

| in a template | does |
|---|---|
| `{name}`, `{seat.name}` | shows a field of the view, in a text or in an attribute |
| `{points:signed}` | formats it: `signed`, `percent` or `date` |
| `data-if`, `data-unless` | keeps the element if the field is true, or false |
| `data-with`, `data-each` | repeats it for a value that is not None, or for each of many |
| `{it}` | is that value. Its fields come before the view's own |
| `data-action` | keeps a control if that action is on offer, for its `value` if it has one |
| `data-stays` | keeps such a control anyway, as disabled |
| `data-offer` | keeps any other element if that action is on offer |
| `<slot>` | stands for its content, or with `data-use` for another template |
"""

import html
import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, NamedTuple, TypeAlias

from cardtable._play.app.core import Shown
from cardtable._play.protocol import Text, Words

_TAG = re.compile(r"<(/?)([\w-]+)([^>]*?)(/?)>")
_ATTRIBUTE = re.compile(r'([\w:-]+)(?:="([^"]*)")?')
_PLACEHOLDER = re.compile(r"\{([\w.]+)(?::(\w+))?\}")
_VOID = {"br", "hr", "img", "input", "wbr"}
_SPOKEN = {"alt", "aria-label", "aria-valuetext", "placeholder", "title"}
_DIRECTIVES = {f"data-{name}" for name in ("if", "unless", "with", "each", "offer", "stays", "use")}
_MISSING = object()

_Scopes: TypeAlias = tuple[object, ...]  # the view, and the values that are being repeated for


def render(shown: Shown, source: Callable[[str], str], words: Words) -> str:
    """Return a panel's markup. `source` gives a template's own, in the player's language."""
    return _Renderer(shown, source, words).template(shown.template, (shown.view,)).strip()


# A template is parsed once, into parts. Every move waits for its drawing, so whatever is the same
# each time is joined into plain strings.


class _Field(NamedTuple):
    path: str
    format: str | None = None
    is_read: bool = False  # by a player, who gets their own digits
    is_in_sentence: bool = False  # where a name is set apart from the words round it


class _Attribute(NamedTuple):
    """One whose whole value is a field, which may also be true, false or missing."""

    name: str
    field: _Field


class _Element(NamedTuple):
    """One that is not always there, or not just once."""

    directives: dict[str, str]
    action: "list[_Part]"
    value: "list[_Part] | None"
    parts: "list[_Part]"
    parts_if_disabled: "list[_Part]"


class _Use(NamedTuple):
    template: "list[_Part]"


_Part: TypeAlias = str | _Field | _Attribute | _Element | _Use


@cache
def _parse(markup: str) -> list[_Part]:
    """The build has written the markup, so its tags match and its attributes are quoted."""
    open_elements: list[tuple[dict[str, str], list[_Part]]] = [({}, [])]
    position = 0
    for found in _TAG.finditer(markup):
        is_end, tag, written, is_empty = found.groups()
        open_elements[-1][1].extend(_text(markup[position : found.start()], is_read=True))
        position = found.end()
        if not is_end:
            open_elements.append((dict(_ATTRIBUTE.findall(written)), []))
        if is_end or is_empty or tag in _VOID:
            attributes, content = open_elements.pop()
            open_elements[-1][1].extend(_element(tag, attributes, content))
    return _joined([*open_elements[0][1], *_text(markup[position:], is_read=True)])


def _element(tag: str, attributes: dict[str, str], content: list[_Part]) -> list[_Part]:
    directives = {name: attributes.pop(name) for name in attributes.keys() & _DIRECTIVES}
    if "data-use" in directives:
        content = [_Use(_text(directives.pop("data-use")))]

    def parts(attributes: dict[str, str]) -> list[_Part]:
        if tag == "slot":
            return _joined(content)
        end = "" if tag in _VOID else f"</{tag}>"
        return _joined([f"<{tag}", *_attributes(attributes), ">", *content, end])

    action = attributes.get("data-action") or directives.get("data-offer", "")
    if not action and not directives:
        return parts(attributes)
    value = _text(attributes["value"]) if "value" in attributes else None
    disabled = parts(attributes | {"aria-disabled": "true"}) if "data-stays" in directives else []
    return [_Element(directives, _text(action), value, parts(attributes), disabled)]


def _attributes(attributes: dict[str, str]) -> Iterator[_Part]:
    for name, text in attributes.items():
        match _text(text, is_read=name in _SPOKEN):
            case [_Field() as field]:
                yield _Attribute(name, field)
            case parts:
                yield from (f' {name}="', *parts, '"')


def _text(text: str, *, is_read: bool = False) -> list[_Part]:
    if "{" not in text:
        return [text] if text else []
    is_sentence = is_read and not _PLACEHOLDER.fullmatch(text.strip())
    first, *rest = _PLACEHOLDER.split(text)
    parts: list[_Part] = [first]
    for path, format_name, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        parts += _Field(path, format_name, is_read, is_sentence), after
    return [part for part in parts if part]


def _joined(parts: list[_Part]) -> list[_Part]:
    joined: list[_Part] = []
    for part in parts:
        if joined and isinstance(part, str) and isinstance(joined[-1], str):
            joined[-1] += part
        else:
            joined.append(part)
    return joined


def _look_up(path: str, scopes: _Scopes) -> Any:
    if "." in path:
        holder, _dot, name = path.rpartition(".")
        return getattr(_look_up(holder, scopes), name)
    if path == "it":
        return scopes[-1]
    for scope in scopes[:0:-1]:
        value = getattr(scope, path, _MISSING)
        if value is not _MISSING and not callable(value):  # not a string's `title`
            return value
    return getattr(scopes[0], path)


class _Renderer(NamedTuple):
    shown: Shown
    source: Callable[[str], str]
    words: Words

    def template(self, name: str, scopes: _Scopes) -> str:
        return self._parts(_parse(self.source(name)), scopes)

    def _parts(self, parts: list[_Part], scopes: _Scopes) -> str:
        markup = []
        for part in parts:
            if isinstance(part, str):
                markup.append(part)
            elif isinstance(part, _Attribute):
                markup.append(self._attribute(part, scopes))
            elif isinstance(part, _Field):
                markup.append(self._field(part, _look_up(part.path, scopes)))
            elif isinstance(part, _Use):
                markup.append(self.template(self._parts(part.template, scopes), scopes))
            elif path := part.directives.get("data-each"):
                markup += [self._element(part, (*scopes, it)) for it in _look_up(path, scopes)]
            elif path := part.directives.get("data-with"):
                if (it := _look_up(path, scopes)) is not None:
                    markup.append(self._element(part, (*scopes, it)))
            else:
                markup.append(self._element(part, scopes))
        return "".join(markup)

    def _element(self, element: _Element, scopes: _Scopes) -> str:
        directives = element.directives
        if "data-if" in directives and not _look_up(directives["data-if"], scopes):
            return ""
        if "data-unless" in directives and _look_up(directives["data-unless"], scopes):
            return ""
        is_offered = not element.action or self._is_offered(element, scopes)
        return self._parts(element.parts if is_offered else element.parts_if_disabled, scopes)

    def _is_offered(self, element: _Element, scopes: _Scopes) -> bool:
        offer = self.shown.offers[self._parts(element.action, scopes)]
        if isinstance(offer, frozenset) and element.value is not None:
            return html.unescape(self._parts(element.value, scopes)) in offer
        return bool(offer)

    def _attribute(self, attribute: _Attribute, scopes: _Scopes) -> str:
        name, field = attribute
        value = _look_up(field.path, scopes)
        if isinstance(value, bool) and name.startswith("aria-"):
            return f' {name}="{str(value).lower()}"'
        if value is None or value is False:
            return ""
        return f' {name}="{"" if value is True else self._field(field, value)}"'

    def _field(self, field: _Field, value: object) -> str:
        if field.format:
            value = getattr(self.words, field.format)(value)
        elif field.is_read:
            value = self._in_words(value)
        return html.escape(self.words.isolated(str(value)) if field.is_in_sentence else str(value))

    def _in_words(self, value: object) -> str:
        match value:
            case None:
                return ""
            case Text():
                return self.words.worded(value)
            case tuple():
                return self.words.listed(map(self._in_words, value))
            case int():
                return self.words.number(value)
        return str(value)
