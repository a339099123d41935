"""An exercise, which is one step of a lesson or one puzzle: how it is judged and played."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache
from typing import Any, NamedTuple, Protocol

from cardtable._bots import Search, finish, judge
from cardtable._bots.advice import Verdict
from cardtable._bots.coach import COST_LEFT
from cardtable._bots.proofs import Clue, Kind, Prover, Task, seat_on
from cardtable._levels import LEVELS
from cardtable._play.family.people import robot_player
from cardtable._play.games import GAMES
from cardtable._play.pictures import Translate
from cardtable._play.protocol import Advice, Text
from cardtable._play.store.save import Save
from cardtable._play.table.model import Goal, Guidance, Offer
from cardtable._play.table.session import LocalSession
from cardtable._play.table.state import MoveStays, State, last_move_by
from cardtable._record import Player, Record, from_json
from cardtable._record.record import FORMAT, VERSION
from cardtable._rules.protocol import Deal, Onlooker, Position, View, Viewer
from cardtable._rules.refusal import N_, Refusal

MORE_TO_WIN = N_("Good, but there is more to win.")
WINS_NOTHING = N_("That wins nothing.")
_LOSES_THE_ENDING = N_("That won’t work. Take it back, or play on to see why.")
_WELL_DONE = N_("You did it!"), N_("Very good!"), N_("You found it!")


class Result(Enum):
    OPEN = auto()
    SOLVED = auto()
    MISSED = auto()


class Ruling(NamedTuple):
    """What a judge makes of one of the pupil's moves."""

    result: Result
    after: Record  # with the move made; if there is a reply, the rival holds its card
    says: str = ""
    reply: str | None = None  # the rival's next move
    then: "tuple[Judge, Goal] | None" = None  # the exercise's second part, if it begins here


class Judge(Protocol):
    def rule(self, record: Record, move: str) -> Ruling:
        """Judge a move, or raise a Refusal."""

    def clue(self, position: Position) -> Search[Clue]:
        """Lead to a right move."""


class LessonJudge(NamedTuple):
    """Accepts every turn that ends with what a lesson asks for."""

    is_wanted: Callable[[Any, str], bool]  # of a position, and the move that ends the turn
    why_not: str

    def rule(self, record: Record, move: str) -> Ruling:
        after = record.play(move)
        if not self._will_do(record.position, move):
            return Ruling(Result.MISSED, after, self.why_not)
        goes_on = after.position.to_move == record.position.to_move
        return Ruling(Result.OPEN if goes_on else Result.SOLVED, after)

    def clue(self, position: Position) -> Search[Clue]:
        yield
        # A flip is listed first, so the last right move is a flip only if nothing else will do.
        *_, move = (move for move in position.legal_moves() if self._will_do(position, move))
        return only_the_move(move)

    def _will_do(self, position: Position, move: str) -> bool:
        after = position.play(move)
        if after.to_move != position.to_move:
            return self.is_wanted(position, move)
        return any(self._will_do(after, then) for then in after.legal_moves())


class PuzzleJudge(NamedTuple):
    """Accepts every move that a prover finds to win a task's points, at once or in an ending."""

    prover: Prover
    task: Task

    def rule(self, record: Record, move: str) -> Ruling:
        after = record.play(move)
        attempt = finish(self.prover.attempt(record.position, self.task, move))
        if self.task.kind is Kind.ENDING:
            if attempt.solves:
                return Ruling(Result.OPEN, after)
            return Ruling(Result.MISSED, after, _LOSES_THE_ENDING)
        if attempt.solves:
            return Ruling(Result.SOLVED, after)
        return Ruling(Result.MISSED, after, MORE_TO_WIN if attempt.reached > 0 else WINS_NOTHING)

    def clue(self, position: Position) -> Search[Clue]:
        return self.prover.clue(position, self.task)


class CoachJudge(NamedTuple):
    """Accepts every move that mends most of what the coach finds a played move to have cost."""

    game: str
    played: str

    def rule(self, record: Record, move: str) -> Ruling:
        after, mistake = record.play(move), finish(self._verdict(record.position, self.played))
        cost = 0 if move == mistake.better else finish(self._verdict(record.position, move)).cost
        if cost <= mistake.cost * COST_LEFT:
            return Ruling(Result.SOLVED, after)
        return Ruling(Result.MISSED, after, N_("There is a better move. Try again!"))

    def clue(self, position: Position) -> Search[Clue]:
        return only_the_move((yield from self._verdict(position, self.played)).better)

    def _verdict(self, position: Position, move: str) -> Search[Verdict]:
        return judge(GAMES[self.game].robots(), position.view(seat_on(position)), move)


