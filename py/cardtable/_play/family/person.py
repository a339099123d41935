"""One of the people whom this device knows."""

from collections.abc import Callable
from dataclasses import dataclass

from cardtable._levels import ROBOT_NAMES
from cardtable._play.family.spelling import folded, picture_called
from cardtable._play.pictures import PICTURE_NAMES, Translate, picture_of
from cardtable._record import TOKENS, GameFileError, Player, check_name, read_player
from cardtable._record.entries import typed, wrong_value

Numeral = Callable[[int], str]


@dataclass(frozen=True, slots=True)
class Person:
    id: str
    token: int
    name: str = ""  # empty: named after the picture, in the language of the day
    helps: bool = False
    rank: int = 0  # lower for the younger
    known_as: tuple[str, ...] = ()  # how games from elsewhere, or from before, refer to them
    merged_into: str | None = None
    removed: bool = False
    changed: int = 0  # milliseconds since 1970; of two copies, the later holds

    @property
    def picture(self) -> str:
        return picture_of(self.token)

    @property
    def spelling(self) -> str:
        """What they have in common with their namesakes."""
        token = picture_called(self.name) if self.name else self.token
        return folded(self.name if token is None else PICTURE_NAMES[token])

    def called(self, translate: Translate) -> str:
        return self.name or translate(PICTURE_NAMES[self.token])

    def player(self, translate: Translate) -> Player:
        name = self.called(translate)
        return Player(name, token=self.token, person=self.id, unnamed=not self.name)


def robot_player(level: str, translate: Translate) -> Player:
    return Player(translate(ROBOT_NAMES[level]), level)


def read_person(person_id: str, value: object) -> Person | None:
    """Read a stored person, or give None if they are damaged."""
    try:
        stored = typed("person", value, dict)
        if read_player({"name": "-", "person": person_id}).person is None:
            raise wrong_value("person", person_id)
        if (token := typed("token", stored.get("token"), int)) not in TOKENS:
            raise wrong_value("token", token)
        if name := typed("name", stored.get("name", ""), str):
            check_name(name)
        known_as = typed("known_as", stored.get("known_as", []), list)
        return Person(
            id=person_id,
            token=token,
            name=name,
            helps=stored.get("helps") is True,
            rank=typed("rank", stored.get("rank", 0), int),
            known_as=tuple(typed("known_as", each, str) for each in known_as),
            merged_into=typed("merged_into", stored.get("merged_into") or "", str) or None,
            removed=stored.get("removed") is True,
            changed=typed("changed", stored.get("changed", 0), int),
        )
    except GameFileError:
        return None
