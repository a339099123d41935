"""The list of people as a value: who is who, and how it takes in more. It stores nothing."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from cardtable._levels import LEVELS
from cardtable._play.family.person import Person
from cardtable._play.family.spelling import folded, picture_called
from cardtable._record import TOKENS, Player, new_person_id, shown_name


class Roster:
    def __init__(self, people: Iterable[Person] = ()) -> None:
        self.by_id: dict[str, Person] = {}
        self._aliases: dict[str, str] = {}
        for person in people:
            self.put(person)

    def put(self, person: Person) -> Person:
        self.by_id[person.id] = person
        self._aliases.update(dict.fromkeys(person.known_as, person.id))
        return person

    def get(self, mark: str) -> Person | None:
        """Find whom an id or an alias means today, through any merges."""
        person = self.by_id.get(mark) or self.by_id.get(self._aliases.get(mark, ""))
        met: list[Person] = []
        while person and person.merged_into in self.by_id:
            if person in met:  # two devices have merged the same two, each the other way round
                return min(met[met.index(person) :], key=lambda each: each.id)
            met.append(person)
            person = self.by_id[person.merged_into]
        return person

    def all(self) -> list[Person]:
        """List everyone once, the removed too, youngest first."""
        apart = (person for person in self.by_id.values() if self.get(person.id) is person)
        return sorted(apart, key=lambda person: (person.rank, person.id))

    def add(self, person: Person) -> Person:
        """Put someone at the end, as the oldest."""
        last = max((each.rank for each in self.by_id.values()), default=-1)
        return self.put(replace(person, rank=last + 1))

    def who_is_who(self) -> str:
        """Spell out whom each id and alias means."""
        meant = ((mark, self.get(mark)) for mark in sorted({*self.by_id, *self._aliases}))
        return repr([(mark, person.id) for mark, person in meant if person])

    def free_token(self, after: int = -1) -> int:
        used = Counter(person.token for person in self.all() if not person.removed)
        others = [token for token in TOKENS if token != after]
        is_any_free = not all(used[token] for token in others)
        return min(others, key=lambda token: (is_any_free and used[token], token < after))

    def namesake(self, person: Person, but: Collection[str]) -> Person | None:
        """Find someone else of this name, if possible with the same picture."""
        others = (each for each in self.all() if each.id not in but and each.id != person.id)
        alike = (each for each in others if each.spelling == person.spelling)
        return min(alike, key=lambda each: (each.token != person.token, each.removed), default=None)

    def meet_all(self, tables: Iterable[Sequence[Player]]) -> None:
        # Namesakes come first, or their pictures would already have been taken for one person's.
        for players in sorted(dict.fromkeys(map(tuple, tables)), key=_lacks_namesakes):
            self._meet(players)

    def _meet(self, players: Sequence[Player]) -> None:
        """Make sure that each person at one table is on the list, and no two as one."""
        marks = marks_of(players)
        taken = {known.id for mark in marks if mark and (known := self.get(mark))}
        strangers = {
            mark: self._stranger(player)
            for mark, player in zip(marks, players, strict=True)
            if mark and not self.get(mark)
        }

        def lacks_a_double(mark: str) -> bool:
            known = self.namesake(strangers[mark], taken)
            return known is None or known.token != strangers[mark].token

        for mark in sorted(strangers, key=lacks_a_double):
            stranger = strangers[mark]
            # Every device has its own Fox.
            is_unnamed_guest = stranger.id == mark and not stranger.name
            known = None if is_unnamed_guest else self.namesake(stranger, taken)
            person = known or self.add(self._with_own_picture(stranger))
            if person.id != mark:
                self.put(replace(person, known_as=(*person.known_as, mark)))
            taken.add(person.id)

    def take_in(self, theirs: "Roster") -> None:
        """Merge another device's list. Someone whom both know by one name is one person."""
        taken = {known.id for mark in theirs.by_id if (known := self.get(mark))}
        strangers = {each.id for each in theirs.all() if each.id not in self.by_id}
        taken |= strangers
        for person in sorted(theirs.by_id.values(), key=lambda person: person.rank):
            if ours := self.by_id.get(person.id):
                later = person if person.changed > ours.changed else ours
                known_as = tuple(dict.fromkeys((*ours.known_as, *person.known_as)))
                self.put(replace(later, known_as=known_as))
            elif person.id in strangers and (known := self._double_of(person, taken)):
                self.put(replace(person, merged_into=known.id))
                taken.add(known.id)
            else:
                self.add(person)

    def _with_own_picture(self, person: Person) -> Person:
        """A child tells people apart by their pictures. But an unnamed one is their picture."""
        used = {each.token for each in self.all() if not each.removed}
        may_change = person.name and person.token in used and len(used) < len(TOKENS)
        return replace(person, token=self.free_token()) if may_change else person

    def _double_of(self, person: Person, taken: Collection[str]) -> Person | None:
        by_alias = filter(None, map(self.get, (person.id, *person.known_as)))
        known = next((each for each in by_alias if each.id != person.id), None)
        return known or (None if person.removed else self.namesake(person, taken))

    def _stranger(self, player: Player) -> Person:
        token = self.free_token() if player.token is None else player.token
        is_taken = player.person in (None, *LEVELS) or self.get(str(player.person)) is not None
        person_id = new_person_id() if is_taken else str(player.person)
        if player.person is None and (picture := picture_called(player.name)) is not None:
            is_given = player.token in (None, picture)
            return Person(person_id, picture) if is_given else Person(person_id, token, player.name)
        return Person(person_id, token, "" if player.unnamed else shown_name(player.name))


def _lacks_namesakes(players: Sequence[Player]) -> bool:
    names = [folded(player.name) for player in players if not player.bot]
    return len(set(names)) == len(names)


def marks_of(players: Sequence[Player]) -> list[str | None]:
    """Give what each seat's person is known by: their id, or else their name and picture."""
    marks: list[str | None] = []
    for player in players:
        mark = player.person or f"{player.token}:{player.name}"
        while mark in marks:
            mark += "+"
        marks.append(mark if player.stand_in or not player.bot else None)
    return marks
