"""One seat's own screen: to it, the game looks as if its person had the device to themself."""

from dataclasses import replace
from typing import Any

from cardtable._play.pictures import Translate
from cardtable._play.protocol import Remark
from cardtable._play.table import commands
from cardtable._play.table.model import Model, Offer, Phase
from cardtable._play.table.present import present
from cardtable._play.table.sitting import NotNow, Sitting
from cardtable._play.table.step import step
from cardtable._rules.refusal import N_, Refusal

Hint = commands.AskForHint | commands.GiveHint | None

_OFFERS = frozenset({Offer.HINT, Offer.PLAYERS, Offer.REVIEW})


def seen_from(table: Sitting, seat: int, hint: Hint) -> Sitting:
    others = table.record.all_seats - {seat}
    save = replace(table.save, apart=others, shared=False, seen=len(table.record.moves))
    return Sitting(save, table.mode, uncovered=seat, hint=hint, quiet=table.quiet - {seat})


def model_for(table: Sitting, seat: int, hint: Hint, translate: Translate = str) -> Model[Any]:
    model = present(seen_from(table, seat, hint), translate)
    seats = tuple(
        each._replace(
            apart=each.quiet,  # another's phone matters here only when it does not answer
            is_persons=index == seat,
            helps=each.helps and index == seat,
        )
        for index, each in enumerate(model.seats)
    )
    return model._replace(
        seats=seats,
        prompt=Remark(N_("Your turn!")) if model.phase is Phase.TURN else model.prompt,
        send_to=(),
        offers=model.offers & _OFFERS,
        allowed=model.allowed & _OFFERS,
    )


def step_for(
    table: Sitting, seat: int, hint: Hint, command: commands.Command
) -> tuple[Sitting, Hint]:
    """Return the table and the seat's hint after a command from that seat, or raise a Refusal."""
    is_robots = isinstance(command, commands.Play) and seat not in table.save.people
    if getattr(command, "seat", seat) != seat or is_robots:
        raise Refusal(NotNow.NOT_YOUR_TURN)
    if table.record.position.to_move is None:
        raise Refusal(NotNow.TOO_LATE)
    before = seen_from(table, seat, hint)
    after = step(before, command)
    if after.save != before.save:
        save = replace(after.save, apart=table.save.apart, shared=table.save.shared)
        table = table._replace(save=save, skipping=False)
    return table, after.hint