def only_the_move(move: str) -> Clue:
    return Clue("", frozenset(), "", move)


@dataclass(frozen=True, eq=False)
class Exercise:
    record: Record  # the seat that is on is the pupil's
    goal: Goal
    judge: Judge
    is_shown: bool = False  # a finger points at each move
    points_at: str = ""  # a move that is pointed at even so, whenever no other will do
    shows: Advice = Advice()  # noqa: RUF009 - what is marked at the start
    spell: Callable[[Any], str] = str  # how advice names what a clue marks
    defend: Callable[[Position], Search[str]] | None = None  # only an ending is played out

    @property
    def pupil(self) -> int | None:
        return self.record.position.to_move


def game_for_two(game: str, deal: Deal, moves: Iterable[str]) -> Record:
    """Make the record of a game with this deal and these moves."""
    return from_json(
        {
            "format": FORMAT,
            "version": VERSION,
            "id": "lesson",
            "game": game,
            "players": [{"name": "A"}, {"name": "B"}],
            **{key: list(cards) for key, cards in deal.items()},
            "moves": list(moves),
        }
    )


class _Standing(NamedTuple):
    """How an exercise stands after some moves."""

    record: Record
    judge: Judge
    goal: Goal
    says: Text
    is_solved: bool = False
    slip: int | None = None  # how many moves of the record come before the first wrong one
    reply: str | None = None  # that the rival is about to play


@lru_cache(maxsize=128)  # every step asks several times, and a ruling can take a search
def _standing(exercise: Exercise, moves: tuple[str, ...]) -> _Standing:
    """Work out how an exercise stands after these moves from its start, or raise a Refusal."""
    if not moves:
        return _Standing(exercise.record, exercise.judge, exercise.goal, exercise.goal.asks)
    before, move = _standing(exercise, moves[:-1]), moves[-1]
    if before.record.position.to_move == exercise.pupil and before.slip is None:
        after = _judged(before, move)
    else:
        after = before._replace(record=before.record.play(move), reply=None)
    is_won = after.record.position.to_move is None and after.slip is None
    return after._replace(is_solved=after.is_solved or is_won)


def _judged(before: _Standing, move: str) -> _Standing:
    ruling = before.judge.rule(before.record, move)
    judged_by, goal = ruling.then or (before.judge, before.goal)
    return _Standing(
        ruling.after,
        judged_by,
        goal,
        says=Text(ruling.says) if ruling.says else goal.asks,
        is_solved=ruling.result is Result.SOLVED,
        slip=len(before.record.moves) if ruling.result is Result.MISSED else None,
        reply=ruling.reply,
    )


@lru_cache(maxsize=8)
def _right_move(exercise: Exercise, moves: tuple[str, ...]) -> str:
    standing = _standing(exercise, moves)
    return finish(standing.judge.clue(standing.record.position)).move


