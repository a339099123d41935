"""The choices made before a deal. Each is remembered at once, so that leaving loses none."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache
from random import Random
from typing import Any

from cardtable._levels import LEVELS
from cardtable._play.family.people import Person, robot_player
from cardtable._play.family.stats import Scorebook
from cardtable._play.games import GAMES
from cardtable._play.store.save import Save
from cardtable._record import Player, Record, deal
from cardtable._rules.protocol import HEAD_START_POINTS, default_deck, with_head_start
from cardtable._rules.refusal import N_, Cause, Refusal


class NoDeal(Cause):
    TABLE_IS_FULL = N_("The table is full. Tap someone to make room.")
    TOO_FEW = N_("It takes two. Tap someone to play with.")
    NOBODY_HERE = N_("Someone has to play on this device.")


class Setup:
    """Who sits down to a game, and with which deck, rules and head start."""

    def __init__(self, game: str, scorebook: Scorebook) -> None:
        """Start from the last set-up of this game, or else bring the players from another."""
        self.game, self.people = game, scorebook.people
        self._scorebook, self._library, self._rulebook = (
            scorebook,
            scorebook.library,
            GAMES[game].rules,
        )
        self._ids: list[str] = []
        self._robots: list[str] | None = None  # None: whoever suits a person who is alone
        self._away: set[str] = set()
        self.on_phones = False  # at this table, everyone holds their cards on a screen of their own
        self._deck = ""  # empty: whichever fits
        self._rules: dict[str, str | bool] = {}
        self._head_start_for: list[str] = []  # the players for whom the next two were chosen
        self._given: dict[str, int] | None = None  # None: the offer
        self._is_head_start_off = False
        self._carried_over: dict[str, int] | None = None  # from their last game; not remembered
        self._ready_made: Person | None = None  # a nameless Fox, so that nobody has to type
        setups = self._library.settings.setups
        last = setups.get(game) or next(iter(setups.values()), None)
        self._recall(last if isinstance(last, dict) else {}, is_own=game in setups)
        if not self.seated:
            first = next(iter(self.people.everyone()), None) or self.people.newcomer(helps=True)
            if not first.name and not self._stats.games_of(first.id):
                self._ready_made = first
            self._ids = [first.id]
            self.refresh()

    def refresh(self) -> None:
        """Follow the list of people, in which anyone may have been changed, merged or removed."""
        self._stats, roster = self._scorebook.stats(), self.people.roster()
        self.everyone = self.people.everyone()
        if self._ready_made and roster.get(self._ready_made.id) is None:
            self.everyone.insert(0, self._ready_made)

        def today(who: str) -> str:
            return person.id if (person := roster.get(who)) else who

        ids = set(map(today, self._ids))
        self.seated = [each for each in self.everyone if each.id in ids][: self.seat_counts[-1]]
        self._ids = [person.id for person in self.seated]
        self._away = set(map(today, self._away)).intersection(self._ids)

    # People

    @property
    def players(self) -> list[str]:
        """People's ids and robots' levels, by seat. The youngest starts."""
        return [*self._ids, *self.robots]

    @property
    def seat_counts(self) -> range:
        return self._rulebook.DECKS[self.usual_deck]

    @property
    def away(self) -> set[str]:
        """Those who play by message. The only person has nobody to send the game to."""
        return self._away if self._ids[1:] else set()

    def tap_person(self, person_id: str) -> None:
        if person_id in self._ids:
            self._ids.remove(person_id)
        else:
            self._expect_room()
            self._ids.append(person_id)
        self._robots = self._robots or None
        self._changed()

    def newcomer(self) -> Person:
        """Someone who could be added, or a Refusal. Nothing changes until `add_person`."""
        if not self._is_ready_made_seated:
            self._expect_room()
        return self.people.newcomer(unlike=self._ready_made.token if self._ready_made else None)

    def add_person(self, person: Person, *, away: bool = False) -> None:
        """Put someone new on the list and at the table."""
        # A family that types its names, or fills the table, has no use for the ready-made Fox.
        gives_way = (person.name and not away) or not self._has_room
        if self._ready_made and self._is_ready_made_seated and gives_way:
            self._ids.remove(self._ready_made.id)
            self._ready_made = None
        self._expect_room()
        self.keep_ready_made()
        self.place(self.people.add(person).id, away=away)

    def keep_ready_made(self) -> None:
        """Put the ready-made person on the list, if they are still seated."""
        if self._ready_made and self._ready_made.id in self._ids:
            self.people.add(self._ready_made)
            self.refresh()

    def place(self, person_id: str, *, away: bool) -> None:
        """Seat someone, either at this device or to play by message."""
        if person_id not in self._ids:
            self.tap_person(person_id)
        self._away = self._away | {person_id} if away else self._away - {person_id}
        self._changed()

    def set_youngest(self, person_id: str, *, is_so: bool) -> None:
        """Make someone the youngest at this table; or else, the youngest of the others."""
        others = [who for who in self._ids if who != person_id]
        self.people.make_youngest(person_id if is_so or not others else others[0], among=self._ids)
        self._changed()

    def clear(self) -> None:
        self._ids, self._robots = [], None
        self._changed()

    def seat_as_in(self, save: Save) -> None:
        """Seat the players of another game. Someone alone keeps the robot they have in this one."""
        players = save.record.players
        owners = self.people.at(players)
        ids = [person.id for person in owners if person]
        levels = {each.bot for each, owner in zip(players, owners, strict=True) if not owner}
        if not len(ids) == len(players) - 1 == 1:
            self._robots = [level for level in LEVELS if level in levels]
        elif ids != self._ids or len(self.robots) != 1:
            self._robots = None
        self._ids = ids
        self._away = {person.id for seat in save.away if (person := owners[seat])}
        self._changed()
        # Nobody sees this set-up, so they keep the head start that they had in this game. The
        # offer goes only to those who have just played with one.
        last = self._stats.last_head_start(self.game, self.players) if self.players else {}
        if not self._is_head_start_chosen and (
            any(last.values()) or not any(save.record.head_start)
        ):
            self._carried_over = last

    @property
    def _is_ready_made_seated(self) -> bool:
        """Whether the ready-made person has a seat, and has not been changed."""
        return self._ready_made in self.seated

    # Robots

    @property
    def robots(self) -> list[str]:
        """The levels of the robots at the table, the weakest first."""
        if self._robots is not None:
            return self._robots[: self.seat_counts[-1] - len(self.seated)]
        return [self.suited_robot] if len(self.seated) == 1 else []

    @property
    def suited_robot(self) -> str:
        """The robot that suits the youngest at the table."""
        return self.robot_for(self.seated[0]) if self.seated else LEVELS[0]

    def robot_for(self, person: Person) -> str:
        return self._stats.robot_for(self.game, person.id)

    def tap_robot(self, level: str) -> None:
        """Seat a robot or send it away. The first that is chosen replaces one that was offered."""
        if level in self.robots:
            self._robots = [each for each in self.robots if each != level]
        else:
            self._expect_room()
            self._robots = sorted([*(self._robots or ()), level], key=LEVELS.index)
        self._changed()

    def can_shift_robots(self, by: int) -> bool:
        rungs = [LEVELS.index(level) + by for level in self.robots]
        return bool(rungs) and all(rung in range(len(LEVELS)) for rung in rungs)

    def shift_robots(self, by: int) -> None:
        """Replace each robot by the next harder one, or for -1 by the next easier one."""
        if self.can_shift_robots(by):
            shifted = [LEVELS[LEVELS.index(level) + by] for level in self.robots]
            self._robots = None if self._are_suited(shifted) else shifted
            self._changed()

    def _are_suited(self, robots: list[str]) -> bool:
        return len(self.seated) == 1 and robots == [self.suited_robot]

    # Deck and rules

    @property
    def usual_deck(self) -> str:
        return default_deck(self._rulebook)

    @property
    def decks(self) -> list[str]:
        """The decks that serve this many players."""
        count = max(len(self.players), self.seat_counts[0])
        return [deck for deck, counts in self._rulebook.DECKS.items() if count in counts]

    @property
    def deck(self) -> str:
        """The chosen deck, or else the short one for a first duel and for games by message."""
        is_first = self._is_first_game and len(self.robots) == 1
        quick = GAMES[self.game].quick_deck if is_first or self.away else ""
        return next(filter(self.decks.__contains__, (self._deck, quick or "")), self.usual_deck)

    @property
    def _is_first_game(self) -> bool:
        """Whether one person, who has never finished this game, has only robots for company."""
        return len(self._ids) == 1 and self.game not in self._stats.standings(self._ids[0])

    def choose_deck(self, deck: str) -> None:
        self._deck = deck
        self._changed()

    def has_rule(self, rule: str) -> bool:
        usual = self._rulebook.HOUSE_RULES[rule][0]
        return self._rules.get(rule, usual) != usual

    def set_rule(self, rule: str, *, on: bool) -> None:
        self._rules[rule] = self._rulebook.HOUSE_RULES[rule][on]
        self._changed()

    def use_phones(self, *, on: bool) -> None:
        self.on_phones = on
        self._changed()

    # The head start

    @property
    def offer(self) -> dict[str, int]:
        """The points that the switch gives: those set by hand, or else what the games suggest."""
        if self._is_head_start_chosen and self._given and any(self._given.values()):
            return {who: self._given.get(who, 0) for who in self.players}
        points = self._stats.head_start(self.game, self.players, _size_of(self.game, self.deck))
        return dict(zip(self.players, points, strict=True))

    @property
    def head_start(self) -> dict[str, int]:
        """The points that each player starts with."""
        if self._carried_over is not None:
            return {who: self._carried_over.get(who, 0) for who in self.players}
        is_none = self._given is not None and not any(self._given.values())
        if self._is_head_start_chosen and (self._is_head_start_off or is_none):
            return dict.fromkeys(self.players, 0)
        return self.offer

    def give(self, who: str, points: int) -> None:
        if points in HEAD_START_POINTS:
            self._choose_head_start(self.head_start | {who: points}, on=True)

    def switch_head_start(self, *, on: bool) -> None:
        """Switch the head start. Off and on again brings the same points back."""
        given = self._given if self._is_head_start_chosen else None
        self._choose_head_start(given if given and any(given.values()) else None, on=on)

    @property
    def _is_head_start_chosen(self) -> bool:
        return self._head_start_for == sorted(self.players)

    def _choose_head_start(self, given: dict[str, int] | None, *, on: bool) -> None:
        self._given, self._is_head_start_off = given, not on
        self._head_start_for = sorted(self.players)
        self._changed()

    # Dealing

    def seat_people(self) -> list[Player]:
        """The people at the table, as a game has them."""
        self.keep_ready_made()
        self._changed()
        names = self.people.names()
        return [replace(it.player(str), name=names[it.id]) for it in self.seated]

    def deal(self) -> Save:
        """Shuffle and deal, or raise a Refusal."""
        self.refresh()
        if len(self.players) < self.seat_counts[0]:
            raise Refusal(NoDeal.TOO_FEW)
        if self.away and self.away == set(self._ids):
            raise Refusal(NoDeal.NOBODY_HERE)
        players = self.seat_people()
        players += [robot_player(level, self.people.translate) for level in self.robots]
        record = self._shuffle(players, with_head_start(self._rules, [*self.head_start.values()]))
        if self._is_first_game and (reorder := GAMES[self.game].first_deal):
            cards = reorder(record.deal, len(players))
            position = self._rulebook.start(len(players), cards, record.rules)
            record = replace(record, deal=cards, position=position)
        return Save(
            record,
            seats=frozenset(seat for seat, who in enumerate(self.players) if who not in self.away),
            helps=frozenset(seat for seat, person in enumerate(self.seated) if person.helps),
        )

    @property
    def challenger(self) -> Person | None:
        """The one person here, if all others are far away and could be challenged instead."""
        here = [person for person in self.seated if person.id not in self.away]
        return here[0] if self.away and len(here) == 1 and not self.robots else None

    def deal_challenge(self) -> Save:
        """Deal the game that a challenge begins with: the challenger and the robot that suits."""
        people = self.seat_people()
        if (person := self.challenger) is None:
            raise Refusal(NoDeal.NOBODY_HERE)
        robot = robot_player(self.robot_for(person), self.people.translate)
        record = self._shuffle([people[self.seated.index(person)], robot], self._rules)
        return Save(record, seats=record.all_seats, helps=frozenset({0} if person.helps else ()))

    def _shuffle(self, players: list[Player], rules: Mapping[str, object]) -> Record:
        dice, game_id = self._library.random, self._library.new_id()
        return deal(self.game, players, rules, deck=self.deck, rng=dice, game_id=game_id)

    @property
    def _has_room(self) -> bool:
        return len(self._ids) + len(self._robots or ()) < self.seat_counts[-1]

    def _expect_room(self) -> None:
        if not self._has_room:
            raise Refusal(NoDeal.TABLE_IS_FULL)

    # Remembering

    def _changed(self) -> None:
        self.refresh()
        choices = {
            "people": self._ids,
            # Whoever has picked the very robot that suits them goes on up and down with it.
            "robots": None if self._are_suited(self.robots) else self._robots or None,
            "away": sorted(self._away),
            "phones": self.on_phones,
            "deck": self._deck,
            "rules": self._rules,
            "head_start": self._given,
            "head_start_off": self._is_head_start_off,
            "head_start_for": self._head_start_for,
        }
        settings = self._library.settings
        settings.setups = {**settings.setups, self.game: choices}

    def _recall(self, last: dict[str, Any], *, is_own: bool) -> None:
        """Take over a stored set-up. Whatever is damaged keeps its default."""
        self._ids, self._away = _texts(last.get("people")), set(_texts(last.get("away")))
        self.on_phones = last.get("phones") is True
        self._robots = [level for level in LEVELS if level in _texts(last.get("robots"))] or None
        self.refresh()
        if not is_own:
            return
        self._deck = next((deck for deck in self._rulebook.DECKS if deck == last.get("deck")), "")
        for rule, choices in self._rulebook.HOUSE_RULES.items():
            with suppress(KeyError, TypeError, ValueError):
                self._rules[rule] = choices[choices.index(last["rules"][rule])]
        self._is_head_start_off = last.get("head_start_off") is True
        if isinstance(given := last.get("head_start"), dict):
            self._given = {
                who: n for who, n in given.items() if type(n) is int and n in HEAD_START_POINTS
            }
        if self._given is not None or self._is_head_start_off:
            self._head_start_for = _texts(last.get("head_start_for"))


def _texts(value: object) -> list[str]:
    return [each for each in value if isinstance(each, str)] if isinstance(value, list) else []


@cache
def _size_of(game: str, deck: str) -> int:
    rulebook = GAMES[game].rules
    return len(rulebook.shuffle(rulebook.DECKS[deck][0], Random(0), deck).get("deck", ()))
