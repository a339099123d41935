"""The one way in which a sitting changes. It touches no storage, no clock and no screen."""

from dataclasses import replace

from cardtable._play.store.save import Save
from cardtable._play.table import commands, credit, seating, secrets
from cardtable._play.table.commands import Command
from cardtable._play.table.model import Offer, Phase
from cardtable._play.table.phases import phase_of, why_wait
from cardtable._play.table.sitting import NotNow, Sitting
from cardtable._play.table.taking_back import MoveStays
from cardtable._record import Record
from cardtable._rules.refusal import Refusal

_NEEDS: dict[type, Offer] = {
    commands.AskForHint: Offer.HINT,
    commands.TakeBack: Offer.TAKE_BACK,
    commands.SetHelps: Offer.PLAYERS,
    commands.HandOver: Offer.PLAYERS,
    commands.ChooseSeats: Offer.SEATS,
    commands.SitApart: Offer.PHONES,
    commands.SkipToResult: Offer.SKIP,
}


def step(sitting: Sitting, command: Command) -> Sitting:
    """Return the sitting after a command, or raise a Refusal."""
    offer = _NEEDS.get(type(command))
    if offer and offer not in sitting.mode.offers:
        raise Refusal(NotNow.NOT_HERE)
    save = _save_after(sitting, command)
    after = sitting._replace(save=save, uncovered=secrets.uncovered_after(sitting, command, save))
    if isinstance(command, commands.MarkQuiet):
        after = after._replace(quiet=command.seats)
    skipping = sitting.skipping or isinstance(command, commands.SkipToResult)
    return after._replace(
        hint=_hint_after(sitting, command, after), skipping=skipping and after.only_robots_left
    )


def _save_after(sitting: Sitting, command: Command) -> Save:
    save, moves = sitting.save, len(sitting.record.moves)
    match command:
        case commands.Play():
            return _moved(save, _played(sitting, command))
        case commands.TakeBack():
            return _moved(save, _taken_back(save, sitting.mode.way_back(save)))
        case commands.Look(seat):
            return _looked(sitting, seat)
        case commands.Remember() if sitting.uncovered is not None:
            return replace(save, looked=save.looked | {sitting.uncovered})
        case commands.CatchUp(move_count):
            return replace(save, seen=max(save.seen, min(move_count, moves)))
        case commands.AskForHint():
            _expect_turn(sitting)
            asked = credit.helped(save.record, save.record.position.to_move or 0)
            return replace(save, record=replace(asked, practice=True))
        case commands.MarkSent() if save.is_by_message and save.sealed < moves:
            return replace(save, sealed=moves)
        case (
            commands.SetHelps() | commands.HandOver() | commands.ChooseSeats() | commands.SitApart()
        ):
            return seating.changed(save, command)
    return save


def _expect_turn(sitting: Sitting) -> None:
    if cause := why_wait(phase_of(sitting)):
        raise Refusal(cause)


def _played(sitting: Sitting, play: commands.Play) -> Record:
    record = sitting.record
    if play.move_count != len(record.moves):
        raise Refusal(NotNow.TOO_LATE)
    if phase_of(sitting) is not Phase.COMPUTER:
        _expect_turn(sitting)
    if play.seat != record.position.to_move:
        raise Refusal(NotNow.NOT_YOUR_TURN)
    if play.seat in sitting.save.stand_ins:
        record = credit.relieved(record, play.seat)
    return sitting.mode.play(record, play.move)


def _taken_back(save: Save, left: int | MoveStays) -> Record:
    """Take back the last move made here, with the robots' moves that followed it."""
    record = save.record
    if isinstance(left, MoveStays):
        raise Refusal(left)
    against_a_robot = save.is_alone or left < len(record.moves) - 1
    before = credit.helped(credit.rewound(record, left), record.position.history[left][0].seat)
    return replace(before, practice=record.practice or against_a_robot)


def _moved(save: Save, record: Record) -> Save:
    moves = len(record.moves)
    sealed = moves if save.apart else min(save.sealed, moves)  # others see at once what follows
    return replace(save, record=record, seen=moves, sealed=sealed)


def _looked(sitting: Sitting, seat: int) -> Save:
    save = sitting.save
    if seat == secrets.behind_the_curtain(sitting):
        return replace(save, sealed=len(save.record.moves))
    if not secrets.may_peek(save, seat):
        raise Refusal(NotNow.NOT_YOUR_TURN)
    return save


def _hint_after(
    before: Sitting, command: Command, after: Sitting
) -> commands.AskForHint | commands.GiveHint | None:
    """A hint is for one position, and goes behind the curtain with the hand that it is about."""
    if before.record.moves != after.record.moves or phase_of(after) is not Phase.TURN:
        return None
    match command:
        case commands.AskForHint() if isinstance(before.hint, commands.GiveHint):
            return replace(before.hint, steps=before.hint.steps[1:] or before.hint.steps)
        case commands.AskForHint():
            return command
        case commands.GiveHint(move_count) if before.hint and move_count == len(after.record.moves):
            return command
        case (
            commands.DropHint() | commands.HoldOut() | commands.HandOver() | commands.ChooseSeats()
        ):
            return None
    return before.hint
