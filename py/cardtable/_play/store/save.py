"""A save and its summary, and how both are stored."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any, TypeAlias

from cardtable._play.store import migrate
from cardtable._play.store.device import SAVE_DEPTH, object_in
from cardtable._record import (
    BadFile,
    GameFileError,
    Player,
    Record,
    from_json,
    read_player,
    to_json,
)
from cardtable._record import record as game_file
from cardtable._record.file import rulebook_for, write_player
from cardtable._record.parsing import compact_json, parse_json, typed, wrong_value
from cardtable._rules.protocol import HEAD_START, leaders

FORMAT = "cardtable-save"
VERSION = 1

_MOST_POINTS = 10_000  # far beyond any game
_LAST_DATE = 8_640_000_000_000_000  # JavaScript's


@dataclass(frozen=True)
class Save:
    """A game, with what only this device knows of it."""

    record: Record
    seats: frozenset[int] | None = None  # played on this device; None until it has been asked
    helps: frozenset[int] = frozenset()
    looked: frozenset[int] = frozenset()  # have had their first look at their secret
    seen: int = 0  # moves that this device has shown
    sealed: int = 0  # moves that can no longer be undone
    sent: int | None = None  # moves that have been sent from here; None if it never was sent
    received: int | None = None  # moves that came from another device; None if none ever did
    hand_overs_told: int = 0  # the game's count of hand-overs when it was last sent or received
    created: int = 0  # milliseconds since 1970
    updated: int = 0  # when the moves last changed
    revision: str = ""  # random, so that two tabs can never reach the same one
    save_id: str = ""  # on this device; copies that have diverged share only the game's id
    shared: bool = False  # more people have played on this device than `seats` may show
    apart: frozenset[int] = frozenset()  # of `seats`, those with a screen of their own; not stored

    @cached_property
    def people(self) -> tuple[int, ...]:
        return tuple(seat for seat, player in enumerate(self.record.players) if not player.bot)

    @cached_property
    def here(self) -> tuple[int, ...]:
        """The people who play on this device."""
        return tuple(s for s in self.people if s in (self.seats or ()) and s not in self.apart)

    @property
    def away(self) -> tuple[int, ...]:
        """The people to whom the game has to be sent."""
        return tuple(s for s in self.people if self.seats is not None and s not in self.seats)

    @property
    def stand_ins(self) -> frozenset[int]:
        """The seats that a person has handed to a robot in mid-game."""
        return _stand_ins(self.record.players)

    @property
    def owners(self) -> tuple[int, ...]:
        """The people, and those for whom a robot stands in."""
        return tuple(sorted({*self.people, *self.stand_ins}))

    @cached_property
    def owners_here(self) -> tuple[int, ...]:
        return tuple(s for s in self.owners if s in (self.seats or ()) and s not in self.apart)

    @property
    def is_alone(self) -> bool:
        """Whether one person plays here against robots."""
        return len(self.people) == len(self.here) == 1

    @property
    def is_by_message(self) -> bool:
        return bool(self.away)

    @property
    def has_unseen_moves(self) -> bool:
        return self.seen < len(self.record.moves)

    @property
    def send_to(self) -> tuple[int, ...]:
        """The people on other devices who wait for the game: the one who is on; at the end, all."""
        return tuple(seat for seat in self.away if self.record.position.to_move in (seat, None))

    @property
    def is_unsent(self) -> bool:
        """Whether someone on another device waits for a deal, a move or a hand-over from here."""
        return self.is_by_message and self.summary().is_unsent

    @property
    def is_sent(self) -> bool:
        """Whether the game as it stands has been sent from this device."""
        return self.sent == len(self.record.moves) and not self.is_unsent

    def as_sent(self) -> "Save":
        moves = len(self.record.moves)
        return replace(self, sent=moves, sealed=moves, hand_overs_told=self.record.hand_overs)

    def summary(self) -> "Summary":
        return _summary(self.save_id, _listed_entries(_save_json(self)))


@dataclass(frozen=True, slots=True)
class Summary:
    """What lists and records need of a game, without replaying it."""

    save_id: str
    updated: int
    id: str
    game: str
    players: tuple[Player, ...]
    move_count: int
    to_move: int | None
    scores: tuple[int, ...]  # empty until the end, when they are no longer a secret
    practice: bool
    seen_deal: bool = False
    head_start: tuple[int, ...] = ()  # by seat; the scores include it
    deck_size: int = 0
    here: frozenset[int] = frozenset()  # the seats played on this device
    is_challenge: bool = False
    hand_overs: int = 0
    is_unsent: bool = False  # someone on another device waits for this game
    cleared: bool = False  # the moves are gone, and only this is kept
    cards: Mapping[str, Any] | None = field(default=None, hash=False)  # counted from real cards
    corrections: int = 0  # how often that count has been changed

    @property
    def stand_ins(self) -> frozenset[int]:
        return _stand_ins(self.players)

    @property
    def is_counted(self) -> bool:
        """Whether it was played with real cards, and the app only counted."""
        return self.cards is not None

    @property
    def outcome(self) -> tuple[object, ...]:
        """What copies of one finished game have in common, if they count in the same way."""
        return self.id, self.move_count, self.scores, self.seen_deal, self.players

    def winners(self) -> list[int]:
        return leaders(self.scores) if self.scores else []


@dataclass(frozen=True, slots=True)
class Unreadable:
    """A save that is damaged, or from a newer release. It is left exactly as it is."""

    save_id: str
    is_newer: bool


Entry: TypeAlias = Summary | Unreadable


def _stand_ins(players: Iterable[Player]) -> frozenset[int]:
    return frozenset(seat for seat, player in enumerate(players) if player.stand_in and player.bot)


# Saves


def write_save(save: Save) -> str:
    return compact_json(_save_json(save))


def _save_json(save: Save) -> dict[str, object]:
    record, to_move = save.record, save.record.position.to_move
    return {
        "format": FORMAT,
        "version": VERSION,
        "revision": save.revision,
        "created": save.created,
        "updated": save.updated,
        "seats": None if save.seats is None else sorted(save.seats),
        "helps": sorted(save.helps),
        "looked": sorted(save.looked),
        "stand_ins": sorted(save.stand_ins),  # part of the format, though the game has it too
        **({"shared": True} if save.shared else {}),
        "seen": save.seen,
        "sealed": save.sealed,
        "sent": save.sent,
        "received": save.received,
        "hand_overs_told": save.hand_overs_told,
        "summary": {
            "id": record.id,
            "game": record.game,
            "players": [write_player(Player(p.name, p.bot, p.token)) for p in record.players],
            "move_count": len(record.moves),
            "to_move": to_move,
            "scores": list(record.position.scores()) if to_move is None else [],
            "practice": record.practice,
        },
        "game": to_json(record),
    }


def read_save(save_id: str, text: str) -> Save:
    """Replay a save, or raise GameFileError."""
    stored = _open_save(text)
    record = from_json(stored.get("game"))
    seats, moves = len(record.players), len(record.moves)
    return Save(
        record=record,
        seats=None if stored.get("seats") is None else _seats(stored, "seats", seats),
        helps=_seats(stored, "helps", seats),
        looked=_seats(stored, "looked", seats),
        seen=min(_count(stored, "seen"), moves),
        sealed=min(_count(stored, "sealed"), moves),
        sent=_count_or_none(stored, "sent"),
        received=_count_or_none(stored, "received"),
        hand_overs_told=_count(stored, "hand_overs_told"),
        created=_count(stored, "created"),
        updated=_count(stored, "updated"),
        revision=typed("revision", stored.get("revision"), str),
        save_id=save_id,
        shared=stored.get("shared") is True,
    )


def read_revision(text: str) -> object:
    stored = object_in(text)
    is_ours = (stored.get("format"), stored.get("version")) == (FORMAT, VERSION)
    return stored.get("revision") if is_ours else None


def looks_finished(text: str) -> bool:
    """Tell without parsing whether a save is over. The first `to_move` in it is its summary's."""
    return text.startswith('"to_move":null', text.find('"to_move":'))


