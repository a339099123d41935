"""Brings what an older release stored up to date. No other module knows that there were any.

The functions take JSON as it was read, which may be damaged, and leave what they do not recognise
for its reader to refuse. "The first release" is a7d356a, and "the second" is 5c12c7f.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from random import Random
from typing import Any, TypeAlias

from cardtable._play.pictures import PICTURE_NAMES
from cardtable._play.store.device import DOCUMENT, Storage
from cardtable._record import Record, from_json, new_person_id, to_json
from cardtable._record.parsing import compact_json

Json: TypeAlias = dict[str, Any]

_DERIVED = "accuracies"  # a document of the second release, which the games can give again


def device(storage: Storage, random: Random) -> None:
    """Remove and add keys, at the start. All else is migrated when read, which needs no room."""
    if storage.get("index") is not None:  # the second release worked these out from the saves
        for key in (*storage.keys("digest:"), "audited", DOCUMENT + _DERIVED, "index"):
            storage.remove(key)
    if storage.get(DOCUMENT + "people") is None and (
        people := _people_on_chairs(storage.get_object("settings"), random)
    ):
        storage.set(DOCUMENT + "people", compact_json(people), precious=True)


def _objects(value: object) -> list[Json]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


# Games

# The first release's files do not say who typed no name. These names, by token, mean that.
DEFAULT_NAMES = (
    ("Fox", "Róka", "روباه"),
    ("Panda", "پاندا"),
    ("Frog", "Béka", "قورباغه"),
    ("Rabbit", "Nyuszi", "خرگوش"),
    ("Lion", "Oroszlán", "شیر"),
    ("Penguin", "Pingvin", "پنگوئن"),
    ("Pig", "Malac", "خوک"),
    ("Koala", "کوالا"),
)


def save(stored: Json) -> Json:
    if "sent" in stored or not isinstance(file := stored.get("game"), dict):
        return stored
    handed_over = stored.get("stand_ins")
    file = summary(_game(file, handed_over if isinstance(handed_over, list) else []))
    # Sending was one of several things that sealed a move. So these are not called sent, nor due.
    told = {"sent": None, "received": stored.get("sealed")}
    new = stored | told | {"hand_overs_told": file.get("hand_overs", 0), "game": file}
    match new:  # the answer to a challenge, which was played elsewhere, had all its seats here
        case {
            "game": {"challenge": {"seat": taker}},
            "summary": {"to_move": None},
            "seats": list(seats),
        } if stored.get("created") == stored.get("updated"):
            new["seats"] = [seat for seat in seats if seat != taker]
    return new


def record(arrived: Record) -> Record:
    """Migrate a game that has come as a file or a link."""
    file = to_json(arrived)
    new = _game(file, [])
    return arrived if new == file else from_json(new)


def summary(entries: Json) -> Json:
    """Migrate a cleared game, or a saved game's file, which has the same keys."""
    players = entries.get("players")
    if entries.get("hand_overs") or _objects(players) != players:
        return entries
    players = [_relieved(player) for player in _objects(players)]
    # The first release noted help for the game as a whole, so it may have been anyone's.
    is_unclaimed = not entries.get("seen_deal") and not any(each.get("helped") for each in players)
    if entries.get("practice") is True and is_unclaimed:
        players = [each | {"helped": True} if _is_owned(each) else each for each in players]
    return entries | {"players": players}


def _game(file: Json, handed_over: list[object]) -> Json:
    if (players := _objects(file.get("players"))) != file.get("players"):
        return file
    file = _unescaped(file, _GAME_KEYS)
    players = [_unescaped(player, _PLAYER_KEYS) for player in players]
    for seat, player in enumerate(players):
        # The first release noted a hand-over in the save alone, and passed a file's on unread.
        if player.get("bot") and seat in handed_over:
            players[seat] = player | {"stand_in": True}
        elif player.get("stand_in") and not player.get("bot"):
            players[seat] = {key: value for key, value in player.items() if key != "stand_in"}
            if "hand_overs" in file:  # it has given the seat back, and not counted that
                file = file | {"hand_overs": file["hand_overs"] + 1}
    return file | {"players": players if "hand_overs" in file else list(map(_relieved, players))}


def _relieved(player: Json) -> Json:
    """Assume that a stand-in made every move: the first release did not note when it began."""
    return {"relieved": 0} | player if player.get("stand_in") else player


def _is_owned(player: Json) -> bool:
    return bool(player.get("stand_in") or not player.get("bot"))


_Checks: TypeAlias = Mapping[str, Callable[[object], bool]]
_GAME_KEYS: _Checks = {
    "seen_deal": lambda value: value is True,
    "hand_overs": lambda value: type(value) is int and value >= 1,
    "invited": lambda value: type(value) is int and value >= 0,
    "challenge": lambda value: isinstance(value, dict) and "challenger" in value,
}
_PLAYER_KEYS: _Checks = {
    "person": lambda value: isinstance(value, str) and value == "".join(value.lower().split()),
    "unnamed": lambda value: value is True,
    "stand_in": lambda value: value is True,
    "relieved": lambda value: type(value) is int and value >= 0,
    "helped": lambda value: value is True,
}


def _unescaped(entries: Json, is_ours: _Checks) -> Json:
    """Take back a key to which the second release added `_`, since another program had used it."""
    for key in [key for key in is_ours if key in entries]:
        spelling = key
        while spelling in entries and not is_ours[key](entries[spelling]):
            spelling += "_"
        if spelling != key:
            entries = dict(entries)
            ours = {key: entries.pop(spelling)} if spelling in entries else {}
            entries = {f"x-{key}": entries.pop(key)} | entries | ours
    return entries


# The first release's set-ups had chairs with names, and there was no list of people.


