"""What a game that has just arrived says for itself: who invites whom."""

from typing import NamedTuple

from cardtable._play.pictures import Translate, names, picture_of, pictures
from cardtable._play.store.save import Save
from cardtable._record import TOKENS, Player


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
    """Unless it says otherwise, a game is sent to the next person to move."""
    record = save.record
    first = (record.position.to_move or 0) if record.invited is None else record.invited
    return min(save.people, key=lambda seat: (seat < first, seat), default=first)
