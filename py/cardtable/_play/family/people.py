"""The people on this device: looking them up, and changing the list."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from cardtable._levels import ROBOT_NAMES
from cardtable._play.family.roster import PEOPLE, Person, Roster, folded
from cardtable._play.pictures import Translate, picture_of
from cardtable._play.store.library import Library
from cardtable._play.store.save import Summary
from cardtable._record import TOKENS, Player, check_name, new_person_id
from cardtable._record.file import LONGEST_NAME

__all__ = ["Face", "People", "Person", "robot_player", "seats_of", "typed_name"]


class Face(NamedTuple):
    """A person or a robot, as a screen shows them."""

    who: str  # a person's id, or a robot's level
    name: str
    picture: str


def typed_name(text: str) -> str:
    """Tidy a name as it was typed, or raise GameFileError. One that looks blank gives ""."""
    if not folded(text):
        return ""
    name = " ".join(text.split())
    check_name(name)
    return name


def robot_player(level: str, translate: Translate) -> Player:
    return Player(translate(ROBOT_NAMES[level]), level)


def seats_of(summary: Summary) -> tuple[Player, ...]:
    """A game's players. A nameless guest at a game with real cards is nobody, like a robot."""
    if not summary.is_counted:
        return summary.players
    return tuple(each if each.person else replace(each, bot="guest") for each in summary.players)


