"""The stored list of people, and who is who according to it.

Two copies merge field by field. Each field counts its own changes, and the higher count holds, so
no clock is involved. Everything else, such as who has which picture, is worked out from the stored
fields alone. That is why devices with the same list show the same people.
"""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, Self
from zlib import crc32

from cardtable._levels import LEVELS
from cardtable._play.pictures import PICTURE_NAMES, Translate, picture_of
from cardtable._play.store import migrate
from cardtable._play.store.documents import Document, union
from cardtable._record import TOKENS, Player, check_name, read_player, shown_name
from cardtable._record.parsing import typed, wrong_value

VERSION = 2
_FIELDS = {"name": str, "token": int, "helps": bool, "rank": int, "joined": int, "removed": bool}
_MOST_CHANGES = 2**50

# The answers to "Are these one person?": yes, who goes on as the first of the two ids; yes, as the
# second; or no. If two devices answer at once, the last in the alphabet holds.
_FIRST, _SECOND, _TWO = "first", "second", "two"
# Arabic keyboards have another yeh and kaf than Persian ones, and other digits. A tatweel only
# stretches a word.
_LOOK_ALIKE = str.maketrans("يىك٠١٢٣٤٥٦٧٨٩ı’", "ییک۰۱۲۳۴۵۶۷۸۹i'", "ـ\u034f")


@lru_cache(maxsize=1024)
def folded(name: str) -> str:
    """Spell a name so that all that look like it are equal. Accents still count."""
    visible = "".join(filter(_is_visible, shown_name(name)))
    lower = unicodedata.normalize("NFKC", visible).replace("İ", "i").casefold()
    return " ".join(unicodedata.normalize("NFKC", lower.translate(_LOOK_ALIKE)).split())


@lru_cache(maxsize=1024)
def _picture_called(name: str) -> int | None:
    """Return the picture whose default name this is, if there is one."""
    for token, names in enumerate(migrate.DEFAULT_NAMES):
        if folded(name) in map(folded, names):
            return token
    return None


def _is_visible(character: str) -> bool:
    return unicodedata.category(character) != "Cf" and not "\ufe00" <= character <= "\ufe0f"


@dataclass(frozen=True, slots=True)
class Person:
    """Someone who plays on this device, or with it."""

    id: str
    token: int  # their picture
    name: str = ""  # empty: called after the picture, in the language of the day
    helps: bool = False
    rank: int = 0  # lower for the younger
    joined: int = 0  # how many were on the list before them
    removed: bool = False

    @property
    def picture(self) -> str:
        return picture_of(self.token)

    @property
    def spelling(self) -> str:
        """Their name in a form that is equal for all namesakes."""
        token = _picture_called(self.name) if self.name else self.token
        return folded(self.name if token is None else PICTURE_NAMES[token])

    def called(self, translate: Translate) -> str:
        return self.name or translate(PICTURE_NAMES[self.token])

    def player(self, translate: Translate) -> Player:
        name = self.called(translate)
        return Player(name, token=self.token, person=self.id, unnamed=not self.name)


class Versioned(NamedTuple):
    """A value, and how often it has been set. Of two, the greater holds."""

    version: float  # 0 if it was only copied from a game
    value: Any


class Entry(NamedTuple):
    """What is stored under one id."""

    fields: Mapping[str, Versioned]
    known_as: frozenset[str] = frozenset()  # the labels of their seats in games without ids


