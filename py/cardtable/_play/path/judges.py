"""Judges tell whether a move does what an exercise asks, and what answers it if it does not."""

from collections.abc import Callable
from enum import Enum, auto
from typing import Any, NamedTuple, Protocol

from cardtable._bots import Search, finish
from cardtable._bots.proofs import Clue, Kind, Prover, Task
from cardtable._rules.protocol import Position
from cardtable._rules.refusal import N_

_WINS_NOTHING = N_("That wins nothing. Try again!")
_WHY_NOT = {
    Kind.TAKE: N_("Good, but there is more to win. Try again!"),
    Kind.SAFE: N_("That leaves a line to win. Try again!"),
    Kind.FORK: N_("The other player can block that. Try again!"),
    Kind.ENDING: N_("That won’t work. Take it back, or play on to see why."),
}


class Result(Enum):
    OPEN = auto()
    SOLVED = auto()
    MISSED = auto()


class Ruling(NamedTuple):
    result: Result
    after: Position  # in which the rival holds the card for its reply
    says: str = ""
    reply: str | None = None
    then: "Judge | None" = None  # takes over from here


class Judge(Protocol):
    def rule(self, position: Position, move: str) -> Ruling: ...

    def clue(self, position: Position) -> Search[Clue]: ...


class Teacher(NamedTuple):
    """Accepts every turn that ends with what a lesson asks for."""

    is_wanted: Callable[[Any, str], bool]  # of a position, and the move that ends the turn
    why_not: str

    def rule(self, position: Position, move: str) -> Ruling:
        after = position.play(move)
        if not self._will_do(position, move):
            return Ruling(Result.MISSED, after, self.why_not)
        return Ruling(Result.OPEN if after.to_move == position.to_move else Result.SOLVED, after)

    def clue(self, position: Position) -> Search[Clue]:
        yield
        # The last of them, since a flip is listed first and is only a way round.
        *_, move = (move for move in position.legal_moves() if self._will_do(position, move))
        return Clue("", frozenset(), "", move)

    def _will_do(self, position: Position, move: str) -> bool:
        after = position.play(move)
        if after.to_move != position.to_move:
            return self.is_wanted(position, move)
        return any(self._will_do(after, then) for then in after.legal_moves())


class Proof(NamedTuple):
    """Accepts every move that a prover finds to solve a task."""

    prover: Prover
    task: Task
    rival_pounces: bool = False  # on whatever a failed `take` leaves lying

    def rule(self, position: Position, move: str) -> Ruling:
        kind, tried = self.task.kind, finish(self.prover.attempt(position, self.task, move))
        if not tried.solves:
            says = _WINS_NOTHING if kind is Kind.TAKE and tried.reached <= 0 else _WHY_NOT[kind]
            if kind is Kind.TAKE and self.rival_pounces:
                tried = finish(self.prover.attempt(position, Task(Kind.SAFE, 0), move))
            return Ruling(Result.MISSED, tried.after, says, tried.reply)
        if kind is Kind.ENDING:
            return Ruling(Result.OPEN, tried.after)
        if kind is Kind.FORK and tried.reply:
            # A child believes in a fork once they have won its line themself.
            harvest = self._replace(task=Task(Kind.TAKE, self.task.goal))
            return Ruling(
                Result.OPEN, tried.after, N_("Yes! Now win a line."), tried.reply, harvest
            )
        return Ruling(Result.SOLVED, tried.after)

    def clue(self, position: Position) -> Search[Clue]:
        return self.prover.clue(position, self.task)
