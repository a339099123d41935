"""A save: the game file, in an envelope that holds what only this device knows of it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from cardtable._play.store.storage import SAVE_DEPTH, object_in
from cardtable._play.store.summary import Summary
from cardtable._play.store.values import count_in, open_envelope, seats_in
from cardtable._record import Player, Record, from_json, to_json
from cardtable._record.entries import typed
from cardtable._record.text import compact_json, parse_json
from cardtable._record.writer import write_player

FORMAT = "cardtable-save"
VERSION = 1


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
            players=as_listed(record.players, self.stand_ins),
            move_count=len(record.moves),
            to_move=to_move,
            scores=tuple(record.position.scores()) if to_move is None else (),
            practice=record.practice,
            stand_ins=self.stand_ins,
            seen_deal=record.seen_deal,
            head_start=record.head_start,
            deck_size=len(record.deal.get("deck", ())),
            here=self.seats or frozenset(),
            is_challenge=record.challenge is not None,
            hand_overs=record.hand_overs,
            unsent=max(0, len(record.moves) - self.sealed) if self.send_to else 0,
        )


def write_save(save: Save) -> str:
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
            "summary": _written_summary(save.summary()),
            "game": to_json(save.record),
        }
    )


def has_summary(text: str, summary: Summary) -> bool:
    return object_in(text).get("summary") == _written_summary(summary)


def _written_summary(summary: Summary) -> dict[str, object]:
    return {
        "id": summary.id,
        "game": summary.game,
        "players": [write_player(Player(p.name, p.bot, p.token)) for p in summary.players],
        "move_count": summary.move_count,
        "to_move": summary.to_move,
        "scores": list(summary.scores),
        "practice": summary.practice,
    }


def read_save(save_id: str, text: str) -> Save:
    envelope = open_envelope(parse_json(text, SAVE_DEPTH), FORMAT, VERSION)
    record = from_json(envelope.get("game"))
    seats, moves = len(record.players), len(record.moves)
    return Save(
        record=record,
        seats=None if envelope.get("seats") is None else seats_in(envelope, "seats", seats),
        helps=seats_in(envelope, "helps", seats),
        looked=seats_in(envelope, "looked", seats),
        stand_ins=seats_in(envelope, "stand_ins", seats),
        seen=min(count_in(envelope, "seen"), moves),
        sealed=min(count_in(envelope, "sealed"), moves),
        created=count_in(envelope, "created"),
        updated=count_in(envelope, "updated"),
        revision=typed("revision", envelope.get("revision"), str),
        save_id=save_id,
        shared=envelope.get("shared") is True,
    )


def read_revision(text: str) -> object:
    envelope = object_in(text)
    is_ours = (envelope.get("format"), envelope.get("version")) == (FORMAT, VERSION)
    return envelope.get("revision") if is_ours else None


def as_listed(players: Iterable[Player], stand_ins: frozenset[int]) -> tuple[Player, ...]:
    """The first release notes a stand-in in the save alone, and never takes the file's away."""
    listed = []
    for seat, player in enumerate(players):
        stand_in = bool(player.bot) and (player.stand_in or seat in stand_ins)
        is_plain = stand_in == player.stand_in and not player.extras
        listed.append(player if is_plain else replace(player, stand_in=stand_in, extras={}))
    return tuple(listed)