@dataclass(frozen=True)
class Roster:
    """The list of people. It is immutable: each change returns a new one."""

    entries: Mapping[str, Entry] = field(default_factory=dict)  # by id
    answers: Mapping[tuple[str, str], Versioned] = field(default_factory=dict)  # by sorted ids

    @cached_property
    def people(self) -> dict[str, Person]:
        """Each person once, the removed too, youngest first and by id."""
        people = [
            replace(self.stored[kept], removed=all(self.stored[each].removed for each in ids))
            for kept, ids in self.ids.items()
        ]
        people = sorted(_with_own_pictures(people), key=lambda person: (person.rank, person.id))
        return {person.id: person for person in people}

    @cached_property
    def stored(self) -> dict[str, Person]:
        """Each entry as it is stored, before merges and before pictures are shared out."""
        return {
            who: Person(who, **{key: each.value for key, each in entry.fields.items()})
            for who, entry in self.entries.items()
        }

    @cached_property
    def ids(self) -> dict[str, list[str]]:
        """All ids of each person, by the one that they go on with, which comes first."""
        same, replaced = defaultdict(list), set()
        for (first, second), answer in self.answers.items():
            if answer.value != _TWO:
                same[first].append(second)
                same[second].append(first)
                replaced.add(second if answer.value == _FIRST else first)
        groups, grouped = {}, set()
        for person in sorted(
            self.stored.values(), key=lambda p: (p.id in replaced, *_seniority(p))
        ):
            if person.id in grouped:
                continue
            group = groups[person.id] = [person.id]
            grouped.add(person.id)
            for member in group:  # grows as it goes
                group.extend(new := sorted(set(same[member]) - grouped))
                grouped.update(new)
        return groups

    def get(self, id_or_label: str) -> Person | None:
        """Whom an id, or the label of a seat, means today."""
        return next(iter(self._meanings.get(id_or_label, ())), None)

    def at(self, players: Sequence[Player]) -> list[Person | None]:
        """Whose each seat is. A robot's is nobody's, and so is a stranger's."""
        seated: list[Person | None] = []
        for label in labels_of(players):
            meant = self._meanings.get(label or "", ())
            seated.append(min(meant, key=seated.__contains__, default=None))
        return seated

    def is_visitor(self, person: Person) -> bool:
        """Whether someone is known only from games."""
        return not any(self.entries[who].fields["joined"].version for who in self.ids[person.id])

    def free_token(self, unlike: int | None = None) -> int:
        """The first picture that nobody has, or else the rarest."""
        in_use = Counter(person.token for person in self.people.values() if not person.removed)
        ever = {person.token for person in self.stored.values()}
        return min(TOKENS, key=lambda token: (in_use[token], token == unlike, token in ever))

    @cached_property
    def question(self) -> tuple[Person, Person] | None:
        """Two namesakes of whom nobody has said whether they are one person, the older first."""
        namesakes = defaultdict[str, list[Person]](list)
        for person in sorted(self.people.values(), key=lambda p: (p.removed, *_seniority(p))):
            earlier = namesakes[self.stored[person.id].spelling]
            # With more people than pictures, some without a name share one on purpose.
            if person.name or person.token != self.stored[person.id].token:
                for other in earlier:
                    if _pair(other.id, person.id) not in self._told_apart:
                        return min(other, person, key=_seniority), max(
                            other, person, key=_seniority
                        )
            if not person.removed:
                earlier.append(person)
        return None

    def with_person(self, person: Person) -> Self:
        """Put someone on the list, as the oldest."""
        person = replace(person, rank=self._next_rank, joined=len(self.entries))
        return replace(self, entries={**self.entries, person.id: _entry(person, version=1)})

    def with_fields(self, changes: Mapping[str, Mapping[str, object]]) -> Self:
        """Set fields, given by id and then by name."""
        entries = dict(self.entries)
        for who, values in changes.items():
            fields = dict(entries[who].fields)
            for key, value in values.items():
                if value != fields[key].value:
                    fields[key] = Versioned(fields[key].version + 1, value)
            entries[who] = entries[who]._replace(fields=fields)
        return replace(self, entries=entries)

    def with_answer(self, kept: str, other: str, *, same: bool) -> Self:
        """Note that two ids are two people, or one person who goes on as `kept`."""
        pair = _pair(kept, other)
        value = _TWO if not same else _FIRST if pair[0] == kept else _SECOND
        version = self.answers[pair].version + 1 if pair in self.answers else 1
        return replace(self, answers={**self.answers, pair: Versioned(version, value)})

    def with_players(self, tables: Iterable[Sequence[Player]]) -> Self:
        """Put everyone at these tables on the list."""
        different = list(dict.fromkeys(map(tuple, tables)))
        roster = self
        if with_strangers := [players for players in different if not self._knows(players)]:
            strangers = _Strangers(self)
            # Namesakes come first, while their pictures can still tell them apart.
            for players in sorted(with_strangers, key=_lacks_namesakes):
                strangers.seat(players)
            roster = replace(self, entries=strangers.entries)
        # Namesakes who sit at one table are two people, and nobody need be asked.
        apart = {
            pair: Versioned(0, _TWO)
            for players in different
            for pair in roster._namesakes_at(players)
            if pair not in roster.answers
        }
        return replace(roster, answers={**roster.answers, **apart}) if apart else roster

    @cached_property
    def _meanings(self) -> dict[str, list[Person]]:
        """Whom each id and label means. Two devices may have given a label to different people."""
        meanings = defaultdict(list)
        for person in sorted(self.people.values(), key=_seniority):
            for who in self.ids[person.id]:
                for key in (who, *self.entries[who].known_as):
                    meanings[key].append(person)
        return dict(meanings)

    @cached_property
    def _told_apart(self) -> set[tuple[str, str]]:
        today = {who: kept for kept, ids in self.ids.items() for who in ids}
        return {_pair(today[first], today[second]) for first, second in self.answers}

    @cached_property
    def _next_rank(self) -> int:
        return max((person.rank for person in self.stored.values()), default=-1) + 1

    def _knows(self, players: Sequence[Player]) -> bool:
        return all(label in self._meanings for label in labels_of(players) if label)

    def _namesakes_at(self, players: Sequence[Player]) -> list[tuple[str, str]]:
        seated = [self.stored[person.id] for person in self.at(players) if person]
        return [
            (one.id, other.id)
            for one in seated
            for other in seated
            if one.id < other.id and one.spelling == other.spelling
        ]


