"""Finding the family in what the first release stored: its saves and its last set-ups."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from cardtable._play.family.roster import Roster, marks_of
from cardtable._play.pictures import PICTURE_NAMES
from cardtable._play.store.summary import Summary
from cardtable._record import GameFileError, Player, read_player


def find_the_family(summaries: Iterable[Summary], setups: Mapping[str, object]) -> Roster:
    roster = Roster()
    chairs = [_chairs_of(setup) for setup in setups.values()]
    # People are listed as they are met, and the table with most of them knows best who is youngest.
    chairs.sort(key=lambda each: -sum(not chair.get("bot") for chair in each))
    tables = [[_player_in(chair) for chair in each] for each in chairs]
    latest_first = sorted(summaries, key=lambda summary: -summary.updated)
    roster.meet_all([*tables, *(summary.players for summary in latest_first)])
    for each, players in zip(chairs, tables, strict=True):
        for chair, mark in zip(each, marks_of(players), strict=True):
            if mark and chair.get("helps") is True and (person := roster.get(mark)):
                roster.put(replace(person, helps=True))
    return roster


def with_ids(setup: dict[str, Any]) -> dict[str, Any]:
    """Turn a set-up that has chairs with names into one that refers to people."""
    if not (chairs := _chairs_of(setup)):
        return setup
    marks = marks_of(list(map(_player_in, chairs)))
    seated = zip(marks, chairs, strict=True)
    return setup | {
        "people": marks,
        "away": [mark for mark, chair in seated if chair.get("here") is False],
        "robots": [chair.get("bot") for chair in chairs],
    }


def _chairs_of(setup: object) -> list[dict[str, object]]:
    """List the chairs from the youngest on."""
    if not isinstance(setup, dict) or not isinstance(chairs := setup.get("chairs"), list):
        return []
    first = setup["youngest"] if type(setup.get("youngest")) is int else 0
    return [chair for chair in chairs[first:] + chairs[:first] if isinstance(chair, dict)]


def _player_in(chair: object) -> Player:
    nobody = Player("-", bot="-")
    if not isinstance(chair, dict) or chair.get("bot"):
        return nobody
    try:
        player = read_player({"name": chair.get("name") or "-", "token": chair.get("token")})
    except GameFileError:
        return nobody
    return player if chair.get("name") else replace(player, name=PICTURE_NAMES[player.token or 0])
