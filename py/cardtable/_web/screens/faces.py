"""Faces to tap."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from cardtable._play.family.person import Person
from cardtable._web.browser.dom import Control, Element, data, slot
from cardtable._web.browser.markup import clone, mark
from cardtable._web.page.dialogs import Dialogs


class Face(NamedTuple):
    who: str  # a person's id, or a robot's level
    name: str
    picture: str


def faces_of(people: Iterable[Person], names: Mapping[str, str]) -> list[Face]:
    return [Face(person.id, names[person.id], person.picture) for person in people]


def face_button(face: Face, action: str = "face") -> Element:
    """The action's handler finds who was tapped with `data(button, "who")`."""
    button = mark(clone("face", name=face.name), action=action, who=face.who)
    mark(slot(button, "picture"), art=face.picture)
    return button


def ask_who(
    dialogs: Dialogs, question: str, faces: Iterable[Face], chosen: Callable[[str], object]
) -> None:
    def tapped(button: Control) -> None:
        dialogs.close()
        chosen(data(button, "who"))

    dialog = clone("who-dialog", question=question)
    slot(dialog, "faces").append(*map(face_button, faces))
    dialogs.open(dialog, {"face": tapped})
