"""The mode in which an exercise is played."""

from dataclasses import replace
from typing import Any, NamedTuple

from cardtable._bots import Search, finish
from cardtable._play.path.exercise import Exercise
from cardtable._play.path.judges import Judge, Result
from cardtable._play.protocol import Advice, Remark
from cardtable._play.store.save import Save
from cardtable._play.table.model import Goal, Guidance, Offer
from cardtable._play.table.taking_back import MoveStays, last_move_by
from cardtable._record import Record
from cardtable._rules.protocol import Onlooker, View, Viewer
from cardtable._rules.refusal import N_

_WELL_DONE = N_("Yes! Well done."), N_("That’s it!"), N_("You found it!")


class _Attempt(NamedTuple):
    """How a try stands after some moves."""

    judge: Judge
    says: Remark
    is_solved: bool = False
    slip: int | None = None  # the moves before the first wrong one
    reply: str | None = None  # that the rival is about to play


class Trial:
    offers = frozenset({Offer.HINT, Offer.TAKE_BACK, Offer.ONWARD})

    def __init__(self, exercise: Exercise) -> None:
        self._exercise = exercise
        self._start, self._pupil = len(exercise.record.moves), exercise.record.position.to_move
        # By the moves that led there, so that no search is run twice and none is taken back.
        self._attempts = {exercise.record.moves: _Attempt(exercise.judge, exercise.goal.asks)}

    def pause(self, *, fast: bool) -> float:
        return 0.4 if fast else 0.7

    def play(self, record: Record, move: str) -> Record:
        after, attempt = record.play(move), self._attempts[record.moves]._replace(reply=None)
        if record.position.to_move == self._pupil and attempt.slip is None:
            ruling = attempt.judge.rule(record.position, move)
            after = replace(after, position=ruling.after)
            attempt = _Attempt(
                judge=ruling.then or attempt.judge,
                says=Remark(ruling.says) if ruling.says else attempt.says,
                is_solved=ruling.result is Result.SOLVED,
                slip=len(record.moves) if ruling.result is Result.MISSED else None,
                reply=ruling.reply,
            )
        if after.position.to_move is None and attempt.slip is None:
            attempt = attempt._replace(is_solved=True)
        self._attempts[after.moves] = attempt
        return after

    def answer(self, record: Record, seat: int) -> Search[str]:  # noqa: ARG002
        if reply := self._attempts[record.moves].reply:
            return reply
        assert self._exercise.defend  # any other exercise has halted
        return (yield from self._exercise.defend(record.position))

    def way_back(self, save: Save) -> int | MoveStays:
        attempt = self._attempts[save.record.moves]
        if attempt.is_solved:
            return MoveStays.SETTLED
        if attempt.slip is not None:
            return attempt.slip
        last = last_move_by(save.record, save.here)
        return MoveStays.NO_MOVE if last is None or last < self._start else last

    def view(self, record: Record, viewer: Viewer) -> View:
        view: Any = record.position.view(Onlooker.ALL_OPEN if self._exercise.defend else viewer)
        # The pupil never saw the moves before the start, so marks of them would only mislead.
        own: View = replace(view, seat=self._pupil, history=view.history[self._start :])
        return own

    def goal(self, record: Record) -> Goal:
        attempt, on = self._attempts[record.moves], record.position.to_move
        if self._exercise.defend:
            is_answered, halts = on in (None, self._pupil), on is None
        else:
            is_answered = attempt.reply is None
            halts = is_answered and (attempt.is_solved or attempt.slip is not None)
        return self._exercise.goal._replace(
            scores=tuple(record.position.scores()) if self._exercise.defend else (),
            is_solved=attempt.is_solved,
            is_missed=attempt.slip is not None and is_answered,
            halts=halts,
        )

    def has_slipped(self, record: Record) -> bool:
        return self._attempts[record.moves].slip is not None

    def guidance(self, record: Record) -> Guidance:
        attempt, goal = self._attempts[record.moves], self.goal(record)
        if goal.is_solved:
            return Guidance(Remark(_WELL_DONE[goal.place % len(_WELL_DONE)]))
        if goal.is_missed and record.position.to_move is None:
            return Guidance(Remark(N_("That was not enough. Try again!")))
        is_on = record.position.to_move == self._pupil and attempt.slip is None
        if self._exercise.is_shown and is_on:
            clue = finish(attempt.judge.clue(record.position))
            return Guidance(attempt.says, self._exercise.danger._replace(move=clue.move))
        return Guidance(attempt.says)

    def hint(self, record: Record, seat: int, *, watched: bool) -> Search[tuple[Guidance, ...]]:  # noqa: ARG002
        attempt = self._attempts[record.moves]
        if attempt.slip is not None:
            return (Guidance(Remark(N_("Take your move back first."))),)
        clue = yield from attempt.judge.clue(record.position)
        marks = tuple(sorted(map(self._exercise.spell, clue.marks)))
        steps = [Guidance(Remark(clue.look_for), Advice(marks=marks))] if marks else []
        if not clue.move.endswith(clue.card):  # or the card would be the whole move
            card = Advice(card=clue.card, marks=marks)
            steps.append(Guidance(Remark(N_("This is the card that you need.")), card))
        return (*steps, Guidance(Remark(N_("Follow the finger.")), Advice(clue.move, marks=marks)))
