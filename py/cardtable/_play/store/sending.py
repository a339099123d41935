"""A game on its way to someone else: its file, the line that goes with it, and whom it invites."""

import re
from dataclasses import replace
from typing import NamedTuple

from cardtable._play.games import GAMES
from cardtable._play.pictures import Translate, names, picture_of, pictures
from cardtable._play.protocol import Text, counted
from cardtable._play.store.save import Save
from cardtable._record import TOKENS, Player, Record, dumps
from cardtable._rules.refusal import N_

_LONGEST_NAME = 36  # bytes; six of them still fit a file system's limit
_LOCAL_HOST = (
    r"[^.]*|.*\.(localhost|local|lan|home|home\.arpa|internal)"  # also any IPv6 address
    r"|(0|10|127|169\.254|172\.(1[6-9]|2\d|3[01])|192\.168)(\.\d+)+"
)


class TextFile(NamedTuple):
    stem: str  # its name, without the suffix
    text: str
    suffix: str = ".json"


class Letter(NamedTuple):
    record: Record
    line: Text  # what the message says beside the link


def game_file(record: Record) -> TextFile:
    """Return the JSON file that is exported. It is addressed to nobody."""
    return TextFile(file_name(record), dumps(replace(record, invited=None)))


def letter(save: Save, translate: Translate) -> Letter:
    """Return the game to send and its sentence: an invitation, or where the game stands."""
    record, called = replace(save.record, invited=None), names(save.record.players, translate)
    on, game = record.position.to_move, translate(GAMES[record.game].title)
    if (line := _about_the_challenge(record, translate)) is not None:
        return Letter(record, line._replace(details={**line.details, "game": game}))
    if on is None:
        return Letter(record, Text(N_("{game} is over. See who won!"), {"game": game}))
    played = {events[0].seat for events in record.position.history}
    new = [seat for seat in save.send_to or save.away if seat not in played]
    if new and save.here:
        details = {"game": game, "name": called[save.here[0]]}
        line = Text(N_("{name} invites you to play {game}!"), details)
        return Letter(replace(record, invited=None if on in new else new[0]), line)
    return Letter(
        record,
        Text(
            N_("{game}, move {number}: {name}’s turn."),
            {"game": game, "number": len(record.moves) + 1, "name": called[on]},
        ),
    )


def _about_the_challenge(record: Record, translate: Translate) -> Text | None:
    """Return the sentence for a challenge or for its answer, or None for any other game."""
    is_over = record.position.to_move is None
    if (record.moves and not is_over) or not record.challenge:
        return None
    seat, theirs = record.challenge.seat, record.challengers_game() or record
    name, points = _scorer(theirs, seat, translate), theirs.position.scores()[seat]
    if not is_over:
        return counted(
            "{name} scored {count} point in {game}. Can you beat that?",
            "{name} scored {count} points in {game}. Can you beat that?",
            points,
            name=name,
        )
    taker, scored = _scorer(record, seat, translate), record.position.scores()[seat]
    details: dict[str, str | int] = {
        "name": name,
        "points": points,
        "taker": taker,
        "scored": scored,
    }
    # Translators: two names, each with a score.
    return Text(N_("{game}, on the same cards: {taker} {scored}, {name} {points}."), details)


def _scorer(record: Record, seat: int, translate: Translate) -> str:
    player, name = record.players[seat], names(record.players, translate)[seat]
    had_help = player.helped or player.relieved is not None
    # Translators: beside a score: the player used hints or helps. Short.
    note = translate(N_("with help"))
    return f"{name} ({note})" if had_help else name


def file_name(record: Record) -> str:
    """Name a game's file, without its extension, in letters that every system takes."""
    words = ("".join(re.findall(r"\w", player.name)) for player in record.players)
    stems = (word.encode()[:_LONGEST_NAME].decode(errors="ignore") for word in words)
    return "-".join(filter(None, [record.game, *stems, str(len(record.moves))]))


def link_travels(hostname: str) -> bool:
    """Tell whether a link to this host opens elsewhere. One to a home's network does not."""
    return not re.fullmatch(_LOCAL_HOST, hostname)


class Inviter(NamedTuple):
    name: str
    picture: str


class Invitation(NamedTuple):
    guest: int  # the seat that it is most likely meant for
    hosts: tuple[Inviter, ...]
    to_beat: int | None = None  # the host's score, if it is a challenge


def invitation(save: Save, translate: Translate) -> Invitation:
    record = save.record
    if (dare := record.challenge) and (theirs := record.challengers_game()):
        host = Inviter(
            names(theirs.players, translate)[dare.seat], pictures(theirs.players)[dare.seat]
        )
        guest = dare.seat if dare.seat in save.people else _guest(save)
        return Invitation(guest, (host,), theirs.position.scores()[dare.seat])
    guest, called, arts = _guest(save), names(record.players, translate), pictures(record.players)
    return Invitation(guest, tuple(Inviter(called[s], arts[s]) for s in save.owners if s != guest))


def invited_player(save: Save, translate: Translate) -> Player:
    """Give the guest under the name and the picture that the invitation shows."""
    players, guest = save.record.players, invitation(save, translate).guest
    token = next((each for each in TOKENS if picture_of(each) == pictures(players)[guest]), None)
    return Player(names(players, translate)[guest], token=token)


def _guest(save: Save) -> int:
    """Return the seat that a game is meant for: the one it names, or the next person to move."""
    record = save.record
    first = (record.position.to_move or 0) if record.invited is None else record.invited
    return min(save.people, key=lambda seat: (seat < first, seat), default=first)