def labels_of(players: Sequence[Player]) -> list[str | None]:
    """What each seat's person is known by: their id, or else their picture and name."""
    labels: list[str | None] = []
    for player in players:
        if player.bot and not player.stand_in:
            labels.append(None)
            continue
        label = player.person
        if label is None or label in LEVELS or label in labels:
            label = f"{player.token}:{player.name}"
        while label in labels:
            label += "+"
        labels.append(label)
    return labels


class _Strangers:
    """Adds the players of games to a roster's entries, many tables at a time."""

    def __init__(self, roster: Roster) -> None:
        self.entries = dict(roster.entries)
        self._roster = roster
        self._met: dict[str, str] = {}  # ids, by label
        self._namesakes = defaultdict(list)
        for person in sorted(roster.people.values(), key=lambda p: (p.removed, *_seniority(p))):
            own = roster.stored[person.id]
            self._namesakes[own.spelling].append(own)

    def seat(self, players: Sequence[Player]) -> None:
        """Give each stranger an entry. One without an id gets a namesake's, if any is left."""
        seated = zip(labels_of(players), players, strict=True)
        people = {label: _person_of(player) for label, player in seated if label}
        taken = {who for label in people if (who := self._id_of(label))}

        def order(label: str) -> tuple[bool, bool]:
            namesake = self._namesake(people[label], taken)
            return ":" in label, namesake is None or namesake.token != people[label].token

        for label in sorted((label for label in people if not self._id_of(label)), key=order):
            has_id = ":" not in label
            who = label if has_id else self._id_by_name(people[label], taken)
            if who not in self.entries:
                self._add(replace(people[label], id=who))
            if not has_id:
                entry = self.entries[who]
                self.entries[who] = entry._replace(known_as=entry.known_as | {label})
            self._met[label] = who
            taken.add(who)

    def _id_of(self, label: str) -> str | None:
        return person.id if (person := self._roster.get(label)) else self._met.get(label)

    def _namesake(self, person: Person, taken: set[str]) -> Person | None:
        free = (each for each in self._namesakes[person.spelling] if each.id not in taken)
        return min(free, key=lambda each: each.token != person.token, default=None)

    def _id_by_name(self, person: Person, taken: set[str]) -> str:
        """A namesake's id; or else one made from the name, as any other device would make it."""
        if namesake := self._namesake(person, taken):
            return namesake.id
        text = person.spelling.encode(errors="replace")
        while (self._id_of(who := f"{crc32(text):08x}") or who) in taken:
            text += b"+"
        return self._id_of(who) or who

    def _add(self, person: Person) -> None:
        rank = self._roster._next_rank + len(self.entries) - len(self._roster.entries)
        person = replace(person, rank=rank, joined=len(self.entries))
        self.entries[person.id] = _entry(person, version=0)
        self._namesakes[person.spelling].append(person)


