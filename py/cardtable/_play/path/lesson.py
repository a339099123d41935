"""A guided first game, as a mode."""

from dataclasses import replace

from cardtable._bots import Search
from cardtable._levels import EASY
from cardtable._play.games import GAMES
from cardtable._play.protocol import Advice, Remark, Script
from cardtable._play.store.library import Library
from cardtable._play.store.save import Save
from cardtable._play.store.storage import Memory, Storage
from cardtable._play.table.dealer import Dealer
from cardtable._play.table.model import Guidance, Offer
from cardtable._play.table.modes import Ordinary
from cardtable._record import Player, Record, deal
from cardtable._rules.refusal import N_, Cause, Refusal


class OffScript(Cause):
    FOLLOW_THE_HAND = N_("Follow the pointing hand for now.")


class Lesson(Ordinary):
    offers = frozenset({Offer.FOR_REAL})

    def __init__(self, script: Script) -> None:
        self.script = script

    def pause(self, *, fast: bool) -> float:  # noqa: ARG002 - there is a caption to read
        return 2.2

    def check(self, record: Record, move: str) -> None:
        if move != self.script.moves[len(record.moves)].move:
            raise Refusal(OffScript.FOLLOW_THE_HAND)

    def answer(self, record: Record, seat: int) -> Search[str]:  # noqa: ARG002
        yield
        return self.script.moves[len(record.moves)].move

    def guidance(self, record: Record) -> Guidance:
        if record.position.to_move is None:
            return Guidance()
        so_far = self.script.moves[: len(record.moves) + 1]
        caption = next(each.caption for each in reversed(so_far) if each.caption)
        return Guidance(Remark(caption), Advice(so_far[-1].move))

    def hint(self, record: Record, seat: int, *, watched: bool) -> Search[tuple[Guidance, ...]]:  # noqa: ARG002
        yield
        return (self.guidance(record),)


def begin_lesson(game: str, pupil: str, teacher: str) -> Dealer:
    """It lives in a library of its own, so it is never among the saved games."""
    script = GAMES[game].presenter().LESSON
    players = [Player(pupil, token=0), Player(teacher, EASY)]
    record = replace(deal(game, players, {}), deal=script.deal).rewound(0)
    library = Library(Storage(Memory()))
    save = library.add(Save(record, seats=frozenset({0, 1}), helps=frozenset({0})))
    return Dealer(library, save, Lesson(script))
