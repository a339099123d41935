"""Marshal's path: how its puzzles are judged, its lessons, and the order of its stations."""

from collections import Counter
from collections.abc import Container
from dataclasses import replace
from typing import Any, NamedTuple

from cardtable._bots import Search, finish
from cardtable._bots.advice import Slip
from cardtable._bots.marshal import proof
from cardtable._bots.marshal.proof import Lines
from cardtable._bots.marshal.rating import without
from cardtable._bots.proofs import Clue, Kind, Task, points_won, seat_on
from cardtable._play.marshal import key_of
from cardtable._play.path.exercise import (
    MORE_TO_WIN,
    WINS_NOTHING,
    Exercise,
    LessonJudge,
    PuzzleJudge,
    Result,
    Ruling,
    game_for_two,
)
from cardtable._play.path.syllabus import Lesson, Practice, Robot, Syllabus, Topic, ending
from cardtable._play.protocol import Advice, Text, counted
from cardtable._play.table.model import Goal
from cardtable._record import Record
from cardtable._rules.marshal import (
    COPIES,
    HAND_SIZE,
    Cell,
    MarshalPosition,
    is_free,
    read_move,
    write_move,
)
from cardtable._rules.refusal import N_

# Puzzles

_ENDS = "path/goal-ends"
_LEAVE_NO_LINE = N_("Leave no line open.")


def _puzzle(record: Record, task: Task) -> Exercise:
    match task.kind:
        case Kind.ENDING:
            return replace(ending(proof, record, task), spell=key_of)
        case Kind.TAKE:
            asks = counted("Win {count} card.", "Win {count} cards.", task.goal)
        case Kind.SAFE:
            asks = Text(_LEAVE_NO_LINE)
        case Kind.FORK:
            asks = counted(
                "Get ready to win {count} card next turn.",
                "Get ready to win {count} cards next turn.",
                task.goal,
            )
    goal = Goal(f"path/goal-{task.kind}", asks, task.goal)
    return Exercise(record, goal, _OneMoveJudge(task), spell=key_of)


class _OneMoveJudge(NamedTuple):
    """Judges a move against any card that the rival might hold, and lets the rival lay it."""

    task: Task

    def rule(self, record: Record, move: str) -> Ruling:
        if self.task.kind is Kind.FORK:
            return self._rule_fork(record, move)
        if self.task.kind is Kind.TAKE:
            ruling = PuzzleJudge(proof, self.task).rule(record, move)
            if ruling.result is Result.SOLVED:
                return ruling
            return _answered(Result.MISSED, record, move, _punishment(record, move), ruling.says)
        if reply := _punishment(record, move):
            says = N_("That leaves a line open.")
            return _answered(Result.MISSED, record, move, reply, says)
        return Ruling(Result.SOLVED, record.play(move))

    def clue(self, position: Any) -> Search[Clue]:
        return proof.clue(position, self.task)

    def _rule_fork(self, record: Record, move: str) -> Ruling:
        position: Any = record.position
        after, seat = position.play(move), seat_on(position)
        lines = Lines(after.table, after.capture)
        hand = without(position.hands[seat], read_move(move)[0])
        attempt = finish(proof.attempt(position, self.task, move))
        if attempt.solves:
            # A child believes in a fork once they have seen it blocked, and have won anyway.
            block = _best_block(lines, hand, position.view(seat).unseen())
            judge = LessonJudge(_wins_a_line, WINS_NOTHING)
            goal = Goal("path/goal-take", Text(N_("Now win a line!")))
            return _answered(Result.OPEN, record, move, block)._replace(then=(judge, goal))
        threatened = lines.biggest_win(hand).cards
        if threatened >= self.task.goal:
            says = N_("That can be blocked.")
            return _answered(Result.MISSED, record, move, attempt.reply, says)
        says = MORE_TO_WIN if threatened else N_("That builds no line.")
        return Ruling(Result.MISSED, record.play(move), says)


def _punishment(record: Record, move: str) -> str | None:
    """Find the biggest line that a move leaves for a card which the pupil has not seen."""
    position: Any = record.position
    return finish(proof.attempt(position, Task(Kind.SAFE, 0), move)).reply


def _best_block(lines: Lines, hand: tuple[str, ...], unseen: Counter[str]) -> str:
    """Find the rival's move that stops most of the lines which a hand is about to win."""
    threats, cells = open_lines(lines, hand), {lay.cell for lay in lines.wins(hand)}
    lay, _won = min(
        lines.lays(unseen, hand),
        key=lambda option: (
            len(threats & open_lines(lines.after(*option), hand)),
            len(option.won),
            option.lay.cell not in cells,
        ),
    )
    return write_move(*lay)


def open_lines(lines: Lines, hand: Container[str]) -> set[tuple[Cell, bool]]:
    """List the lines that a hand can win, each as its twin's cell and whether it is a column."""
    return {
        (cell, cell[0] == lay.cell[0])
        for lay, won in lines.wins(hand).items()
        for cell in won
        if lines.table.get(cell) == lay.design
    }