def _open_save(text: str) -> dict[str, Any]:
    return migrate.save(check_format(parse_json(text, SAVE_DEPTH), FORMAT, VERSION))


def check_format(value: object, name: str, newest: int) -> dict[str, Any]:
    """Check that a stored thing is of this format, in a version that this release reads."""
    if not isinstance(value, dict) or value.get("format") != name:
        raise GameFileError(BadFile.NOT_A_GAME)
    version = typed("version", value.get("version"), int)
    if version > newest:
        raise GameFileError(BadFile.NEWER_VERSION, version=version)
    if version < 1:
        raise wrong_value("version", version)
    return value


# Summaries


def read_entry(save_id: str, text: str) -> Entry:
    """Return a save's summary. The game is replayed only if the stored summary is damaged."""
    try:
        stored = _open_save(text)
        try:
            summary = _summary(save_id, _listed_entries(stored))
            _check_cards(stored["game"], len(summary.players))
        except GameFileError:
            return read_save(save_id, text).summary()
    except GameFileError as error:
        return Unreadable(save_id, error.needs_update)
    return summary


def read_result(save_id: str, text: str) -> Entry:
    """Read a finished game that has no moves: one that was cleared, or played with real cards."""
    stored = object_in(text)
    try:
        return _summary(save_id, stored | {"to_move": None, "cleared": "cards" not in stored})
    except GameFileError as error:
        return Unreadable(save_id, error.needs_update)