def settings(stored: Json) -> Json:
    if not isinstance(setups := stored.get("setups"), dict):
        return stored
    return stored | {"setups": {game: _setup(setup) for game, setup in setups.items()}}


def _setup(setup: Any) -> object:
    if not (chairs := list(_chairs(setup))):
        return setup
    return {key: value for key, value in setup.items() if key not in ("chairs", "youngest")} | {
        "people": [mark for mark, _chair in chairs],
        "away": [mark for mark, chair in chairs if chair.get("here") is False],
        "robots": [chair.get("bot") for _mark, chair in chairs],
    }


def _chairs(setup: object) -> Iterator[tuple[str | None, Json]]:
    """Yield the chairs from the youngest on, each with how a game refers to its person."""
    if not isinstance(setup, dict):
        return
    chairs, marks = _objects(setup.get("chairs")), set[str]()
    first = setup["youngest"] if type(setup.get("youngest")) is int else 0
    for chair in chairs[first:] + chairs[:first]:
        is_person = not chair.get("bot")
        match chair:
            case {"token": int(token), "name": str(name)} if is_person and token in range(8):
                mark = f"{token}:{name or PICTURE_NAMES[token]}"
                while mark in marks:
                    mark += "+"
                marks.add(mark)
                yield mark, chair
            case _:
                yield None, chair


def _people_on_chairs(stored: Json, random: Random) -> Json:
    """Return the people of the set-ups, as the second release would have stored them."""
    setups = stored.get("setups")
    tables = [
        [(mark, chair) for mark, chair in _chairs(setup) if mark]
        for setup in (setups.values() if isinstance(setups, dict) else ())
    ]
    people: dict[tuple[object, int], Json] = {}
    for table in sorted(tables, key=len, reverse=True):  # the largest knows best who is youngest
        namesakes = Counter[object]()
        for mark, chair in table:
            name = chair["name"].casefold() or chair["token"]
            namesakes[name] += 1
            new = {"token": chair["token"], "name": chair["name"], "rank": len(people)}
            person = people.setdefault((name, namesakes[name]), new | {"known_as": []})
            person["helps"] = person.get("helps", False) or chair.get("helps") is True
            person["known_as"] = sorted({*person["known_as"], mark})
    return {new_person_id(random): person for person in people.values()}


# Documents


def documents(texts: Mapping[str, str]) -> dict[str, str]:
    """Migrate the names of a backup's documents."""
    return {name: text for name, text in texts.items() if name != _DERIVED}


def document(name: str, stored: Json) -> Json:
    return _DOCUMENTS[name](stored) if stored and name in _DOCUMENTS else stored


def _people(stored: Json) -> Json:
    """Version 1 had no version, and one row for each person with the time of its last change."""
    if "version" in stored:
        return stored
    rows = {who: row for who, row in stored.items() if isinstance(row, dict)}
    # An id that had been taken for a namesake's becomes a merged entry, which can be split off.
    for who, row in list(rows.items()):
        labels = row.get("known_as")
        for label in labels if isinstance(labels, list) else ():
            if isinstance(label, str) and ":" not in label and label not in rows:
                rows[label] = row | {"known_as": [], "merged_into": who, "changed": 0}
    merges = {
        who: into for who, row in rows.items() if (into := str(row.get("merged_into"))) in rows
    }
    people, answers = dict(stored), {}
    for who, row in sorted(rows.items()):
        # Below 1, so that any change from now on holds; among old copies, the later still does.
        changed = row.get("changed")
        version = changed / 2**53 if type(changed) is int and changed < 2**53 else 0
        fields = {"name": "", "helps": False, "rank": 0} | row
        fields |= {
            "joined": fields["rank"],
            "removed": rows[_last(merges, who)].get("removed") is True,
        }
        people[who] = {key: [version, fields.get(key)] for key in _PERSON_FIELDS}
        labels = row.get("known_as", [])
        if isinstance(labels, list):
            labels = [label for label in labels if ":" in str(label)]
        people[who]["known_as"] = labels
        if merges.get(who, who) != who:
            pair = sorted([who, merges[who]])
            answers[" ".join(pair)] = [version, "second" if pair[0] == who else "first"]
    return {"version": 2, "people": people, "answers": answers}


def _last(merges: Mapping[str, str], who: str) -> str:
    """Follow a chain of merges to its end. Two devices may have made it a ring."""
    met = set()
    while who in merges and who not in met:
        met.add(who)
        who = merges[who]
    return who


def _progress(stored: Json) -> Json:
    """Version 1 ordered stations by the clock, and kept one miss of no stated kind for a game."""
    if stored.get("version", 1) != 1 or not isinstance(trails := stored.get("trails"), dict):
        return stored
    new = {key: _trail(key, row) if isinstance(row, dict) else row for key, row in trails.items()}
    return stored | {"version": 2, "trails": new}


def _trail(key: str, row: Json) -> Json:
    row = dict(row)
    if isinstance(entered := row.get("entered"), dict):
        times = sorted(when for when in entered.values() if type(when) is int)
        row["entered"] = {
            at: times.index(it) + 1 if it in times else it for at, it in entered.items()
        }
    if isinstance(stops := row.get("stops"), dict):
        row["stops"] = {
            at: [0, *it[1:]] if isinstance(it, list) else it for at, it in stops.items()
        }
    if isinstance(missed := row.get("missed"), dict):
        slip = "line-missed" if key.endswith("/marshal") else "numbers-skipped"  # the plainest
        row["missed"] = {f"{slip}/{game}": file for game, file in missed.items()}
    return row


_PERSON_FIELDS = ("name", "token", "helps", "rank", "joined", "removed")
_DOCUMENTS: dict[str, Callable[[Json], Json]] = {"people": _people, "progress": _progress}