def _answered(
    result: Result, record: Record, move: str, reply: str | None, says: str = ""
) -> Ruling:
    ready = _dealt_to_the_rival(record, read_move(reply)[0]) if reply else record
    return Ruling(result, ready.play(move), says, reply)


def _dealt_to_the_rival(record: Record, design: str) -> Record:
    """Swap two cards of the deal that the pupil has not seen, so that the next seat holds a design.

    The swap is made in the deal, so the record can still be replayed and rewound.
    """
    position: Any = record.position
    deck, seats, pupil = list(record.deal["deck"]), len(record.players), seat_on(position)
    rival, dealt, drawn = (pupil + 1) % seats, seats * HAND_SIZE, len(deck) - len(position.pile)
    if design in position.hands[rival]:
        return record

    def held_by(seat: int, card: str) -> int:
        # Of a seat's copies, the last that it got is one that it has not laid.
        owners = [n // HAND_SIZE if n < dealt else (n - dealt) % seats for n in range(drawn)]
        return max(n for n, owner in enumerate(owners) if (owner, deck[n]) == (seat, card))

    others = (seat for seat in range(seats) if seat != pupil and design in position.hands[seat])
    source = deck.index(design, drawn) if design in position.pile else held_by(next(others), design)
    target = held_by(rival, position.hands[rival][0])
    deck[source], deck[target] = deck[target], deck[source]
    return replace(record, deal={"deck": tuple(deck)}).rewound(len(record.moves))


# Lessons. A table is written as rows of designs, with a dot for a gap.


def _laid_out(rows: str, hand: str) -> Record:
    """Deal the whole deck so that two players lay this table, and the next holds this hand."""
    cells = {
        (x, y): design
        for y, row in enumerate(rows.split("/"))
        for x, design in enumerate(row.split())
        if design != "."
    }
    left, top = next(iter(cells))
    waiting = {(x - left, y - top): design for (x, y), design in cells.items()}
    table: dict[Cell, str] = {}
    while waiting:
        cell = next(cell for cell in waiting if is_free(table, cell))
        table[cell] = waiting.pop(cell)

    laid, pupil = list(table.values()), len(table) % 2
    spare = list((Counter(COPIES) - Counter([*laid, *hand.split()])).elements())[::-1]
    cards = [laid[0::2], laid[1::2]]  # all that each seat gets, in order
    cards[pupil] += hand.split()
    cards[1 - pupil] += [spare.pop() for _ in range(HAND_SIZE)]
    drawn = (cards[turn % 2][HAND_SIZE + turn // 2] for turn in range(len(laid)))
    deck = (*cards[0][:HAND_SIZE], *cards[1][:HAND_SIZE], *drawn, *spare)
    return game_for_two("marshal", {"deck": deck}, map(write_move, laid, table))


def _wins_a_line(position: MarshalPosition, move: str) -> bool:
    return points_won(position, move) > 0


def _win(rows: str, hand: str, asks: str, picture: str = "path/goal-take") -> Exercise:
    judge = LessonJudge(_wins_a_line, N_("Not like that. Both twins must be at the ends."))
    return Exercise(_laid_out(rows, hand), Goal(picture, Text(asks)), judge)


def _lay_dots(dots: int, hand: str, asks: str, cards: tuple[str, ...] = ()) -> Exercise:
    judge = LessonJudge(
        lambda _position, move: COPIES[read_move(move)[0]] == dots,
        N_("Not that one. Count the dots!"),
    )
    goal = Goal(f"path/goal-dots-{dots}", Text(asks), cards=cards)
    return Exercise(_laid_out("bell", hand), goal, judge)


def _block(rows: str, hand: str, asks: str, shows: Advice) -> Exercise:
    exercise = _puzzle(_laid_out(rows, hand), Task(Kind.SAFE, 0))
    return replace(exercise, goal=Goal("path/goal-block-with-one-dot", Text(asks)), shows=shows)


def _the_line() -> list[Exercise]:
    shown = N_("Twins on both ends win the line!")
    return [
        _win("star cat", "bell star moon owl kite", shown),
        _win("drum owl boot", "sun kite key drum fish", N_("Now win a line!")),
        _win("moon/apple/tent", "moon cat flag ship bell", N_("Columns count too.")),
    ]


def _both_ends() -> list[Exercise]:
    shown = N_("A twin in the middle wins nothing.")
    asks = N_("Which twin is at an end?")
    return [
        _win("crown key cat", "key owl crown sun bell", shown, _ENDS),
        _win("fish flag owl ship", "flag moon cat ship boot", asks, _ENDS),
        _win(". sun/apple drum cat/. kite", "drum tent owl key kite", asks, _ENDS),
    ]


def _the_dots() -> list[Exercise]:
    shown = N_("Four dots: there are four drums.")
    return [
        _lay_dots(4, "owl key drum moon kite", shown, cards=("drum",) * 4),
        _lay_dots(1, "star boot crown fish tower", N_("Lay a card with no twin.")),
        _lay_dots(3, "cat drum ship moon tent", N_("Lay a card with three dots.")),
    ]


def _the_block() -> list[Exercise]:
    shown = N_("Block this line with a card that has no twin.")
    danger = Advice(marks=("0,0", "1,0", "2,0"), is_warning=True, could_follow="star@2,0")
    # Then the cell is lit, and the card is left to find.
    row = Advice(marks=("-1,0",), could_follow="drum@3,0")
    column = Advice(marks=("0,-1",), could_follow="crown@0,3")
    return [
        _block("star cat", "bell owl moon key kite", shown, danger),
        _block("drum apple sun", "flag boot tent fish crown", _LEAVE_NO_LINE, row),
        _block("crown/owl/rocket", "mushroom star ship key moon", _LEAVE_NO_LINE, column),
    ]


def _two_lines() -> Exercise:
    record = _laid_out(". . fish/. . bell/cat moon owl", "apple moon bell sun rocket")
    asks = Text(N_("Open two lines at once. Only one can be blocked."))
    both = Advice(marks=("-1,0", "-1,1", "-1,2", "-2,1", "0,1"))
    exercise = _puzzle(record, Task(Kind.FORK, 3))
    return replace(exercise, goal=exercise.goal._replace(asks=asks), shows=both)


# The path


_CHAPTERS = (
    (
        Lesson("the-line", N_("Win a line"), _the_line, is_basic=True),
        Topic(Kind.TAKE, "line", N_("Find the line")),
        # Translators: a short title, as are those of all stations on the path.
        Lesson("both-ends", N_("Both ends"), _both_ends, is_basic=True),
        Topic(Kind.TAKE, "long-line", N_("Long lines")),
        Robot(1),
    ),
    (
        # Translators: a title: a twin that is not at the end of its line.
        Topic(Kind.TAKE, "false-twin", N_("The false twin")),
        Lesson("the-dots", N_("The dots"), _the_dots),
        Topic(Kind.TAKE, "bigger-line", N_("The biggest line")),
        Robot(2),
        Lesson("the-block", N_("Block the line"), _the_block),
        Topic(Kind.SAFE, "block", N_("Play safe")),
        Robot(3),
    ),
    (
        Topic(Kind.SAFE, "take-away", N_("Take the danger away")),
        Topic(Kind.TAKE, "cross", N_("Row and column")),
        Robot(4),
        Topic(Kind.ENDING, "right-line", N_("The last cards"), is_shown=True),
        Topic(Kind.SAFE, "double-block", N_("Block two lines")),
        # Translators: a title: do not take a tempting line.
        Topic(Kind.SAFE, "leave-the-bait", N_("Leave the bait")),
        Robot(5),
    ),
    (
        Topic(Kind.ENDING, "block", N_("Block to win")),
        Topic(Kind.FORK, "two-twins", N_("Two lines at once"), is_shown=True, example=_two_lines),
        Robot(6),
        Topic(Kind.ENDING, "set-up", N_("Get ready to win")),
        Topic(Kind.FORK, "take-first", N_("Win, and win again")),
        # Translators: a title: a line that nobody can block.
        Topic(Kind.FORK, "no-block", N_("The sure line")),
        Robot(7),
    ),
    (
        Topic(Kind.ENDING, "greed-loses", N_("Less is more")),
        Robot(8),
        Topic(Kind.SAFE, "right-card", N_("The only card")),
        Robot(9),
        Topic(Kind.FORK, "one-twin", N_("One twin, two lines")),
        Topic(Kind.ENDING, None, N_("The hardest of all")),
        Robot(10),
    ),
)
_STICKERS = (
    "star cat owl rocket fish drum kite apple shield mushroom sun ship moon tent umbrella "
    "key bell lantern compass trumpet tower medal crown"
)

SYLLABUS = Syllabus(
    chapters=_CHAPTERS,
    stickers=[f"marshal/{design}" for design in _STICKERS.split()],
    prover=proof,
    puzzle=_puzzle,
    practice={
        Slip.LINE_MISSED: Practice(
            N_("Find the line"),
            "path/goal-take",
            {Kind.TAKE: ("line", "long-line", "bigger-line", "false-twin", "cross")},
        ),
        Slip.LINE_LEFT_OPEN: Practice(
            N_("Block the line"),
            "path/goal-block",
            {Kind.SAFE: ("block", "take-away", "double-block", "leave-the-bait")},
        ),
        Slip.NO_LINE_BUILT: Practice(
            N_("Two lines at once"),
            "path/goal-fork",
            {Kind.FORK: ("two-twins", "take-first", "no-block", "one-twin")},
        ),
    },
    motif_pictures={
        (Kind.TAKE, "false-twin"): _ENDS,
        (Kind.SAFE, "block"): "path/goal-block",
        (Kind.SAFE, "double-block"): "path/goal-block",
        (Kind.SAFE, "right-card"): "path/goal-block",
    },
)