def write_result(summary: Summary) -> str:
    optional = {
        "head_start": any(summary.head_start) and summary.head_start,
        "practice": summary.practice,
        "seen_deal": summary.seen_deal,
        "challenge": summary.is_challenge,
        "hand_overs": summary.hand_overs,
        "corrections": summary.corrections,
    }
    return compact_json(
        {
            "id": summary.id,
            "game": summary.game,
            "updated": summary.updated,
            "players": [write_player(player) for player in summary.players],
            "move_count": summary.move_count,
            "scores": summary.scores,
            "deck_size": summary.deck_size,
            "seats": sorted(summary.here),
            **{key: value for key, value in optional.items() if value},
            **({} if summary.cards is None else {"cards": summary.cards}),
        }
    )


def _listed_entries(stored: dict[str, Any]) -> dict[str, Any]:
    """Return a save's entries in the form of a result, with what has been sent and received."""
    file = check_format(stored.get("game"), game_file.FORMAT, game_file.VERSION)
    summary = typed("summary", stored.get("summary"), dict)
    moves = len(typed("moves", file.get("moves"), list))
    own = {"id": file.get("id"), "game": file.get("game"), "move_count": moves}
    if not own.items() <= summary.items():
        raise wrong_value("summary", summary)
    told = [_count_or_none(stored, key) for key in ("sent", "received")]
    return {
        **own,
        **{key: summary.get(key) for key in ("to_move", "scores")},  # only a replay could tell
        **{key: file.get(key) for key in ("players", "practice", "seen_deal", "hand_overs")},
        HEAD_START: typed("rules", file.get("rules", {}), dict).get(HEAD_START),
        "deck_size": len(typed("deck", file.get("deck", []), list)),
        "challenge": isinstance(file.get("challenge"), dict),
        "updated": stored.get("updated"),
        "seats": stored.get("seats") or [],
        "moves_told": max((count for count in told if count is not None), default=-1),
        "hand_overs_told": _count(stored, "hand_overs_told"),
    }