class People:
    """The list of people. Each call starts from what is stored, so two tabs can share it."""

    def __init__(
        self, library: Library, translate: Translate = str, numeral: Callable[[int], str] = str
    ) -> None:
        self.library, self.translate, self._numeral = library, translate, numeral

    def roster(self) -> Roster:
        return self.library.documents.get(PEOPLE)

    def everyone(self) -> list[Person]:
        """The people to choose from, youngest first."""
        return [person for person in self.roster().people.values() if not person.removed]

    def family_first(self) -> list[Person]:
        """Everyone, with those who have only come with a game after those who were added."""
        return sorted(self.everyone(), key=self.roster().is_visitor)

    def removed(self) -> list[Person]:
        return [person for person in self.roster().people.values() if person.removed]

    def get(self, person_id: str) -> Person | None:
        """Whom an id means today: after a merge, the person that it became."""
        return self.roster().get(person_id)

    def ids_of(self, person_id: str) -> list[str]:
        """All ids under which something of this person's may be kept, today's first."""
        person = self.get(person_id)
        return list(self.roster().ids[person.id]) if person else [person_id]

    def names(self) -> dict[str, str]:
        """Everyone's name by id. The second of two namesakes is "Sara 2"."""
        names, counts = {}, Counter[str]()
        people = self.roster().people.values()
        for person in sorted(people, key=lambda each: (each.removed, each.joined, each.id)):
            name = person.called(self.translate)
            counts[folded(name)] += 1
            ending = f" {self._numeral(count)}" if (count := counts[folded(name)]) > 1 else ""
            names[person.id] = name[: LONGEST_NAME - len(ending)] + ending
        return names

    def faces(self) -> dict[str, Face]:
        """The face of every robot, and of every person, removed or not, under each of their ids."""
        names, roster = self.names(), self.roster()
        faces = {
            it: Face(it, self.translate(ROBOT_NAMES[it]), picture_of(it)) for it in ROBOT_NAMES
        }
        for who, person in roster.people.items():
            faces |= dict.fromkeys(roster.ids[who], Face(who, names[who], person.picture))
        return faces

    # Who sits in a game

    def at(self, players: Sequence[Player]) -> list[Person | None]:
        """Whose each seat is today, unless it is a robot's. Strangers join the list."""
        self.meet([players])
        return self.roster().at(players)

    def at_each(
        self, tables: Iterable[tuple[Player, ...]]
    ) -> dict[tuple[Player, ...], list[Person | None]]:
        """Return `at` for each of many tables, with one reading of the list."""
        self.meet(different := list(dict.fromkeys(tables)))
        roster = self.roster()
        return {players: roster.at(players) for players in different}

    def today(self, players: Sequence[Player]) -> list[Player]:
        """The same seats, each with the id, name and picture that its person has today."""
        owners, names = self.at(players), self.names()
        return [
            replace(
                player, name=names[now.id], token=now.token, person=now.id, unnamed=not now.name
            )
            if now
            else player
            for player, now in zip(players, owners, strict=True)
        ]

    def can_sit_again(self, players: Sequence[Player]) -> bool:
        """Whether none of these players has been removed, and no two have been merged."""
        seated = [person for person in self.at(players) if person]
        return len(set(seated)) == len(seated) and not any(person.removed for person in seated)

    def have_sat_together(self, one: str, other: str) -> bool:
        """Whether two people have had seats in one game, which suggests that they are two."""
        roster = self.roster()
        both = {roster.get(one), roster.get(other)}
        return any(both.issubset(roster.at(players)) for players in self._tables())

    def meet(self, tables: Iterable[Sequence[Player]]) -> None:
        """Put whoever plays at these tables on the list."""
        self._store(self.roster().with_players(tables))

    def meet_everyone(self) -> None:
        """Put the players of all saved games on the list. It reads every save."""
        self.meet(self._tables())

    # Changes

    def newcomer(self, *, helps: bool = False, unlike: int | None = None) -> Person:
        """Someone with a free picture, other than `unlike`. They are not on the list yet."""
        token = self.roster().free_token(unlike)
        return Person(new_person_id(self.library.random), token, helps=helps)

    def add(
        self, person: Person | None = None, *, helps: bool = False, unlike: int | None = None
    ) -> Person:
        """Put this person on the list as the oldest, or else a newcomer."""
        person = person or self.newcomer(helps=helps, unlike=unlike)
        if self.get(person.id) is None:
            self._store(self.roster().with_person(person))
        return self.get(person.id) or person

    def at_least_one(self) -> list[Person]:
        """Everyone. On a new device, that is a Fox who gets helps."""
        if not self.everyone():
            self.meet_everyone()
        return self.everyone() or [self.add(helps=True)]

    def pictures_for(self, person_id: str) -> list[int]:
        """The pictures that someone may choose: those of nobody else, or all if none is free."""
        everyone = self.everyone()
        if len({person.token for person in everyone}) == len(TOKENS):
            return list(TOKENS)
        taken = {person.token for person in everyone if person.id != person_id}
        return [token for token in TOKENS if token not in taken]

    def rename(self, person_id: str, typed: str) -> None:
        """Take a name as it was typed, or raise GameFileError. A blank one is the picture's."""
        self._change(person_id, name=typed_name(typed))

    def set_picture(self, person_id: str, token: int) -> None:
        self._keep_pictures()
        self._change(person_id, token=token)

    def set_helps(self, person_id: str, *, on: bool) -> None:
        self._change(person_id, helps=on)

    def make_youngest(self, person_id: str, among: Iterable[str]) -> None:
        """Move someone just before the youngest of these. All others keep their order."""
        if person := self.get(person_id):
            roster = self.roster()
            order, rivals = list(roster.people), {person, *map(roster.get, among)}
            first = next(place for place, who in enumerate(order) if roster.get(who) in rivals)
            order.remove(person.id)
            order.insert(first, person.id)
            self._store(roster.with_fields({who: {"rank": n} for n, who in enumerate(order)}))

    def remove(self, person_id: str) -> None:
        """Take someone off the list. Their records and stars wait for them."""
        if self.get(person_id):
            self._keep_pictures()
            changes = {who: {"removed": True} for who in self.ids_of(person_id)}
            self._store(self.roster().with_fields(changes))

    def bring_back(self, person_id: str) -> None:
        if (person := self.get(person_id)) and person.removed:
            self._change(person_id, removed=False, token=self._picture_on_return(person))

    def merge(self, person_id: str, into: str) -> None:
        """Note that two entries are one person, who keeps the name and picture of `into`."""
        one, other = self.get(person_id), self.get(into)
        if one and other and one != other:
            self._store(self.roster().with_answer(other.id, one.id, same=True))

    def tell_apart(self, one: str, other: str) -> None:
        """Note that two namesakes are two people, so that nobody is asked again."""
        first, second = self.get(one), self.get(other)
        if first and second and first != second:
            self._store(self.roster().with_answer(first.id, second.id, same=False))

    def split_off(self, entry_id: str) -> None:
        """Undo the merge of one entry. The person's other entries stay together."""
        kept, *others = self.ids_of(entry_id)
        if entry_id not in others:
            return
        roster = self.roster()
        token = self._picture_on_return(roster.stored[entry_id])
        for who in (kept, *others):
            if who != entry_id:
                roster = roster.with_answer(who, entry_id, same=False)
            if who not in (kept, entry_id):
                roster = roster.with_answer(kept, who, same=True)
        self._store(roster.with_fields({entry_id: {"token": token}}))

    def _picture_on_return(self, person: Person) -> int:
        """Their own picture, unless someone has taken it meanwhile."""
        is_free = person.token in self.pictures_for(person.id)
        return person.token if is_free else self.roster().free_token()

    def _keep_pictures(self) -> None:
        """Store the pictures as they are shown, so that freeing one changes nobody else's."""
        shown = {person.id: {"token": person.token} for person in self.everyone()}
        self._store(self.roster().with_fields(shown))

    def _change(self, person_id: str, **values: object) -> None:
        if person := self.get(person_id):
            self._store(self.roster().with_fields({person.id: values}))

    def _store(self, roster: Roster) -> None:
        if roster != self.roster():
            self.library.documents.put(PEOPLE, roster)

    def _tables(self) -> list[tuple[Player, ...]]:
        """The different seatings of the saved games, those of the latest games first."""
        # Until a challenge is taken up, its seat has the sender's name.
        saved = (s for s in self.library.summaries() if s.move_count or not s.is_challenge)
        return list(dict.fromkeys(map(seats_of, (*saved, *self.library.finished()))))