class ExerciseMode(NamedTuple):
    """The table's mode for an exercise. All that it answers follows from the record's moves."""

    exercise: Exercise
    place: int = 0  # among its station's exercises
    among: int = 1

    @property
    def offers(self) -> frozenset[Offer]:
        always = frozenset({Offer.TAKE_BACK})
        return always if self.exercise.is_shown else always | {Offer.HINT}

    def pause(self, *, fast: bool) -> float:
        return 0.4 if fast else 0.9

    def play(self, record: Record, move: str) -> Record:
        after = _standing(self.exercise, (*self.moves_in(record), move)).record
        return replace(record, deal=after.deal, moves=after.moves, position=after.position)

    def resumed(self, record: Record, moves: Iterable[str]) -> Record:
        """Make stored moves again, for as long as they fit the exercise as it is today."""
        for move in moves:
            if self.goal(record).halts or self._standing(record).reply not in (None, move):
                break
            try:
                record = self.play(record, move)
            except Refusal:
                break
        return record

    def moves_in(self, record: Record) -> tuple[str, ...]:
        """Return the moves that were made since the exercise began."""
        return record.moves[len(self.exercise.record.moves) :]

    def has_slipped(self, record: Record) -> bool:
        return self._standing(record).slip is not None

    def answer(self, record: Record, seat: int) -> Search[str]:  # noqa: ARG002
        if reply := self._standing(record).reply:
            return reply
        assert self.exercise.defend  # any other exercise has halted
        return (yield from self.exercise.defend(record.position))

    def way_back(self, save: Save) -> int | MoveStays:
        standing = self._standing(save.record)
        if standing.is_solved:
            return MoveStays.SETTLED
        if standing.slip is not None:
            return standing.slip
        last = last_move_by(save.record, save.here)
        return MoveStays.NO_MOVE if last is None or last < len(self.exercise.record.moves) else last

    def view(self, record: Record, viewer: Viewer) -> View:
        view: Any = record.position.view(Onlooker.ALL_OPEN if self.exercise.defend else viewer)
        # The pupil never saw the moves before the start, so marks of them would only mislead.
        since = view.history[len(self.exercise.record.moves) :]
        own: View = replace(view, seat=self.exercise.pupil, history=since)
        return own

    def goal(self, record: Record) -> Goal:
        standing, on = self._standing(record), record.position.to_move
        if self.exercise.defend:
            is_answered, halts = on in (None, self.exercise.pupil), on is None
        else:
            is_answered = standing.reply is None
            halts = is_answered and (standing.is_solved or standing.slip is not None)
        return standing.goal._replace(
            place=self.place,
            exercises=self.among,
            scores=tuple(record.position.scores()) if self.exercise.defend else (),
            is_solved=standing.is_solved,
            is_missed=standing.slip is not None and is_answered,
            halts=halts,
        )

    def guidance(self, record: Record) -> Guidance:
        exercise, standing, on = self.exercise, self._standing(record), record.position.to_move
        if standing.is_solved:
            return Guidance(Text(_WELL_DONE[self.place % len(_WELL_DONE)]))
        if on is None and exercise.defend:
            return Guidance(Text(N_("That was not enough.")))
        moves = self.moves_in(record)
        marked = None if moves or exercise.shows == Advice() else exercise.shows
        may_point = exercise.is_shown or exercise.points_at
        if may_point and on == exercise.pupil and standing.slip is None:
            move = _right_move(exercise, moves)
            if exercise.is_shown or move == exercise.points_at:
                return Guidance(standing.says, (marked or Advice())._replace(move=move))
        return Guidance(standing.says, marked)

    def hint(self, record: Record, seat: int, *, watched: bool) -> Search[tuple[Guidance, ...]]:  # noqa: ARG002
        standing = self._standing(record)
        if standing.slip is not None:
            return (Guidance(Text(N_("Take your move back first."))),)
        clue = yield from standing.judge.clue(record.position)
        marks = tuple(sorted(map(self.exercise.spell, clue.marks)))
        steps = [Guidance(Text(clue.look_for), Advice(marks=marks))] if marks else []
        if not clue.move.endswith(clue.card):  # or the card would be the whole move
            card = Advice(card=clue.card, marks=marks)
            steps.append(Guidance(Text(N_("You need this card.")), card))
        return (*steps, Guidance(Text(N_("Follow the finger.")), Advice(clue.move, marks=marks)))

    def _standing(self, record: Record) -> _Standing:
        return _standing(self.exercise, self.moves_in(record))


class ExerciseSession(LocalSession):
    """An exercise at the table. It is never among the saved games."""

    def __init__(
        self,
        mode: ExerciseMode,
        pupil: Player,
        translate: Translate = str,
        moves: Iterable[str] = (),
        store: "Callable[[ExerciseMode, State], object] | None" = None,
    ) -> None:
        """`moves` have been made already. `store` gets each state before anyone sees it."""
        record = mode.resumed(_seated(mode.exercise.record, pupil, translate), moves)
        save = Save(record, record.all_seats, seen=len(record.moves))
        super().__init__(State(save, mode, uncovered=mode.exercise.pupil), translate)
        self.mode, self._store = mode, store

    def keep(self, state: State) -> State:
        if self._store:
            self._store(self.mode, state)
        return state


def _seated(record: Record, pupil: Player, translate: Translate) -> Record:
    """Put the pupil in the seat that is on, and robots in the others."""
    robots = (robot_player(level, translate) for level in LEVELS[2:])
    seats = range(len(record.players))
    players = tuple(pupil if seat == record.position.to_move else next(robots) for seat in seats)
    return replace(record, players=players, challenge=None)
