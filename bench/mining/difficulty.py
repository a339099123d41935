"""How hard a puzzle is: how often model solvers of rising strength fail at it."""

from random import Random
from typing import NamedTuple

from cardtable._bots import finish
from cardtable._bots.proofs import Kind, Prover, points_won, seat_on
from cardtable._rules.protocol import Position
from mining.finds import Find


class Solver(NamedTuple):
    looks: int  # the legal moves that it considers, picked at random
    care: float  # the chance of thinking each turn of a solution through


class Option(NamedTuple):
    move: str
    solves: bool
    scores: bool  # it wins something at once


SOLVERS = (
    Solver(8, 0.3),
    Solver(16, 0.4),
    Solver(24, 0.5),
    Solver(32, 0.6),
    Solver(48, 0.7),
    Solver(64, 0.8),
    Solver(96, 0.9),
    Solver(128, 0.95),
)
TRIES = 125  # by each solver


class _Trial:
    """One puzzle, with what has been proved about its positions so far."""

    def __init__(self, prover: Prover, find: Find) -> None:
        self.prover, self.find = prover, find
        self.options: dict[tuple[str, ...], list[Option]] = {}
        self.positions: dict[tuple[str, ...], Position] = {(): find.moment.position}

    def solved_by(self, solver: Solver, rng: Random) -> bool:
        moves: tuple[str, ...] = ()
        while self.positions[moves].to_move is not None:
            chosen = self._choose(moves, solver, rng)
            if not chosen.solves or self.find.task.kind != Kind.ENDING:
                return chosen.solves
            moves = (*moves, chosen.move)
            if moves not in self.positions:
                self.positions[moves] = self._defended(self.positions[moves[:-1]].play(chosen.move))
        return True

    def _choose(self, moves: tuple[str, ...], solver: Solver, rng: Random) -> Option:
        """Play a solution that is seen through, or else whatever scores, or else anything."""
        if moves not in self.options:
            position = self.positions[moves]
            found = finish(self.prover.solutions(position, self.find.task))
            self.options[moves] = [
                Option(move, move in found, points_won(position, move) > 0)
                for move in position.legal_moves()
            ]
        options = self.options[moves]
        seen = rng.sample(options, min(solver.looks, len(options)))
        # What was thought through at the start is easier to find again.
        chance = solver.care ** (1 if moves else self.find.turns)
        for option in seen:
            if option.solves and rng.random() < chance:
                return option
        return rng.choice([option for option in seen if option.scores] or seen)

    def _defended(self, position: Position) -> Position:
        while position.to_move not in (None, seat_on(self.find.moment.position)):
            position = position.play(finish(self.prover.defend(position)))
        return position


def difficulty(prover: Prover, find: Find) -> int:
    """Count the failures in a thousand tries."""
    trial, rng = _Trial(prover, find), Random(0)
    return sum(not trial.solved_by(solver, rng) for solver in SOLVERS for _ in range(TRIES))
