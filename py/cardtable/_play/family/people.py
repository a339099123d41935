"""The people whom this device knows: one list for every game."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, replace
from typing import Any

from cardtable._play.family.person import Numeral, Person, read_person
from cardtable._play.family.roster import Roster, marks_of
from cardtable._play.family.spelling import folded
from cardtable._play.family.upgrade import find_the_family
from cardtable._play.pictures import Translate
from cardtable._play.store.documents import Document
from cardtable._play.store.library import Library
from cardtable._play.store.settings import Settings
from cardtable._play.store.summary import Summary
from cardtable._record import Player, check_name, new_person_id
from cardtable._record.reader import LONGEST_NAME


def _read(entries: dict[str, Any]) -> Roster:
    return Roster(filter(None, (read_person(*entry) for entry in entries.items())))


def _write(roster: Roster) -> dict[str, object]:
    rows = map(asdict, roster.by_id.values())
    return {row.pop("id"): row for row in rows}


def _merge(ours: Roster, theirs: Roster) -> Roster:
    ours.take_in(theirs)
    return ours


PEOPLE = Document("people", _read, _write, _merge)


class People:
    """Every call starts from what is stored, so that two tabs never undo each other's changes."""

    def __init__(self, library: Library, settings: Settings) -> None:
        self._library, self._settings = library, settings

    def everyone(self) -> list[Person]:
        """List the people to choose from, youngest first."""
        return [person for person in self.roster().all() if not person.removed]

    def at_least_one(self) -> list[Person]:
        return self.everyone() or [self.add(helps=True)]

    def removed(self) -> list[Person]:
        return [person for person in self.roster().all() if person.removed]

    def get(self, person_id: str) -> Person | None:
        """Find whom an id means today: after a merge, the person that it became."""
        return self.roster().get(person_id)

    def ids_of(self, person_id: str) -> list[str]:
        """List all ids under which something of this person's may be kept, today's first."""
        if (person := self.get(person_id)) is None:
            return [person_id]
        return [person.id, *(part.id for part in self.merged_into(person))]

    def at(self, players: Sequence[Player]) -> list[Person | None]:
        """Say whose each seat is, if it is no robot's. Strangers join the list."""
        self.meet([players])
        roster = self.roster()
        return [roster.get(mark) if mark else None for mark in marks_of(players)]

    def merged_into(self, person: Person) -> list[Person]:
        roster = self.roster()
        others = (each for each in roster.by_id.values() if each.id != person.id)
        return [each for each in others if (now := roster.get(each.id)) and now.id == person.id]

    def names(self, translate: Translate, numeral: Numeral) -> dict[str, str]:
        """Name everyone by id. The second of two namesakes is "Sara 2"."""
        names, seen = {}, list[str]()
        for person in sorted(self.roster().all(), key=lambda p: (p.removed, p.token, p.id)):
            name = person.called(translate)
            seen.append(folded(name))
            count = seen.count(seen[-1])
            ending = f" {numeral(count)}" if count > 1 else ""
            names[person.id] = name[: LONGEST_NAME - len(ending)] + ending
        return names

    def add(self, *, helps: bool = False, unlike: int = -1) -> Person:
        """`unlike` is a picture that they should not get, though nobody here may have it."""
        with self._changing() as roster:
            token, now = roster.free_token(after=unlike), self._library.now()
            return roster.add(Person(new_person_id(), token, helps=helps, changed=now))

    def change(self, person_id: str, **changes: Any) -> None:
        with self._changing() as roster:
            if person := roster.get(person_id):
                roster.put(replace(person, **changes, changed=self._library.now()))

    def next_picture(self, person_id: str) -> None:
        """Go on to the next picture, past those that others have, as long as any is free."""
        if person := self.get(person_id):
            self.change(person.id, token=self.roster().free_token(after=person.token))

    def rename(self, person_id: str, typed: str) -> None:
        """Take a name as it was typed, or raise GameFileError. A blank one is the picture's."""
        name = " ".join(typed.split()) if folded(typed) else ""
        if name:
            check_name(name)
        self.change(person_id, name=name)

    def namesake(self, person_id: str) -> Person | None:
        """Find someone else of this name, who may well be the same person."""
        roster = self.roster()
        person = roster.get(person_id)
        return roster.namesake(person, but=()) if person and person.name else None

    def merge(self, person_id: str, into: str) -> None:
        one, other = self.get(person_id), self.get(into)
        if one and other and one != other:
            self.change(one.id, merged_into=other.id)

    def split_off(self, person_id: str) -> None:
        """Undo a merge."""
        with self._changing() as roster:
            if person := roster.by_id.get(person_id):
                roster.put(replace(person, merged_into=None, changed=self._library.now()))

    def make_youngest(self, person_id: str, among: Iterable[str]) -> None:
        """Move someone just before the youngest of these. All others keep their order."""
        with self._changing() as roster:
            person, others = roster.get(person_id), filter(None, map(roster.get, among))
            if person is None:
                return
            rank, now = min(each.rank for each in (person, *others)), self._library.now()
            for each in roster.all():
                if each.rank >= rank:
                    moved = rank if each is person else each.rank + 1
                    roster.put(replace(each, rank=moved, changed=now))

    def meet(self, tables: Iterable[Sequence[Player]]) -> None:
        """Put on the list whoever plays in these games."""
        with self._changing() as roster:
            roster.meet_all(tables)

    def roster(self) -> Roster:
        roster = self._library.documents.get(PEOPLE)
        if not roster.by_id:
            roster = find_the_family(self._games(), self._settings.setups)
            if roster.by_id:
                self._library.documents.put(PEOPLE, roster)
        return roster

    def _games(self) -> list[Summary]:
        cleared = (summary for summary in self._library.catalogue.finished() if summary.cleared)
        # Until a challenge is taken up, its seat has the sender's name.
        own = (
            each for each in self._library.summaries() if each.move_count or not each.is_challenge
        )
        return [*own, *cleared]

    @contextmanager
    def _changing(self) -> Iterator[Roster]:
        roster = self.roster()
        before = dict(roster.by_id)
        yield roster
        if roster.by_id != before:
            self._library.documents.put(PEOPLE, roster)
