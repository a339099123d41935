"""A save: the game file, in an envelope that holds what only this device knows of it."""

import json
from dataclasses import dataclass

from cardtable._play.store.summary import Summary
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
from cardtable._record.entries import typed, wrong_value
from cardtable._record.reader import rulebook_for
from cardtable._record.text import compact_json, parse_json
from cardtable._record.writer import write_player

FORMAT = "cardtable-save"
VERSION = 1
DEPTH = 21  # the game file's limit, and the envelope
_FEW_BRACKETS = 60  # more than a plain save has, and too few to overflow a browser's stack
_LAST_DATE = 8_640_000_000_000_000  # JavaScript's


@dataclass(frozen=True, slots=True)
class Save:
    record: Record
    seats: frozenset[int] | None = None  # played on this device; None until it has been asked
    helps: frozenset[int] = frozenset()
    looked: frozenset[int] = frozenset()  # have had their first look at their secret
    stand_ins: frozenset[int] = frozenset()  # handed to a computer in mid-game
    seen: int = 0  # moves that this device has shown
    sealed: int = 0  # moves that can no longer be undone
    created: int = 0  # milliseconds since 1970
    updated: int = 0  # when the moves last changed
    revision: str = ""  # random, so that two tabs can never reach the same one
    save_id: str = ""  # on this device; copies that have diverged share only the game's id
    shared: bool = False  # more people have played on this device than `seats` may show
    apart: frozenset[int] = frozenset()  # of `seats`, those with a screen of their own; not stored

    @property
    def people(self) -> tuple[int, ...]:
        return tuple(seat for seat, player in enumerate(self.record.players) if not player.bot)

    @property
    def here(self) -> tuple[int, ...]:
        """The people who play on this device."""
        return tuple(s for s in self.people if s in (self.seats or ()) and s not in self.apart)

    @property
    def away(self) -> tuple[int, ...]:
        """The people to whom the game has to be sent."""
        return tuple(s for s in self.people if self.seats is not None and s not in self.seats)

    @property
    def owners(self) -> tuple[int, ...]:
        """The people, and those for whom a robot stands in."""
        return tuple(sorted({*self.people, *self.stand_ins}))

    @property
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

    def summary(self) -> Summary:
        record, to_move = self.record, self.record.position.to_move
        return Summary(
            save_id=self.save_id,
            updated=self.updated,
            id=record.id,
            game=record.game,
            players=tuple(Player(each.name, each.bot, each.token) for each in record.players),
            move_count=len(record.moves),
            to_move=to_move,
            scores=tuple(record.position.scores()) if to_move is None else (),
            practice=record.practice,
            stand_ins=self.stand_ins,
        )


def write_save(save: Save) -> str:
    summary = save.summary()
    return compact_json(
        {
            "format": FORMAT,
            "version": VERSION,
            "revision": save.revision,
            "created": save.created,
            "updated": save.updated,
            "seats": None if save.seats is None else sorted(save.seats),
            "helps": sorted(save.helps),
            "looked": sorted(save.looked),
            "stand_ins": sorted(save.stand_ins),
            **({"shared": True} if save.shared else {}),
            "seen": save.seen,
            "sealed": save.sealed,
            "summary": {
                "id": summary.id,
                "game": summary.game,
                "players": [write_player(player) for player in summary.players],
                "move_count": summary.move_count,
                "to_move": summary.to_move,
                "scores": summary.scores,
                "practice": summary.practice,
            },
            "game": to_json(save.record),
        }
    )


def open_envelope(value: object, name: str, newest: int) -> dict[str, object]:
    """Check what a stored thing is, and that this release can read it."""
    if not isinstance(value, dict) or value.get("format") != name:
        raise GameFileError(BadFile.NOT_A_GAME)
    version = typed("version", value.get("version"), int)
    if version > newest:
        raise GameFileError(BadFile.NEWER_VERSION, version=version)
    if version < 1:
        raise wrong_value("version", version)
    return value


def read_save(save_id: str, text: str) -> Save:
    envelope = open_envelope(parse_json(text, DEPTH), FORMAT, VERSION)
    record = from_json(envelope.get("game"))
    seats, moves = len(record.players), len(record.moves)
    return Save(
        record=record,
        seats=None if envelope.get("seats") is None else _seats(envelope, "seats", seats),
        helps=_seats(envelope, "helps", seats),
        looked=_seats(envelope, "looked", seats),
        stand_ins=_seats(envelope, "stand_ins", seats),
        seen=min(_count(envelope, "seen"), moves),
        sealed=min(_count(envelope, "sealed"), moves),
        created=_count(envelope, "created"),
        updated=_count(envelope, "updated"),
        revision=typed("revision", envelope.get("revision"), str),
        save_id=save_id,
        shared=envelope.get("shared") is True,
    )


def read_revision(text: str) -> object:
    return _glance(text).get("revision")


def read_summary(save_id: str, text: str) -> Summary:
    try:
        return _stored_summary(save_id, _glance(text))
    except GameFileError:
        return read_save(save_id, text).summary()


def _glance(text: str) -> dict[str, object]:
    """Open an envelope without the strict parser, which is too slow for hundreds of saves."""
    is_shallow = text.count("[") + text.count("{") <= _FEW_BRACKETS
    try:
        value = json.loads(text) if is_shallow else parse_json(text, DEPTH)
        return open_envelope(value, FORMAT, VERSION)
    except ValueError:
        return {}


def _stored_summary(save_id: str, envelope: dict[str, object]) -> Summary:
    open_envelope(envelope.get("game"), game_file.FORMAT, game_file.VERSION)
    stored = typed("summary", envelope.get("summary"), dict)
    game = typed("game", stored.get("game"), str)
    rulebook_for(game)
    players = tuple(map(read_player, typed("players", stored.get("players"), list)))
    scores = tuple(typed("scores", n, int) for n in typed("scores", stored.get("scores"), list))
    to_move = None if stored.get("to_move") is None else _count(stored, "to_move")
    if not players or (len(scores) != len(players) if to_move is None else to_move >= len(players)):
        raise wrong_value("to_move", to_move)
    return Summary(
        save_id=save_id,
        updated=_count(envelope, "updated"),
        id=typed("id", stored.get("id"), str),
        game=game,
        players=players,
        move_count=_count(stored, "move_count"),
        to_move=to_move,
        scores=scores,
        practice=typed("practice", stored.get("practice"), bool),
        stand_ins=_seats(envelope, "stand_ins", len(players)),
    )


def _count(entries: dict[str, object], key: str) -> int:
    count = typed(key, entries.get(key), int)
    if not 0 <= count <= _LAST_DATE:
        raise wrong_value(key, count)
    return count


def _seats(entries: dict[str, object], key: str, count: int) -> frozenset[int]:
    seats = frozenset(typed(key, seat, int) for seat in typed(key, entries.get(key), list))
    if not seats.issubset(range(count)):
        raise wrong_value(key, sorted(seats))
    return seats