def _summary(save_id: str, entries: dict[str, Any]) -> Summary:
    entries = migrate.summary(entries)
    game = typed("game", entries.get("game"), str)
    players = _players(game, json.dumps(typed("players", entries.get("players"), list)))
    seats, to_move = len(players), _count_or_none(entries, "to_move")
    if (to_move or 0) >= seats:
        raise wrong_value("to_move", to_move)
    here, moves = _seats(entries, "seats", seats), _count(entries, "move_count")
    hand_overs = _count_or_none(entries, "hand_overs") or 0

    away = {seat for seat, player in enumerate(players) if here and not player.bot} - here
    is_awaited = bool(away) if to_move is None else to_move in away
    told = typed("moves_told", entries.get("moves_told", moves), int)
    has_news = moves > told or entries.get("hand_overs_told", hand_overs) != hand_overs
    return Summary(
        save_id=save_id,
        updated=_count(entries, "updated"),
        id=typed("id", entries.get("id"), str),
        game=game,
        players=players,
        move_count=moves,
        to_move=to_move,
        scores=_points(entries, "scores", seats) if to_move is None else (),
        practice=entries.get("practice") is True,
        seen_deal=entries.get("seen_deal") is True,
        head_start=_points(entries, HEAD_START, seats) if entries.get(HEAD_START) else (0,) * seats,
        deck_size=_count(entries, "deck_size"),
        here=here,
        is_challenge=entries.get("challenge") is True,
        hand_overs=hand_overs,
        is_unsent=is_awaited and has_news,
        cleared=entries.get("cleared") is True,
        cards=typed("cards", entries["cards"], dict) if "cards" in entries else None,
        corrections=_count_or_none(entries, "corrections") or 0,
    )


@lru_cache(maxsize=256)  # a family plays hundreds of games in the same few seatings
def _players(game: str, text: str) -> tuple[Player, ...]:
    players = tuple(replace(read_player(each), extras={}) for each in json.loads(text))
    if not any(len(players) in serves for serves in rulebook_for(game).DECKS.values()):
        raise wrong_value("players", len(players))
    return players


def _check_cards(file: dict[str, Any], seats: int) -> None:
    """Refuse a card or a house rule that we do not know, as a newer release's game may have."""
    game, rules = file["game"], file.get("rules", {})
    cards = {key: typed(key, file.get(key), list) for key in rulebook_for(game).DEAL_KEYS}
    in_order = {key: sorted(each, key=str) for key, each in cards.items()}
    house_rules = {name: choice for name, choice in rules.items() if name != HEAD_START}
    _deal_unshuffled(seats, json.dumps({"game": game, "rules": house_rules, **in_order}))


@lru_cache(maxsize=256)  # unshuffled, a family's games are a few kinds of deal
def _deal_unshuffled(seats: int, entries: str) -> None:
    blank = {"format": game_file.FORMAT, "version": game_file.VERSION, "id": "-", "moves": []}
    from_json({**blank, "players": [{"name": "-"}] * seats, **json.loads(entries)})


# Single entries


def _count(entries: Mapping[str, object], key: str) -> int:
    count = typed(key, entries.get(key), int)
    if not 0 <= count <= _LAST_DATE:
        raise wrong_value(key, count)
    return count


def _count_or_none(entries: Mapping[str, object], key: str) -> int | None:
    return None if entries.get(key) is None else _count(entries, key)


def _seats(entries: Mapping[str, object], key: str, count: int) -> frozenset[int]:
    seats = frozenset(typed(key, seat, int) for seat in typed(key, entries.get(key), list))
    if not seats.issubset(range(count)):
        raise wrong_value(key, sorted(seats))
    return seats


def _points(entries: Mapping[str, object], key: str, seats: int) -> tuple[int, ...]:
    points = tuple(typed(key, each, int) for each in typed(key, entries.get(key), list))
    if len(points) != seats or max(map(abs, points)) > _MOST_POINTS:
        raise wrong_value(key, points)
    return points