def _person_of(player: Player) -> Person:
    """The person whom a seat describes, still without an id."""
    picture = _picture_called(player.name) if player.person is None else None
    if picture is not None and player.token in (None, picture):
        return Person("", picture)
    return Person("", player.token or 0, "" if player.unnamed else shown_name(player.name))


def _lacks_namesakes(players: Sequence[Player]) -> bool:
    names = [folded(player.name) for player in players if not player.bot]
    return len(set(names)) == len(names)


def _with_own_pictures(people: Iterable[Person]) -> list[Person]:
    """Leave each picture to whoever joined first, and give the others a free one while any is."""
    people = sorted(people, key=_seniority)
    owners = {person.token: person for person in reversed(people) if not person.removed}
    free = set(TOKENS) - owners.keys()
    for place, person in enumerate(people):
        if free and not person.removed and owners[person.token] is not person:
            # Far from their own, where newcomers and other such people rarely disturb it.
            token = min(free, key=lambda each: (each - person.token + 12) % len(TOKENS))
            free.remove(token)
            people[place] = replace(person, token=token)
    return people


def _seniority(person: Person) -> tuple[int, str]:
    """Return the sort key that puts first whoever has been on the list longest."""
    return person.joined, person.id


def _pair(one: str, other: str) -> tuple[str, str]:
    return min(one, other), max(one, other)


def _entry(person: Person, version: int) -> Entry:
    return Entry({key: Versioned(version, getattr(person, key)) for key in _FIELDS})


# Merging and storing


def merged(ours: Roster, theirs: Roster) -> Roster:
    """Join two lists. The order does not matter, and neither does joining one twice."""

    def both(one: Entry, other: Entry) -> Entry:
        return Entry(union(one.fields, other.fields, max), one.known_as | other.known_as)

    entries = union(ours.entries, theirs.entries, both)
    return Roster(entries, union(ours.answers, theirs.answers, max))


def _write(roster: Roster) -> dict[str, object]:
    return {
        "version": VERSION,
        "people": {
            who: {**entry.fields, "known_as": sorted(entry.known_as)}
            for who, entry in sorted(roster.entries.items())
        },
        "answers": {" ".join(pair): answer for pair, answer in sorted(roster.answers.items())},
    }


def _read(stored: dict[str, Any]) -> Roster:
    rows = typed("people", stored.get("people", {}), dict)
    entries = {who: _read_entry(who, typed(who, row, dict)) for who, row in rows.items()}
    answers = {}
    for key, row in typed("answers", stored.get("answers", {}), dict).items():
        first, _space, second = key.partition(" ")
        answer = _read_versioned(key, row, str)
        if answer.value not in (_FIRST, _SECOND, _TWO):
            raise wrong_value(key, row)
        if {first, second} <= entries.keys():  # else it is about an entry that was damaged
            answers[_pair(first, second)] = answer
    return Roster(entries, answers)


def _read_entry(who: str, row: dict[str, object]) -> Entry:
    fields = {key: _read_versioned(key, row.get(key), kind) for key, kind in _FIELDS.items()}
    if who in LEVELS or read_player({"name": "-", "person": who}).person is None:
        raise wrong_value("person", who)
    if fields["token"].value not in TOKENS:
        raise wrong_value("token", fields["token"].value)
    if name := fields["name"].value:
        check_name(name)
    labels = typed("known_as", row.get("known_as", []), list)
    return Entry(fields, frozenset(typed("known_as", label, str) for label in labels))


def _read_versioned(key: str, row: object, kind: type) -> Versioned:
    match row:
        case [int() | float() as version, value] if 0 <= version < _MOST_CHANGES:
            return Versioned(version, typed(key, value, kind))
    raise wrong_value(key, row)


PEOPLE = Document("people", _read, _write, merged)
